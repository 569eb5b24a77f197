//! Which changes have destroyed work of the user's.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::time::Instant;

use crate::git::Repository;
use crate::name::Name;
use crate::objects::Objects;
use crate::state::{Change, State, Version};

/// Git is asked about each loss, and a longer list is news enough unchecked.
const MAX_CHECKED: usize = 20;
/// An install rewrites these from top to bottom, and is meant to.
const LOCK_FILE_ENDINGS: [&str; 3] = [".lock", "-lock.json", "-lock.yaml"];

pub(crate) struct Assessment<'a> {
    pub(crate) root: &'a Path,
    pub(crate) objects: &'a Objects,
    pub(crate) earlier: &'a State,
    pub(crate) deadline: Instant,
}

impl Assessment<'_> {
    /// The files that held work of the user's which is now neither on the disk nor in git.
    pub(crate) fn lost(&self, changes: &[Change]) -> Vec<String> {
        let arrived: BTreeSet<_> = changes.iter().filter_map(|change| change.after.object()).collect();
        let is_users = |change: &&Change| self.earlier.entries.get(&change.name).is_some_and(|entry| entry.is_users);
        let was_moved = |change: &&Change| change.before.object().is_some_and(|object| arrived.contains(&object));
        let destroyed: Vec<_> =
            changes.iter().filter(|change| is_users(change) && !was_moved(change) && self.destroys(change)).collect();
        let is_safe = |change: &Change| self.is_in_git(change);
        // A stash or a commit takes all the files or none, so the first few speak for the rest.
        if destroyed.len() > MAX_CHECKED && destroyed.iter().take(MAX_CHECKED).all(|change| is_safe(change)) {
            return Vec::new();
        }
        let lost = destroyed.iter().enumerate().filter(|(at, change)| *at >= MAX_CHECKED || !is_safe(change));
        lost.map(|(_, change)| change.name.to_string()).collect()
    }

    /// Whether it is more than an edit, which may even be the user's own, saved while the call ran.
    fn destroys(&self, Change { name, before, after }: &Change) -> bool {
        match (before, after) {
            (Version::Kept { size: 0, .. }, _) => false,
            // A database folds its journal in whenever it likes.
            _ if name.owner() != name.0 => false,
            (Version::Kept { object: old, .. }, Version::Kept { object: new, .. }) => {
                self.objects.get(old).zip(self.objects.get(new)).is_some_and(|(old, new)| is_replaced(name, &old, &new))
            }
            (Version::Kept { .. }, after) => !matches!(after, Version::Unkept { .. }),
            _ => false,
        }
    }

    fn is_in_git(&self, Change { name, before, .. }: &Change) -> bool {
        let Some((folder, _)) = self.earlier.repository_of(name) else { return false };
        let Some((object, _)) = before.object() else { return false };
        let git = Repository::at(folder.at(self.root), self.deadline);
        name.below(folder).is_some_and(|name| git.has_content_of(&self.objects.file(object), &name))
    }
}

fn is_replaced(name: &Name, old: &[u8], new: &[u8]) -> bool {
    let (old, new) = match (str::from_utf8(old), str::from_utf8(new)) {
        (Ok(old), Ok(new)) if !old.contains('\0') => (old, new),
        // A database changes whenever its program runs. Only one that has shrunk by half was begun anew.
        _ => return new.len() * 2 < old.len(),
    };
    if LOCK_FILE_ENDINGS.iter().any(|ending| name.0.ends_with(ending.as_bytes())) {
        return false;
    }
    // A formatter moves words about and loses none.
    let words = |text| str::split(text, |c: char| !c.is_alphanumeric()).filter(|word: &&str| !word.is_empty());
    let (had, has): (HashSet<_>, HashSet<_>) = (words(old).collect(), words(new).collect());
    let gone = had.difference(&has).count();
    // Settings share most of their words with their example, and the few that differ are all that matters.
    let is_settings = trace::path::name(&name.to_string()).starts_with(".env");
    if is_settings { gone > 0 } else { gone * 2 > had.len() }
}
