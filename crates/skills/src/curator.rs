//! Retiring skills that nobody uses, since each one's description is sent with every request.

use std::fs;

use jiff::Timestamp;
use serde::Serialize;
use serde_json::{Value, json};
use store::AtPath;

use crate::usage::{Usage, days_between};
use crate::{Config, Entry, Result, Scope, Shelf, Skill, Status};

/// What the curator does with a skill.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "action", content = "problem", rename_all = "lowercase")]
pub enum CuratorAction {
    /// It is stale. A global skill is marked so.
    Stale,
    /// It has been used since it was marked, and the mark is cleared.
    Revived,
    /// It is archived.
    Archived,
    /// It is due to be archived, but lies in a project, which only a person may have changed.
    Kept,
    /// It could not be changed, for this reason.
    Failed(String),
}

/// One skill that a pass has dealt with.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Curated {
    /// Its name.
    pub name: String,
    /// Whom it is for.
    pub scope: Scope,
    /// What became of it.
    #[serde(flatten)]
    pub fate: CuratorAction,
    /// Whole days since its last sign of life.
    pub idle_days: u32,
}

fn fate(skill: &Skill, idle_days: f64, config: &Config) -> Option<CuratorAction> {
    match (idle_days >= config.stale_days, skill.is_marked_stale()) {
        _ if idle_days >= config.archive_days => Some(CuratorAction::Archived),
        (true, false) => Some(CuratorAction::Stale),
        (false, true) => Some(CuratorAction::Revived),
        _ => None,
    }
}

impl Shelf {
    /// Takes the pass that is due, if one is. Among several processes, only one gets it.
    pub fn claim_due_pass(&self, now: Timestamp) -> Result<bool> {
        if self.is_untouched_project() {
            return Ok(false);
        }
        if !self.is_pass_due(now)? {
            return Ok(false);
        }
        let _lock = self.lock()?;
        // Another process may have taken it while this one waited.
        if !self.is_pass_due(now)? {
            return Ok(false);
        }
        self.ledger.update(now, |usage| usage.last_curator_run_at = Some(now))?;
        Ok(true)
    }

    fn is_pass_due(&self, now: Timestamp) -> Result<bool> {
        let interval_days = self.config.curator_interval_hours / 24.0;
        let last = self.ledger.read()?.last_curator_run_at;
        // A run in the future was made under a wrong clock, and must not stop the curator until then.
        let is_long_ago = |last: Timestamp| days_between(last.min(now), last.max(now)) >= interval_days;
        Ok(interval_days > 0.0 && last.is_none_or(is_long_ago))
    }

    /// One pass, whether or not it is due. A dry run says what a pass would do, and writes nothing.
    pub fn curate(&self, dry_run: bool, now: Timestamp) -> Result<Vec<Curated>> {
        if self.is_untouched_project() {
            return Ok(Vec::new());
        }
        let _lock = if dry_run { None } else { Some(self.lock()?) };
        if !dry_run {
            self.ledger.update(now, |usage| usage.last_curator_run_at = Some(now))?;
        }
        let usage = self.ledger.read()?;
        let unpinned =
            self.list(now).into_iter().filter(|entry| matches!(entry.status, Status::Active | Status::Stale));
        Ok(unpinned.filter_map(|entry| self.tend(entry, &usage, dry_run, now)).collect())
    }

    /// Most projects have no skill of ours, and are not worth a ledger.
    fn is_untouched_project(&self) -> bool {
        self.scope() == Scope::Project && !self.holds_ours()
    }

    fn tend(
        &self,
        Entry { name, path, skill, .. }: Entry,
        usage: &Usage,
        dry_run: bool,
        now: Timestamp,
    ) -> Option<Curated> {
        let idle_days = days_between(self.idle_since(&name, &path, &skill, usage), now);
        let scope = self.scope();
        let fate = match (fate(&skill, idle_days, &self.config)?, scope) {
            (CuratorAction::Archived, Scope::Project) => CuratorAction::Kept,
            (CuratorAction::Revived, Scope::Project) => return None,
            (fate, _) => fate,
        };
        let done = match fate {
            // In a project even a mark could be committed, and would speak of one person's use to the whole team.
            _ if dry_run || scope == Scope::Project => Ok(()),
            CuratorAction::Archived => self.move_to_archive(&name, now),
            CuratorAction::Stale => self.mark(&name, &skill, json!("stale"), now),
            _ => self.mark(&name, &skill, Value::Null, now),
        };
        let fate = done.map_or_else(|error| CuratorAction::Failed(error.to_string()), |()| fate);
        Some(Curated { name, scope, fate, idle_days: idle_days as u32 })
    }

    /// A status is no new version, and no sign of life either, so the file keeps its time.
    fn mark(&self, name: &str, skill: &Skill, status: Value, now: Timestamp) -> Result<()> {
        let file = self.file(name);
        let modified = fs::metadata(&file).and_then(|file| file.modified()).at("read", &file)?;
        self.catch_up(name, now)?;
        let marked = skill.with_metadata(&[("status", status)])?;
        self.write(name, marked.text.as_bytes(), modified.try_into().unwrap_or(now))?;
        self.note_current(name)
    }
}
