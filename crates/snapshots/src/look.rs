//! Finding which files may have changed since the inventory was made, and what git has done meanwhile.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;
use std::time::{Duration, Instant};

use trace::text::fingerprint;
use workspace::{GitError, is_working_copy};

use crate::entry::{Entry, Owner};
use crate::git::Repository;
use crate::inventory::{Folder, Inventory};
use crate::name::Name;
use crate::refs::{self, Refs};
use crate::survey::{Survey, Unseen};
use crate::version::{Stamp, Version};
use crate::versioning::{Interval, Versioning};
use crate::walk::{Walk, Walked};
use crate::{Config, Result};

const WALKING: Duration = Duration::from_secs(2);

pub(crate) struct Look<'a> {
    pub(crate) working_copy: &'a Path,
    pub(crate) home: &'a Path,
    pub(crate) config: &'a Config,
    pub(crate) inventory: &'a Inventory<'a>,
    /// How long git may take, from the end of the walk.
    pub(crate) git_time: Duration,
}

pub(crate) struct Sight {
    pub(crate) survey: Survey,
    /// The files to look at, each with what is on record.
    pub(crate) suspects: BTreeMap<Name, Option<Entry>>,
    /// Those of them that no listing has, though a link or another letter case may still lead to a file.
    pub(crate) gone: HashSet<Name>,
    /// Those of them that git is not asked about. The next look at everything makes up for that.
    pub(crate) presumed: HashSet<Name>,
    /// The folders whose files are all among the suspects or as on record.
    pub(crate) listed: HashMap<Name, Folder>,
    pub(crate) vanished: HashMap<Name, Folder>,
    pub(crate) versioning: Versioning,
    /// The repositories that git would not speak of.
    pub(crate) failures: Vec<(Name, GitError)>,
    git_deadline: Instant,
}

impl Look<'_> {
    fn begin(&self, survey: Survey) -> Sight {
        Sight {
            survey,
            suspects: BTreeMap::new(),
            gone: HashSet::new(),
            presumed: HashSet::new(),
            listed: HashMap::new(),
            vanished: HashMap::new(),
            versioning: Versioning::default(),
            failures: Vec::new(),
            git_deadline: Instant::now() + self.git_time,
        }
    }

    /// Looks at these files alone, and with `asks_git` finds out how they stand. The survey that it gives is not for
    /// keeping: its refs are empty, since copying a clean file is quicker than finding its blob.
    pub(crate) fn at_files(&self, names: &[Name], asks_git: bool) -> Result<Sight> {
        let earlier = &self.inventory.survey;
        let mut sight = self.begin(Survey { repositories: BTreeMap::new(), ..earlier.clone() });
        let mut has_moved = HashMap::new();
        for name in names {
            let entry = self.inventory.entry(name)?;
            let stamp = name.at(self.working_copy).symlink_metadata().ok().map(|file| Stamp::of(&file));
            let top = asks_git.then(|| name.ancestors().find(|above| is_working_copy(&above.at(self.working_copy))));
            let mut may_stand_otherwise = false;
            if let Some(top) = top.flatten() {
                let pulse = earlier.refs(&top).map(|refs| refs.pulse);
                let has_moved = *has_moved
                    .entry(top.clone())
                    .or_insert_with(|| pulse != Some(refs::pulse(&top.at(self.working_copy))));
                let is_known = |entry: &Entry| Some(entry.stamp) == stamp && !(has_moved && entry.owner == Owner::User);
                may_stand_otherwise = !entry.as_ref().is_some_and(is_known);
                sight.survey.repositories.insert(top, Some(Refs::default()));
            }
            if may_stand_otherwise || !entry.as_ref().is_some_and(|entry| is_as_it_was(entry, stamp)) {
                sight.presumed.extend((!may_stand_otherwise).then(|| name.clone()));
                sight.suspects.insert(name.clone(), entry);
            }
        }
        Ok(sight)
    }

    pub(crate) fn at_everything(&self) -> Result<Sight> {
        let known = self.inventory.folders()?;
        let mut vendored = self.inventory.survey.vendored.clone();
        let mut walked = self.walk(&known, &vendored);
        let tracked = self.tracked_among_the_left_out(&walked);
        if !tracked.is_empty() {
            vendored.extend(tracked);
            walked = self.walk(&known, &vendored);
        }
        let mut sight = self.begin(Survey { repositories: BTreeMap::new(), unseen: walked.unseen, vendored });
        for (folder, mut files) in walked.changed {
            for (name, entry) in self.inventory.entries_in(&folder)? {
                let stamp = files.remove(&name);
                sight.gone.extend(stamp.is_none().then(|| name.clone()));
                if !is_as_it_was(&entry, stamp) || self.could_be_kept_now(&entry) {
                    sight.suspects.insert(name, Some(entry));
                }
            }
            sight.suspects.extend(files.into_keys().map(|name| (name, None)));
            sight.listed.insert(folder.clone(), walked.folders[&folder]);
        }
        for (folder, found) in known {
            if !walked.folders.contains_key(&folder) && sight.survey.sees(&folder) {
                let entries = self.inventory.entries_in(&folder)?;
                sight.gone.extend(entries.iter().map(|(name, _)| name.clone()));
                suspect(&mut sight, entries);
                sight.vanished.insert(folder, found);
            }
        }
        for folder in walked.repositories {
            self.follow_repository(folder, &mut sight)?;
        }
        self.follow_removed_repositories(&mut sight)?;
        Ok(sight)
    }

    fn walk(&self, known: &HashMap<Name, Folder>, vendored: &BTreeSet<Name>) -> Walked {
        let seed = fingerprint((self.config.max_file_mb, self.config.max_snapshot_mb));
        Walk {
            working_copy: self.working_copy,
            home: self.home,
            known,
            vendored,
            seed,
            deadline: Instant::now() + WALKING,
        }
        .run()
    }

    /// A limit has been raised since.
    fn could_be_kept_now(&self, entry: &Entry) -> bool {
        entry.version.is_unkept()
            && entry.is_users()
            && entry.stamp.size <= crate::config::bytes(self.config.max_file_mb)
    }

    /// Some projects commit their `node_modules`. Git is asked once about each such folder.
    fn tracked_among_the_left_out(&self, walked: &Walked) -> Vec<Name> {
        let is_new = |folder: &Name| self.inventory.survey.unseen.get(folder) != Some(&Unseen::Recreated);
        let mut by_repository = BTreeMap::<_, Vec<_>>::new();
        for (folder, _) in walked.unseen.iter().filter(|(folder, why)| **why == Unseen::Recreated && is_new(folder)) {
            if let Some(top) = folder.ancestors().find(|above| walked.repositories.contains(above)) {
                by_repository.entry(top.clone()).or_default().extend(folder.below(&top));
            }
        }
        let deadline = Instant::now() + self.git_time;
        let tracked = |(top, folders): (Name, Vec<Name>)| {
            let files = Repository::at(top.at(self.working_copy), deadline).tracked(&folders).unwrap_or_default();
            let above: BTreeSet<_> = files.keys().flat_map(Name::folders).collect();
            folders.iter().filter(|folder| above.contains(folder)).map(|folder| top.join(&folder.0)).collect::<Vec<_>>()
        };
        by_repository.into_iter().flat_map(tracked).collect()
    }

    fn refs(&self, folder: &Name, sight: &mut Sight) -> Option<Refs> {
        let path = folder.at(self.working_copy);
        match self.inventory.survey.refs(folder).filter(|known| known.pulse == refs::pulse(&path)) {
            Some(known) => Some(known.clone()),
            None => {
                let refs = Repository::at(path, sight.git_deadline).refs();
                refs.map_err(|error| sight.failures.push((folder.clone(), error))).ok()
            }
        }
    }

    fn follow_repository(&self, folder: Name, sight: &mut Sight) -> Result<()> {
        let (survey, refs) = (&self.inventory.survey, self.refs(&folder, sight));
        let earlier = survey.refs(&folder);
        if let Some(present) = refs.as_ref().filter(|present| Some(*present) != earlier) {
            let git = Repository::at(folder.at(self.working_copy), sight.git_deadline);
            let is_new = !survey.repositories.contains_key(&folder) && survey.sees(&folder);
            let interval = Interval { git: &git, folder: &folder, earlier, present };
            let is_followed = (earlier.is_some() || is_new) && sight.versioning.add(&interval).is_ok();
            if is_followed && earlier.is_some_and(|earlier| earlier.head.is_some()) {
                for name in sight.versioning.differing.clone() {
                    suspect(sight, self.inventory.entry(&name)?.map(|entry| (name, entry)));
                }
            } else {
                suspect(sight, self.inventory.entries_below(&folder)?);
            }
        }
        sight.survey.repositories.insert(folder, refs);
        Ok(())
    }

    /// Files that git had must now be kept like any other.
    fn follow_removed_repositories(&self, sight: &mut Sight) -> Result<()> {
        for folder in self.inventory.survey.repositories.keys() {
            if !sight.survey.repositories.contains_key(folder) && sight.survey.sees(folder) {
                suspect(sight, self.inventory.entries_below(folder)?);
            }
        }
        Ok(())
    }
}

fn suspect(sight: &mut Sight, entries: impl IntoIterator<Item = (Name, Entry)>) {
    sight.suspects.extend(entries.into_iter().map(|(name, entry)| (name, Some(entry))));
}

fn is_as_it_was(entry: &Entry, stamp: Option<Stamp>) -> bool {
    entry.is_settled && entry.version != Version::Absent && Some(entry.stamp) == stamp
}
