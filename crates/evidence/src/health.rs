//! Signs of life, for `doctor`: a hook that silently never fires looks just like one with nothing to say.

use jiff::Timestamp;
use rusqlite::params;
use serde::Serialize;
use store::Result;

use crate::Evidence;
use crate::record::time;

/// A hook or a problem, and when it was last seen.
#[derive(Clone, Debug, Serialize)]
pub struct Stamped {
    /// The hook's name, or the problem's text.
    pub what: String,
    /// When.
    pub at: Timestamp,
}

impl Evidence {
    /// Forgets the problems from before `now`. Those that remain will be met, and noted, again.
    pub(crate) fn forget_problems(&self, now: Timestamp) -> Result<()> {
        self.run("DELETE FROM problems WHERE at < ?", [now.as_millisecond()])
    }

    /// Notes that a hook fired.
    pub(crate) fn note_hook(&self, name: &str, now: Timestamp) -> Result<()> {
        self.run("INSERT OR REPLACE INTO hooks VALUES (?, ?)", params![name, now.as_millisecond()])
    }

    /// Notes a problem that the user was told of.
    pub(crate) fn note_problem(&self, text: &str, now: Timestamp) -> Result<()> {
        self.run("INSERT OR REPLACE INTO problems VALUES (?, ?)", params![text, now.as_millisecond()])
    }

    /// When each hook last fired.
    pub fn hooks(&self) -> Result<Vec<Stamped>> {
        self.stamped("SELECT name, at FROM hooks ORDER BY name")
    }

    /// The latest problems since the last [`Note::FreshStart`](crate::Note::FreshStart).
    pub fn problems(&self) -> Result<Vec<Stamped>> {
        self.stamped("SELECT text, at FROM problems ORDER BY at DESC LIMIT 20")
    }

    fn stamped(&self, sql: &str) -> Result<Vec<Stamped>> {
        self.rows(sql, [], |row| Ok(Stamped { what: row.get(0)?, at: time(row, 1)? }))
    }
}
