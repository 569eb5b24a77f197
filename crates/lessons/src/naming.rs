//! Finding the place of a learnt lesson: the one that it has or once had, or else a name that is free.

use crate::{Lesson, LessonId, Library};

impl Lesson {
    /// What tells a learnt lesson from every other, whatever it is called. The oldest have it for their name.
    pub(crate) fn key(&self) -> String {
        self.origin().and_then(|origin| origin.case).unwrap_or_else(|| self.id.name().to_owned())
    }
}

impl Library {
    /// `lesson`, under the name that this store has for its error.
    pub fn name_learnt(&self, lesson: Lesson) -> Lesson {
        Lesson { id: self.place_for(&lesson).unwrap_or_else(|| lesson.id.clone()), ..lesson }
    }

    fn place_for(&self, lesson: &Lesson) -> Option<LessonId> {
        let (key, project) = (lesson.key(), lesson.id.scope());
        let id_of = |name: &String| LessonId::new(&project, lesson.id.kind(), name).ok();
        let in_use = self.ask(|index| index.keyed(&key)).unwrap_or_default();
        if let Some(id) = in_use.iter().find(|id| id.scope() == project) {
            return Some(id.clone());
        }
        let by_key = id_of(&key);
        let is_told_everywhere = |id: &LessonId| lesson.is_bare_fact() && self.file(&id.globally()).exists();
        if by_key.as_ref().is_some_and(|id| self.was_ever_used(id) || is_told_everywhere(id)) {
            return by_key;
        }
        // A purge leaves a gap among the namesakes, so all are looked at before the first free one is taken.
        let names: Vec<_> = learn::names_like(lesson.id.name()).iter().filter_map(id_of).collect();
        let is_its_own = |id: &&LessonId| match self.last_key(id) {
            Some(last) => last == key,
            None => !self.was_ever_used(id) && in_use.contains(&id.globally()),
        };
        let is_free = |id: &&LessonId| !self.was_ever_used(id) && !self.has_namesake(id);
        names.iter().find(is_its_own).or_else(|| names.iter().find(is_free)).cloned().or(by_key)
    }

    fn was_ever_used(&self, id: &LessonId) -> bool {
        self.file(id).exists() || !self.versions(id).is_empty()
    }

    /// The key that the lesson at `id` has, or had last.
    fn last_key(&self, id: &LessonId) -> Option<String> {
        let earlier = self.versions(id).into_iter().rev().map(|version| self.read_version(id, Some(version.number)));
        [self.read(id)].into_iter().chain(earlier).flatten().find_map(|lesson| lesson.origin()?.case)
    }

    /// Whether someone in its project who types its name could mean another lesson.
    fn has_namesake(&self, id: &LessonId) -> bool {
        let namesakes = self.ask(|index| index.named(id.name())).unwrap_or_default();
        namesakes.iter().any(|other| ["", id.scope().key()].contains(&other.scope().key()))
    }
}
