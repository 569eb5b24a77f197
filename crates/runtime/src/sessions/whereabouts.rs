//! Where the saved sessions ran.

use rusqlite::OptionalExtension;
use store::Result;

use super::Sessions;

/// The host and the folder of a session.
pub struct Whereabouts {
    /// The host's title. A session that was saved by an earlier release has none.
    pub host: Option<String>,
    /// The top of its working copy.
    pub folder: String,
}

impl Sessions {
    /// Where the session with this id ran, if it is still saved.
    pub fn whereabouts(&self, id: &str) -> Result<Option<Whereabouts>> {
        let sql = "SELECT nullif(state ->> '$.host', ''), state ->> '$.place.root' FROM agents WHERE id = ? AND json_valid(state)";
        let read = |row: &rusqlite::Row| Ok(Whereabouts { host: row.get(0)?, folder: row.get(1)? });
        self.with(|connection| connection.query_row(sql, [id], read).optional())
    }

    /// The session in this working copy in which the user has most recently had a turn.
    pub fn latest_at(&self, working_copy: &str) -> Result<Option<String>> {
        let sql = "SELECT id FROM agents WHERE json_valid(state) AND state ->> '$.place.root' = ?
                   AND state ->> '$.root' IS NULL AND state ->> '$.host' != '' ORDER BY seen DESC";
        self.text(sql, [working_copy])
    }
}
