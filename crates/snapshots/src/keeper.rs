//! The store of snapshots: its database and its locks.

use std::path::{Path, PathBuf};
use std::time::Duration;

use parking_lot::Mutex;
use rusqlite::Connection;
use store::{AtPath, Home, Lock, database};

use crate::inventory::Inventory;
use crate::log::Log;
use crate::objects::Objects;
use crate::sql::Sql;
use crate::{Config, Error, Result};

/// One entry for each format version.
const MIGRATIONS: [&str; 2] = [include_str!("format_1.sql"), include_str!("format_2.sql")];
/// How long to wait for another process.
pub(crate) const PATIENCE: Duration = Duration::from_secs(8);

/// The snapshots of every working copy, in one home.
pub struct Snapshots {
    pub(crate) home: Home,
    pub(crate) config: Config,
    pub(crate) objects: Objects,
    /// Connections that are not in use. Each working copy that is being looked at has one of its own.
    idle: Mutex<Vec<Connection>>,
}

impl Snapshots {
    /// Nothing is opened or made until it is needed.
    pub fn new(home: &Home, config: &Config) -> Self {
        let objects = Objects { folder: home.own("snapshots/objects") };
        Self { home: home.clone(), config: config.clone(), objects, idle: Mutex::default() }
    }

    /// The top of the working copy that `folder` lies in. Without git, only the snapshots can tell where that is.
    pub fn working_copy(&self, folder: &Path) -> Result<PathBuf> {
        for candidate in folder.ancestors() {
            if workspace::is_working_copy(candidate) || self.peek(candidate, is_known)? {
                return Ok(candidate.to_owned());
            }
        }
        Ok(folder.to_owned())
    }

    /// Has `work` alone with the log of one working copy.
    pub(crate) fn with_log<T>(&self, working_copy: &Path, work: impl FnOnce(&Log) -> Result<T>) -> Result<T> {
        if workspace::is_too_wide(working_copy) {
            return Err(Error::TooWide(working_copy.to_owned()));
        }
        let _no_upkeep = Lock::share_within(&self.home.lock("snapshots"), PATIENCE)?;
        let stripe = &trace::text::digest(working_copy.as_os_str().as_encoded_bytes())[..2];
        let _alone = Lock::acquire_within(&self.home.lock(&format!("snapshots/{stripe}")), PATIENCE)?;
        self.with_database(|db| work(&Log { db, working_copy }))
    }

    /// Uses the log without a lock, and without making a store where there is none.
    pub(crate) fn peek<T: Default>(&self, working_copy: &Path, work: impl FnOnce(&Log) -> Result<T>) -> Result<T> {
        if self.objects.folder.exists() {
            self.with_database(|db| work(&Log { db, working_copy }))
        } else {
            Ok(T::default())
        }
    }

    pub(crate) fn with_database<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let idle = self.idle.lock().pop();
        let connection = idle.filter(|_| self.objects.folder.exists()).map_or_else(|| self.connect(), Ok)?;
        let result = work(&connection);
        match &result {
            Err(Error::Store(error)) if error.is_damage() => {
                database::condemn(&self.log_file())?;
                return Err(store::Error::Damaged(self.log_file()).into());
            }
            _ => self.idle.lock().push(connection),
        }
        result
    }

    pub(crate) fn log_file(&self) -> PathBuf {
        self.home.own("snapshots/log.db")
    }

    fn connect(&self) -> Result<Connection> {
        store::private::create_folder(&self.objects.folder).at("create", &self.objects.folder)?;
        let is_emptied = !self.log_file().metadata().is_ok_and(|file| file.len() > 0);
        let orphans_of_an_empty_log = if is_emptied { self.objects.list()? } else { Vec::new() };
        let (db, set_aside) = database::open_or_renew_within(&self.log_file(), &MIGRATIONS, PATIENCE)?;
        if set_aside.is_some() || !orphans_of_an_empty_log.is_empty() {
            self.keep_orphans(&db, set_aside.as_deref())?;
        }
        Ok(db)
    }

    /// No step accounts for the objects any longer, and one of them may be the last copy of a lost file.
    fn keep_orphans(&self, db: &Connection, set_aside: Option<&Path>) -> Result<()> {
        let transaction = db.unchecked_transaction()?;
        self.objects.list()?.iter().try_for_each(|id| db.run("INSERT OR IGNORE INTO orphans VALUES (?)", [id]))?;
        db.run("INSERT OR IGNORE INTO problems VALUES (?)", [damaged(set_aside, &self.objects.folder)])?;
        Ok(transaction.commit()?)
    }
}

/// Whether any snapshot has been taken of the log's working copy.
pub(crate) fn is_known(log: &Log) -> Result<bool> {
    let has_steps = || log.db.column::<i64>("SELECT 1 FROM steps WHERE root = ? LIMIT 1", [log.key()]);
    Ok(Inventory::find(log.db, log.working_copy)?.is_some() || !has_steps()?.is_empty())
}

fn damaged(set_aside: Option<&Path>, objects: &Path) -> String {
    let fate = set_aside.map_or("is gone".to_owned(), |file| format!("was damaged, and is now {}", file.display()));
    format!(
        "the log of snapshots {fate}. Earlier turns cannot be undone, and the contents of their files stay in {} until \
         you run `steersman purge snapshots`",
        objects.display()
    )
}
