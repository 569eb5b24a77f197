//! Bringing the index in step with what became of the files.

use std::collections::{BTreeMap, HashMap, HashSet};

use rules::{Rule, RuleError};
use rusqlite::{OptionalExtension, Row, Transaction, params};
use store::Result;

use super::{Index, SCHEMA, id};
use crate::{Lesson, LessonId};

/// Tells whether a file has changed without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    /// Nanoseconds since the epoch.
    pub(crate) modified: i64,
    pub(crate) size: i64,
}

/// What is indexed of a lesson.
pub(crate) struct Reading {
    pub(crate) lesson: Lesson,
    /// Parted by spaces.
    pub(crate) terms: String,
    pub(crate) rule: std::result::Result<Option<Rule>, RuleError>,
}

/// What became of one file.
pub(crate) enum Change {
    Read(Box<Reading>, Stamp),
    Unreadable(LessonId, Stamp, String),
    Gone(LessonId),
}

impl Index {
    /// The stamp of each file when it was last read, among those whose paths begin with `prefix`.
    pub(crate) fn stamps(&self, prefix: &str) -> Result<HashMap<LessonId, Stamp>> {
        let sql = "SELECT path, modified, size FROM lessons WHERE path >= ?1 AND path < ?1 || char(0x10ffff)";
        self.rows(sql, [prefix], stamped)
    }

    /// A hook asks this at each prompt, so it goes by no index, and makes its map at the right size.
    pub(crate) fn all_stamps(&self) -> Result<HashMap<LessonId, Stamp>> {
        let stamps: Vec<_> = self.rows("SELECT path, modified, size FROM lessons", [], stamped)?;
        Ok(stamps.into_iter().collect())
    }

    pub(crate) fn apply(&mut self, changes: &[Change]) -> Result<()> {
        let transaction = self.0.transaction()?;
        let mut tally = Tally::default();
        for change in changes {
            let id = match change {
                Change::Read(reading, _) => &reading.lesson.id,
                Change::Unreadable(id, ..) | Change::Gone(id) => id,
            };
            remove(&transaction, id, &mut tally)?;
            match change {
                Change::Read(reading, stamp) => {
                    insert_lesson(&transaction, reading, *stamp)?;
                    tally.count(&reading.terms, 1);
                }
                Change::Unreadable(_, stamp, fault) => {
                    let row = insert(&transaction, id, *stamp, "")?;
                    transaction.execute("UPDATE lessons SET fault = ? WHERE id = ?", params![fault, row])?;
                }
                Change::Gone(_) => {}
            }
        }
        tally.store(&transaction)?;
        Ok(transaction.commit()?)
    }

    /// Forgets everything, down to the bytes in the file.
    pub(crate) fn clear(&mut self) -> Result<()> {
        use rusqlite::config::DbConfig::SQLITE_DBCONFIG_RESET_DATABASE;
        // SQLite's own reset works on a damaged file too, and is safe while other processes have it open.
        self.0.set_db_config(SQLITE_DBCONFIG_RESET_DATABASE, true)?;
        let reset = self.0.execute_batch("VACUUM");
        self.0.set_db_config(SQLITE_DBCONFIG_RESET_DATABASE, false)?;
        reset?;
        Ok(self.0.execute_batch(&format!(
            "BEGIN; {SCHEMA} PRAGMA user_version = 1; COMMIT; PRAGMA wal_checkpoint(TRUNCATE)"
        ))?)
    }
}

fn stamped(row: &Row) -> rusqlite::Result<(LessonId, Stamp)> {
    Ok((id(row)?, Stamp { modified: row.get(1)?, size: row.get(2)? }))
}

fn insert(transaction: &Transaction, id: &LessonId, stamp: Stamp, title: &str) -> Result<i64> {
    let sql = "INSERT INTO lessons(path, scope, kind, name, title, modified, size) VALUES (?, ?, ?, ?, ?, ?, ?)";
    let values =
        params![id.path(), id.scope().prefix(), id.kind().name(), id.name(), title, stamp.modified, stamp.size];
    Ok(transaction.prepare_cached(sql)?.insert(values)?)
}

fn insert_lesson(transaction: &Transaction, Reading { lesson, terms, rule }: &Reading, stamp: Stamp) -> Result<()> {
    let row = insert(transaction, &lesson.id, stamp, &lesson.title())?;
    let flaw = rule.as_ref().err().map(RuleError::to_string);
    let rule = rule.as_ref().ok().and_then(Option::as_ref).map(Rule::to_stored);
    let describe = "UPDATE lessons SET content = ?, rule = ?, flaw = ?, key = ? WHERE id = ?";
    transaction.prepare_cached(describe)?.execute(params![lesson.content_key(), rule, flaw, lesson.key(), row])?;
    transaction.prepare_cached("INSERT INTO texts(rowid, terms) VALUES (?, ?)")?.execute(params![row, terms])?;
    Ok(())
}

fn remove(transaction: &Transaction, id: &LessonId, tally: &mut Tally) -> Result<()> {
    let sql = "SELECT id, (SELECT terms FROM texts WHERE rowid = id) FROM lessons WHERE path = ?";
    let found: Option<(i64, Option<String>)> =
        transaction.prepare_cached(sql)?.query_row([id.path()], |row| row.try_into()).optional()?;
    let Some((row, terms)) = found else { return Ok(()) };
    transaction.prepare_cached("DELETE FROM lessons WHERE id = ?")?.execute([row])?;
    if let Some(terms) = terms {
        transaction.prepare_cached("DELETE FROM texts WHERE rowid = ?")?.execute([row])?;
        tally.count(&terms, -1);
    }
    Ok(())
}

/// The change in the store's statistics over one transaction. FTS5 could tell how many lessons hold a term, but
/// only by walking all of them on every query.
#[derive(Default)]
struct Tally {
    lessons: i64,
    terms: i64,
    holders: HashMap<String, i64>,
}

impl Tally {
    fn count(&mut self, terms: &str, sign: i64) {
        self.lessons += sign;
        self.terms += sign * terms.split(' ').count() as i64;
        for term in terms.split(' ').collect::<HashSet<_>>() {
            match self.holders.get_mut(term) {
                Some(holders) => *holders += sign,
                None => drop(self.holders.insert(term.to_owned(), sign)),
            }
        }
    }

    fn store(self, transaction: &Transaction) -> Result<()> {
        transaction
            .execute("UPDATE totals SET lessons = lessons + ?, terms = terms + ?", [self.lessons, self.terms])?;
        let mut find = transaction.prepare_cached("SELECT id, lessons FROM terms WHERE term = ?")?;
        let run = |sql: &str, values: &[&dyn rusqlite::ToSql]| transaction.prepare_cached(sql)?.execute(values);
        // In order, each page of the table is visited once.
        for (term, change) in BTreeMap::from_iter(self.holders).into_iter().filter(|(_, change)| *change != 0) {
            let known: Option<(i64, i64)> = find.query_row([&term], |row| row.try_into()).optional()?;
            match known {
                None => {
                    run("INSERT INTO terms(term, lessons) VALUES (?, ?)", params![term, change])?;
                    let row = transaction.last_insert_rowid();
                    run("INSERT INTO spellings(rowid, term) VALUES (?, ?)", params![row, term])?;
                }
                Some((row, lessons)) if lessons + change <= 0 => {
                    run("DELETE FROM terms WHERE id = ?", params![row])?;
                    run("DELETE FROM spellings WHERE rowid = ?", params![row])?;
                }
                Some((row, lessons)) => {
                    run("UPDATE terms SET lessons = ? WHERE id = ?", params![lessons + change, row])?;
                }
            }
        }
        Ok(())
    }
}
