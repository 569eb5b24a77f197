//! SQLite files that carry a format version and that several processes share.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, TransactionBehavior};

use crate::lock::PATIENCE;
use crate::{AtPath, Error, Lock, Result, private};

const LOCK: &str = ".lock";
const CONDEMNED: &str = ".condemned";
/// The endings of the damaged copies that are kept. Once all are taken, a further one replaces the last.
const KEPT: [&str; 3] = [".damaged", ".damaged.2", ".damaged.3"];
/// The endings of the files that make up one database.
const PARTS: [&str; 3] = ["", "-wal", "-shm"];

/// A write-ahead log up to this size is quicker to read at the next opening than to move into its database.
const SHORT_LOG: u64 = 256 << 10;

static LEAVES_SHORT_LOGS: AtomicBool = AtomicBool::new(false);

/// For a process that lives a few milliseconds. Closing a database empties its log, which waits for the disk several
/// times. From now on a short log is left for the next process, and loses nothing by that.
pub fn leave_short_logs() {
    LEAVES_SHORT_LOGS.store(true, Ordering::Relaxed);
}

/// Opens the database at `path`, and runs the `migrations` that it has not had. Their count is the format version.
/// A damaged database is moved aside and a new one begun. Returns where it went, if it had to go.
pub fn open_or_renew(path: &Path, migrations: &[&str]) -> Result<(Connection, Option<PathBuf>)> {
    open_or_renew_within(path, migrations, PATIENCE)
}

/// As [`open_or_renew`], but each wait for another process, now or in a later statement, ends after `patience`.
pub fn open_or_renew_within(
    path: &Path,
    migrations: &[&str],
    patience: Duration,
) -> Result<(Connection, Option<PathBuf>)> {
    let mark = beside(path, CONDEMNED);
    if !mark.exists()
        && let Some(connection) = open_if_current(path, migrations, patience)?
    {
        return Ok((connection, None));
    }
    // The lock spans the verdict and the move, or a rival could move aside the database that replaced the damaged one.
    let _lock = Lock::acquire_within(&beside(path, LOCK), patience)?;
    let opened = match set_up(path, migrations, patience) {
        // The mark may come from a process that still has an earlier, damaged file open.
        Ok(connection) if !mark.exists() || is_intact(&connection) => Some(connection),
        Ok(damaged) => {
            // Windows would not move a file that is open.
            drop(damaged);
            None
        }
        Err(error) if error.is_damage() => None,
        Err(error) => return Err(error),
    };
    if let Some(connection) = opened {
        let _ = fs::remove_file(mark);
        return Ok((connection, None));
    }
    let aside = set_aside(path)?;
    let _ = fs::remove_file(mark);
    Ok((set_up(path, migrations, patience)?, Some(aside)))
}

/// Has the next [`open_or_renew`] check the whole file, and start afresh if it is damaged. Damage deep in a file
/// shows only when a query reaches it.
pub fn condemn(path: &Path) -> Result<()> {
    private::file_options().open(beside(path, CONDEMNED)).map(drop).at("write", path)
}

/// The `result` of a query on the database in `file`, which is condemned if the query has met with damage.
pub fn condemning<T>(file: Option<&Path>, result: rusqlite::Result<T>) -> Result<T> {
    match (result.map_err(Error::from), file) {
        (Err(error), Some(file)) if error.is_damage() => {
            condemn(file)?;
            Err(Error::Damaged(file.to_owned()))
        }
        (result, _) => result,
    }
}

/// Deletes the database at `path`, with the damaged copies that were kept of it.
pub fn erase(path: &Path) -> Result<()> {
    remove(path)?;
    erase_damaged(path)
}

/// Deletes the damaged copies that were kept of the database at `path`.
pub fn erase_damaged(path: &Path) -> Result<()> {
    KEPT.iter().try_for_each(|ending| remove(&beside(path, ending)))
}

/// A database that can be built again, and so is kept in memory where the disk cannot be written.
pub fn open_cache(path: &Path, schema: &str) -> Result<Connection> {
    open_or_renew(path, &[schema]).map(|(connection, _)| connection).or_else(|_| in_memory(&[schema]))
}

/// Replaces a `connection` from [`open_cache`] that has met with damage.
pub fn renew_cache(connection: &mut Connection, path: &Path, schema: &str) -> Result<()> {
    // This closes the file, which Windows would not move otherwise.
    *connection = in_memory(&[schema])?;
    if condemn(path).is_ok() {
        *connection = open_cache(path, schema)?;
    }
    Ok(())
}

/// A database that lasts as long as its connection, for when the disk cannot be written.
pub fn in_memory(migrations: &[&str]) -> Result<Connection> {
    migrate(configure(Connection::open_in_memory()?)?, Path::new(":memory:"), migrations)
}

/// The database, if it needs no change. This waits for no writer, only for a process that is setting the file up.
fn open_if_current(path: &Path, migrations: &[&str], patience: Duration) -> Result<Option<Connection>> {
    let _lock = Lock::share_within(&beside(path, LOCK), patience)?;
    let is_current = |connection: &Connection| {
        version(connection).is_ok_and(|found| found as usize == migrations.len())
            && answers(connection, "PRAGMA journal_mode", "wal")
    };
    match connect(path, patience) {
        Err(error) if error.is_damage() => Ok(None),
        connection => Ok(Some(connection?).filter(is_current)),
    }
}

/// The caller holds the lock: switching to write-ahead logging fails at once if two processes try it together.
fn set_up(path: &Path, migrations: &[&str], patience: Duration) -> Result<Connection> {
    let connection = connect(path, patience)?;
    connection.execute_batch("PRAGMA journal_mode = WAL")?;
    migrate(connection, path, migrations)
}

fn connect(path: &Path, patience: Duration) -> Result<Connection> {
    // SQLite would make the file readable by all. It gives the -wal and -shm files the mode of this one.
    if !path.exists() {
        // Another process may be first, or the disk may lack this kind of rename. SQLite reports what matters.
        let _ = create(path);
    }
    let connection = configure(Connection::open(path)?)?;
    connection.busy_timeout(patience)?;
    if LEAVES_SHORT_LOGS.load(Ordering::Relaxed) {
        let is_short = !beside(path, "-wal").metadata().is_ok_and(|log| log.len() > SHORT_LOG);
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, is_short)?;
    }
    connection.execute_batch("PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 4194304")?;
    Ok(connection)
}

/// Makes an empty, private file. It is closed before it gets its name, because closing a database's file would
/// release the locks that another thread's connection holds on it.
fn create(path: &Path) -> std::io::Result<()> {
    let draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    Ok(draft.into_temp_path().persist_noclobber(path)?)
}

fn configure(mut connection: Connection) -> Result<Connection> {
    connection.set_prepared_statement_cache_capacity(64);
    // Otherwise SQLite plans a statement anew whenever a value such as its limit is bound.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    connection.set_transaction_behavior(TransactionBehavior::Immediate);
    Ok(connection)
}

fn migrate(mut connection: Connection, path: &Path, migrations: &[&str]) -> Result<Connection> {
    let found = version(&connection)?;
    let due = migrations.get(found as usize..).ok_or_else(|| Error::Newer { path: path.to_owned(), found })?;
    for (migration, version) in due.iter().zip(found + 1..) {
        let transaction = connection.transaction()?;
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "user_version", version)?;
        transaction.commit()?;
    }
    Ok(connection)
}

fn version(connection: &Connection) -> Result<u32> {
    Ok(connection.pragma_query_value(None, "user_version", |row| row.get(0))?)
}

fn is_intact(connection: &Connection) -> bool {
    answers(connection, "PRAGMA integrity_check(1)", "ok")
}

fn answers(connection: &Connection, pragma: &str, expected: &str) -> bool {
    connection.query_row(pragma, [], |row| row.get::<_, String>(0)).is_ok_and(|answer| answer == expected)
}

fn set_aside(path: &Path) -> Result<PathBuf> {
    let [earlier @ .., last] = KEPT.map(|ending| beside(path, ending));
    let aside = earlier.into_iter().find(|copy| !copy.exists()).unwrap_or(last);
    remove(&aside)?;
    for suffix in PARTS {
        let file = beside(path, suffix);
        if file.exists() {
            fs::rename(&file, beside(&aside, suffix)).at("move", &file)?;
        }
    }
    Ok(aside)
}

fn remove(path: &Path) -> Result<()> {
    for suffix in PARTS {
        let file = beside(path, suffix);
        if file.exists() {
            fs::remove_file(&file).at("remove", &file)?;
        }
    }
    Ok(())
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
        open_or_renew(&path, &migrations[..1]).unwrap();
        let sum: i64 = open_or_renew(&path, &migrations)
            .unwrap()
            .0
            .query_row("SELECT a + b FROM t", [], |row| row.get(0))
            .unwrap();
        assert_eq!(sum, 3);
        assert!(matches!(open_or_renew(&path, &migrations[..1]), Err(Error::Newer { found: 2, .. })));
    }
}
