//! The guard's view of the snapshots: whose each file is, and what could be brought back.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use guard::Stake;
use jiff::Timestamp;
use workspace::GitFolders;

use crate::capture::Scope;
use crate::entry::{Entry, Standing};
use crate::inventory::Inventory;
use crate::log::Log;
use crate::name::Name;
use crate::packs::Packs;
use crate::places::followed_in;
use crate::survey::Unseen;
use crate::version::Version;
use crate::{Result, Snapshots, given_up};

/// Past this many single files, one look at everything is cheaper.
const MAX_SINGLE_LOOKS: u32 = 4;

/// The snapshots for one judgement. A question first brings them up to date, so that what it calls kept is kept.
pub struct Record<'a> {
    snapshots: &'a Snapshots,
    home: PathBuf,
    project: String,
    now: Timestamp,
    /// The working copy of each folder that was asked about.
    working_copies: RefCell<HashMap<PathBuf, Option<PathBuf>>>,
    /// The working copies that have been looked at whole.
    fresh: RefCell<HashSet<PathBuf>>,
    single_looks: Cell<u32>,
}

impl Snapshots {
    /// The record for a session of `project` that began in the working copy `home`.
    pub fn record(&self, home: &Path, project: &str, now: Timestamp) -> Record<'_> {
        let (home, project) = (home.to_owned(), project.to_owned());
        Record {
            snapshots: self,
            home,
            project,
            now,
            working_copies: RefCell::default(),
            fresh: RefCell::default(),
            single_looks: Cell::default(),
        }
    }
}

impl Record<'_> {
    fn followed_in(&self, path: &Path) -> Option<PathBuf> {
        let folder = if path.is_dir() && !path.is_symlink() { path } else { path.parent()? };
        let find = |folder: &PathBuf| followed_in(folder, &self.home).filter(|found| self.is_worth_asking_about(found));
        self.working_copies.borrow_mut().entry(folder.to_owned()).or_insert_with_key(find).clone()
    }

    /// A repository among the temporary files is scratch, unless the session works in it or in another working copy of it.
    fn is_worth_asking_about(&self, working_copy: &Path) -> bool {
        let repository = |top: &Path| dunce::canonicalize(GitFolders::of(top)?.common).ok();
        let is_the_sessions = || working_copy == self.home || repository(working_copy) == repository(&self.home);
        self.snapshots.config.enabled
            && (!guard::is_temporary(&Name::of(working_copy).to_string()) || is_the_sessions())
    }

    fn freshen(&self, working_copy: &Path, name: &Name) -> Result<()> {
        if self.fresh.borrow().contains(working_copy) {
            return Ok(());
        }
        let is_single = self.single_looks.get() < MAX_SINGLE_LOOKS && name.at(working_copy).is_file();
        let scope = if is_single { Scope::Before(std::slice::from_ref(name)) } else { Scope::Everything };
        self.snapshots.with_log(working_copy, |log| self.snapshots.catch_up(log, scope, self.now))?;
        if is_single {
            self.single_looks.update(|count| count + 1);
        } else {
            self.fresh.borrow_mut().insert(working_copy.to_owned());
        }
        Ok(())
    }
}

impl guard::Record for Record<'_> {
    fn follows(&self, path: &str) -> bool {
        self.followed_in(path.as_ref()).is_some()
    }

    fn at_stake(&self, path: &str) -> Option<Vec<Stake>> {
        let working_copy = self.followed_in(path.as_ref())?;
        let name = Name::of(path).below(&Name::of(&working_copy))?;
        self.freshen(&working_copy, &name).ok()?;
        self.snapshots.peek(&working_copy, |log| at_stake(log, &name)).ok()?
    }

    fn keeps_commits(&self, repository: &str, tip: &str) -> bool {
        let Snapshots { objects, config, .. } = self.snapshots;
        let keep = |log: &Log| Packs { db: log.db, objects, config }.keep(repository.as_ref(), tip);
        let working_copy = self.followed_in(repository.as_ref());
        working_copy.is_some_and(|working_copy| self.snapshots.with_log(&working_copy, keep).unwrap_or(false))
    }

    fn is_given_up(&self, folder: &str) -> bool {
        self.snapshots.peek(&self.home, |log| given_up::covers(log.db, &self.project, folder)).unwrap_or(false)
    }
}

fn at_stake(log: &Log, name: &Name) -> Result<Option<Vec<Stake>>> {
    let Some(inventory) = Inventory::find(log.db, log.working_copy)? else { return Ok(None) };
    let path = |name: &Name| Name::of(name.at(log.working_copy)).to_string();
    let file = |(name, entry): (Name, Entry)| {
        let (is_kept, is_output) = (!entry.version.is_unkept(), entry.standing == Standing::Output);
        entry.is_at_stake().then(|| Stake { path: path(&name), is_kept, is_output })
    };
    let unseen = |name: &Name| {
        let is_output = guard::is_named_like_output(&name.to_string()) && !name.is_private();
        Stake { path: path(name), is_kept: false, is_output }
    };
    Ok(Some(match (inventory.survey.hides(name), inventory.entry(name)?) {
        (Some(Unseen::Recreated), _) => Vec::new(),
        (_, Some(entry)) if entry.version != Version::Absent => Vec::from_iter(file((name.clone(), entry))),
        (Some(_), _) => vec![unseen(name)],
        (None, _) => {
            let folders = inventory.survey.unseen.iter().filter(|(_, why)| **why != Unseen::Recreated);
            let folders = folders.filter(|(folder, _)| folder.below(name).is_some()).map(|(folder, _)| unseen(folder));
            inventory.entries_below(name)?.into_iter().filter_map(file).chain(folders).collect()
        }
    }))
}
