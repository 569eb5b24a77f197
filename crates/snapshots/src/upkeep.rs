//! Keeping the store small. A lost file is the last thing that it drops.

use std::collections::HashSet;
use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use rusqlite::Connection;
use store::{Lock, database};

use crate::Result;
use crate::change::Change;
use crate::config::bytes;
use crate::keeper::{PATIENCE, Snapshots};
use crate::log::Log;
use crate::sql::Sql;
use crate::version::Version;

const MAX_STEPS: u32 = 5000;
const TABLES: [&str; 9] =
    ["changes", "steps", "surveys", "folders", "files", "packs", "given_up", "orphans", "problems"];

/// The objects that stay, within a limit on their size.
struct Needed {
    objects: HashSet<String>,
    room: u64,
}

impl Needed {
    /// Takes an object, and says so, unless there is no room for it.
    fn take(&mut self, object: &str, size: u64) -> bool {
        if !self.objects.contains(object) {
            let Some(room) = self.room.checked_sub(size) else { return false };
            self.objects.insert(object.to_owned());
            self.room = room;
        }
        true
    }
}

impl Snapshots {
    /// Drops what has expired, and then contents until the store is within its limit. It gives way to any snapshot.
    pub fn tidy(&self, now: Timestamp) -> Result<()> {
        if !self.objects.folder.exists() {
            return Ok(());
        }
        let Ok(_alone) = Lock::acquire_within(&self.home.lock("snapshots"), Duration::ZERO) else { return Ok(()) };
        self.with_database(|db| {
            let transaction = db.unchecked_transaction()?;
            expire(db, now - SignedDuration::from_hours(24 * i64::from(self.config.keep_days)))?;
            let orphans = db.column("SELECT object FROM orphans", [])?.into_iter().collect();
            let mut needed = Needed { objects: orphans, room: bytes(self.config.max_store_mb) };
            let changes = Log { db, working_copy: "".as_ref() }.changes_where("true", [])?;
            let changes: Vec<_> = changes.into_iter().rev().map(|logged| logged.change).collect();
            keep_losses(db, &changes, &mut needed)?;
            keep_files(db, &mut needed)?;
            let versions =
                changes.iter().map(|change| &change.before).chain(changes.iter().map(|change| &change.after));
            for (object, size) in versions.filter_map(Version::object) {
                needed.take(object, size);
            }
            transaction.commit()?;
            Ok(self.objects.keep_only(&needed.objects)?)
        })
    }

    /// Erases every snapshot of every working copy.
    pub fn purge(&self) -> Result<()> {
        let _alone = Lock::acquire_within(&self.home.lock("snapshots"), PATIENCE)?;
        self.with_database(|db| {
            TABLES.iter().try_for_each(|table| db.run(&format!("DELETE FROM {table}"), []))?;
            db.execute_batch("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")?;
            database::erase_damaged(&self.log_file())?;
            Ok(self.objects.keep_only(&HashSet::new())?)
        })
    }
}

fn expire(db: &Connection, limit: Timestamp) -> Result<()> {
    let steps = "DELETE FROM steps WHERE at < ? OR (id <= (SELECT id FROM steps ORDER BY id DESC LIMIT 1 OFFSET ?)
                     AND NOT EXISTS (SELECT 1 FROM changes WHERE step = steps.id AND loss IS NOT NULL))";
    db.run(steps, (limit.as_millisecond(), MAX_STEPS))?;
    db.run("DELETE FROM changes WHERE step NOT IN (SELECT id FROM steps)", [])?;
    let idle = "SELECT id FROM surveys WHERE found < ? AND root NOT IN (SELECT root FROM steps)";
    db.column(idle, [limit.as_nanosecond() as i64])?.into_iter().try_for_each(|survey| forget(db, survey))
}

fn forget(db: &Connection, survey: i64) -> Result<()> {
    db.run("DELETE FROM files WHERE survey = ?", [survey])?;
    db.run("DELETE FROM folders WHERE survey = ?", [survey])?;
    db.run("DELETE FROM surveys WHERE id = ?", [survey])
}

/// The smallest go first, so that one large file that is lost again and again cannot push out all others.
fn keep_losses(db: &Connection, changes: &[Change], needed: &mut Needed) -> Result<()> {
    let databases: HashSet<_> = changes.iter().filter(|it| it.loss.is_some()).map(|it| it.name.database()).collect();
    let is_a_journal = |change: &Change| change.name.database() != change.name && change.after == Version::Absent;
    let is_lost = |it: &&Change| it.loss.is_some() || (is_a_journal(it) && databases.contains(&it.name.database()));
    let mut lost = Vec::new();
    let mut packs: Vec<(String, String, i64)> = db.rows("SELECT tip, object, size FROM packs", [])?;
    for change in changes.iter().filter(is_lost) {
        lost.extend(change.before.object().map(|(object, size)| (change.is_minor, size, object.to_owned())));
        if let Version::Ref(dropped) = &change.before {
            let its_pack = packs.extract_if(.., |(tip, ..)| *tip == dropped.commit);
            lost.extend(its_pack.map(|(_, object, size)| (false, size as u64, object)));
        }
    }
    packs.iter().try_for_each(|(tip, ..)| db.run("DELETE FROM packs WHERE tip = ?", [tip]))?;
    lost.sort_by_key(|(is_minor, size, _)| (*is_minor, *size));
    for (_, size, object) in lost {
        needed.take(&object, size);
    }
    Ok(())
}

/// A file that there is no room for counts as not kept, until the next look at its working copy.
fn keep_files(db: &Connection, needed: &mut Needed) -> Result<()> {
    let files = "SELECT surveys.id, object, size FROM files JOIN surveys ON surveys.id = files.survey
                 WHERE object IS NOT NULL ORDER BY found DESC, rank, size";
    for (survey, object, size) in db.rows::<(i64, String, i64)>(files, [])? {
        if !needed.take(&object, size as u64) {
            let unkeep = "UPDATE files SET object = NULL, entry = json_set(entry, '$.is_settled', json('false'), '$.version',
                              json_object('Unkept', json_object('size', size, 'modified', coalesce(entry ->> '$.stamp.modified', 0))))
                          WHERE object = ? AND survey = ?";
            db.run(unkeep, (&object, survey))?;
            db.run("UPDATE folders SET fingerprint = NULL WHERE survey = ? AND fingerprint IS NOT NULL", [survey])?;
        }
    }
    Ok(())
}
