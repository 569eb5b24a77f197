//! Calls that were refused because no one could be asked, and that a person may let run once.
//!
//! They are stored, because the person may only turn up in another process than the one that refused.

use jiff::{SignedDuration, Timestamp};
use rusqlite::params;
use store::Result;

use crate::Evidence;

/// A permission that was not used in this time is no longer what its giver had in mind.
const VALID_FOR: SignedDuration = SignedDuration::from_hours(1);

impl Evidence {
    /// Notes a refusal under the id that the user is shown.
    pub fn note_refusal(&self, id: &str, call: &str, now: Timestamp) -> Result<()> {
        self.run("INSERT OR REPLACE INTO permits VALUES (?, ?, ?, 0)", params![id, call, now.as_millisecond()])
    }

    /// Lets a refused call run once, and returns that call, if the id is known.
    pub fn grant_permit(&self, id: &str, now: Timestamp) -> Result<Option<String>> {
        let sql = "UPDATE permits SET granted = 1, at = ? WHERE id = ? RETURNING call";
        Ok(self.rows(sql, params![now.as_millisecond(), id], |row| row.get(0))?.pop())
    }

    /// Uses up the permission for a call, and says whether there was one.
    pub fn use_permit(&self, id: &str, now: Timestamp) -> Result<bool> {
        let sql = "DELETE FROM permits WHERE id = ? AND granted AND at > ? RETURNING id";
        Ok(!self.rows(sql, params![id, (now - VALID_FOR).as_millisecond()], |_| Ok(()))?.is_empty())
    }
}
