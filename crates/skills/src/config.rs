use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The settings of skills and their curator.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Config {
    /// The folder of skills. Empty means `skills` in DSH's home.
    pub skills_root: String,
    /// The folder of the usage ledger and the archive. Empty means `self-evolve` in DSH's home.
    pub state_dir: String,
    /// A skill that is idle for this many days is marked stale.
    #[schemars(range(min = 0, max = 36_500))]
    pub stale_days: f64,
    /// A skill that is idle for this many days is archived.
    #[schemars(range(min = 0, max = 36_500))]
    pub archive_days: f64,
    /// The largest SKILL.md that is written.
    #[schemars(range(min = 256, max = 1_000_000))]
    pub max_skill_bytes: usize,
    /// The largest other file that is written into a skill.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub max_resource_bytes: usize,
    /// The hours between two passes of the curator. 0 switches it off.
    #[schemars(range(min = 0, max = 87_600))]
    pub curator_interval_hours: f64,
    /// Tell the model, in the system prompt, when to save and patch skills.
    pub guidance: bool,
    /// Skills in DSH.
    pub skills: SkillsConfig,
    /// The model that `review` and `evolve` ask.
    pub llm: Llm,
    /// The rollouts of `evolve`.
    pub evolve: Rollouts,
}

/// An OpenAI-compatible endpoint. Its key comes from `STEERSMAN_LLM_API_KEY`, and is never stored.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Llm {
    /// The base address of an OpenAI-compatible endpoint, for `review` and `evolve`.
    pub url: String,
    /// The name of the model there.
    pub model: String,
    /// The most tokens that one run may use, sent and received together.
    pub budget_tokens: u32,
    /// How long one request may take.
    #[schemars(range(min = 1, max = 3600))]
    pub timeout_seconds: u32,
}

/// How a candidate skill is tried.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Rollouts {
    /// The program and arguments of a rollout. `{skill}` and `{prompt}` are filled in, and no shell reads them.
    pub command: Vec<String>,
    /// The most rollouts in one run.
    #[schemars(range(min = 1, max = 10_000))]
    pub rollouts: usize,
    /// How long a rollout may take, and then its check.
    #[schemars(range(min = 1, max = 86_400))]
    pub timeout_seconds: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct SkillsConfig {
    /// Offer `skill_manage`, count uses and curate skills.
    pub enabled: bool,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            skills_root: String::new(),
            state_dir: String::new(),
            stale_days: 30.0,
            archive_days: 90.0,
            max_skill_bytes: 15_360,
            max_resource_bytes: 65_536,
            curator_interval_hours: 24.0,
            guidance: true,
            skills: SkillsConfig { enabled: true },
            llm: Llm { url: String::new(), model: String::new(), budget_tokens: 200_000, timeout_seconds: 180 },
            evolve: Rollouts {
                command: ["dsh", "--profile", "headless", "/{skill} {prompt}"].map(String::from).into(),
                rollouts: 40,
                timeout_seconds: 600,
            },
        }
    }
}
