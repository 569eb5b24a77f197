//! Learnt lessons that someone has taken out of use. They are not learnt again, and nothing older takes their place.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::SystemTime;

use jiff::Timestamp;
use store::{DELETED_BY_HAND, Lock};

use crate::id::REPOSITORY;
use crate::writing::{ARCHIVED, SUPERSEDED, VERSION_FILE, modified};
use crate::{Kind, Lesson, LessonId, Library, Result, Scope};

const FORGOTTEN: &str = "forgotten";

/// A learnt lesson as it last was.
pub(crate) struct Withdrawn {
    pub(crate) lesson: Lesson,
    /// When it was saved.
    pub(crate) saved: Option<SystemTime>,
}

impl Withdrawn {
    /// Whether `lesson` would bring it back: as a lesson on the same error, or as the same fix for another.
    pub(crate) fn covers(&self, lesson: &Lesson) -> bool {
        let is_news = self.lesson.is_bare_fact() && !lesson.is_bare_fact();
        (self.lesson.key() == lesson.key() && !is_news) || self.lesson.has_the_fix_of(lesson)
    }
}

impl Library {
    /// Archives a lesson that the user has withdrawn in a chat.
    pub fn forget(&self, id: &LessonId, now: Timestamp) -> Result<()> {
        let _lock = Lock::acquire(&self.lock)?;
        self.remove(id, FORGOTTEN, now)
    }

    /// Archives a lesson for its record. No one has objected to it, so it may be learnt again.
    pub fn retire(&self, id: &LessonId, now: Timestamp) -> Result<()> {
        let _lock = Lock::acquire(&self.lock)?;
        self.remove(id, "curated", now)
    }

    /// The withdrawn lessons that reached `place`, or any working copy of its project.
    pub(crate) fn withdrawn(&self, place: &Scope) -> Vec<Withdrawn> {
        let folders = [&place.project(), &Scope::Global].map(|scope| scope.prefix() + Kind::Experiences.name());
        let repositories = (*place != Scope::Global).then(|| format!("{REPOSITORY}{}", place.key()));
        let folders: BTreeSet<_> = folders.into_iter().chain(repositories).collect();
        let items = folders.into_iter().flat_map(|folder| self.history.items_below(&folder));
        items.filter_map(LessonId::at).filter_map(|id| self.as_withdrawn(&id)).collect()
    }

    fn as_withdrawn(&self, id: &LessonId) -> Option<Withdrawn> {
        let file = Some(self.file(id)).filter(|file| !file.exists())?;
        let last = self.versions(id).pop()?;
        // Where the whole folder is gone, the store has moved or begun afresh.
        let is_deleted = last.reason == DELETED_BY_HAND && file.parent().is_some_and(Path::is_dir);
        if !is_deleted && ![ARCHIVED, FORGOTTEN, SUPERSEDED].contains(&last.reason.as_str()) {
            return None;
        }
        // A lesson that was edited may have lost its origin on the way.
        let versions = self.versions(id).into_iter().rev();
        let mut lessons = versions.filter_map(|version| self.read_version(id, Some(version.number)).ok());
        let lesson = lessons.find(|lesson| lesson.origin().is_some())?;
        // A file that is gone may only have been renamed.
        let namesakes = self.ask(|index| index.keyed(&lesson.key())).unwrap_or_default();
        if is_deleted && namesakes.iter().any(|other| other != id && other.scope().key() == id.scope().key()) {
            return None;
        }
        Some(Withdrawn {
            lesson: lesson.migrated().unwrap_or(lesson),
            saved: modified(&last.folder.join(VERSION_FILE)),
        })
    }
}
