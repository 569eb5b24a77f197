//! The changes that are not the model's to make: loosening a rule, and any change in a repository.

use crate::{Draft, Lesson, LessonId, Library};

/// A change that needs a person's approval.
#[derive(Clone, Debug)]
pub struct Trespass {
    /// The lesson as it is.
    pub lesson: Lesson,
    /// What it would become, unless it would go.
    pub successor: Option<Lesson>,
}

impl Library {
    /// What saving `draft` would need approval for.
    pub fn trespasses(&self, draft: &Draft) -> Vec<Trespass> {
        let successor = Lesson::parse(draft.id.clone(), &draft.text);
        let superseded = draft.supersedes.iter().filter(|old| **old != draft.id);
        let removals = superseded.filter_map(|old| self.trespass(old, None));
        self.trespass(&draft.id, Some(successor)).into_iter().chain(removals).collect()
    }

    /// Whether it would need approval to replace the lesson at `id` with `successor`, or with nothing.
    pub fn trespass(&self, id: &LessonId, successor: Option<Lesson>) -> Option<Trespass> {
        let lesson = self.read(id).ok()?;
        let is_free = match lesson.terms_of_rule() {
            _ if id.is_in_repository() => false,
            // Other words could excuse what the rule stops, so only the very same ones are sure to tighten it.
            Ok(Some(terms)) => successor.as_ref().is_some_and(|new| {
                new.text() == lesson.text() && matches!(new.terms_of_rule(), Ok(Some(new)) if new.cover(&terms))
            }),
            _ => true,
        };
        (!is_free).then_some(Trespass { lesson, successor })
    }
}
