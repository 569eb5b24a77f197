use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The settings of learning.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Config {
    /// Save a lesson when a failure is fixed, or a command or module is missing. Ask the model to save your corrections.
    pub enabled: bool,
    /// Start a session with the project's runbook: the commands that work where the obvious ones fail.
    pub briefing: bool,
}

impl Default for Config {
    fn default() -> Self {
        Self { enabled: true, briefing: true }
    }
}
