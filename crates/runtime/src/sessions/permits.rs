//! Calls that were refused because no one could be asked, and that a person may let run once.
//!
//! They belong to no session, because the person may only turn up in another one.

use engine::Permit;
use jiff::{SignedDuration, Timestamp};
use rusqlite::params;
use trace::Language;
use words::say;

use super::Sessions;

/// A permission that was not used in this time is no longer what its giver had in mind.
const VALID_FOR: SignedDuration = SignedDuration::from_hours(1);

impl Sessions {
    pub(crate) fn change_permit(&self, permit: &Permit, now: Timestamp) -> store::Result<()> {
        match permit {
            Permit::Offered { id, call } => {
                self.run("INSERT OR REPLACE INTO permits VALUES (?, ?, ?, 0)", params![id, call, now.as_millisecond()])
            }
            Permit::Used { id } => self.run("DELETE FROM permits WHERE id = ?", [id]),
        }
    }

    /// Lets a refused call run once. Returns that call, and what to tell the person who has allowed it.
    pub fn allow(&self, id: &str, now: Timestamp, language: Language) -> Result<(String, String), String> {
        let sql = "UPDATE permits SET granted = 1, at = ? WHERE id = ? RETURNING call";
        let call =
            self.text(sql, params![now.as_millisecond(), id.to_lowercase()]).map_err(|error| error.to_string())?;
        let call = call.ok_or_else(|| say!(language, "chat-no-such-permit", id))?;
        let reply = say!(language, "chat-allowed", call);
        Ok((call, reply))
    }

    pub(crate) fn is_permitted(&self, id: &str, now: Timestamp) -> store::Result<bool> {
        let sql = "SELECT id FROM permits WHERE id = ? AND granted AND at > ?";
        Ok(self.text(sql, params![id, (now - VALID_FOR).as_millisecond()])?.is_some())
    }
}
