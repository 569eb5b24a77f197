use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The settings of snapshots.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Config {
    /// Before each call that may write, keep what git could not give back.
    pub enabled: bool,
    /// A larger file is not kept, in megabytes.
    #[schemars(range(min = 1, max = 1000))]
    pub max_file_mb: u32,
    /// The most that one snapshot holds, in megabytes.
    #[schemars(range(min = 1, max = 10_000))]
    pub max_snapshot_mb: u32,
    /// Past this many megabytes in all, the oldest contents go, and those of lost files last.
    #[schemars(range(min = 1))]
    pub max_store_mb: u32,
    /// Snapshots go after this many days.
    #[schemars(range(min = 1, max = 3650))]
    pub keep_days: u16,
}

impl Default for Config {
    fn default() -> Self {
        Self { enabled: true, max_file_mb: 20, max_snapshot_mb: 200, max_store_mb: 1000, keep_days: 7 }
    }
}

pub(crate) fn bytes(megabytes: u32) -> u64 {
    u64::from(megabytes) << 20
}
