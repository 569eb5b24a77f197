//! Reading the files that may have changed, and keeping the contents that git could not give back.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::config::{Config, bytes};
use crate::entry::{Entry, Owner, Standing};
use crate::git::{Blob, Repository};
use crate::inventory::{Inventory, Ranked};
use crate::look::Sight;
use crate::name::Name;
use crate::objects::Objects;
use crate::standings::{self, Judged};
use crate::version::{Stamp, Version, is_before};
use crate::{Result, room};

pub(crate) struct Scan<'a> {
    pub(crate) working_copy: &'a Path,
    pub(crate) config: &'a Config,
    pub(crate) objects: &'a Objects,
    pub(crate) inventory: &'a Inventory<'a>,
    /// In nanoseconds since the epoch.
    pub(crate) started: i64,
    /// The suspects are all that a tool names, so none has to wait in line.
    pub(crate) is_named: bool,
    /// A build or a check has just run, and nothing else.
    pub(crate) follows_a_check: bool,
    pub(crate) git_time: Duration,
    pub(crate) keep_time: Duration,
}

/// What was on record for a file, and what is there now. The file need not have changed.
#[derive(Clone, Debug)]
pub(crate) struct Update {
    pub(crate) name: Name,
    pub(crate) before: Option<Entry>,
    pub(crate) after: Option<Entry>,
}

impl Update {
    /// Whether the file is known to be as it was, whatever has changed in how it is kept.
    pub(crate) fn is_untouched(&self) -> bool {
        let pair = self.before.as_ref().zip(self.after.as_ref());
        pair.is_some_and(|(before, after)| before.is_settled && before.stamp == after.stamp)
    }
}

impl Scan<'_> {
    pub(crate) fn run(&self, sight: &mut Sight) -> Result<Vec<Update>> {
        let suspects = std::mem::take(&mut sight.suspects);
        let update = |(name, before): (Name, Option<Entry>)| {
            let after = if sight.gone.contains(&name) { None } else { self.sighted(&name, &before) };
            Update { name, before, after }
        };
        let mut updates: Vec<_> = suspects.into_iter().map(update).collect();
        let mut judged = self.judge(&updates, sight);
        let deadline = Instant::now() + self.keep_time;
        for update in &mut updates {
            if let Some(judged) = judged.remove(&update.name) {
                self.enter(update, judged, sight, deadline);
            }
        }
        if !updates.is_empty() {
            self.keep(&mut updates, deadline)?;
        }
        self.discard_torn_databases(&mut updates);
        Ok(updates)
    }

    /// The file as far as its stamp tells.
    fn sighted(&self, name: &Name, before: &Option<Entry>) -> Option<Entry> {
        let path = name.at(self.working_copy);
        let file = path.symlink_metadata().ok().filter(|file| file.is_file() || file.is_symlink());
        file.map(|file| {
            let stamp = Stamp::of(&file);
            let target = file.is_symlink().then(|| fs::read_link(path).ok()).flatten();
            Entry {
                version: target.map_or(stamp.unkept(), |target| Version::Link(Name::of(target))),
                stamp,
                is_settled: is_before(stamp.touched, self.started),
                standing: Standing::Untracked,
                owner: before.as_ref().map_or(Owner::User, |before| before.owner),
                claimant: before.as_ref().and_then(|before| before.claimant),
            }
        })
    }

    fn judge(&self, updates: &[Update], sight: &mut Sight) -> HashMap<Name, Judged> {
        let mut judged = HashMap::new();
        let mut by_repository = BTreeMap::<Name, Vec<Name>>::new();
        for Update { name, before, after } in updates {
            let Some(after) = after else { continue };
            if sight.presumed.contains(name) {
                judged.insert(name.clone(), standings::presumed(name, before.as_ref(), after));
                continue;
            }
            judged.insert(name.clone(), standings::without_git(name));
            if let Some(folder) = sight.survey.repository_of(name) {
                by_repository.entry(folder.clone()).or_default().extend(name.below(folder));
            }
        }
        let deadline = Instant::now() + self.git_time;
        for (folder, names) in by_repository {
            let Some(refs) = sight.survey.refs(&folder) else { continue };
            let git = Repository::at(folder.at(self.working_copy), deadline);
            match standings::in_git(&git, refs.head.as_deref(), &names) {
                Ok(found) => judged.extend(found.into_iter().map(|(name, found)| (folder.join(&name.0), found))),
                Err(error) => {
                    sight.survey.repositories.insert(folder.clone(), None);
                    sight.failures.push((folder, error));
                }
            }
        }
        judged
    }

    fn enter(&self, update: &mut Update, Judged { standing, blob }: Judged, sight: &Sight, deadline: Instant) {
        let is_by_product = self.is_by_product(update, standing);
        let Update { name, before, after: Some(after) } = update else { return };
        after.standing = standing;
        after.is_settled &= !sight.presumed.contains(name);
        if is_by_product {
            after.owner = Owner::Tool;
        } else if after.owner == Owner::Tool && before.as_ref().is_some_and(|before| before.stamp != after.stamp) {
            after.owner = Owner::User;
        }
        let Some((Blob { id, size }, repository)) = blob.zip(sight.survey.repository_of(name)) else { return };
        let crlf = size != after.stamp.size;
        let is_faithful = || !crlf || Instant::now() < deadline && self.differs_by_crlf(name, size);
        if after.version.is_unkept() && is_faithful() {
            let Stamp { size, mode, .. } = after.stamp;
            after.version = Version::Blob { repository: repository.clone(), blob: id, size, mode, crlf };
        }
    }

    /// A check that merely touches an ignored file of the user's, such as a database, does not make it its own.
    fn is_by_product(&self, Update { name, before, after }: &Update, standing: Standing) -> bool {
        let was = before.as_ref().filter(|before| before.version != Version::Absent);
        let is_written = was.map(|before| before.stamp) != after.as_ref().map(|after| after.stamp);
        let is_new = was.is_none() && self.inventory.survey.sees(name);
        let may_be = match standing {
            Standing::Output => is_new || was.is_some(),
            Standing::Ignored => !name.is_private() && (is_new || was.is_some_and(|was| was.owner == Owner::Tool)),
            _ => false,
        };
        self.follows_a_check && is_written && may_be
    }

    /// Whether a clean file is its blob of `blob_size` bytes with every line end made CRLF, and nothing else.
    fn differs_by_crlf(&self, name: &Name, blob_size: u64) -> bool {
        store::read_bytes(&name.at(self.working_copy), bytes(self.config.max_file_mb)).is_ok_and(|content| {
            let lines = content.iter().filter(|byte| **byte == b'\n').count();
            let pairs = content.windows(2).filter(|pair| pair == b"\r\n").count();
            lines == pairs && content.len() as u64 == blob_size + pairs as u64
        })
    }

    fn keep(&self, updates: &mut Vec<Update>, deadline: Instant) -> Result<()> {
        let allotted = self.make_room(updates)?;
        let rank =
            |update: &Update| Some((update.after.as_ref()?.rank(&update.name)?, update.after.as_ref()?.stamp.size));
        let mut line: Vec<_> = updates.iter_mut().filter(|update| allotted.contains(&update.name)).collect();
        line.sort_by_cached_key(|update| rank(update));
        for update in line {
            let kept = update.before.as_ref().filter(|_| update.is_untouched()).map(|before| before.version.clone());
            let Some(after) = &mut update.after else { continue };
            match kept.filter(|version| version.object().is_some()) {
                Some(kept) => after.version = kept,
                None if Instant::now() > deadline => after.is_settled = false,
                None => self.read(&update.name, after),
            }
        }
        Ok(())
    }

    /// The files to keep. Those that win or lose their room without having changed join the `updates`.
    fn make_room(&self, updates: &mut Vec<Update>) -> Result<HashSet<Name>> {
        let ranked = |Update { name, after, .. }: &Update| {
            let after = after.as_ref()?;
            Some(Ranked { name: name.clone(), rank: after.rank(name)?, size: after.stamp.size, is_kept: false })
        };
        let mut files: Vec<_> = updates.iter().filter_map(ranked).collect();
        if self.is_named || self.has_room_for(&files)? {
            files.retain(|file| file.size <= bytes(self.config.max_file_mb));
            return Ok(files.into_iter().map(|file| file.name).collect());
        }
        let (first_other, updated) = (files.len(), HashSet::<_>::from_iter(updates.iter().map(|it| it.name.clone())));
        files.extend(self.inventory.ranked()?.into_iter().filter(|file| !updated.contains(&file.name)));
        let allotted = room::allot(&files, self.config);
        for file in files[first_other..].iter().filter(|file| file.is_kept != allotted.contains(&file.name)) {
            let before = self.inventory.entry(&file.name)?;
            let after = before.clone().map(|entry| Entry { version: entry.stamp.unkept(), ..entry });
            updates.push(Update { name: file.name.clone(), before, after });
        }
        Ok(allotted.into_iter().cloned().collect())
    }

    fn has_room_for(&self, more: &[Ranked]) -> Result<bool> {
        let (count, size, waiting) = self.inventory.demand()?;
        let size = size + more.iter().map(|file| file.size).sum::<u64>();
        Ok(waiting == 0 && count + more.len() <= room::MAX_FILES && size <= bytes(self.config.max_snapshot_mb))
    }

    /// A file that cannot be read or stored stays unkept, and so the guard asks before it goes.
    fn read(&self, name: &Name, entry: &mut Entry) {
        let Ok(content) = store::read_bytes(&name.at(self.working_copy), bytes(self.config.max_file_mb)) else {
            return;
        };
        match self.objects.put(&content) {
            Ok(object) => entry.version = Version::Kept { object, size: content.len() as u64, mode: entry.stamp.mode },
            Err(_) => entry.is_settled = false,
        }
    }

    /// A database that was written while it and its journals were read is no state that it ever had.
    fn discard_torn_databases(&self, updates: &mut [Update]) {
        let has_moved_on = |Update { name, after, .. }: &&Update| {
            let stamp = || name.at(self.working_copy).symlink_metadata().ok().map(|file| Stamp::of(&file));
            let is_of_a_database = name.is_private() || name.database() != *name;
            after.as_ref().is_some_and(|after| is_of_a_database && stamp() != Some(after.stamp))
        };
        let torn: HashSet<_> = updates.iter().filter(has_moved_on).map(|update| update.name.database()).collect();
        for update in updates.iter_mut().filter(|update| torn.contains(&update.name.database())) {
            if let Some(after) = &mut update.after {
                (after.version, after.is_settled) = (after.stamp.unkept(), false);
            }
        }
    }
}
