//! The version that each file goes back to in an undo, and what stands in its way.
//!
//! A file goes back along the chain of its changes for as long as each ends where the next began. So whatever anyone
//! else has done to it, seen or unseen, breaks the chain and is never overwritten.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use serde::Serialize;

use crate::change::{Cause, Change};
use crate::contents::Contents;
use crate::entry::Entry;
use crate::inventory::Inventory;
use crate::name::Name;
use crate::version::Version;
use crate::{Result, in_use};

/// Why a file is left as it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "why", content = "cause", rename_all = "camelCase")]
pub enum Skip {
    /// Someone else has changed it since.
    ChangedSince,
    /// Someone else has changed it in between, and it goes back only to what they left.
    Partly,
    /// A checkout, a pull, a merge or a rebase has brought it.
    CheckedOut,
    /// Its earlier content cannot be had.
    NotKept,
    /// Its present content is past a limit, so replacing it could not be undone.
    TooLarge,
    /// It holds work of the user's that would then be nowhere.
    OnlyCopy,
    /// A running program has it open, and would go on writing to a file that is no longer there.
    InUse,
    /// It lies outside any working copy.
    Outside,
    /// It stands for commits and the branch that is checked out.
    History,
    /// Writing it failed.
    Failed(String),
}

/// The changes to one file that an undo is about.
#[derive(Default)]
pub(crate) struct Chain<'c> {
    /// Those to take back, oldest first.
    pub(crate) wanted: Vec<&'c Change>,
    pub(crate) others: Vec<&'c Change>,
}

/// What becomes of one file.
pub(crate) struct Target<'c> {
    pub(crate) present: Option<Entry>,
    /// The changes that are taken back, newest first. With none, the file stays.
    pub(crate) taken: Vec<&'c Change>,
    /// It is not kept, and comes back by being moved from there.
    pub(crate) moved_from: Option<Name>,
    pub(crate) skip: Option<Skip>,
}

impl Target<'_> {
    pub(crate) fn version_now(&self) -> &Version {
        self.present.as_ref().map_or(&Version::Absent, |entry| &entry.version)
    }

    pub(crate) fn version(&self) -> &Version {
        self.taken.last().map_or(self.version_now(), |earliest| &earliest.before)
    }

    pub(crate) fn leave(&mut self, why: Skip) {
        (self.taken, self.moved_from, self.skip) = (Vec::new(), None, Some(why));
    }
}

pub(crate) type Targets<'c> = BTreeMap<Name, Target<'c>>;

pub(crate) struct Targeting<'a> {
    pub(crate) working_copy: &'a Path,
    pub(crate) inventory: &'a Inventory<'a>,
    pub(crate) contents: &'a Contents<'a>,
    /// When the first of the changes may have been made, in nanoseconds.
    pub(crate) since: i64,
}

impl Targeting<'_> {
    pub(crate) fn targets<'c>(&self, chains: &BTreeMap<&Name, Chain<'c>>) -> Result<Targets<'c>> {
        let mut entries = HashMap::new();
        for name in chains.keys() {
            entries.insert(*name, self.inventory.entry(name)?.filter(|entry| entry.version != Version::Absent));
        }
        let now = |name: &Name| entries[name].as_ref().map_or(&Version::Absent, |entry| &entry.version);
        let wanted = || chains.values().flat_map(|chain| &chain.wanted);
        self.contents
            .prepare(wanted().flat_map(|it| [&it.before, &it.after].map(|side| (&it.name, side, now(&it.name)))));
        let missing = self.contents.missing(&wanted().map(|it| (&it.name, &it.before)).collect::<Vec<_>>());
        let in_use = in_use::among(self.working_copy, chains.keys().flat_map(|name| name.with_journals()));

        // A return that must stay can keep another file from going back, and that in turn another return.
        let mut staying = HashSet::new();
        loop {
            let walk = |(name, chain): (&&Name, _)| {
                ((*name).clone(), self.walk_back(name, chain, entries[name].clone(), staying.contains(*name)))
            };
            let mut targets: Targets = chains.iter().map(walk).collect();
            skip_unrestorable(&mut targets, &missing, &in_use);
            self.keep_databases_whole(&mut targets, chains, &in_use)?;
            pair_moves(&mut targets);
            let only_copies = self.only_copies(&targets)?;
            if only_copies.iter().all(|name| staying.contains(name)) {
                return Ok(targets);
            }
            staying.extend(only_copies);
        }
    }

    fn walk_back<'c>(&self, name: &Name, chain: &Chain<'c>, present: Option<Entry>, returns_stay: bool) -> Target<'c> {
        let mut target = Target { present, taken: Vec::new(), moved_from: None, skip: None };
        let is_at = |target: &Target, version: &Version| self.contents.are_same(name, target.version(), version);
        for change in chain.wanted.iter().rev() {
            target.skip = match (is_at(&target, &change.after), change.is_return && returns_stay) {
                (true, false) => {
                    target.taken.push(change);
                    None
                }
                (true, true) => Some(Skip::OnlyCopy),
                (false, _) if is_at(&target, &change.before) => None,
                (false, _) => target.skip.or(Some(Skip::ChangedSince)),
            };
        }
        if is_at(&target, target.version_now()) {
            target.taken.clear();
        }
        let mut checkouts = chain.others.iter().filter(|change| change.cause == Cause::Checkout);
        let is_checked_out = checkouts.next().is_some_and(|first| !is_at(&target, &first.before));
        target.skip = match target.skip.take() {
            Some(Skip::ChangedSince) if !target.taken.is_empty() => Some(Skip::Partly),
            Some(Skip::ChangedSince) | None if is_checked_out && target.taken.is_empty() => Some(Skip::CheckedOut),
            skip => skip,
        };
        target
    }

    /// A database and its journals go back together or not at all.
    fn keep_databases_whole(
        &self,
        targets: &mut Targets,
        chains: &BTreeMap<&Name, Chain>,
        in_use: &HashSet<Name>,
    ) -> Result<()> {
        let moving = targets.iter().filter(|(_, target)| !target.taken.is_empty());
        let databases: HashSet<_> = moving.map(|(name, _)| name.database()).collect();
        for database in databases {
            let mut hindrance = None;
            for member in database.with_journals() {
                hindrance = hindrance.or(match targets.get(&member) {
                    _ if in_use.contains(&member) => Some(Skip::InUse),
                    Some(target) if !chains[&member].wanted.is_empty() => target.skip.clone(),
                    _ => self.conflict_with_other_part(&member)?,
                });
            }
            let is_a_group = database
                .with_journals()
                .filter(|member| targets.contains_key(member) || member.at(self.working_copy).exists())
                .count()
                > 1;
            let Some(why) = hindrance.filter(|_| is_a_group) else { continue };
            for member in database.with_journals() {
                if let Some(target) = targets.get_mut(&member).filter(|target| !target.taken.is_empty()) {
                    target.leave(if why == Skip::Partly { Skip::ChangedSince } else { why.clone() });
                }
            }
        }
        Ok(())
    }

    /// Why a part of a database that the undo leaves alone would not fit the others.
    fn conflict_with_other_part(&self, member: &Name) -> Result<Option<Skip>> {
        // Whoever only reads a database makes these.
        let has_data = |entry: &Entry| entry.stamp.size > 0 && !member.0.ends_with(b"-shm");
        Ok(self.inventory.entry(member)?.filter(has_data).and_then(|entry| match entry.version {
            _ if entry.stamp.modified > self.since => Some(Skip::ChangedSince),
            Version::Unkept { .. } => Some(Skip::NotKept),
            _ => None,
        }))
    }

    /// The files that would lose work of the user's which is to be found nowhere else afterwards.
    fn only_copies(&self, targets: &Targets) -> Result<Vec<Name>> {
        let mut passed = HashMap::<_, Vec<_>>::new();
        for (name, target) in targets {
            let versions = target.taken.iter().map(|change| &change.before).chain([target.version()]);
            versions.filter_map(Version::content).for_each(|content| passed.entry(content).or_default().push(name));
        }
        let mut only_copies = Vec::new();
        for (name, target) in targets {
            for change in target.taken.iter().filter(|change| change.is_return) {
                let origin = change.origin.as_ref().and_then(|origin| targets.get(origin));
                let mut survives = origin.is_some_and(|origin| !origin.taken.is_empty() && origin.skip.is_none());
                if let Some(content) = change.after.content().filter(|_| !survives) {
                    survives = passed.get(content).is_some_and(|names| names.iter().any(|other| *other != name))
                        || self.inventory.copies_of(content)?.iter().any(|(copy, _)| !targets.contains_key(copy));
                }
                only_copies.extend((!survives).then(|| name.clone()));
            }
        }
        Ok(only_copies)
    }
}

/// A file that is not kept is not left here if it may only have been moved.
fn skip_unrestorable(targets: &mut Targets, missing: &HashSet<&Version>, in_use: &HashSet<Name>) {
    for (name, target) in targets.iter_mut().filter(|(_, target)| !target.taken.is_empty()) {
        if in_use.contains(name) {
            target.leave(Skip::InUse);
        } else if missing.contains(target.version()) && !target.version().is_unkept() {
            target.leave(Skip::NotKept);
        }
    }
    pair_moves(targets);
}

/// Has each file that was not kept moved back from where it now is, and leaves those that have no such partner.
fn pair_moves(targets: &mut Targets) {
    let is_leaving = |target: &Target| target.version_now().is_unkept() && *target.version() == Version::Absent;
    let mut leaving = HashMap::<_, Vec<_>>::new();
    for (name, target) in targets.iter().filter(|(_, target)| is_leaving(target)) {
        leaving.entry(target.version_now().clone()).or_default().push(name.clone());
    }
    let origins: HashMap<_, _> =
        leaving.values().flatten().map(|name| (name.clone(), first_origin(name, targets))).collect();
    let mut moved = HashSet::new();
    for (name, target) in targets.iter_mut().filter(|(_, it)| !it.taken.is_empty() && it.version().is_unkept()) {
        // Files of one size may have been written in one tick of the clock, so a namesake must be the only one.
        let alike = leaving.get(target.version()).map_or(&[][..], Vec::as_slice);
        let source = alike.iter().find(|other| origins[*other].as_ref() == Some(name) || alike.len() == 1);
        match source.filter(|source| target.present.is_none() && moved.insert((*source).clone())) {
            Some(source) => target.moved_from = Some(source.clone()),
            None => target.leave(Skip::NotKept),
        }
    }
    for (name, target) in targets.iter_mut().filter(|(_, it)| !it.taken.is_empty() && it.version_now().is_unkept()) {
        if !moved.contains(name) {
            target.leave(if target.taken.iter().any(|change| change.is_return) {
                Skip::OnlyCopy
            } else {
                Skip::TooLarge
            });
        }
    }
}

fn first_origin(name: &Name, targets: &Targets) -> Option<Name> {
    targets.get(name)?.taken.last()?.origin.clone()
}
