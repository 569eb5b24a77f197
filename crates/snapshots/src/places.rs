//! The working copies that a call works in, and the real paths that it names there.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use guard::View;
use shell::Effect;
use trace::path;
use workspace::Disk;

use crate::footprint::{Footprint, Reach};
use crate::name::Name;
use crate::naming::Names;

/// A call that wanders through more is followed in the first of them.
const MAX_WORKING_COPIES: usize = 8;

pub(crate) struct Places {
    /// The session's own working copy is always among them.
    pub(crate) working_copies: BTreeMap<PathBuf, Reach>,
    pub(crate) names: Names,
    /// What it changes outside any working copy.
    pub(crate) beyond: BTreeSet<Name>,
}

/// The working copy that `path` is followed in, for a session that began in `home`.
pub(crate) fn followed_in(path: &Path, home: &Path) -> Option<PathBuf> {
    workspace::working_copy_for_session(path, home).filter(|working_copy| !workspace::is_too_wide(working_copy))
}

impl Places {
    pub(crate) fn of(footprint: &Footprint, home: &Path) -> Self {
        let disk = Disk::default();
        let real = |path: &str| PathBuf::from(disk.locate(path));
        let mut working_copies = BTreeMap::new();
        let runs_in = footprint.folders.iter().filter_map(|folder| followed_in(&real(&format!("{folder}/.")), home));
        if footprint.reach != Reach::Named {
            working_copies.extend(runs_in.take(MAX_WORKING_COPIES).map(|working_copy| (working_copy, footprint.reach)));
        }
        let elsewhere = if footprint.reach == Reach::Named { Reach::Named } else { Reach::Bystander };
        let at_home = if working_copies.is_empty() { footprint.reach } else { elsewhere };
        working_copies.entry(home.to_owned()).or_insert(at_home);

        let names = names(footprint, &real);
        let (mut beyond, mut known) = (BTreeSet::new(), HashMap::new());
        for name in names.files.iter().chain(&names.trees).filter(|name| !names.guessed.contains(name)) {
            let folder = if name.path().is_dir() { name.clone() } else { name.parent() };
            match known.entry(folder).or_insert_with_key(|folder| followed_in(&folder.path(), home)) {
                Some(working_copy) if working_copies.len() < MAX_WORKING_COPIES => {
                    _ = working_copies.entry(working_copy.clone()).or_insert(elsewhere)
                }
                Some(working_copy) if working_copies.contains_key(working_copy) => {}
                _ => _ = beyond.insert(name.clone()),
            }
        }
        Self { working_copies, names, beyond }
    }
}

fn names(footprint: &Footprint, real: &dyn Fn(&str) -> PathBuf) -> Names {
    let mut names = Names { are_literal: footprint.reach == Reach::Named, ..Names::default() };
    let is_there = |path: &Path| path.symlink_metadata().is_ok();
    for effect in &footprint.effects {
        let target = real(effect.path());
        match effect {
            Effect::Move { from, .. } => {
                let source = real(from);
                let target = if target.is_dir() { target.join(path::name(from)) } else { target };
                let has_a_past = (is_there(&source) || path::is_pattern(from)) && !footprint.own_sources.contains(from);
                names.carried.extend(has_a_past.then(|| Name::of(&target)));
                names.trees.extend([&source, &target].map(Name::of));
                names.moves.insert(Name::of(target), Name::of(source));
            }
            Effect::Delete { .. } => _ = names.trees.insert(Name::of(target)),
            _ if !is_there(&target) => _ = names.trees.insert(Name::of(target)),
            // To make a folder that is there already names nothing in it.
            Effect::Create(_) => {}
            _ => {
                // A write goes through a link, or replaces it.
                names
                    .files
                    .extend(target.is_symlink().then(|| dunce::canonicalize(&target).ok()).flatten().map(Name::of));
                names.files.insert(Name::of(target));
            }
        }
    }
    // An operand that is there already may only be read, and then the user may be editing it.
    let new = footprint.operands.iter().filter(|word| !path::is_pattern(word)).map(|word| real(word));
    names.guessed =
        new.filter(|path| !is_there(path)).map(Name::of).filter(|name| !names.trees.contains(name)).collect();
    names.trees.extend(names.guessed.iter().cloned());
    names
}
