use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Mode;

/// The settings of the control loop.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Config {
    /// The journal. Empty means `cybernetics/state_log.ndjson` in DSH's home.
    pub state_log: String,
    /// The laws and their thresholds.
    pub control: Laws,
    /// The call limit.
    pub stability: Stability,
    /// How each mode is reported.
    pub modes: Modes,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Laws {
    /// Keep the failure estimate and the journal, offer the `cybernetics_*` tools, and tell the model when it is stuck.
    pub enabled: bool,
    /// Also tell the model of mode changes, oscillation, low entropy and plain repeats, which are mostly noise.
    pub verbose: bool,
    /// The weight of the latest result in the failure estimate, `pHat`.
    #[schemars(range(min = 0, max = 1))]
    pub alpha: f64,
    /// The mode goes up when `pHat` stays at or above this.
    #[schemars(range(min = 0, max = 1))]
    pub escalate_at: f64,
    /// How many results in a row must reach `escalateAt`.
    #[schemars(range(min = 1))]
    pub escalate_streak: u32,
    /// The mode goes down when `pHat` stays at or below this.
    #[schemars(range(min = 0, max = 1))]
    pub deescalate_at: f64,
    /// How many results in a row must stay within `deescalateAt`.
    #[schemars(range(min = 1))]
    pub deescalate_streak: u32,
    /// This many failures in a row are divergence: the mode goes up, and the model is told.
    #[schemars(range(min = 1))]
    pub divergence_streak: u32,
    /// The share of results that flip between success and failure in an oscillation.
    #[schemars(range(min = 0, max = 1))]
    pub oscillation_ratio: f64,
    /// The results over which that share is taken.
    #[schemars(range(min = 2, max = 1000))]
    pub oscillation_window: usize,
    /// The calls over which redundancy and entropy are taken.
    #[schemars(range(min = 2, max = 1000))]
    pub redundant_window: usize,
    /// The entropy of the tool names, in bits, is low under this.
    #[schemars(range(min = 0))]
    pub entropy_warn_at: f64,
    /// A low entropy counts as low until it reaches this.
    #[schemars(range(min = 0))]
    pub entropy_recover_at: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Stability {
    /// The calls advised for one model request in `fast`. It is one fewer in `deep`, and two in `conservative`.
    #[schemars(range(min = 1))]
    pub max_tool_calls_per_turn: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Modes {
    fast: Description,
    deep: Description,
    conservative: Description,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Description {
    /// The mode's name in a snapshot.
    pub(crate) label: String,
    /// Its damping ratio. Only reported.
    pub(crate) zeta: f64,
}

impl Default for Config {
    fn default() -> Self {
        let mode = |mode: Mode, zeta| Description { label: mode.name().to_owned(), zeta };
        Self {
            state_log: String::new(),
            control: Laws {
                enabled: true,
                verbose: false,
                alpha: 0.2,
                escalate_at: 0.6,
                escalate_streak: 3,
                deescalate_at: 0.15,
                deescalate_streak: 5,
                divergence_streak: 3,
                oscillation_ratio: 0.7,
                oscillation_window: 10,
                redundant_window: 20,
                entropy_warn_at: 1.0,
                entropy_recover_at: 1.5,
            },
            stability: Stability { max_tool_calls_per_turn: 5 },
            modes: Modes {
                fast: mode(Mode::Fast, 0.3),
                deep: mode(Mode::Deep, 0.7),
                conservative: mode(Mode::Conservative, 1.2),
            },
        }
    }
}

impl Config {
    pub(crate) fn call_limit(&self, mode: Mode) -> u32 {
        self.stability.max_tool_calls_per_turn.saturating_sub(mode as u32).max(1)
    }

    pub(crate) fn describe(&self, mode: Mode) -> &Description {
        match mode {
            Mode::Fast => &self.modes.fast,
            Mode::Deep => &self.modes.deep,
            Mode::Conservative => &self.modes.conservative,
        }
    }
}
