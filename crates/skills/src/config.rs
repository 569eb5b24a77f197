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
    #[schemars(range(min = 256, max = 1_048_576))]
    pub max_skill_bytes: usize,
    /// The largest other file that is written into a skill.
    #[schemars(range(min = 1, max = 8_388_608))]
    pub max_resource_bytes: usize,
    /// The hours between two passes of the curator. 0 switches it off.
    #[schemars(range(min = 0, max = 87_600))]
    pub curator_interval_hours: f64,
    /// Tell the model, in the system prompt, when to save and patch skills.
    pub guidance: bool,
    /// Skills in DSH.
    pub skills: SkillsConfig,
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
        }
    }
}
