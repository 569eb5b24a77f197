//! Lessons that were learnt from a session, which are kept up to date only until someone edits them.

use std::collections::BTreeSet;
use std::fs::File;
use std::time::UNIX_EPOCH;

use jiff::Timestamp;
use learn::{Case, Doubt, Origin};
use serde::Deserialize;
use serde_json::json;
use store::{AtPath, Document, Lock};

use crate::withdrawn::Withdrawn;
use crate::{Kind, Lesson, LessonId, Library, Result, Scope};

const KEY: &str = "learnt";

/// What became of a lesson that was learnt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Learnt {
    /// It is new.
    New,
    /// It has replaced what was known of the same error.
    Updated,
    /// It adds nothing, or a person has edited or withdrawn its lesson.
    Nothing,
}

impl Lesson {
    /// The lesson that `case` makes for a project. [`Library::name_learnt`] settles its name.
    pub fn of_case(case: &Case, project: &Scope, system: &str) -> Result<Self> {
        let name = learn::name(&case.failure.signature, &case.command, &case.folder);
        let id = LessonId::new(project, Kind::Experiences, &name)?;
        let lesson = Self::parse(id, &learn::wording::lesson(case, system));
        let origin = case.origin(system, lesson.revision());
        let lesson = lesson.with_origin(&origin);
        Ok(Self { document: Document::parse(&trace::redact(&lesson.document.render())), ..lesson })
    }

    pub(crate) fn with_origin(mut self, origin: &Origin) -> Self {
        self.document.front.insert(KEY.into(), json!(origin));
        self
    }

    /// Whether its fix has earned the right to be given before its error. In a repository, a person vouches for it.
    pub fn is_proven(&self) -> bool {
        self.origin().is_some_and(|origin| origin.proven || (origin.has_fix() && self.id.is_in_repository()))
    }

    /// The same lesson, now that its fix has proved itself.
    pub fn proven(self) -> Self {
        let Some(origin) = self.origin() else { return self };
        self.with_origin(&Origin { proven: true, ..origin })
    }

    /// Why it is not given, if an earlier release learnt it and this one would not. An edit ends that.
    pub fn doubt(&self) -> Option<Doubt> {
        self.origin()?.withheld.filter(|_| self.is_ours() && !self.id.is_in_repository())
    }

    /// Where a learnt lesson comes from. It stays through a hand edit.
    pub fn origin(&self) -> Option<Origin> {
        Origin::deserialize(self.document.front.get(KEY)?).ok()
    }

    /// Whether it is still exactly as it was learnt.
    pub fn is_ours(&self) -> bool {
        self.document.front.len() == 1 && self.origin().is_some_and(|origin| origin.revision == self.revision())
    }

    /// The file of a learnt lesson that we have reworded ourselves, so that it still counts as untouched.
    pub(crate) fn with_current_revision(mut self) -> String {
        let revision = self.revision();
        if let Some(origin) = self.document.front.get_mut(KEY) {
            origin["revision"] = revision.into();
        }
        self.document.render()
    }

    /// `text` for its file, with the origin that it has now, so that a rewrite is still found at its error.
    pub(crate) fn rewritten(&self, text: String) -> String {
        let mut document = Document::parse(&text);
        match self.document.front.get(KEY) {
            Some(origin) if self.key() != self.id.name() && !document.front.contains_key(KEY) => {
                document.front.insert(KEY.into(), origin.clone());
                document.render()
            }
            _ => text,
        }
    }

    /// Whether all that it says is that something is missing.
    pub fn is_bare_fact(&self) -> bool {
        self.is_ours() && self.origin().is_some_and(|origin| !origin.has_fix())
    }

    /// The same fix, met with another file or filter, is nothing new.
    pub fn has_the_fix_of(&self, other: &Self) -> bool {
        let (Some(ours), Some(theirs)) = (self.origin(), other.origin()) else { return false };
        let has_same_words = || self.text().lines().skip(1).eq(other.text().lines().skip(1));
        ours.has_fix() && theirs.has_fix() && ((ours.run.is_some() && ours.run == theirs.run) || has_same_words())
    }

    /// Whether it tells how to get past its error, and may be given.
    pub(crate) fn mends(&self) -> bool {
        !self.is_bare_fact() && self.doubt().is_none()
    }
}

impl Library {
    /// Saves what a live session has learnt. Its fix has just been seen to work, so it replaces an older one.
    pub fn learn(&self, lesson: &Lesson, now: Timestamp) -> Result<Learnt> {
        self.store_learnt(lesson, now, Self::effect_of_learning)
    }

    /// Saves what recorded sessions teach, where nothing better is known.
    pub fn adopt(&self, lesson: &Lesson, now: Timestamp) -> Result<Learnt> {
        self.store_learnt(lesson, now, Self::effect_of_adopting)
    }

    /// Dates a lesson back to when it was learnt, since the runbook prefers the fix whose file is the latest.
    pub fn backdate(&self, id: &LessonId, learnt: Timestamp) -> Result<()> {
        let (path, modified) = (self.file(id), UNIX_EPOCH + learnt.as_duration().unsigned_abs());
        let file = File::options().write(true).open(&path);
        file.and_then(|file| file.set_modified(modified)).at("date", &path)?;
        self.reindex([id]);
        Ok(())
    }

    fn store_learnt(&self, lesson: &Lesson, now: Timestamp, effect: fn(&Self, &Lesson) -> Learnt) -> Result<Learnt> {
        let _lock = Lock::acquire(&self.lock)?;
        // Another process may have taken the name since it was chosen.
        let lesson = self.name_learnt(lesson.clone());
        let effect = effect(self, &lesson);
        if effect != Learnt::Nothing {
            self.replace(&lesson.id, lesson.document.render().as_bytes(), "relearnt", now)?;
        }
        Ok(effect)
    }

    /// What [`Self::learn`] would do.
    pub fn effect_of_learning(&self, lesson: &Lesson) -> Learnt {
        let id = &lesson.id;
        let is_settled = || {
            // Once it has moved, it is kept or withdrawn where it went.
            let has_moved = self.has_moved(id);
            (has_moved && self.read_version(id, None).is_ok_and(|moved| moved.has_the_fix_of(lesson)))
                || (lesson.is_bare_fact() && self.file(&id.globally()).exists())
        };
        let improves = |known: &Lesson| match known.has_the_fix_of(lesson) {
            _ if known.doubt().is_some() => true,
            true => lesson.is_proven() && !known.is_proven(),
            false => !lesson.is_bare_fact(),
        };
        let effect = match self.read(id) {
            Ok(known) if known.is_ours() && improves(&known) => Learnt::Updated,
            Err(_) if !self.file(id).exists() && !is_settled() => Learnt::New,
            _ => return Learnt::Nothing,
        };
        if self.withdrawn(&id.scope()).iter().any(|gone| gone.covers(lesson)) { Learnt::Nothing } else { effect }
    }

    /// What [`Self::adopt`] would do. An old session neither overrules a fix nor revives what has been archived.
    pub fn effect_of_adopting(&self, lesson: &Lesson) -> Learnt {
        let is_overruled = |known: Lesson| known.mends() && !known.has_the_fix_of(lesson);
        match self.effect_of_learning(lesson) {
            Learnt::Updated if self.read(&lesson.id).is_ok_and(is_overruled) => Learnt::Nothing,
            Learnt::New if !self.versions(&lesson.id).is_empty() => Learnt::Nothing,
            effect => effect,
        }
    }

    /// The lessons about an error that was met in `folder`, in the order in which they are worth giving. Another
    /// package's fix is better than none, unless this package's own has been withdrawn.
    pub fn for_error_in(&self, signature: &str, folder: &str, system: &str, place: &Scope) -> Result<Vec<Lesson>> {
        let (mut lessons, key) = (self.about_error(signature, place)?, learn::key(signature, folder, system));
        let is_borrowed =
            |lesson: &Lesson| lesson.is_ours() && (lesson.key() != key || lesson.id.scope() == Scope::Global);
        let was_its_fix = |gone: &Withdrawn| gone.lesson.key() == key && gone.lesson.mends();
        if lessons.iter().any(is_borrowed) && self.withdrawn(place).iter().any(was_its_fix) {
            lessons.retain(|lesson| !is_borrowed(lesson));
        }
        lessons.sort_by_key(|lesson| (lesson.is_bare_fact(), lesson.key() != key));
        Ok(lessons)
    }

    /// Whether a lesson that reaches `place` tells how to get past the error with this signature.
    pub fn mends(&self, signature: &str, place: &Scope) -> bool {
        self.about_error(signature, place).is_ok_and(|known| known.iter().any(Lesson::mends))
    }

    /// The lessons about the error with this signature that reach `place`, those with a fix first.
    pub fn about_error(&self, signature: &str, place: &Scope) -> Result<Vec<Lesson>> {
        let mut ids = Vec::new();
        for prefix in BTreeSet::from([learn::key_prefix(signature), learn::literal_key_prefix(signature)]) {
            ids.extend(self.ask(|index| index.keyed_from(&prefix, place))?);
        }
        let mut lessons: Vec<_> = ids.iter().filter_map(|id| self.read(id).ok()).collect();
        lessons.sort_by_key(Lesson::is_bare_fact);
        Ok(lessons)
    }
}
