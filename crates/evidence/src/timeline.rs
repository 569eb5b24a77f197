//! Sessions as the dashboard shows them.

use std::ops::Range;

use jiff::Timestamp;
use rusqlite::{Row, params};
use serde::Serialize;
use store::Result;

use crate::record::{CALL_COLUMNS, call, time};
use crate::{CallRecord, Evidence};

const SUMMARY: &str = "SELECT id, project, title, seen,
    (SELECT count(*) FROM calls WHERE session = sessions.id),
    (SELECT count(error) FROM calls WHERE session = sessions.id),
    (SELECT count(*) FROM decisions WHERE session = sessions.id) FROM";

/// A line in a listing of sessions.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs, reason = "fields are documented where their names do not say it all")]
pub struct Summary {
    pub id: String,
    pub project: String,
    pub title: String,
    /// The time of its latest prompt.
    pub seen: Timestamp,
    pub calls: u32,
    pub failures: u32,
    pub marks: u32,
}

/// A decision, at its place among the calls.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs, reason = "the other fields are those of a decision")]
pub struct Mark {
    pub id: i64,
    /// The number of the first call that comes after it.
    pub before: u32,
    pub kind: String,
    pub reason: String,
    pub text: String,
}

impl Evidence {
    /// How many sessions are on record.
    pub fn session_count(&self) -> Result<u32> {
        Ok(self.rows("SELECT count(*) FROM sessions", [], |row| row.get(0))?[0])
    }

    /// `limit` sessions after the first `skip`, the most recently used first.
    pub fn sessions(&self, skip: u32, limit: u32) -> Result<Vec<Summary>> {
        self.rows(
            &format!("{SUMMARY} (SELECT * FROM sessions ORDER BY seen DESC LIMIT ? OFFSET ?) AS sessions"),
            [limit, skip],
            summary,
        )
    }

    /// One session.
    pub fn session(&self, id: &str) -> Result<Option<Summary>> {
        Ok(self.rows(&format!("{SUMMARY} sessions WHERE id = ?"), [id], summary)?.pop())
    }

    /// A session's calls with these numbers.
    pub fn calls_numbered(&self, session: &str, numbers: &Range<u32>) -> Result<Vec<CallRecord>> {
        let sql = format!(
            "SELECT {CALL_COLUMNS} FROM calls WHERE session = ? AND number >= ? AND number < ? ORDER BY number, id"
        );
        self.rows(&sql, params![session, numbers.start, numbers.end], call)
    }

    /// A session's decisions that stand before one of these calls.
    pub fn marks(&self, session: &str, numbers: &Range<u32>) -> Result<Vec<Mark>> {
        let sql = "SELECT id, next_call, kind, reason, text FROM decisions WHERE session = ? AND next_call >= ? AND next_call < ? ORDER BY id";
        self.rows(sql, params![session, numbers.start, numbers.end], |row| {
            let (id, before, kind, reason, text) = row.try_into()?;
            Ok(Mark { id, before, kind, reason, text })
        })
    }
}

fn summary(row: &Row) -> rusqlite::Result<Summary> {
    let (id, project, title, _, calls, failures, marks): (_, _, _, i64, _, _, _) = row.try_into()?;
    Ok(Summary { id, project, title, seen: time(row, 3)?, calls, failures, marks })
}
