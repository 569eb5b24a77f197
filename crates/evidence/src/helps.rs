//! The four ways in which Steersman has been of use, counted and listed.

use jiff::Timestamp;
use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use store::Result;
use strum::{EnumString, IntoStaticStr};

use crate::Evidence;
use crate::record::time;

const OCCASION: &str = "SELECT moments.id, at, help, detail, sessions.id, title, project
    FROM moments LEFT JOIN sessions ON sessions.id = session";

/// A way of being of use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Help {
    /// A call that a rule or the guard objected to never ran, and the user did not allow it later.
    Stopped,
    /// An undo gave files their earlier content back.
    Restored,
    /// A turn was held, since the evidence denied its final message.
    Held,
    /// An error cleared after its lesson was given.
    Reused,
}

impl Help {
    /// All of them, in the order in which they are shown.
    pub const ALL: [Self; 4] = [Self::Stopped, Self::Restored, Self::Held, Self::Reused];

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}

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
    /// The [`crate::Moment`].
    pub moment: Value,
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
        self.rows(&sql, params![help.map(Help::name), since.as_millisecond(), limit, skip], occasion)
    }

    /// The latest calls since `since` that cost the user a file which no undo has brought back.
    pub fn open_losses(&self, since: Timestamp, limit: u32) -> Result<Vec<Occasion>> {
        let sql = format!(
            "{OCCASION} WHERE is_trouble AND at >= ? AND detail ->> 'kind' = 'changed' AND EXISTS (
                SELECT value FROM json_each(moments.detail, '$.lost.names') EXCEPT
                SELECT file.value FROM moments AS undo, json_each(undo.detail, '$.restored.names') AS file
                WHERE undo.help = 'restored' AND undo.at >= moments.at
                    AND undo.detail ->> 'root' = moments.detail ->> 'root')
             ORDER BY at DESC LIMIT ?"
        );
        self.rows(&sql, params![since.as_millisecond(), limit], occasion)
    }
}

fn occasion(row: &Row) -> rusqlite::Result<Occasion> {
    let (id, _, help, detail, session, title, project): (_, i64, Option<String>, String, _, _, _) = row.try_into()?;
    let (help, moment) = (help.and_then(|help| help.parse().ok()), serde_json::from_str(&detail).unwrap_or_default());
    Ok(Occasion { id, at: time(row, 1)?, help, moment, session, title, project })
}
