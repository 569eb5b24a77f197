//! Keeping the store small.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use rusqlite::Connection;
use store::{Lock, database};

use crate::Result;
use crate::config::bytes;
use crate::keeper::{Snapshots, TIME};
use crate::state::{Change, State};

const MAX_STEPS: u32 = 5000;

/// The objects that are needed, within a limit on their size.
struct Needed {
    sizes: HashMap<String, u64>,
    room: u64,
}

impl Needed {
    /// Takes all of `objects`, and says so, unless there is no room for them.
    fn take<'o>(&mut self, objects: impl Iterator<Item = (&'o str, u64)>) -> bool {
        let new: HashMap<_, _> = objects.filter(|(id, _)| !self.sizes.contains_key(*id)).collect();
        let Some(room) = self.room.checked_sub(new.values().sum()) else { return false };
        self.sizes.extend(new.into_iter().map(|(id, size)| (id.to_owned(), size)));
        self.room = room;
        true
    }
}

impl Snapshots {
    /// Drops what has expired, and then the oldest until the store is within its limit. It gives way to any snapshot.
    pub fn tidy(&self, now: Timestamp) -> Result<()> {
        if !self.objects.folder.exists() {
            return Ok(());
        }
        let Ok(_alone) = Lock::acquire_within(&self.home.lock("snapshots"), Duration::ZERO) else { return Ok(()) };
        let limit = now - SignedDuration::from_hours(24 * i64::from(self.config.keep_days));
        self.with_database(|db| {
            let transaction = db.unchecked_transaction()?;
            db.execute(
                "DELETE FROM steps WHERE at < ? OR id <= (SELECT max(id) FROM steps) - ?",
                (limit.as_millisecond(), MAX_STEPS),
            )?;
            db.execute(
                "DELETE FROM copies WHERE found < ? AND root NOT IN (SELECT root FROM steps)",
                [limit.as_nanosecond() as i64],
            )?;
            let mut needed = Needed { sizes: HashMap::new(), room: bytes(self.config.max_store_mb) };
            keep_states(db, &mut needed)?;
            keep_steps(db, &mut needed)?;
            transaction.commit()?;
            Ok(self.objects.keep_only(&needed.sizes.into_keys().collect())?)
        })
    }

    /// Erases every snapshot of every working copy.
    pub fn purge(&self) -> Result<()> {
        let _alone = Lock::acquire_within(&self.home.lock("snapshots"), 3 * TIME)?;
        self.with_database(|db| {
            db.execute_batch(
                "DELETE FROM changes; DELETE FROM steps; DELETE FROM copies; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)",
            )?;
            database::erase_damaged(&self.home.own("snapshots/log.db"))?;
            Ok(self.objects.keep_only(&HashSet::new())?)
        })
    }
}

fn texts<Key: rusqlite::types::FromSql>(db: &Connection, sql: &str) -> Result<Vec<(Key, String)>> {
    Ok(db.prepare(sql)?.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?.collect::<rusqlite::Result<_>>()?)
}

/// A working copy that there is no room for starts afresh. Its steps go too, as they no longer account for it.
fn keep_states(db: &Connection, needed: &mut Needed) -> Result<()> {
    for (root, text) in texts::<Vec<u8>>(db, "SELECT root, state FROM copies ORDER BY found DESC")? {
        let state: State = serde_json::from_str(&text).unwrap_or_default();
        if !needed.take(state.entries.values().filter_map(|entry| entry.version.object())) {
            db.execute("DELETE FROM copies WHERE root = ?", [&root])?;
            db.execute("DELETE FROM steps WHERE root = ?", [&root])?;
        }
    }
    Ok(())
}

fn keep_steps(db: &Connection, needed: &mut Needed) -> Result<()> {
    let sql = "SELECT step, change FROM changes WHERE step IN (SELECT id FROM steps) ORDER BY step DESC";
    for (step, text) in texts::<i64>(db, sql)? {
        let change: Option<Change> = serde_json::from_str(&text).ok();
        if !needed.take(change.iter().filter_map(|change| change.before.object())) {
            db.execute("DELETE FROM steps WHERE id <= ?", [step])?;
            break;
        }
    }
    Ok(db.execute("DELETE FROM changes WHERE step NOT IN (SELECT id FROM steps)", []).map(drop)?)
}
