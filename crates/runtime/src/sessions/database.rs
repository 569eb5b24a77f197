use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;
use rusqlite::{Connection, OpenFlags, OptionalExtension, Params};
use store::{Home, Result, database};

/// One entry for each format version. Times are milliseconds since the epoch, and states are JSON.
const MIGRATIONS: [&str; 1] = [include_str!("format_1.sql")];
/// Every write takes well under a millisecond, so a longer wait means that something else has gone wrong.
const PATIENCE: Duration = Duration::from_secs(1);
/// A session that has been quiet for this long starts afresh.
const LIFE: SignedDuration = SignedDuration::from_hours(30 * 24);
const MAX_SESSIONS: u32 = 1000;
/// A shorter piece of text is in too many places by chance.
const TELLING: usize = 12;

/// The database of sessions.
pub struct Sessions {
    connection: Mutex<Connection>,
    file: Option<PathBuf>,
}

impl Sessions {
    /// Opens the database of `home`. A damaged one is set aside, and then its new place is returned too.
    pub fn open(home: &Home) -> Result<(Self, Option<PathBuf>)> {
        let file = home.own("sessions.db");
        let (connection, aside) = database::open_or_renew_within(&file, &MIGRATIONS, PATIENCE)?;
        // A killed process loses nothing this way. A power cut may, and that is not worth a pause in every turn.
        connection.pragma_update(None, "synchronous", "OFF")?;
        Ok((Self { connection: connection.into(), file: Some(file) }, aside))
    }

    /// A database that lasts as long as the process, for when the disk cannot be written.
    pub(crate) fn in_memory() -> Result<Self> {
        Ok(Self { connection: database::in_memory(&MIGRATIONS)?.into(), file: None })
    }

    pub(crate) fn is_on_disk(&self) -> bool {
        self.file.is_some()
    }

    /// The session that the user talks to, above the subagent `id` of `parent`.
    pub(crate) fn root_of(&self, id: &str, parent: &str) -> Result<String> {
        let known = |id| self.text("SELECT root FROM roots WHERE subagent = ?", [id]);
        if let Some(root) = known(id)? {
            return Ok(root);
        }
        let root = known(parent)?.unwrap_or_else(|| parent.to_owned());
        self.run("INSERT OR IGNORE INTO roots VALUES (?, ?)", [id, &root])?;
        Ok(root)
    }

    /// The identity of each project that a saved session works in, by its key. It creates and repairs nothing.
    pub fn projects(home: &Home) -> Result<HashMap<String, String>> {
        let sql =
            "SELECT DISTINCT state ->> '$.place.key', state ->> '$.place.identity' FROM agents WHERE json_valid(state)";
        let connection = Connection::open_with_flags(home.own("sessions.db"), OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        let mut projects = connection.prepare(sql)?;
        Ok(projects.query_map([], |row| row.try_into())?.flatten().collect())
    }

    /// Drops the sessions that have long been quiet, and the oldest of too many.
    pub(crate) fn expire(&self, now: Timestamp) -> Result<()> {
        let limit = (now - LIFE).as_millisecond();
        for table in ["agents", "families"] {
            let newest = format!("SELECT id FROM {table} WHERE seen >= ? ORDER BY seen DESC LIMIT {MAX_SESSIONS}");
            self.run(&format!("DELETE FROM {table} WHERE id NOT IN ({newest})"), [limit])?;
        }
        self.run("DELETE FROM roots WHERE root NOT IN (SELECT id FROM families)", [])?;
        self.run("DELETE FROM receipts WHERE session NOT IN (SELECT id FROM families)", [])?;
        self.run("DELETE FROM permits WHERE at < ?", [limit])
    }

    /// Erases each state that quotes `text`, or that `text` quotes.
    pub fn purge(&self, text: &str) -> Result<()> {
        let lines: Vec<_> = text.lines().map(str::trim).filter(|line| line.len() >= TELLING).collect();
        let lines = serde_json::Value::from(lines).to_string();
        let quotes = format!(
            "SELECT 1 FROM json_tree(state) AS part WHERE part.type = 'text' AND length(part.atom) >= {TELLING}
             AND (instr(?1, part.atom) OR EXISTS (SELECT 1 FROM json_each(?2) AS line WHERE instr(part.atom, line.value)))"
        );
        for table in ["agents", "families", "receipts"] {
            self.run(&format!("DELETE FROM {table} WHERE NOT json_valid(state) OR EXISTS ({quotes})"), [text, &lines])?;
        }
        self.run("DELETE FROM permits WHERE instr(?, call)", [text])?;
        self.file.as_deref().map_or(Ok(()), database::erase_damaged)?;
        // Deleted rows stay in the file and in its log until both are written anew.
        self.with(|connection| connection.execute_batch("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)"))
    }

    pub(super) fn run(&self, sql: &str, params: impl Params) -> Result<()> {
        self.with(|connection| connection.prepare_cached(sql)?.execute(params).map(drop))
    }

    /// The first value of the first row.
    pub(super) fn text(&self, sql: &str, params: impl Params) -> Result<Option<String>> {
        self.with(|connection| connection.prepare_cached(sql)?.query_row(params, |row| row.get(0)).optional())
    }

    pub(super) fn with<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        database::condemning(self.file.as_deref(), work(&self.connection.lock()))
    }
}
