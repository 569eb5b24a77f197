//! Listing snapshots, and the files that each has changed.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use rusqlite::params;
use serde::Serialize;

use crate::change::{Author, Cause, Change};
use crate::log::{Log, Step, Turn, net};
use crate::name::Name;
use crate::sql::Sql;
use crate::version::Version;
use crate::{Error, Result, Snapshots};

/// The files as they were before a call, an undo, or changes from outside.
#[derive(Clone, Debug, Serialize)]
pub struct Snapshot {
    /// What `undo` takes.
    pub id: String,
    /// When it was taken.
    pub at: Timestamp,
    /// Who came after it.
    pub author: Author,
    /// The first snapshot of its turn.
    pub turn: String,
    /// The prompt of that turn, if it is known.
    pub prompt: String,
    /// What it was taken before.
    pub before: String,
    /// What this changed.
    pub changed: Vec<String>,
    /// The files that changed meanwhile, perhaps by another hand.
    pub unsure: Vec<String>,
    /// An undo has dealt with all of it.
    pub undone: bool,
}

/// The snapshots of a working copy.
#[derive(Debug)]
pub struct Listing {
    /// Newest first.
    pub snapshots: Vec<Snapshot>,
    /// What git has said where it would not answer.
    pub refusals: Vec<String>,
}

/// What a call, an undo or someone else did after a snapshot was taken.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "fields are documented where their names do not say it all")]
pub struct Account {
    pub id: String,
    pub at: Timestamp,
    pub author: Author,
    /// Empty for changes from outside.
    pub session: String,
    /// The first snapshot of its turn.
    pub turn: String,
    /// The prompt of that turn, if it is known.
    pub prompt: String,
    pub summary: String,
    pub is_undone: bool,
    pub files: Vec<Touched>,
}

/// A file in an [`Account`].
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Touched {
    /// From the top of the working copy.
    pub path: String,
    /// `added`, `removed` or `edited`.
    pub how: &'static str,
    /// It changed while the call was open, perhaps by another hand.
    pub is_unsure: bool,
}

impl Snapshots {
    /// The snapshots of `working_copy`, and of the turns that began there.
    pub fn list(&self, working_copy: &Path, now: Timestamp) -> Result<Listing> {
        let refusals = self.refresh(working_copy, now)?;
        let snapshots = self.peek(working_copy, |log| {
            let steps = log.steps()?;
            let first_of_its_turn = |step| steps.iter().find(|first| first.is_of_the_turn_of(step)).unwrap_or(step);
            steps.iter().rev().map(|step| snapshot(log, step, first_of_its_turn(step))).collect()
        })?;
        Ok(Listing { snapshots, refusals })
    }

    /// The working copies that have snapshots, the most recently changed first.
    pub fn working_copies(&self) -> Result<Vec<PathBuf>> {
        self.peek(Path::new(""), |log| {
            let working_copies: Vec<Name> =
                log.db.column("SELECT root FROM steps GROUP BY root ORDER BY max(id) DESC", [])?;
            Ok(working_copies.iter().map(Name::path).collect())
        })
    }

    /// The ids of a working copy's snapshots, newest first.
    pub fn ids(&self, working_copy: &Path) -> Result<Vec<String>> {
        let steps = self.peek(working_copy, |log| log.steps())?;
        Ok(steps
            .iter()
            .rev()
            .filter(|step| step.working_copy == working_copy)
            .map(|step| step.id.to_string())
            .collect())
    }

    /// What followed a snapshot.
    pub fn account(&self, working_copy: &Path, id: &str) -> Result<Account> {
        let account = self.peek(working_copy, |log| {
            let Some(step) = log.step(id)? else { return Ok(None) };
            let turn = first_of_the_turn(log, &step)?.to_string();
            let Step { id, at, author, turn: Turn { session, prompt, .. }, summary, .. } = step;
            let (changes, is_undone) = net_changes(log, id)?;
            let touched = |change: &Change| Touched {
                path: change.name.to_string(),
                how: how(change),
                is_unsure: change.is_unsure() && !change.is_agents(),
            };
            let files = changes.iter().filter(|change| change.is_of_a_file()).map(touched).collect();
            Ok(Some(Account { id: id.to_string(), at, author, session, turn, prompt, summary, is_undone, files }))
        })?;
        account.ok_or_else(|| Error::NoSuchSnapshot(id.to_owned()))
    }
}

fn first_of_the_turn(log: &Log, step: &Step) -> Result<i64> {
    let condition = "(root = ?1 OR home = ?1) AND session = ?2 AND turn = ?3
                     AND EXISTS (SELECT 1 FROM changes WHERE step = steps.id)";
    let steps = log.steps_where(condition, params![log.key(), step.turn.session, step.turn.number])?;
    Ok(steps.iter().find(|first| first.is_of_the_turn_of(step)).unwrap_or(step).id)
}

/// What a step has done, and whether an undo has dealt with all of it.
fn net_changes(log: &Log, step: i64) -> Result<(Vec<Change>, bool)> {
    let changes = log.changes(step)?;
    let is_undone = changes.iter().all(|logged| logged.undone_by.is_some());
    Ok((net(changes.into_iter().map(|logged| logged.change)), is_undone))
}

fn snapshot(log: &Log, step: &Step, first: &Step) -> Result<Snapshot> {
    let (mut changes, undone) = net_changes(log, step.id)?;
    if changes.iter().any(|change| change.cause != Cause::Beyond) {
        changes.retain(|change| change.cause != Cause::Beyond || !change.is_minor);
    }
    let label = |change: &Change| match &change.before {
        Version::Ref(dropped) => dropped.to_string(),
        _ => change.name.shown(&step.working_copy, log.working_copy),
    };
    let (unsure, changed): (Vec<_>, Vec<_>) =
        changes.iter().partition(|change| change.is_unsure() && !change.is_agents());
    Ok(Snapshot {
        id: step.id.to_string(),
        at: step.at,
        author: step.author,
        turn: first.id.to_string(),
        prompt: first.turn.prompt.clone(),
        before: step.summary.clone(),
        changed: changed.into_iter().map(label).collect(),
        unsure: unsure.into_iter().map(label).collect(),
        undone,
    })
}

pub(crate) fn how(change: &Change) -> &'static str {
    match (&change.before, &change.after) {
        (_, Version::Absent) => "removed",
        (Version::Absent, _) => "added",
        _ => "edited",
    }
}
