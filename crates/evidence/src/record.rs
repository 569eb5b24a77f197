use std::cell::RefCell;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use parking_lot::ReentrantMutex;
use rusqlite::{Connection, Params, Row, Statement, params};
use store::{Error, Home, Result, database};
use trace::redact;
use trace::text::one_line;

use crate::Decision;

/// One entry for each format version. Times are milliseconds since the epoch.
const MIGRATIONS: [&str; 4] = [
    include_str!("format_1.sql"),
    include_str!("format_2.sql"),
    include_str!("format_3.sql"),
    include_str!("format_4.sql"),
];

/// The most rows that each table keeps.
const BOUNDS: [(&str, u32); 10] = [
    ("calls", 500_000),
    ("decisions", 50_000),
    ("moments", 200_000),
    ("sessions", 50_000),
    ("places", 50_000),
    ("trials", 100_000),
    ("sightings", 100_000),
    ("recoveries", 100_000),
    ("deeds", 100_000),
    ("problems", 200),
];

/// How long a database that another process holds is left alone, so that not every question waits for it in turn.
const REST: Duration = Duration::from_secs(5);

/// The evidence database.
pub struct Evidence {
    link: ReentrantMutex<RefCell<Link>>,
    file: Option<PathBuf>,
    /// How long to wait while another process holds the file.
    patience: Duration,
}

enum Link {
    Open(Connection),
    /// It has not been opened yet, or another process was in the way at this time.
    Closed(Option<Instant>),
}

/// A call and what came of it.
#[derive(Clone, Debug, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CallRecord {
    /// Counts the session's calls from 0.
    pub number: u32,
    /// The call in one line.
    pub summary: String,
    /// The name of its [`trace::Outcome`].
    pub outcome: String,
    /// The error line of a failure.
    pub error: Option<String>,
    /// The signature of a failure.
    #[serde(skip)]
    pub signature: Option<String>,
    /// The failure estimate afterwards.
    pub p_hat: f64,
    /// The mode afterwards.
    pub mode: String,
}

impl Evidence {
    /// Opens the database of `home`. A damaged one is set aside and a new one begun.
    pub fn open(home: &Home) -> Result<Self> {
        let evidence = Self::when_needed(home, Duration::from_secs(10));
        evidence.connect()?;
        Ok(evidence)
    }

    /// The database of `home`, which is opened at its first use and is never waited for longer than `patience`.
    pub fn when_needed(home: &Home, patience: Duration) -> Self {
        Self { link: RefCell::new(Link::Closed(None)).into(), file: Some(home.own("evidence.db")), patience }
    }

    /// A database that is forgotten when it is dropped.
    pub fn in_memory() -> Result<Self> {
        let link = Link::Open(database::in_memory(&MIGRATIONS)?);
        Ok(Self { link: RefCell::new(link).into(), file: None, patience: Duration::ZERO })
    }

    /// Opens the file, unless it is open.
    pub fn connect(&self) -> Result<()> {
        let link = self.link.lock();
        let file = match (&*link.borrow(), &self.file) {
            (Link::Closed(Some(tried)), Some(file)) if tried.elapsed() < REST => return Err(Error::Busy(file.clone())),
            (Link::Closed(_), Some(file)) => file,
            _ => return Ok(()),
        };
        let opened = database::open_or_renew_within(file, &MIGRATIONS, self.patience);
        let (connection, aside) =
            opened.inspect_err(|error| *link.borrow_mut() = Link::Closed(error.is_busy().then(Instant::now)))?;
        *link.borrow_mut() = Link::Open(connection);
        let Some(aside) = aside else { return Ok(()) };
        let problem = format!("the evidence database was damaged, and is now {}", aside.display());
        self.run("INSERT OR REPLACE INTO problems VALUES (?, ?)", params![problem, Timestamp::now().as_millisecond()])
    }

    /// Makes all the changes of `work`, or none.
    pub(crate) fn atomically(&self, work: impl FnOnce() -> Result<()>) -> Result<()> {
        let _alone = self.link.lock();
        self.run("BEGIN IMMEDIATE", [])?;
        work().and_then(|()| self.run("COMMIT", [])).inspect_err(|_| drop(self.run("ROLLBACK", [])))
    }

    /// Notes a prompt of a session in a project. The first becomes its title.
    pub(crate) fn note_session(&self, session: &str, project: &str, prompt: &str, now: Timestamp) -> Result<()> {
        let sql = "INSERT INTO sessions(id, project, title, started, seen) VALUES (?1, ?2, ?3, ?4, ?4)
                   ON CONFLICT DO UPDATE SET seen = ?4, title = iif(title = '', ?3, title)";
        self.run(sql, params![session, project, one_line(&redact(prompt), 120), now.as_millisecond()])
    }

    /// Stores a call.
    pub(crate) fn note_call(&self, session: &str, call: &CallRecord, now: Timestamp) -> Result<()> {
        let sql = "INSERT INTO calls(session, number, at, summary, outcome, error, signature, p_hat, mode) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)";
        let CallRecord { number, summary, outcome, error, signature, p_hat, mode } = call;
        self.run(sql, params![session, number, now.as_millisecond(), summary, outcome, error, signature, p_hat, mode])
    }

    /// The latest `limit` calls of a session, oldest first.
    pub fn calls(&self, session: &str, limit: u32) -> Result<Vec<CallRecord>> {
        let sql = format!("SELECT {CALL_COLUMNS} FROM calls WHERE session = ? ORDER BY number DESC, id DESC LIMIT ?");
        let mut calls = self.rows(&sql, params![session, limit], call)?;
        calls.reverse();
        Ok(calls)
    }

    /// Whether anything is known of a session.
    pub fn knows(&self, session: &str) -> Result<bool> {
        self.any("SELECT 1 FROM sessions WHERE id = ?", [session])
    }

    /// Stores a decision, which stands after the call that it is about, or else after the latest.
    pub(crate) fn note_decision(&self, session: &str, decision: &Decision, now: Timestamp) -> Result<()> {
        let sql = "INSERT INTO decisions(session, at, call, kind, reason, text, account, is_for_the_model, next_call)
                   SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, coalesce(?3, max(number), -1) + 1 FROM calls WHERE session = ?1";
        let Decision { call, kind, reason, text, account, is_for_the_model } = decision;
        let account = serde_json::to_string(account).expect("a text serialises");
        self.run(
            sql,
            params![session, now.as_millisecond(), call, kind.name(), reason, text, account, is_for_the_model],
        )
    }

    /// Drops the oldest rows of each table that has outgrown its bound.
    pub(crate) fn prune(&self) -> Result<()> {
        BOUNDS.iter().try_for_each(|(table, rows)| {
            self.run(&format!("DELETE FROM {table} WHERE rowid <= (SELECT max(rowid) FROM {table}) - ?"), [rows])
        })
    }

    pub(crate) fn run(&self, sql: &str, params: impl Params) -> Result<()> {
        self.with_statement(sql, |statement| statement.execute(params).map(drop))
    }

    pub(crate) fn any(&self, sql: &str, params: impl Params) -> Result<bool> {
        self.with_statement(sql, |statement| statement.exists(params))
    }

    pub(crate) fn rows<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        self.with_statement(sql, |statement| statement.query_map(params, read)?.collect())
    }

    fn with_statement<T>(&self, sql: &str, work: impl FnOnce(&mut Statement) -> rusqlite::Result<T>) -> Result<T> {
        self.connect()?;
        let link = self.link.lock();
        let Link::Open(connection) = &*link.borrow() else { unreachable!("it has just been opened") };
        let result = connection.prepare_cached(sql).and_then(|mut statement| work(&mut statement));
        database::condemning(self.file.as_deref(), result)
    }
}

pub(crate) const CALL_COLUMNS: &str = "number, summary, outcome, error, signature, p_hat, mode";

pub(crate) fn call(row: &Row) -> rusqlite::Result<CallRecord> {
    let (number, summary, outcome, error, signature, p_hat, mode) = row.try_into()?;
    Ok(CallRecord { number, summary, outcome, error, signature, p_hat, mode })
}

/// The time in a column.
pub(crate) fn time(row: &Row, column: usize) -> rusqlite::Result<Timestamp> {
    let milliseconds = row.get(column)?;
    Timestamp::from_millisecond(milliseconds)
        .map_err(|_| rusqlite::Error::IntegralValueOutOfRange(column, milliseconds))
}
