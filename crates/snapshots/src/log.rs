//! The account of the working copies: each step, and what has changed in it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use rusqlite::{Connection, Row, params};

use crate::Result;
use crate::blame::Watch;
use crate::change::{Author, Cause, Change};
use crate::name::Name;
use crate::sql::{Sql, json};

/// The turn that a call belongs to.
#[derive(Clone, Debug, Default)]
pub struct Turn {
    /// The top of the working copy that its session began in.
    pub home: PathBuf,
    /// The session that the user talks to.
    pub session: String,
    /// Counts that session's turns.
    pub number: u32,
    /// The start of what the user asked for, free of secrets.
    pub prompt: String,
}

/// Whoever is about to change files.
pub(crate) struct NewStep<'a> {
    pub(crate) author: Author,
    pub(crate) turn: &'a Turn,
    pub(crate) summary: &'a str,
    /// The commit that it starts from.
    pub(crate) head: Option<&'a str>,
    /// Tells it from the others that are open. A step without it is over at once.
    pub(crate) call: Option<(&'a str, &'a Watch)>,
}

/// A call, an undo, or the time between them, in one working copy.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) id: i64,
    pub(crate) working_copy: PathBuf,
    pub(crate) at: Timestamp,
    pub(crate) author: Author,
    pub(crate) turn: Turn,
    pub(crate) summary: String,
    pub(crate) head: Option<String>,
}

/// A step that may still change files, or could until lately.
pub(crate) struct Watched {
    pub(crate) step: Step,
    pub(crate) call: Option<String>,
    pub(crate) watch: Watch,
    pub(crate) ended: Option<i64>,
}

/// A change as it is on record.
#[derive(Clone, Debug)]
pub(crate) struct Logged {
    pub(crate) id: i64,
    pub(crate) step: i64,
    pub(crate) change: Change,
    /// The undo that has dealt with it.
    pub(crate) undone_by: Option<i64>,
    /// That undo left it, as unsure.
    pub(crate) is_left: bool,
}

/// What is stored beside a change, to be looked up by.
#[derive(Default)]
pub(crate) struct ChangeMetadata {
    /// The user is yet to be told of its loss.
    pub(crate) is_news: bool,
    /// Its earlier content has left the file, and was the user's or not.
    pub(crate) departed: Option<bool>,
}

const STEP: &str = "id, root, at, author, home, session, turn, prompt, summary, head";

fn step(row: &Row) -> rusqlite::Result<Step> {
    let path = |at| row.get::<_, Option<Name>>(at).map(|name| name.unwrap_or_default().path());
    Ok(Step {
        id: row.get(0)?,
        working_copy: path(1)?,
        at: Timestamp::from_millisecond(row.get(2)?).unwrap_or_default(),
        author: row.get(3)?,
        turn: Turn { home: path(4)?, session: row.get(5)?, number: row.get(6)?, prompt: row.get(7)? },
        summary: row.get(8)?,
        head: row.get(9)?,
    })
}

pub(crate) struct Log<'a> {
    pub(crate) db: &'a Connection,
    pub(crate) working_copy: &'a Path,
}

impl Log<'_> {
    pub(crate) fn key(&self) -> Name {
        Name::of(self.working_copy)
    }

    pub(crate) fn open(&self, opening: &NewStep, now: Timestamp) -> Result<i64> {
        let NewStep { author, turn: Turn { home, session, number, prompt }, summary, head, call } = opening;
        let (call, watch) = call.map(|(call, watch)| (call, json(watch))).unzip();
        let sql = "INSERT INTO steps(root, at, author, home, session, turn, prompt, summary, head, call, watch)
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        let (at, home) = (now.as_millisecond(), Name::of(home));
        self.db.run(sql, params![self.key(), at, author, home, session, number, prompt, summary, head, call, watch])?;
        Ok(self.db.last_insert_rowid())
    }

    pub(crate) fn set_watch(&self, step: i64, watch: &Watch) -> Result<()> {
        self.db.run("UPDATE steps SET watch = ? WHERE id = ?", params![json(watch), step])
    }

    /// Gives the changes that were a step's if it returned their final `cause`.
    pub(crate) fn settle(&self, step: i64, cause: Cause) -> Result<()> {
        let sql = "UPDATE changes SET cause = ?2, loss = iif(?2 = 'call' OR loss = 'wiped', loss, NULL),
                       is_news = is_news AND (?2 = 'call' OR loss = 'wiped')
                   WHERE step = ?1 AND cause = 'pending'";
        self.db.run(sql, params![step, cause])
    }

    /// Ends a step at `ended`, in nanoseconds. One that has changed nothing leaves no trace.
    pub(crate) fn close(&self, step: i64, ended: i64) -> Result<()> {
        let sql = "DELETE FROM steps WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM changes WHERE step = ?1)";
        self.db.run(sql, [step])?;
        self.db.run("UPDATE steps SET call = NULL, ended = ? WHERE id = ?", [ended, step])
    }

    pub(crate) fn add(&self, step: i64, change: &Change, remarks: &ChangeMetadata, now: Timestamp) -> Result<()> {
        let departed = change.before.content().filter(|_| remarks.departed.is_some());
        let sql = "INSERT INTO changes(step, change, cause, loss, is_news, seen, departed, was_users)
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
        let (seen, was_users) = (now.as_millisecond(), remarks.departed != Some(false));
        self.db.run(
            sql,
            params![step, json(change), change.cause, change.loss, remarks.is_news, seen, departed, was_users],
        )
    }

    /// Whether a content that has left a file of this working copy was the user's.
    pub(crate) fn was_users(&self, content: &str) -> Result<Option<bool>> {
        let sql = "SELECT max(was_users) FROM changes INDEXED BY departures JOIN steps ON steps.id = step
                   WHERE departed = ? AND root = ?";
        Ok(self.db.column(sql, params![content, self.key()])?.pop().flatten())
    }

    pub(crate) fn steps_where(&self, condition: &str, params: impl rusqlite::Params) -> Result<Vec<Step>> {
        let mut statement =
            self.db.prepare_cached(&format!("SELECT {STEP} FROM steps WHERE {condition} ORDER BY id"))?;
        Ok(statement.query_map(params, step)?.collect::<rusqlite::Result<_>>()?)
    }

    /// The steps that have changed something here, or in a session that began here, oldest first.
    pub(crate) fn steps(&self) -> Result<Vec<Step>> {
        let condition = "(root = ?1 OR home = ?1) AND EXISTS (SELECT 1 FROM changes WHERE step = steps.id)";
        self.steps_where(condition, [self.key()])
    }

    pub(crate) fn step(&self, id: &str) -> Result<Option<Step>> {
        Ok(self.steps_where("id = ?2 AND (root = ?1 OR home = ?1)", params![self.key(), id])?.pop())
    }

    /// The steps of any working copy that are open, or have ended after `since`, oldest first.
    pub(crate) fn watched(&self, since: i64) -> Result<Vec<Watched>> {
        let sql = format!(
            "SELECT {STEP}, call, watch, ended FROM steps INDEXED BY open_steps WHERE call IS NOT NULL
             UNION ALL SELECT {STEP}, call, watch, ended FROM steps INDEXED BY ended_steps WHERE ended > ?"
        );
        let read = |row: &Row| {
            let watch = row.get::<_, Option<String>>(11)?.and_then(|watch| serde_json::from_str(&watch).ok());
            let (step, call, ended) = (step(row)?, row.get(10)?, row.get(12)?);
            Ok(watch.map(|watch| Watched { step, call, watch, ended }))
        };
        let mut statement = self.db.prepare_cached(&sql)?;
        let mut all: Vec<_> = statement
            .query_map([since], read)?
            .filter_map(rusqlite::Result::transpose)
            .collect::<rusqlite::Result<_>>()?;
        all.sort_by_key(|watched| watched.step.id);
        Ok(all)
    }

    pub(crate) fn open_steps(&self) -> Result<Vec<Watched>> {
        self.watched(i64::MAX)
    }

    /// In the order in which they were seen.
    pub(crate) fn changes_where(&self, condition: &str, params: impl rusqlite::Params) -> Result<Vec<Logged>> {
        let sql = format!("SELECT id, step, change, cause, loss, undone_by, is_left FROM changes WHERE {condition}");
        let read = |(id, step, text, cause, loss, undone_by, is_left): (_, _, String, _, _, _, _)| {
            let change = Change { cause, loss, ..serde_json::from_str(&text).ok()? };
            Some(Logged { id, step, change, undone_by, is_left })
        };
        let mut changes: Vec<_> = self.db.rows(&sql, params)?.into_iter().filter_map(read).collect();
        changes.sort_by_key(|logged| logged.id);
        Ok(changes)
    }

    pub(crate) fn changes(&self, step: i64) -> Result<Vec<Logged>> {
        self.changes_where("step = ?", [step])
    }
}

/// What some changes have done to each file, from its first version to its last.
pub(crate) fn net(changes: impl IntoIterator<Item = Change>) -> Vec<Change> {
    let mut net = BTreeMap::<_, Change>::new();
    for change in changes {
        net.entry(change.name.clone()).and_modify(|first| first.after = change.after.clone()).or_insert(change);
    }
    net.into_values().filter(|change| change.before != change.after).collect()
}
