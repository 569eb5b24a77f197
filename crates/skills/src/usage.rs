//! `usage.json`, in dsh-self-evolve's format.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use store::AtPath;

use crate::skill::iso;

const FORMAT: u32 = 1;
const MAX_LEDGER_BYTES: u64 = 16 << 20;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Usage {
    /// dsh-self-evolve writes none, and its ledger is otherwise format 1.
    #[serde(default)]
    format: u32,
    #[serde(default)]
    pub(crate) skills: BTreeMap<String, Used>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) last_curator_run_at: Option<Timestamp>,
    /// When a damaged ledger was set aside. Any skill may have been used until then.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) lost_at: Option<Timestamp>,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Used {
    pub(crate) last_used_at: Option<Timestamp>,
    #[serde(default)]
    pub(crate) uses: u64,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

/// The file that holds the [`Usage`].
pub(crate) struct Ledger(PathBuf);

impl Ledger {
    pub(crate) fn in_folder(state: &Path) -> Self {
        Self(state.join("usage.json"))
    }

    /// The ledger as it stands. A damaged one reads as if it had just been set aside.
    pub(crate) fn read(&self) -> store::Result<Usage> {
        Ok(self.read_intact()?.unwrap_or_else(|| Usage { lost_at: Some(Timestamp::MAX), ..Usage::default() }))
    }

    fn read_intact(&self) -> store::Result<Option<Usage>> {
        let path = self.0.clone();
        match store::read_text(&path, MAX_LEDGER_BYTES).map(|text| serde_json::from_str::<Usage>(&text).ok()) {
            Ok(Some(usage)) if usage.format > FORMAT => Err(store::Error::Newer { path, found: usage.format }),
            Err(error) if error.is_missing() => Ok(Some(Usage::default())),
            Err(store::Error::NotText(_) | store::Error::TooLarge { .. }) => Ok(None),
            read => read,
        }
    }

    /// Changes the ledger. The caller holds the lock.
    pub(crate) fn update(&self, now: Timestamp, change: impl FnOnce(&mut Usage)) -> store::Result<()> {
        let (path, now) = (&self.0, iso(now));
        let mut usage = match self.read_intact()? {
            Some(usage) => usage,
            None => {
                // A copy, because a crash after a move would leave no ledger, and so no sign of the loss.
                let aside = path.with_file_name(format!("usage.damaged-{}.json", now.replace([':', '.'], "-")));
                fs::copy(path, &aside).at("write", &aside)?;
                Usage { lost_at: now.parse().ok(), ..Usage::default() }
            }
        };
        change(&mut usage);
        usage.format = FORMAT;
        store::write_private(path, serde_json::to_string_pretty(&usage).expect("the ledger serialises") + "\n")
    }

    /// Counts one use of the skill `name`. The caller holds the lock.
    pub(crate) fn count_use(&self, name: &str, now: Timestamp) -> store::Result<()> {
        self.update(now, |usage| {
            let used = usage.skills.entry(name.to_owned()).or_default();
            used.uses = used.uses.saturating_add(1);
            // The format has milliseconds, and nothing finer.
            used.last_used_at = iso(now).parse().ok();
        })
    }
}

pub(crate) fn days_between(then: Timestamp, now: Timestamp) -> f64 {
    (now.duration_since(then).as_secs_f64() / 86_400.0).max(0.0)
}
