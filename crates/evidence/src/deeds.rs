//! Who has searched the lessons and who has saved one, for the close gate.

use jiff::{SignedDuration, Timestamp};
use rusqlite::params;
use store::Result;

use crate::Evidence;

/// A use of the lessons.
#[derive(Clone, Copy, Debug)]
pub enum Deed {
    /// They were searched, on request or for a prompt.
    Search = 1,
    /// One was saved, on request or by learning.
    Save = 2,
}

impl Evidence {
    /// Notes a deed. The command line has the empty session.
    pub fn note_deed(&self, deed: Deed, session: &str, project: &str, now: Timestamp) -> Result<()> {
        self.run(
            "INSERT OR REPLACE INTO deeds VALUES (?, ?, ?, ?)",
            params![session, project, deed as u8, now.as_millisecond()],
        )
    }

    /// Whether anyone has done `deed` in a project, no longer ago than `within`.
    pub fn project_did(&self, deed: Deed, project: &str, within: SignedDuration, now: Timestamp) -> Result<bool> {
        let since = now.checked_sub(within).unwrap_or(Timestamp::MIN).as_millisecond();
        self.any("SELECT 1 FROM deeds WHERE deed = ? AND project = ? AND at > ?", params![deed as u8, project, since])
    }
}
