//! The one migration of a store: lessons that earlier releases learnt are judged by today's rule.

use std::fs;
use std::path::Path;

use jiff::Timestamp;
use store::{AtPath, Lock};

use crate::indexing::markdown_files;
use crate::{Kind, Lesson, LessonId, Library, Result};

impl Lesson {
    /// It in today's format, if it is of an earlier one. What a person has edited or put into a repository is theirs,
    /// whatever it says.
    pub(crate) fn migrated(&self) -> Option<Self> {
        let origin = self.origin().filter(|origin| origin.format < learn::FORMAT)?;
        (self.is_ours() && !self.id.is_in_repository()).then(|| self.clone().with_origin(&origin.retried(&self.text())))
    }
}

impl Library {
    /// Migrates the store unless `marker` says that it is done. A lesson that cannot be written, or that arrives
    /// later, is judged whenever it is read.
    pub(crate) fn migrate(&self, marker: &Path) {
        if marker.exists() || !self.root.is_dir() {
            return;
        }
        let lessons = markdown_files(&self.root).filter(|id| id.kind() == Kind::Experiences);
        if lessons.filter(|id| self.migrate_one(id).is_err()).count() == 0 {
            // Without the marker the next process looks again, and finds nothing to do.
            let _ = store::write_private(marker, "");
        }
    }

    fn migrate_one(&self, id: &LessonId) -> Result<()> {
        let migrated = || self.read_file(id).ok()?.migrated();
        if migrated().is_none() {
            return Ok(());
        }
        let _lock = Lock::acquire(&self.lock)?;
        // Another process may have been first.
        let Some(lesson) = migrated() else { return Ok(()) };
        let file = self.file(id);
        let learnt = fs::metadata(&file).and_then(|metadata| metadata.modified()).at("read", &file)?;
        self.replace(id, lesson.document.render().as_bytes(), "migrated", Timestamp::now())?;
        self.backdate(id, Timestamp::try_from(learnt).unwrap_or_default())
    }
}
