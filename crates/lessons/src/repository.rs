//! The lessons that a working copy carries. Anyone may have written that folder, so no link in it is followed.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::WalkDir;

use crate::id::REPOSITORY_FOLDER;
use crate::library::is_visible;
use crate::{Error, LessonId, Library, Result, Scope};

/// Entries beyond this many are not looked at.
const MAX_ENTRIES: usize = 5000;
const MAX_DEPTH: usize = 6;
const MAX_FOLLOWED: usize = 64;

/// Folders, with the time at which a file last came or went. Git replaces a file that it changes, so that shows too.
#[derive(Debug, Default)]
pub(crate) struct Folders(Vec<(PathBuf, Option<SystemTime>)>);

impl Folders {
    fn add(&mut self, folder: &Path) {
        self.0.push((folder.to_owned(), modified(folder)));
    }

    fn are_unchanged(&self) -> bool {
        self.0.iter().all(|(folder, then)| modified(folder) == *then)
    }
}

fn modified(folder: &Path) -> Option<SystemTime> {
    folder.symlink_metadata().and_then(|folder| folder.modified()).ok()
}

/// What a working copy's folder of lessons holds.
#[derive(Default)]
pub(crate) struct Survey {
    /// A link is among them, so that it is named when it cannot be read.
    pub(crate) lessons: Vec<LessonId>,
    folders: Folders,
}

pub(crate) fn folder(copy: &Scope) -> PathBuf {
    Path::new(copy.root().unwrap_or_default()).join(REPOSITORY_FOLDER)
}

pub(crate) fn survey(copy: &Scope) -> Survey {
    let (top, prefix, mut survey) = (folder(copy), copy.prefix(), Survey::default());
    survey.folders.add(&top);
    if has_link(&top, copy) {
        return survey;
    }
    let walk = WalkDir::new(&top).min_depth(1).max_depth(MAX_DEPTH).into_iter().filter_entry(is_visible);
    for entry in walk.flatten().take(MAX_ENTRIES) {
        if entry.file_type().is_dir() {
            survey.folders.add(entry.path());
        } else {
            survey.lessons.extend(LessonId::at(format!("{prefix}{}", store::slashed(&top, entry.path()))));
        }
    }
    survey
}

/// Whether the way from the top of a working copy to `path` leads through a link.
fn has_link(path: &Path, copy: &Scope) -> bool {
    let root = Path::new(copy.root().unwrap_or_default());
    path.ancestors().take_while(|step| *step != root).any(Path::is_symlink)
}

impl Library {
    /// Brings the lessons of the working copy `place` up to date, by a look at each of their files.
    pub fn enter(&self, place: &Scope) -> Result<()> {
        if place.root().is_none() {
            return Ok(());
        }
        let Survey { lessons, folders } = survey(place);
        let changed = self.changed(lessons.into_iter(), self.ask(|index| index.stamps(&place.prefix()))?);
        if !changed.is_empty() {
            self.reindex(&changed);
        }
        // Another process may have indexed the same change first.
        self.rulebooks.lock().remove(place);
        let mut followed = self.followed.lock();
        if followed.len() >= MAX_FOLLOWED {
            followed.clear();
        }
        followed.insert(place.clone(), folders);
        Ok(())
    }

    /// As [`Self::enter`], and cheap enough for every call. It misses only a file that was edited in place.
    pub fn follow(&self, place: &Scope) -> Result<()> {
        let is_current = self.followed.lock().get(place).is_some_and(Folders::are_unchanged);
        if is_current { Ok(()) } else { self.enter(place) }
    }

    /// As [`Self::file`], for reading or writing it.
    pub(crate) fn safe_file(&self, id: &LessonId) -> Result<PathBuf> {
        let file = self.file(id);
        match id.in_repository() {
            Some((copy, below)) if has_link(&file, &copy) || below.split('/').any(|part| part == "..") => {
                Err(Error::Linked(file))
            }
            _ => Ok(file),
        }
    }
}
