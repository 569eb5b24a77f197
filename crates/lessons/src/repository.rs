//! The lessons that a working copy carries. Anyone may have written that folder, so no link in it is followed.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::{DirEntry, WalkDir};

use crate::id::REPOSITORY_FOLDER;
use crate::{LessonId, Scope};

/// Entries beyond this many are not looked at.
const MAX_ENTRIES: usize = 5000;
const MAX_DEPTH: usize = 6;

/// Folders, with the time at which a file last came or went. Git replaces a file that it changes, so that shows too.
#[derive(Debug, Default)]
pub(crate) struct Folders(Vec<(PathBuf, Option<SystemTime>)>);

impl Folders {
    fn add(&mut self, folder: &Path) {
        self.0.push((folder.to_owned(), modified(folder)));
    }

    pub(crate) fn are_unchanged(&self) -> bool {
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
    pub(crate) folders: Folders,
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

pub(crate) fn is_visible(entry: &DirEntry) -> bool {
    entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
}

/// Whether a link, or a step up, lies on the way to a lesson's `file` in its repository.
pub(crate) fn strays(id: &LessonId, file: &Path) -> bool {
    id.in_repository().is_some_and(|(copy, below)| has_link(file, &copy) || below.split('/').any(|part| part == ".."))
}
