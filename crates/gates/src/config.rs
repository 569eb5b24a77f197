use jiff::SignedDuration;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The settings of the gates.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Config {
    /// After a file tool reports a write, check that the file is there.
    pub auto_verify: bool,
    /// The most unverified writes remembered for one agent. The oldest leaves first.
    #[schemars(range(min = 1, max = 10_000))]
    pub max_claims_per_agent: usize,
    /// How long an unverified write is remembered, and how far back `steersman close-gate` looks for a search and a save.
    pub claims_ttl_ms: u64,
    /// The gates in a session.
    pub gates: GatesConfig,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct GatesConfig {
    /// Verify writes, offer the slash gates, and hold turns.
    pub enabled: bool,
    /// Hold a turn whose final message the evidence contradicts.
    pub delivery: bool,
    /// After a turn that changed files, show you one line on what changed and how it was checked.
    pub receipt: bool,
    /// Commands that must pass before a turn that changed code ends: `project`, `command` and, for DSH, `timeoutSeconds` (120).
    pub checks: Vec<ProjectCheck>,
}

/// A command that says whether a project's code is sound.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct ProjectCheck {
    /// The project's folder, or its name as `/steersman` shows it.
    pub project: String,
    /// Runs at the top of the working copy.
    pub command: String,
    /// After this long the check counts as broken.
    #[serde(default = "two_minutes")]
    pub timeout_seconds: std::num::NonZeroU16,
}

fn two_minutes() -> std::num::NonZeroU16 {
    const { std::num::NonZeroU16::new(120).unwrap() }
}

impl Default for Config {
    fn default() -> Self {
        Self {
            auto_verify: true,
            max_claims_per_agent: 50,
            claims_ttl_ms: 86_400_000,
            gates: GatesConfig { enabled: true, delivery: true, receipt: true, checks: Vec::new() },
        }
    }
}

impl Config {
    /// `claimsTtlMs` as a duration.
    pub fn claims_ttl(&self) -> SignedDuration {
        SignedDuration::from_millis(self.claims_ttl_ms.try_into().unwrap_or(i64::MAX))
    }
}
