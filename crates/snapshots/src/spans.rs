//! What has changed over a call, a turn or a session, and what has changed behind a session's back. Rules ask this.

use std::path::Path;
use std::time::{Duration, Instant};

use gates::ChangedFile;
use jiff::Timestamp;
use rusqlite::params;

use crate::browse::how;
use crate::capture::Scope;
use crate::change::Change;
use crate::entry::Standing;
use crate::inventory::Inventory;
use crate::keeper::is_known;
use crate::log::{Log, net};
use crate::sql::Sql;
use crate::{Result, Snapshots};

/// A rule waits this long for the lines of the files.
const TIME: Duration = Duration::from_secs(2);

/// Some of an agent's calls.
#[derive(Clone, Copy, Debug)]
pub enum Span<'a> {
    /// The one after the snapshot with this id.
    Call(&'a str),
    /// Those of this session, in the turn with this number.
    Turn(&'a str, u32),
    /// All of this session's.
    Session(&'a str),
}

impl Snapshots {
    /// The files of a working copy that the calls of `span` have left changed, if any snapshot was taken there.
    pub fn changed_in(&self, working_copy: &Path, span: Span, with_lines: bool) -> Result<Option<Vec<ChangedFile>>> {
        self.peek(working_copy, |log| {
            if !is_known(log)? {
                return Ok(None);
            }
            let of_steps =
                |steps: &str| format!("step IN (SELECT id FROM steps WHERE root = ? AND author = 'agent' AND {steps})");
            let logged = match span {
                Span::Call(id) => log.changes_where(&of_steps("id = ?"), params![log.key(), id]),
                Span::Turn(id, turn) => {
                    log.changes_where(&of_steps("session = ? AND turn = ?"), params![log.key(), id, turn])
                }
                Span::Session(id) => log.changes_where(&of_steps("session = ?"), params![log.key(), id]),
            };
            let standing = logged?.into_iter().filter(|logged| logged.undone_by.is_none()).map(|logged| logged.change);
            let changes =
                net(standing.filter(|change| change.is_agents() && change.is_of_a_file() && !change.is_minor));
            let named = |change: &Change| ChangedFile {
                path: change.name.to_string(),
                change: how(change).to_owned(),
                ..ChangedFile::default()
            };
            Ok(Some(match with_lines {
                true => self.changed_files(&changes, working_copy, working_copy, Instant::now() + TIME),
                false => changes.iter().map(named).collect(),
            }))
        })
    }

    /// Brings the record of a working copy up to date, if there is one.
    pub fn look_at(&self, working_copy: &Path, now: Timestamp) -> Result<()> {
        if self.peek(working_copy, is_known)? {
            self.with_log(working_copy, |log| self.catch_up(log, Scope::Everything, now))?;
        }
        Ok(())
    }

    /// The files that anyone but `session` is seen to have changed since `mark`, and the mark for the next time. What
    /// git ignores is left out, since a server or an editor writes such files all day.
    pub fn changed_by_others(
        &self,
        working_copy: &Path,
        session: &str,
        mark: Option<i64>,
    ) -> Result<(Vec<String>, i64)> {
        self.peek(working_copy, |log| {
            let latest = log.db.column::<i64>("SELECT coalesce(max(id), 0) FROM changes", [])?.pop().unwrap_or(0);
            let condition = "id > ?1 AND EXISTS (SELECT 1 FROM steps WHERE steps.id = step AND root = ?2
                             AND NOT (author = 'agent' AND session = ?3))";
            let logged = log.changes_where(condition, params![mark.unwrap_or(latest), log.key(), session])?;
            let mut files = Vec::new();
            for change in net(logged.into_iter().map(|logged| logged.change).filter(Change::is_of_a_file)) {
                if !change.is_minor && !is_ignored(log, &change)? {
                    files.push(change.name.to_string());
                }
            }
            Ok((files, latest))
        })
    }
}

fn is_ignored(log: &Log, change: &Change) -> Result<bool> {
    let Some(inventory) = Inventory::find(log.db, log.working_copy)? else { return Ok(false) };
    Ok(inventory.entry(&change.name)?.is_some_and(|it| matches!(it.standing, Standing::Ignored | Standing::Output)))
}
