//! The four ways in which Steersman has been of use, counted and listed.

use jiff::Timestamp;
use rusqlite::{Row, params};
use serde::Serialize;
use store::Result;

use crate::record::time;
use crate::{Evidence, Help, Moment};

const OCCASION: &str = "SELECT moments.id, at, help, detail, sessions.id, title, project
    FROM moments LEFT JOIN sessions ON sessions.id = session";

/// How often there has been each [`Help`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "each is a variant of `Help`")]
pub struct Helped {
    pub mistakes_stopped: usize,
    pub work_brought_back: usize,
    pub false_claims_held: usize,
    pub fixes_reused: usize,
}

/// A stored moment, with the session that it belongs to if that is on record.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs, reason = "fields are documented where their names do not say it all")]
pub struct Occasion {
    pub id: i64,
    pub at: Timestamp,
    pub help: Option<Help>,
    pub moment: Moment,
    pub session: Option<String>,
    pub title: Option<String>,
    pub project: Option<String>,
}

impl Evidence {
    /// Each help from `since` on, with its time.
    pub fn helps(&self, since: Timestamp) -> Result<Vec<(Timestamp, Help)>> {
        let sql = "SELECT at, help FROM moments WHERE help IS NOT NULL AND at >= ?";
        let rows = self.rows(sql, [since.as_millisecond()], |row| Ok((time(row, 0)?, row.get::<_, String>(1)?)))?;
        Ok(rows.into_iter().filter_map(|(at, help)| Some((at, help.parse().ok()?))).collect())
    }

    /// The same, added up.
    pub fn helped(&self, since: Timestamp) -> Result<Helped> {
        let helps = self.helps(since)?;
        let count = |wanted| helps.iter().filter(|(_, help)| *help == wanted).count();
        Ok(Helped {
            mistakes_stopped: count(Help::Stopped),
            work_brought_back: count(Help::Restored),
            false_claims_held: count(Help::Held),
            fixes_reused: count(Help::Reused),
        })
    }

    /// `limit` of the moments that helped in this way or in any, after the first `skip`, the newest first.
    pub fn occasions(&self, help: Option<Help>, since: Timestamp, skip: u32, limit: u32) -> Result<Vec<Occasion>> {
        let sql = format!(
            "{OCCASION} WHERE help IS NOT NULL AND help = coalesce(?, help) AND at >= ?
             ORDER BY at DESC, moments.id DESC LIMIT ? OFFSET ?"
        );
        let rows = self.rows(&sql, params![help.map(Help::name), since.as_millisecond(), limit, skip], occasion)?;
        Ok(rows.into_iter().flatten().collect())
    }

    /// The calls since `since` that cost the user a file and are not dismissed, the newest first. Only the disk can say
    /// whether the file is still missing.
    pub fn losses(&self, since: Timestamp) -> Result<Vec<Occasion>> {
        let sql = format!(
            "{OCCASION} WHERE is_trouble AND at >= ? AND detail ->> 'kind' = 'changed' AND NOT is_dismissed
             GROUP BY detail ->> 'root', detail ->> 'snapshot' ORDER BY at DESC, moments.id DESC"
        );
        Ok(self.rows(&sql, [since.as_millisecond()], occasion)?.into_iter().flatten().collect())
    }

    /// Notes that the user wants no more word of what was lost after a snapshot.
    pub fn dismiss_loss(&self, root: &str, snapshot: &str) -> Result<()> {
        let sql = "UPDATE moments SET is_dismissed = 1
            WHERE is_trouble AND detail ->> 'root' = ? AND detail ->> 'snapshot' = ?";
        self.run(sql, [root, snapshot])
    }
}

/// Nothing, if its moment cannot be read.
fn occasion(row: &Row) -> rusqlite::Result<Option<Occasion>> {
    let (id, _, help, detail, session, title, project): (_, i64, Option<String>, String, _, _, _) = row.try_into()?;
    let (at, help) = (time(row, 1)?, help.and_then(|help| help.parse().ok()));
    Ok(serde_json::from_str(&detail).ok().map(|moment| Occasion { id, at, help, moment, session, title, project }))
}
