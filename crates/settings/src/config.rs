use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Steersman's settings.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Config {
    /// The language of what people read in the chat and at the prompt. `auto` follows the user's messages, then the locale.
    pub language: LanguageSetting,
    /// Register the slash commands other than `/steersman`.
    pub register_commands: bool,
    /// The lesson store and recall.
    #[serde(flatten)]
    pub lessons: lessons::Config,
    /// Recall by meaning.
    pub embeddings: embeddings::Config,
    /// The OpenViking server.
    #[serde(flatten)]
    pub openviking: openviking::Config,
    /// Learning from failures.
    pub learning: learn::Config,
    /// The control loop.
    #[serde(flatten)]
    pub control: control::Config,
    /// The guard.
    #[serde(flatten)]
    pub guard: guard::Config,
    /// Snapshots and undo.
    pub snapshots: snapshots::Config,
    /// The gates.
    #[serde(flatten)]
    pub gates: gates::Config,
    /// Skills and their curator.
    #[serde(flatten)]
    pub skills: skills::Config,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "documented at the key")]
pub enum LanguageSetting {
    Auto,
    En,
    Zh,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            language: LanguageSetting::Auto,
            register_commands: true,
            lessons: lessons::Config::default(),
            embeddings: embeddings::Config::default(),
            openviking: openviking::Config::default(),
            learning: learn::Config::default(),
            control: control::Config::default(),
            guard: guard::Config::default(),
            snapshots: snapshots::Config::default(),
            gates: gates::Config::default(),
            skills: skills::Config::default(),
        }
    }
}

impl Config {
    /// The language for a user who was last seen writing in `spoken`.
    pub fn language(&self, spoken: Option<trace::Language>) -> trace::Language {
        use trace::Language::{Chinese, English};
        let locale = || {
            ["LC_ALL", "LC_MESSAGES", "LANG"]
                .iter()
                .find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()))
        };
        match self.language {
            LanguageSetting::En => English,
            LanguageSetting::Zh => Chinese,
            LanguageSetting::Auto => spoken.unwrap_or_else(|| {
                if locale().is_some_and(|locale| locale.starts_with("zh")) { Chinese } else { English }
            }),
        }
    }
}
