//! Which steps an undo or a diff is about.

use rusqlite::params;

use crate::change::Author;
use crate::log::{Log, Logged, Step};
use crate::sql::Sql;
use crate::{Error, Result};

pub(crate) struct Selection {
    /// Oldest first. There is at least one.
    pub(crate) steps: Vec<Step>,
    /// In the order in which they were seen.
    pub(crate) changes: Vec<Logged>,
}

/// Which turn is meant by "the last".
#[derive(Clone, Copy, Default)]
pub(crate) struct Last<'a> {
    /// It must be of this session.
    pub(crate) session: Option<&'a str>,
    /// What the latest undo has left as unsure counts as still standing.
    pub(crate) with_leftovers: bool,
    /// It must have changed a file for sure.
    pub(crate) with_files: bool,
}

impl Selection {
    /// The last turn that has changed anything and was not undone, whether or not that can be taken back.
    pub(crate) fn of_turn(log: &Log, last: Last) -> Result<Self> {
        // The user's saves during a long job must not make its turn the last.
        let sql = "SELECT step FROM changes JOIN steps ON steps.id = step
                   WHERE (root = ?1 OR home = ?1) AND author = 'agent' AND coalesce(session = ?2, true)
                       AND (undone_by IS NULL OR (?3 AND is_left))
                       AND (NOT ?4 OR ((cause = 'call' OR loss = 'wiped') AND change -> '$.before.Ref' IS NULL))
                   ORDER BY iif(cause IN ('unsure', 'pending') AND loss IS NULL, at, seen) DESC, changes.id DESC LIMIT 1";
        let latest: Option<i64> =
            log.db.column(sql, params![log.key(), last.session, last.with_leftovers, last.with_files])?.pop();
        let mut steps = log.steps()?;
        let latest = steps.iter().find(|step| Some(step.id) == latest).cloned();
        let latest = latest.ok_or_else(|| match last.session {
            Some(_) => Error::NothingInSession,
            None => Error::NothingToUndo(log.working_copy.to_owned()),
        })?;
        steps.retain(|step| step.is_of_the_turn_of(&latest));
        let mut selection = Self::of(log, steps)?;
        selection.changes.retain(|logged| logged.undone_by.is_none() || (last.with_leftovers && logged.is_left));
        Ok(selection)
    }

    /// The step `id`, and with `and_later` all that the same author has done since in the same session.
    pub(crate) fn of_snapshot(log: &Log, id: &str, and_later: bool) -> Result<Self> {
        let mut steps = log.steps()?;
        let first = steps.iter().find(|step| step.id.to_string() == id).cloned();
        let first = first.ok_or_else(|| Error::NoSuchSnapshot(id.to_owned()))?;
        let follows = |step: &Step| {
            let is_the_same_hand = step.author == first.author && step.turn.session == first.turn.session;
            and_later && step.id > first.id && is_the_same_hand && first.author != Author::Outside
        };
        steps.retain(|step| step.id == first.id || follows(step));
        Self::of(log, steps)
    }

    fn of(log: &Log, steps: Vec<Step>) -> Result<Self> {
        let mut changes = steps.iter().map(|step| log.changes(step.id)).collect::<Result<Vec<_>>>()?.concat();
        changes.sort_by_key(|logged| logged.id);
        Ok(Self { steps, changes })
    }

    /// The working copies of its steps, each with the changes there.
    pub(crate) fn by_root(&self) -> Vec<(&Step, Vec<&Logged>)> {
        let mut parts: Vec<(&Step, Vec<&Logged>)> = Vec::new();
        for logged in &self.changes {
            let Ok(at) = self.steps.binary_search_by_key(&logged.step, |step| step.id) else { continue };
            match parts.iter_mut().find(|(first, _)| first.working_copy == self.steps[at].working_copy) {
                Some((_, changes)) => changes.push(logged),
                None => parts.push((&self.steps[at], vec![logged])),
            }
        }
        parts
    }
}

impl Step {
    pub(crate) fn is_of_the_turn_of(&self, other: &Self) -> bool {
        let key = |step: &Self| (step.author, step.turn.session.clone(), step.turn.number);
        self.id == other.id || (self.author == Author::Agent && key(self) == key(other))
    }
}
