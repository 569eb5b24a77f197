//! The account of one working copy: its latest state, and who has changed what.

use std::collections::BTreeMap;
use std::path::Path;

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::Serialize;

use crate::Result;
use crate::name::Name;
use crate::state::{Change, State};

/// One entry for each format version.
pub(crate) const MIGRATIONS: [&str; 1] = [include_str!("format_1.sql")];

pub(crate) const AGENT: &str = "agent";
pub(crate) const UNDO: &str = "undo";
/// The user, a background job, or any other program.
pub(crate) const OUTSIDE: &str = "outside";

/// The files as they were before a call, an undo, or changes from outside.
#[derive(Clone, Debug, Serialize)]
pub struct Snapshot {
    /// What `undo` takes.
    pub id: String,
    /// When it was taken.
    pub at: Timestamp,
    /// What it was taken before.
    pub before: String,
    /// The files that this changed.
    pub changed: Vec<String>,
}

/// Whoever is about to change files.
pub(crate) struct Opening<'a> {
    pub(crate) author: &'static str,
    pub(crate) session: &'a str,
    pub(crate) turn: u32,
    /// Tells it from the others that are running. A step without it is over at once.
    pub(crate) call: Option<&'a str>,
    pub(crate) summary: &'a str,
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) id: i64,
    pub(crate) at: Timestamp,
    pub(crate) author: String,
    pub(crate) session: String,
    pub(crate) turn: u32,
    pub(crate) summary: String,
    /// The commit that it started from.
    pub(crate) head: Option<String>,
    pub(crate) undone_by: Option<i64>,
}

const STEP: &str = "SELECT id, at, author, session, turn, summary, head, undone_by FROM steps";

fn step(row: &Row) -> rusqlite::Result<Step> {
    let (id, at, author, session, turn, summary, head, undone_by) = row.try_into()?;
    Ok(Step {
        id,
        at: Timestamp::from_millisecond(at).unwrap_or_default(),
        author,
        session,
        turn,
        summary,
        head,
        undone_by,
    })
}

pub(crate) struct Log<'a> {
    pub(crate) db: &'a Connection,
    pub(crate) root: &'a Path,
}

impl Log<'_> {
    fn key(&self) -> &[u8] {
        self.root.as_os_str().as_encoded_bytes()
    }

    fn run(&self, sql: &str, params: impl rusqlite::Params) -> Result<()> {
        Ok(self.db.prepare_cached(sql)?.execute(params).map(drop)?)
    }

    fn steps_where(&self, condition: &str, params: impl rusqlite::Params) -> Result<Vec<Step>> {
        let mut statement = self.db.prepare_cached(&format!("{STEP} WHERE root = ?1 AND {condition} ORDER BY id"))?;
        Ok(statement.query_map(params, step)?.collect::<rusqlite::Result<_>>()?)
    }

    /// The latest state, and when it was found.
    pub(crate) fn state(&self) -> Result<Option<(State, i64)>> {
        let mut statement = self.db.prepare_cached("SELECT state, found FROM copies WHERE root = ?")?;
        let row: Option<(String, i64)> = statement.query_row([self.key()], |row| row.try_into()).optional()?;
        Ok(row.and_then(|(state, found)| Some((serde_json::from_str(&state).ok()?, found))))
    }

    pub(crate) fn set_state(&self, state: &State, found: i64) -> Result<()> {
        let state = serde_json::to_string(state).expect("a state serialises");
        self.run("INSERT OR REPLACE INTO copies VALUES (?, ?, ?)", params![self.key(), found, state])
    }

    pub(crate) fn open(&self, opening: &Opening, head: Option<&str>, now: Timestamp) -> Result<i64> {
        let Opening { author, session, turn, call, summary } = opening;
        let sql =
            "INSERT INTO steps(root, at, author, session, turn, call, summary, head) VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
        self.run(sql, params![self.key(), now.as_millisecond(), author, session, turn, call, summary, head])?;
        Ok(self.db.last_insert_rowid())
    }

    /// The steps that are not over, oldest first.
    pub(crate) fn running(&self) -> Result<Vec<Step>> {
        self.steps_where("call IS NOT NULL", [self.key()])
    }

    pub(crate) fn running_call(&self, call: &str) -> Result<Option<Step>> {
        Ok(self.steps_where("call = ?2", params![self.key(), call])?.pop())
    }

    /// Ends a step. One that has changed nothing leaves no trace.
    pub(crate) fn close(&self, step: i64) -> Result<()> {
        self.run("DELETE FROM steps WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM changes WHERE step = ?1)", [step])?;
        self.run("UPDATE steps SET call = NULL WHERE id = ?", [step])
    }

    pub(crate) fn add(&self, step: i64, changes: &[Change]) -> Result<()> {
        let text = |change| serde_json::to_string(change).expect("a change serialises");
        changes.iter().try_for_each(|change| {
            self.run("INSERT INTO changes(step, change) VALUES (?, ?)", params![step, text(change)])
        })
    }

    /// The steps that have changed something, oldest first.
    pub(crate) fn steps(&self) -> Result<Vec<Step>> {
        self.steps_where("EXISTS (SELECT 1 FROM changes WHERE step = steps.id)", [self.key()])
    }

    pub(crate) fn step(&self, id: &str) -> Result<Option<Step>> {
        Ok(self.steps_where("id = ?2", params![self.key(), id])?.pop())
    }

    /// The files that have had the content `object` before or after any change.
    pub(crate) fn names_of_content(&self, object: &str) -> Result<Vec<Name>> {
        let changes = self.changes("SELECT step, change FROM changes WHERE instr(change, ?)", [object])?;
        Ok(changes.into_iter().map(|(_, change)| change.name).collect())
    }

    pub(crate) fn undos_since(&self, time: Timestamp) -> Result<Vec<Step>> {
        self.steps_where("author = ?2 AND at > ?3", params![self.key(), UNDO, time.as_millisecond()])
    }

    /// The changes of the steps from `first` on, each with its step, in the order in which they were seen.
    pub(crate) fn changes_from(&self, first: i64) -> Result<Vec<(i64, Change)>> {
        let sql = "SELECT step, change FROM changes JOIN steps ON steps.id = step WHERE root = ?1
                   AND changes.id >= (SELECT min(id) FROM changes WHERE step >= ?2) ORDER BY changes.id";
        self.changes(sql, params![self.key(), first])
    }

    /// The files that one step has changed.
    pub(crate) fn names(&self, step: i64) -> Result<Vec<String>> {
        Ok(self.net_changes(step)?.iter().map(|change| change.name.to_string()).collect())
    }

    /// What one step has done to each file, from its first version to its last.
    pub(crate) fn net_changes(&self, step: i64) -> Result<Vec<Change>> {
        let mut net = BTreeMap::<_, Change>::new();
        for (_, change) in self.changes("SELECT step, change FROM changes WHERE step = ? ORDER BY id", [step])? {
            net.entry(change.name.clone()).and_modify(|first| first.after = change.after.clone()).or_insert(change);
        }
        Ok(net.into_values().collect())
    }

    fn changes(&self, sql: &str, params: impl rusqlite::Params) -> Result<Vec<(i64, Change)>> {
        let mut statement = self.db.prepare_cached(sql)?;
        let rows: Vec<(i64, String)> =
            statement.query_map(params, |row| row.try_into())?.collect::<rusqlite::Result<_>>()?;
        Ok(rows.into_iter().filter_map(|(step, text)| Some((step, serde_json::from_str(&text).ok()?))).collect())
    }

    /// Notes that the step `undo` has taken back all of `steps`. What those had undone stands again.
    pub(crate) fn mark_undone(&self, steps: &[i64], undo: i64) -> Result<()> {
        steps.iter().try_for_each(|step| self.run("UPDATE steps SET undone_by = NULL WHERE undone_by = ?", [step]))?;
        steps.iter().try_for_each(|step| self.run("UPDATE steps SET undone_by = ? WHERE id = ?", [undo, *step]))
    }
}
