//! The one migration of a store: lessons learnt in format 1 that today's rules would not learn go to the archive.

use std::collections::HashSet;
use std::path::Path;

use jiff::Timestamp;
use store::Lock;

use crate::indexing::markdown_files;
use crate::{Kind, LessonId, Library, Result};

/// The reason that the history gives.
const OUTDATED: &str = "outdated";

impl Library {
    /// Migrates the store unless `marker` says that it is done. Returns the lessons that could not be archived.
    pub(crate) fn migrate(&self, marker: &Path) -> HashSet<LessonId> {
        if marker.exists() || !self.root.is_dir() {
            return HashSet::new();
        }
        let outdated = markdown_files(&self.root).filter(|id| id.kind() == Kind::Experiences && self.is_outdated(id));
        let left: HashSet<_> = outdated.filter(|id| self.archive_outdated(id).is_err()).collect();
        if left.is_empty() {
            // Without the marker the next process looks again, and finds nothing to do.
            let _ = store::write_private(marker, "");
        }
        left
    }

    /// A lesson that someone has edited is theirs, whatever it says.
    fn is_outdated(&self, id: &LessonId) -> bool {
        let Ok(lesson) = self.read(id) else { return false };
        let Some(origin) = lesson.origin().filter(|origin| origin.format == 1 && lesson.is_ours()) else {
            return false;
        };
        learn::refusal(&lesson.text(), &origin.signature).is_some()
    }

    fn archive_outdated(&self, id: &LessonId) -> Result<()> {
        let _lock = Lock::acquire(&self.lock)?;
        // Another process may have been first.
        if self.file(id).exists() { self.remove(id, OUTDATED, Timestamp::now()) } else { Ok(()) }
    }
}
