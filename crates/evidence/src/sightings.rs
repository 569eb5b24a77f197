//! Which errors the sessions of a project keep meeting.

use jiff::Timestamp;
use rusqlite::params;
use serde::Serialize;
use store::Result;

use crate::Evidence;
use crate::record::time;

/// An error that a session of a project has met.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Sighting {
    pub project: String,
    pub signature: String,
    pub session: String,
    pub at: Timestamp,
}

/// An error that several sessions of a project have met.
#[derive(Clone, Debug, Serialize)]
pub struct Recurring {
    /// The project's key.
    pub project: String,
    /// The error's signature.
    pub error: String,
    /// How many sessions have met it.
    pub sessions: u32,
}

impl Evidence {
    /// Notes an error, once for each session.
    pub fn note_sighting(&self, Sighting { project, signature, session, at }: &Sighting) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO sightings(project, signature, session, at) VALUES (?, ?, ?, ?)";
        self.run(sql, params![project, signature, session, at.as_millisecond()])
    }

    /// Every sighting.
    pub fn sightings(&self) -> Result<Vec<Sighting>> {
        self.rows("SELECT project, signature, session, at FROM sightings", [], |row| {
            Ok(Sighting { project: row.get(0)?, signature: row.get(1)?, session: row.get(2)?, at: time(row, 3)? })
        })
    }

    /// Whether a session of the project other than `session` has met the error.
    pub fn was_met_before(&self, project: &str, signature: &str, session: &str) -> Result<bool> {
        let sql = "SELECT 1 FROM sightings WHERE project = ? AND signature = ? AND session != ?";
        self.any(sql, [project, signature, session])
    }

    /// The errors that more than one session has met since `since`, the most frequent first.
    pub fn recurring(&self, since: Timestamp) -> Result<Vec<Recurring>> {
        let sql = "SELECT project, signature, count(*) AS sessions FROM sightings WHERE at >= ?
                   GROUP BY project, signature HAVING sessions > 1 ORDER BY sessions DESC, project, signature";
        self.rows(sql, [since.as_millisecond()], |row| {
            let (project, error, sessions) = row.try_into()?;
            Ok(Recurring { project, error, sessions })
        })
    }
}
