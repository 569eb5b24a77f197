use jiff::Timestamp;
use parking_lot::Mutex;
use rusqlite::{Connection, Params, Row, params};
use store::{Home, Result, database};
use trace::redact;

use crate::Decision;

/// One entry for each format version. Times are milliseconds since the epoch.
const MIGRATIONS: [&str; 1] = [include_str!("format_1.sql")];

/// The evidence database.
pub struct Evidence {
    connection: Mutex<Connection>,
}

impl Evidence {
    /// Opens the database of `home`. A damaged one is set aside and a new one begun.
    pub fn open(home: &Home, now: Timestamp) -> Result<Self> {
        let path = home.own("evidence.db");
        let open = || database::open(&path, &MIGRATIONS).map(Self::over);
        match open() {
            Err(error) if error.is_damage() => {
                let aside = database::set_aside(&path)?;
                let evidence = open()?;
                evidence
                    .note_problem(&format!("the evidence database was damaged, and is now {}", aside.display()), now)?;
                Ok(evidence)
            }
            opened => opened,
        }
    }

    /// A database that is forgotten when it is dropped.
    pub fn in_memory() -> Result<Self> {
        database::in_memory(&MIGRATIONS).map(Self::over)
    }

    fn over(connection: Connection) -> Self {
        Self { connection: Mutex::new(connection) }
    }

    /// Notes that a session was at work in a project. The first prompt becomes its title.
    pub fn note_session(&self, session: &str, project: &str, title: &str, now: Timestamp) -> Result<()> {
        let sql = "INSERT INTO sessions(id, project, title, started, seen) VALUES (?1, ?2, ?3, ?4, ?4)
                   ON CONFLICT DO UPDATE SET seen = ?4";
        self.run(sql, params![session, project, trace::text::one_line(&redact(title), 120), now.as_millisecond()])
    }

    /// Stores a decision.
    pub fn note_decision(&self, session: &str, decision: &Decision, now: Timestamp) -> Result<()> {
        let sql = "INSERT INTO decisions(session, at, call, kind, reason, text) VALUES (?, ?, ?, ?, ?, ?)";
        let Decision { call, kind, reason, text } = decision;
        self.run(sql, params![session, now.as_millisecond(), call, kind.name(), reason, text])
    }

    pub(crate) fn run(&self, sql: &str, params: impl Params) -> Result<()> {
        self.connection.lock().prepare_cached(sql)?.execute(params)?;
        Ok(())
    }

    pub(crate) fn rows<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.connection.lock().prepare_cached(sql)?.query_map(params, read)?.collect::<rusqlite::Result<_>>()?)
    }
}

/// The time in a column.
pub(crate) fn time(row: &Row, column: usize) -> rusqlite::Result<Timestamp> {
    let milliseconds = row.get(column)?;
    Timestamp::from_millisecond(milliseconds)
        .map_err(|_| rusqlite::Error::IntegralValueOutOfRange(column, milliseconds))
}
