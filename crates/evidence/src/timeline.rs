//! One session, in the order in which things happened.

use std::ops::Range;

use jiff::Timestamp;
use rusqlite::params;
use serde::Serialize;
use store::Result;
use words::Text;

use crate::record::{CALL_COLUMNS, call, time};
use crate::{CallRecord, Evidence, Moment};

/// A decision, at its place among the calls.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs, reason = "the other fields are those of a decision")]
pub struct Mark {
    pub id: i64,
    pub at: Timestamp,
    /// The number of the first call that comes after it.
    pub before: u32,
    pub call: Option<u32>,
    pub kind: String,
    pub reason: String,
    pub text: String,
    pub account: Text,
    pub is_for_the_model: bool,
}

/// A moment, at its place among the calls and the marks.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs, reason = "fields are documented where their names do not say it all")]
pub struct Placed {
    pub id: i64,
    pub at: Timestamp,
    /// The number of the first call that comes after it.
    pub before: u32,
    /// The id of the last mark that came before it.
    pub mark: i64,
    pub moment: Moment,
}

/// A time that a rule has fired.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs, reason = "fields are documented where their names do not say it all")]
pub struct Firing {
    /// The id of its mark.
    pub mark: i64,
    pub at: Timestamp,
    pub session: String,
    pub title: String,
    /// The call in one line, once its outcome is known.
    pub call: Option<String>,
}

impl Evidence {
    /// A session's calls with these numbers. A background job is on record twice, and its end stands.
    pub fn calls_numbered(&self, session: &str, numbers: &Range<u32>) -> Result<Vec<CallRecord>> {
        let sql = format!(
            "SELECT {CALL_COLUMNS} FROM calls WHERE id IN
             (SELECT max(id) FROM calls WHERE session = ? AND number >= ? AND number < ? GROUP BY number) ORDER BY number"
        );
        self.rows(&sql, params![session, numbers.start, numbers.end], call)
    }

    /// A session's decisions that stand before one of these calls.
    pub fn marks(&self, session: &str, numbers: &Range<u32>) -> Result<Vec<Mark>> {
        let sql = "SELECT at, id, next_call, kind, reason, text, account, is_for_the_model, call FROM decisions
            WHERE session = ? AND next_call >= ? AND next_call < ? ORDER BY id";
        self.rows(sql, params![session, numbers.start, numbers.end], |row| {
            let (_, id, before, kind, reason, text, account, is_for_the_model, call): (
                i64,
                _,
                _,
                _,
                _,
                _,
                String,
                _,
                _,
            ) = row.try_into()?;
            let account = serde_json::from_str(&account).unwrap_or_default();
            Ok(Mark { id, at: time(row, 0)?, before, call, kind, reason, text, account, is_for_the_model })
        })
    }

    /// A session's moments that stand before one of these calls. One that cannot be read is left out.
    pub fn moments(&self, session: &str, numbers: &Range<u32>) -> Result<Vec<Placed>> {
        let sql = "SELECT at, id, next_call, decision, detail FROM moments
            WHERE session = ? AND next_call >= ? AND next_call < ? ORDER BY id";
        let placed = self.rows(sql, params![session, numbers.start, numbers.end], |row| {
            let (_, id, before, mark, detail): (i64, _, _, _, String) = row.try_into()?;
            let at = time(row, 0)?;
            Ok(serde_json::from_str(&detail).ok().map(|moment| Placed { id, at, before, mark, moment }))
        })?;
        Ok(placed.into_iter().flatten().collect())
    }

    /// The number of the call that a moment, or else a mark, stands before.
    pub fn call_after(&self, moment: Option<i64>, mark: Option<i64>) -> Result<Option<u32>> {
        let sql = "SELECT next_call FROM moments WHERE id = ? UNION ALL SELECT next_call FROM decisions WHERE id = ?";
        Ok(self.rows(sql, [moment, mark], |row| row.get(0))?.first().copied())
    }

    /// The latest times that the rule of this name has fired, in one project or in any.
    pub fn firings(&self, rule: &str, project: Option<&str>, limit: u32) -> Result<Vec<Firing>> {
        let sql = "SELECT at, decisions.id, session, title,
                (SELECT summary FROM calls WHERE calls.session = decisions.session AND number = call)
            FROM decisions JOIN sessions ON sessions.id = session
            WHERE kind = 'rule' AND reason = ? AND project = coalesce(?, project) ORDER BY decisions.id DESC LIMIT ?";
        self.rows(sql, params![rule, project, limit], |row| {
            let (_, mark, session, title, call): (i64, _, _, _, _) = row.try_into()?;
            Ok(Firing { mark, at: time(row, 0)?, session, title, call })
        })
    }
}
