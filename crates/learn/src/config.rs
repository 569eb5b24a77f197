use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The settings of learning.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Config {
    /// Save a lesson when a failure is fixed, or a program stays missing. Ask the model to save your corrections.
    pub enabled: bool,
    /// Start a session with the project's runbook: the commands that work where the obvious ones fail.
    pub briefing: bool,
    /// The share of new sessions that get no lessons and no runbook, so that `report` can tell whether those help.
    #[schemars(range(min = 0, max = 0.5))]
    pub holdout: f64,
    /// Hashed with a session's id to draw the holdout. Another text draws other sessions.
    pub holdout_salt: String,
}

impl Default for Config {
    fn default() -> Self {
        Self { enabled: true, briefing: true, holdout: 0.0, holdout_salt: "steersman".into() }
    }
}
