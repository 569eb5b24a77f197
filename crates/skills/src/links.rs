//! A link to each of our skills in every folder where a connected host looks.
//!
//! With links there is one text, so a patch reaches every host at once. Only a link to the skill of its own name on this
//! shelf is ever removed, and nothing is ever replaced.

use std::path::{Path, PathBuf};
use std::{fs, io};

use store::AtPath;

use crate::{Error, Outlets, Result, Shelf};

/// A link to make or to remove.
#[derive(Debug)]
pub struct LinkChange {
    /// The link, in a host's folder.
    pub path: PathBuf,
    /// What it is to lead to, or `None` if it is to go.
    pub target: Option<PathBuf>,
}

/// A host's folder for the skills of one shelf.
#[derive(PartialEq)]
struct Mirror {
    folder: PathBuf,
    /// The shelf's root, as a link in that folder spells it.
    root: PathBuf,
}

impl Shelf {
    /// Makes the links that are missing, and removes those whose skill has gone.
    pub fn relink(&self) -> Result<()> {
        let outlets = Outlets::read(&self.home)?;
        let results: Vec<_> = self.link_changes(&outlets, &outlets).iter().map(LinkChange::apply).collect();
        results.into_iter().collect()
    }

    /// For a skill that has come or gone. That stands even if a host's folder cannot be written, which `doctor` reports.
    pub(crate) fn follow_with_links(&self) {
        let _ = self.relink();
    }

    /// What has to change when the hosts are no longer those of `earlier`, but those of `outlets`.
    pub fn link_changes(&self, earlier: &Outlets, outlets: &Outlets) -> Vec<LinkChange> {
        let (served, mut left) = (self.mirrors(outlets), self.mirrors(earlier));
        left.retain(|mirror| !served.contains(mirror));
        let removal = |mirror: &Mirror, name: &str| LinkChange { path: mirror.folder.join(name), target: None };
        let mut changes = Vec::new();
        for mirror in served.iter().chain(&left) {
            let is_served = served.contains(mirror);
            let ours = self.own_names();
            let is_spare = |name: &String| !self.file(name).exists() || (!is_served && ours.contains(name));
            let linked = names_in(&mirror.folder).into_iter().filter(|name| mirror.links(name));
            changes.extend(linked.filter(is_spare).map(|name| removal(mirror, &name)));
            for name in ours.iter().filter(|name| is_served && mirror.folder.join(name).symlink_metadata().is_err()) {
                changes.push(LinkChange { path: mirror.folder.join(name), target: Some(mirror.root.join(name)) });
            }
        }
        changes
    }

    /// The places where a connected host has someone else's skill under the name of one of ours.
    pub fn hidden_by(&self) -> Vec<PathBuf> {
        self.own_names().iter().flat_map(|name| self.namesakes(name)).collect()
    }

    /// The places where a connected host has something named `name` that is not the skill on this shelf.
    pub(crate) fn namesakes(&self, name: &str) -> Vec<PathBuf> {
        let mirrors = Outlets::read(&self.home).map(|outlets| self.mirrors(&outlets)).unwrap_or_default();
        let places = mirrors.into_iter().filter(|mirror| !mirror.links(name)).map(|mirror| mirror.folder.join(name));
        places.filter(|place| place.symlink_metadata().is_ok() && !is_same(place, &self.root.join(name))).collect()
    }

    fn mirrors(&self, outlets: &Outlets) -> Vec<Mirror> {
        let mut mirrors = Vec::new();
        for outlet in &outlets.all {
            let mirror = match &self.copy {
                None => Some(Mirror { folder: outlet.global.clone(), root: self.root.clone() }),
                Some(copy) => outlet
                    .project
                    .as_ref()
                    .and_then(|folder| copy.way_from(folder, &self.root))
                    .map(|(folder, root)| Mirror { folder, root }),
            };
            // A host whose folder is the shelf needs no links.
            mirrors.extend(mirror.filter(|mirror| !mirrors.contains(mirror) && !is_same(&mirror.folder, &self.root)));
        }
        mirrors
    }

    fn own_names(&self) -> Vec<String> {
        let is_ours = |name: &String| self.file(name).exists() && self.owned(name).is_ok();
        names_in(&self.root).into_iter().filter(is_ours).collect()
    }
}

impl Mirror {
    fn links(&self, name: &str) -> bool {
        fs::read_link(self.folder.join(name)).is_ok_and(|target| target == self.root.join(name))
    }
}

impl LinkChange {
    /// Makes the change.
    pub fn apply(&self) -> Result<()> {
        let done = match &self.target {
            Some(target) => link(target, &self.path).at("link", &self.path),
            // Windows takes a link to a folder for a folder.
            None if cfg!(windows) => fs::remove_dir(&self.path).at("unlink", &self.path),
            None => fs::remove_file(&self.path).at("unlink", &self.path),
        };
        done.map_err(Error::from)
    }
}

fn link(target: &Path, path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    use std::os::unix::fs::symlink;
    #[cfg(windows)]
    use std::os::windows::fs::symlink_dir as symlink;

    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    symlink(target, path)
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    names
}

fn is_same(one: &Path, other: &Path) -> bool {
    fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}
