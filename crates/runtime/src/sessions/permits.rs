//! Calls that were refused because no one could be asked, and that a person may let run once.
//!
//! They belong to no session, because the person may only turn up in another one.

use engine::Permit;
use jiff::{SignedDuration, Timestamp};
use rusqlite::params;
use store::Result;

use super::Sessions;

/// A permission that was not used in this time is no longer what its giver had in mind.
const VALID_FOR: SignedDuration = SignedDuration::from_hours(1);

impl Sessions {
    pub(crate) fn change_permit(&self, permit: &Permit, now: Timestamp) -> Result<()> {
        match permit {
            Permit::Offered { id, call } => {
                self.run("INSERT OR REPLACE INTO permits VALUES (?, ?, ?, 0)", params![id, call, now.as_millisecond()])
            }
            Permit::Used { id } => self.run("DELETE FROM permits WHERE id = ?", [id]),
        }
    }

    /// Lets a refused call run once, and returns that call, if the id is known.
    pub(crate) fn grant_permit(&self, id: &str, now: Timestamp) -> Result<Option<String>> {
        let sql = "UPDATE permits SET granted = 1, at = ? WHERE id = ? RETURNING call";
        self.text(sql, params![now.as_millisecond(), id.to_lowercase()])
    }

    pub(crate) fn is_permitted(&self, id: &str, now: Timestamp) -> Result<bool> {
        let sql = "SELECT id FROM permits WHERE id = ? AND granted AND at > ?";
        Ok(self.text(sql, params![id, (now - VALID_FOR).as_millisecond()])?.is_some())
    }
}
