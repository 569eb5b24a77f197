//! SQLite files that carry a format version and that several processes share.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, TransactionBehavior};

use crate::{AtPath, Error, Lock, Result};

const CONDEMNED: &str = ".condemned";
/// The endings of the files that make up one database.
const PARTS: [&str; 3] = ["", "-wal", "-shm"];

/// Opens the database at `path`, and runs the `migrations` that it has not had. Their count is the format version.
pub fn open(path: &Path, migrations: &[&str]) -> Result<Connection> {
    // Switching a new file to write-ahead logging fails at once, rather than waiting, if two processes try together.
    let _lock = Lock::acquire(&beside(path, ".lock"))?;
    let connection = Connection::open(path)?;
    connection.busy_timeout(Duration::from_secs(10))?;
    connection
        .execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 4194304")?;
    migrate(connection, path, migrations)
}

/// As [`open`], but a damaged database is moved aside and a new one begun. Returns where it went, if it had to go.
pub fn open_or_renew(path: &Path, migrations: &[&str]) -> Result<(Connection, Option<PathBuf>)> {
    let is_condemned = fs::remove_file(beside(path, CONDEMNED)).is_ok();
    match (!is_condemned).then(|| open(path, migrations)) {
        Some(Ok(connection)) => Ok((connection, None)),
        Some(Err(error)) if !error.is_damage() => Err(error),
        _ => {
            let aside = set_aside(path)?;
            Ok((open(path, migrations)?, Some(aside)))
        }
    }
}

/// Has the next [`open_or_renew`] start afresh. Damage deep in a file shows only when a query reaches it.
pub fn condemn(path: &Path) -> Result<()> {
    fs::write(beside(path, CONDEMNED), "").at("write", path)
}

/// A database that can be built again, and so is kept in memory where the disk cannot be written.
pub fn open_cache(path: &Path, schema: &str) -> Result<Connection> {
    let Ok((connection, aside)) = open_or_renew(path, &[schema]) else { return in_memory(&[schema]) };
    // A damaged cache is of use to no one, and would keep what is later purged.
    aside.iter().flat_map(|aside| PARTS.map(|part| beside(aside, part))).for_each(|file| _ = fs::remove_file(file));
    Ok(connection)
}

/// A database that lasts as long as its connection, for when the disk cannot be written.
pub fn in_memory(migrations: &[&str]) -> Result<Connection> {
    migrate(Connection::open_in_memory()?, Path::new(":memory:"), migrations)
}

fn migrate(mut connection: Connection, path: &Path, migrations: &[&str]) -> Result<Connection> {
    connection.set_prepared_statement_cache_capacity(64);
    // Otherwise SQLite plans a statement anew whenever a value such as its limit is bound.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    connection.set_transaction_behavior(TransactionBehavior::Immediate);
    let found: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let due = migrations.get(found as usize..).ok_or_else(|| Error::Newer { path: path.to_owned(), found })?;
    for (migration, version) in due.iter().zip(found + 1..) {
        let transaction = connection.transaction()?;
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "user_version", version)?;
        transaction.commit()?;
    }
    Ok(connection)
}

fn set_aside(path: &Path) -> Result<PathBuf> {
    let aside = beside(path, ".damaged");
    for suffix in PARTS {
        let file = beside(path, suffix);
        if file.exists() {
            fs::rename(&file, beside(&aside, suffix)).at("move", &file)?;
        }
    }
    Ok(aside)
}

fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_older_format_is_migrated_and_a_newer_one_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.db");
        let migrations = ["CREATE TABLE t(a); INSERT INTO t VALUES (1)", "ALTER TABLE t ADD b DEFAULT 2"];
        open(&path, &migrations[..1]).unwrap();
        let sum: i64 =
            open(&path, &migrations).unwrap().query_row("SELECT a + b FROM t", [], |row| row.get(0)).unwrap();
        assert_eq!(sum, 3);
        assert!(matches!(open(&path, &migrations[..1]), Err(Error::Newer { found: 2, .. })));
    }
}
