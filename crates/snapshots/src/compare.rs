//! What has changed between an earlier state and the present one. Where that cannot be told, nothing has.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::time::Instant;

use crate::git::Repository;
use crate::name::Name;
use crate::objects::id_of;
use crate::state::{Change, Stamp, State, Version};

pub(crate) struct Comparison<'a> {
    pub(crate) root: &'a Path,
    pub(crate) earlier: &'a State,
    /// When that was found, in nanoseconds since the epoch.
    pub(crate) then: i64,
    pub(crate) present: &'a State,
    pub(crate) deadline: Instant,
}

impl Comparison<'_> {
    pub(crate) fn changes(&self) -> Vec<Change> {
        let names = self.candidates();
        let mut before = self.versions(self.earlier, &names);
        let mut after = self.versions(self.present, &names);
        let mut changes = Vec::new();
        for name in names {
            if let (Some(before), Some(after)) = (before.remove(&name), after.remove(&name)) {
                changes.push(Change { name, before, after });
            }
        }
        changes.retain(|change| self.is_real(change));
        changes.extend(self.removed_repositories());
        changes
    }

    /// Their history is not kept, but an undo must say so and not pass on to an earlier turn.
    fn removed_repositories(&self) -> impl Iterator<Item = Change> {
        let histories = self.earlier.repositories.keys().map(|folder| folder.join(b".git"));
        let removal = |name| Change { name, before: Version::Unkept { size: 0, modified: 0 }, after: Version::Absent };
        histories.filter(|name| !name.at(self.root).exists()).map(removal)
    }

    fn candidates(&self) -> BTreeSet<Name> {
        let (earlier, present) = (&self.earlier.entries, &self.present.entries);
        let differs = |name: &&Name| {
            earlier.get(*name).map(|entry| &entry.version) != present.get(*name).map(|entry| &entry.version)
        };
        let mut names: BTreeSet<_> = earlier.keys().chain(present.keys()).filter(differs).cloned().collect();
        for (folder, commit) in &self.present.repositories {
            if let Some(old) = self.earlier.repositories.get(folder).filter(|old| *old != commit) {
                let paths = self.repository(folder).differences(old.as_deref(), commit.as_deref()).unwrap_or_default();
                names.extend(paths.iter().map(|path| folder.join(&path.0)));
            }
        }
        names
    }

    /// What `state` has at each of `names`, as far as it knows.
    fn versions(&self, state: &State, names: &BTreeSet<Name>) -> BTreeMap<Name, Version> {
        let mut versions = BTreeMap::new();
        let mut in_git = BTreeMap::<_, Vec<_>>::new();
        for name in names {
            match (state.entries.get(name), state.repository_of(name)) {
                (Some(entry), _) => _ = versions.insert(name.clone(), entry.version.clone()),
                (None, Some((folder, Some(commit)))) => {
                    in_git.entry((folder, commit)).or_default().extend(name.below(folder))
                }
                (None, _) if state.sees(name) => _ = versions.insert(name.clone(), Version::Absent),
                (None, _) => {}
            }
        }
        for ((folder, commit), paths) in in_git {
            let Some(mut blobs) = self.repository(folder).blobs(commit, &paths) else { continue };
            for path in paths {
                let name = folder.join(&path.0);
                if let Some((blob, mode)) = blobs.remove(&path) {
                    versions.insert(name, Version::Committed { repository: folder.clone(), blob, mode });
                } else if state.sees(&name) {
                    versions.insert(name, Version::Absent);
                }
            }
        }
        versions
    }

    /// A commit, a reset or a limit changes how a file is known, and not the file.
    fn is_real(&self, Change { name, before, after }: &Change) -> bool {
        let path = name.at(self.root);
        let stamp = path.symlink_metadata().ok().filter(|file| !file.is_dir()).map(|file| Stamp::of(&file));
        let is_untouched = stamp.is_some_and(|stamp| stamp.is_older_than(self.then));
        match (before, after) {
            _ if before == after => false,
            (Version::Kept { object, size, mode }, Version::Committed { .. }) => {
                let is_alike = stamp.is_some_and(|stamp| stamp.size == *size && stamp.mode == *mode);
                !(is_alike && fs::read(path).is_ok_and(|content| id_of(&content) == *object))
            }
            (Version::Link(target), Version::Committed { .. }) => {
                fs::read_link(path).ok().map(Name::of).as_ref() != Some(target)
            }
            (Version::Unkept { .. }, _) | (_, Version::Unkept { .. }) if *before != Version::Absent => !is_untouched,
            (Version::Committed { repository, blob, mode }, Version::Kept { object, mode: now, .. })
                if is_untouched =>
            {
                // A file that was moved here along with its folder is untouched too, so only its content can tell.
                let content =
                    name.below(repository).and_then(|path| self.repository(repository).content(blob, *mode, &path));
                content.is_some_and(|content| id_of(&content) != *object || (mode ^ now) & 0o100 != 0)
            }
            _ => true,
        }
    }

    fn repository(&self, folder: &Name) -> Repository {
        Repository::at(folder.at(self.root), self.deadline)
    }
}

/// Says of each entry in `present` whether it holds work of the user's. `by_agent` is who made the `changes`.
pub(crate) fn attribute(earlier: &State, present: &mut State, changes: &[Change], by_agent: bool) {
    let was_users =
        |name: &Name| earlier.entries.get(name).filter(|old| old.version != Version::Absent).map(|old| old.is_users);
    let changed: BTreeSet<_> = changes.iter().map(|change| &change.name).collect();
    let moved = changes.iter().filter(|change| was_users(&change.name) == Some(true));
    let moved: BTreeSet<_> = moved.filter_map(|change| change.before.object()).collect();
    for (name, entry) in &mut present.entries {
        entry.is_users = if changed.contains(name) {
            let was_moved_here = entry.version.object().is_some_and(|object| moved.contains(&object));
            !by_agent || was_users(name) == Some(true) || was_moved_here
        } else {
            was_users(name).unwrap_or(true)
        };
    }
}
