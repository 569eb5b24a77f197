use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use trace::Language;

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
    pub fn language(&self, spoken: Option<Language>) -> Language {
        match self.language {
            LanguageSetting::En => Language::English,
            LanguageSetting::Zh => Language::Chinese,
            LanguageSetting::Auto => spoken.unwrap_or_else(language_of_the_locale),
        }
    }
}

fn language_of_the_locale() -> Language {
    let set = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    let locale = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(set).unwrap_or_default();
    if locale.starts_with("zh") { Language::Chinese } else { Language::English }
}
