use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The largest lesson file that is read or written.
pub const MAX_LESSON_BYTES: u64 = 256 * 1024;

/// The settings of the lesson store and of recall.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Config {
    /// The folder of lessons. Empty means `steersman/lessons` in DSH's home.
    pub store_path: String,
    /// The most lessons given at once.
    #[schemars(range(min = 0, max = 10))]
    pub inject_top_k: usize,
    /// A message that holds one of these phrases, in any letter case, gets no lessons.
    pub suppress_keywords: Vec<String>,
    /// Giving lessons to the model unasked.
    pub recall: RecallConfig,
}

/// When and how much to recall.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RecallConfig {
    /// Give lessons to the model unasked.
    pub enabled: bool,
    /// The score that a lesson needs. Raise it to hear less.
    #[schemars(range(min = 0.1, max = 10))]
    pub threshold: f64,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            store_path: String::new(),
            inject_top_k: 3,
            suppress_keywords: ["ignore experience", "ignore lessons", "忽略经验", "不用经验"].map(String::from).into(),
            recall: RecallConfig { enabled: true, threshold: 1.0 },
        }
    }
}

impl Config {
    /// The folder of lessons.
    pub fn root(&self, home: &store::Home) -> std::path::PathBuf {
        if self.store_path.is_empty() { home.own("lessons") } else { home.resolve(&self.store_path) }
    }

    /// Whether lessons are looked for unasked, while `prompt` is the user's latest message.
    pub(crate) fn recalls_for(&self, prompt: &str) -> bool {
        self.recall.enabled && self.inject_top_k > 0 && self.suppressor(prompt).is_none()
    }

    /// The suppress keyword that `prompt` holds, if any.
    pub fn suppressor(&self, prompt: &str) -> Option<&str> {
        let prompt = prompt.to_lowercase();
        let mut keywords = self.suppress_keywords.iter().map(|keyword| keyword.trim());
        keywords.find(|keyword| !keyword.is_empty() && prompt.contains(&keyword.to_lowercase()))
    }
}
