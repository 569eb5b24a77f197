use std::fs;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::Serialize;
use walkdir::WalkDir;

use crate::{AtPath, Home, Result, executable, private, slashed, write_private};

/// The oldest versions of an item are dropped beyond this many.
const VERSIONS_KEPT: usize = 100;
/// Marks an item's folder, so that it cannot be mistaken for a folder of items.
const ITEM_SUFFIX: &str = ".versions";

const CURRENT: &str = "current";
const EDITED_BY_HAND: &str = "edited-by-hand";
/// The reason of a version whose files someone has deleted.
pub const DELETED_BY_HAND: &str = "deleted-by-hand";

/// The files of one version, by their `/`-separated path within the item.
pub type Snapshot = std::collections::BTreeMap<String, Vec<u8>>;

/// Earlier versions of the items in one store, as plain files that a person can read without us:
/// `history/v1/<store>/<item>.versions/<number>_<milliseconds>_<reason>/<file>`.
///
/// Writers must hold the store's [`Lock`](crate::Lock).
#[derive(Debug)]
pub struct History {
    root: PathBuf,
}

/// One earlier version of an item.
#[derive(Clone, Debug, Serialize)]
pub struct Version {
    /// Counts from 1, and is never reused.
    pub number: u32,
    /// When it stopped being the current version.
    pub until: Timestamp,
    /// What ended it, in a word.
    pub reason: String,
    /// The folder that holds its files.
    pub folder: PathBuf,
}

impl History {
    /// The history of `store`.
    pub fn new(home: &Home, store: &str) -> Self {
        Self { root: home.own("history").join("v1").join(store) }
    }

    /// Keeps `files` as the newest earlier version of `item`.
    pub fn keep(&self, item: &str, files: &Snapshot, reason: &str, now: Timestamp) -> Result<()> {
        let versions = self.versions(item);
        let number = versions.last().map_or(1, |last| last.number + 1);
        self.store(item, &format!("{number}_{}_{reason}", now.as_millisecond()), files)?;
        for old in versions.iter().rev().skip(VERSIONS_KEPT - 1) {
            discard(&old.folder)?;
        }
        Ok(())
    }

    /// Notes the current files of `item`, so that they are not lost if a person edits them.
    pub fn note_current(&self, item: &str, files: &Snapshot) -> Result<()> {
        self.store(item, CURRENT, files)
    }

    /// Notes which of the current files of `item`, which lie in `folder`, may be run.
    pub fn note_executables(&self, item: &str, folder: &Path, files: &Snapshot) -> Result<()> {
        let noted = self.folder(item).join(CURRENT);
        files.keys().try_for_each(|name| executable::copy(&folder.join(name), &noted.join(name))).at("write", &noted)
    }

    /// The files of `item` as they were last noted.
    pub fn current(&self, item: &str) -> Result<Snapshot> {
        snapshot(&self.folder(item).join(CURRENT))
    }

    /// If `files` are not those last noted, someone has edited them, and what they replaced becomes a version.
    pub fn catch_up(&self, item: &str, files: &Snapshot, now: Timestamp) -> Result<()> {
        match self.current(item) {
            Ok(noted) if noted == *files => return Ok(()),
            Ok(noted) => self.keep(item, &noted, EDITED_BY_HAND, now)?,
            Err(_) => {}
        }
        self.note_current(item, files)
    }

    /// What was last noted of `item`, as the version that it has become if the item has other `files` since `time`, or
    /// none at all. Nothing is written, so no lock is needed.
    pub fn displaced(&self, item: &str, files: Option<&Snapshot>, time: Timestamp) -> Option<Version> {
        self.current(item).ok().filter(|noted| Some(noted) != files)?;
        Some(Version {
            number: self.versions(item).last().map_or(1, |last| last.number + 1),
            until: time,
            reason: if files.is_some() { EDITED_BY_HAND } else { DELETED_BY_HAND }.to_owned(),
            folder: self.folder(item).join(CURRENT),
        })
    }

    /// Notes that `item` has no current files.
    pub fn note_gone(&self, item: &str) -> Result<()> {
        let folder = self.folder(item).join(CURRENT);
        if folder.exists() { discard(&folder) } else { Ok(()) }
    }

    /// Forgets every version of `item`.
    pub fn erase(&self, item: &str) -> Result<()> {
        let folder = self.folder(item);
        if folder.exists() { fs::remove_dir_all(&folder).at("remove", &folder) } else { Ok(()) }
    }

    fn store(&self, item: &str, name: &str, files: &Snapshot) -> Result<()> {
        // A version appears whole or not at all. A draft left by a crash is cleared by the next writer.
        let (draft, folder) = (self.folder(item).join("draft"), self.folder(item).join(name));
        let _ = fs::remove_dir_all(&draft);
        private::create_folder(&draft).at("create", &draft)?;
        for (name, bytes) in files {
            write_private(&draft.join(name), bytes)?;
            executable::copy(&self.folder(item).join(CURRENT).join(name), &draft.join(name)).at("write", &draft)?;
        }
        if folder.exists() {
            discard(&folder)?;
        }
        fs::rename(&draft, &folder).at("write", &folder)
    }

    /// The earlier versions of `item`, oldest first.
    pub fn versions(&self, item: &str) -> Vec<Version> {
        let folders = fs::read_dir(self.folder(item)).into_iter().flatten().flatten();
        let mut versions: Vec<_> = folders.filter_map(|entry| Version::at(entry.path())).collect();
        versions.sort_by_key(|version| version.number);
        versions
    }

    /// Every item that has a history, in order.
    pub fn items(&self) -> Vec<String> {
        self.items_below("")
    }

    /// Those of them that lie below `folder`.
    pub fn items_below(&self, folder: &str) -> Vec<String> {
        let mut items = Vec::new();
        let mut walk = WalkDir::new(self.root.join(folder)).sort_by_file_name().into_iter();
        while let Some(entry) = walk.next() {
            // What cannot be read, or is no folder, must not hide the items after it.
            let Ok(entry) = entry else { continue };
            if !entry.path().is_dir() {
                continue;
            }
            if let Some(item) = slashed(&self.root, entry.path()).strip_suffix(ITEM_SUFFIX) {
                items.push(item.to_owned());
                // The walk has not entered a link, so skipping there would leave the folder around it.
                if !entry.path_is_symlink() {
                    walk.skip_current_dir();
                }
            }
        }
        items
    }

    fn folder(&self, item: &str) -> PathBuf {
        self.root.join(format!("{item}{ITEM_SUFFIX}"))
    }
}

impl Version {
    fn at(folder: PathBuf) -> Option<Self> {
        let mut fields = folder.file_name()?.to_str()?.splitn(3, '_');
        let number = fields.next()?.parse().ok()?;
        let until = Timestamp::from_millisecond(fields.next()?.parse().ok()?).ok()?;
        Some(Self { number, until, reason: fields.next()?.to_owned(), folder })
    }

    /// The files as they were.
    pub fn files(&self) -> Result<Snapshot> {
        snapshot(&self.folder)
    }
}

/// Moves a version out of sight before deleting it, so that a crash cannot leave a part that passes for the whole.
fn discard(folder: &Path) -> Result<()> {
    let bin = folder.with_file_name("discarded");
    let _ = fs::remove_dir_all(&bin);
    fs::rename(folder, &bin).and_then(|()| fs::remove_dir_all(&bin)).at("remove", folder)
}

/// The regular files below `folder`. Symbolic links are not followed.
pub fn snapshot(folder: &Path) -> Result<Snapshot> {
    let mut files = Snapshot::new();
    for entry in WalkDir::new(folder) {
        let entry = entry.at("read", folder)?;
        if entry.file_type().is_file() {
            files.insert(slashed(folder, entry.path()), fs::read(entry.path()).at("read", entry.path())?);
        }
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_newest_versions_are_kept() {
        let folder = tempfile::tempdir().unwrap();
        let history = History::new(&Home::new(folder.path()), "notes");
        for n in 0..=VERSIONS_KEPT {
            let files = Snapshot::from([("note.md".into(), n.to_string().into())]);
            history.keep("a/b", &files, "replaced", Timestamp::UNIX_EPOCH).unwrap();
        }
        let versions = history.versions("a/b");
        assert_eq!((versions.len(), versions[0].number), (VERSIONS_KEPT, 2));
        assert_eq!(versions[0].files().unwrap()["note.md"], b"1");
        assert_eq!(history.items(), ["a/b"]);
    }

    #[test]
    fn a_stray_file_hides_no_item() {
        let folder = tempfile::tempdir().unwrap();
        let history = History::new(&Home::new(folder.path()), "notes");
        history.keep("b", &Snapshot::new(), "replaced", Timestamp::UNIX_EPOCH).unwrap();
        fs::write(history.folder("a"), "").unwrap();
        assert_eq!(history.items(), ["b"]);
    }
}
