//! `<stateDir>/archive/<name>-<time>/`, where a deleted skill lies out of every host's sight.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use store::AtPath;
use walkdir::WalkDir;

use crate::change::touch;
use crate::links::link;
use crate::skill::{FILE, checked_name, iso};
use crate::{Entry, Error, Result, Shelf, Skill, Status};

trace::patterns! {
    ARCHIVED = r"^(.+)-[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9-]+Z$";
}

impl Shelf {
    /// Takes one of our skills out of use, unless it is pinned.
    pub fn archive(&self, name: &str, now: Timestamp) -> Result<()> {
        let _lock = self.lock()?;
        if self.owned(name)?.is_pinned() {
            return Err(Error::Pinned(name.to_owned()));
        }
        self.move_to_archive(name, now)
    }

    /// The caller holds the lock, and has passed the gate.
    pub(crate) fn move_to_archive(&self, name: &str, now: Timestamp) -> Result<()> {
        let folder = format!("{name}-{}", iso(now).replace([':', '.'], "-"));
        let archive = self.state.join("archive");
        self.home.create_folder(&archive).at("create", &archive)?;
        relocate(&self.folder(name), &archive.join(&folder))?;
        // A project's skill may go back into its repository, and needs its modes there.
        if self.copy.is_none() {
            store::private::tighten(&archive.join(folder));
        }
        self.follow_with_links();
        Ok(())
    }

    pub(crate) fn unarchive(&self, name: &str, now: Timestamp) -> Result<()> {
        let copy = self.archived_copy(name).ok_or_else(|| Error::NotFound(name.to_owned()))?;
        relocate(&copy, &self.vacant_folder(name)?)?;
        self.follow_with_links();
        // Otherwise the next pass of the curator would archive it again.
        touch(&self.file(name), now)
    }

    /// Where an archived skill goes back to. A move between disks would write through any link that lay there.
    pub(crate) fn vacant_folder(&self, name: &str) -> Result<PathBuf> {
        let folder = self.folder(name);
        let is_taken = folder.is_symlink() || fs::read_dir(&folder).is_ok_and(|mut files| files.next().is_some());
        if is_taken { Err(Error::InTheWay(folder)) } else { Ok(folder) }
    }

    /// The latest archived copy of each skill that is no longer on the shelf.
    pub fn archived(&self, now: Timestamp) -> Vec<Entry> {
        let usage = self.ledger.read().unwrap_or_default();
        let mut copies = self.archive_folders();
        copies.dedup_by(|(older, _), (newer, _)| older == newer);
        let entry = |(name, folder): (String, PathBuf)| {
            let as_read = self.entry(folder.join(FILE), &usage, now);
            Entry { name, status: Status::Archived, ..as_read }
        };
        copies.into_iter().rev().filter(|(name, _)| !self.file(name).exists()).map(entry).collect()
    }

    pub(crate) fn archived_copy(&self, name: &str) -> Option<PathBuf> {
        self.archive_folders().into_iter().find(|(archived, _)| archived == name).map(|(_, folder)| folder)
    }

    /// Each archived folder with its skill's name, and the latest of a name first.
    fn archive_folders(&self) -> Vec<(String, PathBuf)> {
        let entries = fs::read_dir(self.state.join("archive")).into_iter().flatten().flatten();
        let named =
            |entry: fs::DirEntry| Some((ARCHIVED.captures(entry.file_name().to_str()?)?[1].to_owned(), entry.path()));
        let mut folders: Vec<_> = entries.filter_map(named).collect();
        folders.sort_by(|a, b| b.cmp(a));
        folders
    }

    /// Erases one of our skills for good: its folder, its archived copies, its history and its uses.
    pub fn purge(&self, name: &str, now: Timestamp) -> Result<()> {
        let _lock = self.lock()?;
        let on_the_shelf = match self.owned(checked_name(name)?) {
            Ok(_) => Some(self.folder(name)),
            Err(Error::Archived(_)) => None,
            Err(Error::NotFound(_)) if self.remembers(name) => None,
            Err(error) => return Err(error),
        };
        let copies = self.archive_folders().into_iter().filter(|(archived, _)| archived == name);
        let folders: Vec<_> = copies.map(|(_, folder)| folder).chain(on_the_shelf).collect();
        let created = |folder: &PathBuf| Skill::read(&folder.join(FILE)).ok()?.created_at();
        let created = folders.iter().filter_map(created).collect();
        for folder in folders {
            fs::remove_dir_all(&folder).at("remove", &folder)?;
        }
        self.follow_with_links();
        if let Some(copy) = &self.copy {
            copy.forget(name, created)?;
        }
        self.history.erase(name)?;
        self.purge_proposals(name)?;
        Ok(self.ledger.update(now, |usage| drop(usage.skills.remove(name)))?)
    }
}

fn relocate(from: &Path, to: &Path) -> Result<()> {
    to.parent().map_or(Ok(()), fs::create_dir_all).at("create", to)?;
    match fs::rename(from, to) {
        // The archive may lie on another disk than the skills.
        Err(error) if error.kind() == ErrorKind::CrossesDevices => {
            copy_folder(from, to)?;
            Ok(fs::remove_dir_all(from).at("remove", from)?)
        }
        moved => Ok(moved.at("move", from)?),
    }
}

/// Copies all that a move would keep: modes, links and empty folders too.
fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    for entry in WalkDir::new(from) {
        let entry = entry.at("read", from)?;
        let old = entry.path();
        let new = to.join(old.strip_prefix(from).expect("a walk stays below its start"));
        if entry.file_type().is_dir() {
            fs::create_dir_all(&new).at("create", &new)?;
        } else if entry.file_type().is_symlink() {
            link(&fs::read_link(old).at("read", old)?, &new).at("create", &new)?;
        } else {
            fs::copy(old, &new).at("copy", old)?;
        }
    }
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_copy_for_another_disk_keeps_links_and_empty_folders() {
        let scratch = tempfile::tempdir().unwrap();
        let (from, to) = (scratch.path().join("ship"), scratch.path().join("copy"));
        fs::create_dir_all(from.join("assets")).unwrap();
        fs::write(from.join(FILE), "Run make.").unwrap();
        link(Path::new("../shared/build.sh"), &from.join("build.sh")).unwrap();

        copy_folder(&from, &to).unwrap();
        assert_eq!(fs::read_to_string(to.join(FILE)).unwrap(), "Run make.");
        assert_eq!(fs::read_link(to.join("build.sh")).unwrap(), Path::new("../shared/build.sh"));
        assert!(to.join("assets").is_dir());
    }
}
