//! A link to each of our skills in every folder where a connected host looks.
//!
//! With links there is one text, so a patch reaches every host at once. Only a link to the skill of its own name on this
//! shelf is ever removed, and nothing is ever replaced.

use std::path::{Path, PathBuf};
use std::{fs, io};

use store::AtPath;

use crate::shelf::is_same;
use crate::{Error, HostFolder, HostFolders, Result, Shelf};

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
        let hosts = HostFolders::read(&self.home)?;
        // Every change is tried before the first failure is reported.
        let results: Vec<_> = self.link_changes(&hosts, &hosts).iter().map(LinkChange::apply).collect();
        results.into_iter().collect()
    }

    /// For a skill that has come or gone. That stands even if a host's folder cannot be written, which `doctor` reports.
    pub(crate) fn follow_with_links(&self) {
        let _ = self.relink();
    }

    /// What has to change when the hosts are no longer those of `earlier`, but those of `hosts`.
    pub fn link_changes(&self, earlier: &HostFolders, hosts: &HostFolders) -> Vec<LinkChange> {
        let served = self.mirrors(hosts);
        let mut left = self.mirrors(earlier);
        left.retain(|mirror| !served.contains(mirror));
        // With no host connected, no skill needs to be read.
        if served.is_empty() && left.is_empty() {
            return Vec::new();
        }
        let ours = self.own_names();
        let is_gone = |name: &String| !self.file(name).exists();
        let mut changes = Vec::new();
        for mirror in &served {
            changes.extend(mirror.removals(is_gone));
            changes.extend(ours.iter().filter_map(|name| mirror.missing_link(name)));
        }
        for mirror in &left {
            changes.extend(mirror.removals(|name| is_gone(name) || ours.contains(name)));
        }
        changes
    }

    /// The places where a connected host has someone else's skill under the name of one of ours.
    pub fn hidden_by(&self) -> Vec<PathBuf> {
        self.own_names().iter().flat_map(|name| self.namesakes(name)).collect()
    }

    /// The places where a connected host has something named `name` that is not the skill on this shelf.
    pub(crate) fn namesakes(&self, name: &str) -> Vec<PathBuf> {
        let mirrors = HostFolders::read(&self.home).map(|hosts| self.mirrors(&hosts)).unwrap_or_default();
        let places = mirrors.into_iter().filter(|mirror| !mirror.links(name)).map(|mirror| mirror.folder.join(name));
        places.filter(|place| place.symlink_metadata().is_ok() && !is_same(place, &self.folder(name))).collect()
    }

    fn mirrors(&self, hosts: &HostFolders) -> Vec<Mirror> {
        let mut mirrors = Vec::new();
        for host_folder in &hosts.all {
            let Some(mirror) = self.mirror(host_folder) else { continue };
            // A host whose folder is the shelf needs no links.
            if !mirrors.contains(&mirror) && !is_same(&mirror.folder, &self.root) {
                mirrors.push(mirror);
            }
        }
        mirrors
    }

    fn mirror(&self, host_folder: &HostFolder) -> Option<Mirror> {
        let (folder, root) = match &self.copy {
            None => (host_folder.global.clone(), self.root.clone()),
            Some(copy) => copy.way_from(host_folder.project.as_ref()?, &self.root)?,
        };
        Some(Mirror { folder, root })
    }

    fn own_names(&self) -> Vec<String> {
        let is_ours = |name: &String| self.file(name).exists() && self.owned(name).is_ok();
        names_in(&self.root).into_iter().filter(is_ours).collect()
    }
}

impl Mirror {
    /// Takes away those of our links that are spare.
    fn removals(&self, is_spare: impl Fn(&String) -> bool) -> Vec<LinkChange> {
        let spare = names_in(&self.folder).into_iter().filter(|name| self.links(name) && is_spare(name));
        spare.map(|name| LinkChange { path: self.folder.join(name), target: None }).collect()
    }

    /// The link to the skill `name`, unless anything at all has that name here.
    fn missing_link(&self, name: &str) -> Option<LinkChange> {
        let path = self.folder.join(name);
        path.symlink_metadata().is_err().then(|| LinkChange { path, target: Some(self.root.join(name)) })
    }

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

pub(crate) fn link(target: &Path, path: &Path) -> io::Result<()> {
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
