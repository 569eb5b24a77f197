//! Listing a working copy. The disk itself is asked, since git passes over much: ignored files, modes, line ends, and
//! edits that it was told to assume away.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::time::Instant;

use trace::text::fingerprint;

use crate::inventory::Folder;
use crate::name::Name;
use crate::survey::Unseen;
use crate::version::Stamp;

/// Each file costs every script a few microseconds, twice.
const MAX_FILES: usize = 300_000;
/// Folders that are named like build output come last, and get this many.
const MAX_OUTPUT_FILES: usize = 30_000;

pub(crate) struct Walk<'a> {
    pub(crate) working_copy: &'a Path,
    /// Our own home, should it lie inside.
    pub(crate) home: &'a Path,
    pub(crate) known: &'a HashMap<Name, Folder>,
    pub(crate) vendored: &'a BTreeSet<Name>,
    /// Is part of each fingerprint, so that other limits have every folder looked at again.
    pub(crate) seed: u64,
    pub(crate) deadline: Instant,
}

#[derive(Default)]
pub(crate) struct Walked {
    pub(crate) folders: HashMap<Name, Folder>,
    /// The files of each folder that is not as it was.
    pub(crate) changed: BTreeMap<Name, HashMap<Name, Stamp>>,
    pub(crate) repositories: Vec<Name>,
    pub(crate) unseen: BTreeMap<Name, Unseen>,
}

#[derive(Default)]
struct Listing {
    files: Vec<(OsString, Stamp)>,
    /// With their modes.
    folders: Vec<(OsString, u32)>,
    has_git: bool,
}

impl Walk<'_> {
    /// Goes level by level, so that a huge folder far down cannot crowd out the files near the top.
    pub(crate) fn run(&self) -> Walked {
        let mut walked = Walked::default();
        let (mut waiting, mut output) = (VecDeque::from([(Name::default(), None)]), VecDeque::new());
        let mut room = MAX_FILES;
        loop {
            let is_output = waiting.is_empty();
            let Some((folder, mode)) = waiting.pop_front().or_else(|| output.pop_front()) else { return walked };
            if is_output {
                room = room.min(MAX_OUTPUT_FILES);
            }
            let listing = match self.list(&folder, room) {
                Ok(listing) => listing,
                Err(why) => {
                    walked.unseen.insert(folder, why);
                    continue;
                }
            };
            room = room.saturating_sub(listing.files.len());
            if listing.has_git {
                walked.repositories.push(folder.clone());
            }
            for (name, mode) in &listing.folders {
                let child = folder.join(name.as_encoded_bytes());
                match self.left_out(&child, &name.to_string_lossy()) {
                    Some(why) => _ = walked.unseen.insert(child, why),
                    None if is_output || self.is_named_like_output(&child) => output.push_back((child, Some(*mode))),
                    None => waiting.push_back((child, Some(*mode))),
                }
            }
            self.enter(folder, mode, listing, &mut walked);
        }
    }

    fn enter(&self, folder: Name, mode: Option<u32>, listing: Listing, walked: &mut Walked) {
        // A sum, so that the order of the files does not matter.
        let sum = listing.files.iter().map(fingerprint).fold(self.seed, u64::wrapping_add);
        let found = Folder { fingerprint: Some(sum as i64), mode };
        if self.known.get(&folder) != Some(&found) {
            let files = listing.files.into_iter().map(|(name, stamp)| (folder.join(name.as_encoded_bytes()), stamp));
            walked.changed.insert(folder.clone(), files.collect());
        }
        walked.folders.insert(folder, found);
    }

    fn list(&self, folder: &Name, room: usize) -> Result<Listing, Unseen> {
        let mut listing = Listing::default();
        if Instant::now() > self.deadline {
            return Err(Unseen::Unlisted);
        }
        for child in fs::read_dir(folder.at(self.working_copy)).map_err(|_| Unseen::Unlisted)?.flatten() {
            let Ok(file) = child.metadata() else { continue };
            let name = child.file_name();
            listing.has_git |= name == ".git";
            if file.is_dir() {
                listing.folders.push((name, Stamp::of(&file).mode));
            } else if (file.is_file() || file.is_symlink()) && name != ".git" {
                listing.files.push((name, Stamp::of(&file)));
            }
            if listing.files.len() > room {
                return Err(Unseen::Unlisted);
            }
        }
        let is_a_project = folder.0.is_empty() || listing.has_git || self.vendored.contains(folder);
        let names = listing.files.iter().map(|(name, _)| name).chain(listing.folders.iter().map(|(name, _)| name));
        if !is_a_project && guard::is_marked_as_recreated(names.map(|name| name.to_string_lossy())) {
            return Err(Unseen::Recreated);
        }
        listing.folders.sort();
        Ok(listing)
    }

    fn left_out(&self, folder: &Name, last_part: &str) -> Option<Unseen> {
        if guard::is_history(last_part) {
            Some(Unseen::History)
        } else {
            let is_a_tools = guard::is_recreated(last_part) && !self.vendored.contains(folder);
            (is_a_tools || folder.at(self.working_copy) == self.home).then_some(Unseen::Recreated)
        }
    }

    fn is_named_like_output(&self, folder: &Name) -> bool {
        guard::is_named_like_output(&folder.to_string())
    }
}
