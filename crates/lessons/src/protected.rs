//! The changes that are not the model's to make: loosening a rule, and any change in a repository.

use crate::{Draft, Lesson, LessonId, Library};

/// A change that needs a person's approval.
#[derive(Clone, Debug)]
pub struct ProtectedChange {
    /// The lesson as it is.
    pub lesson: Lesson,
    /// What it would become, unless it would go.
    pub successor: Option<Lesson>,
}

impl Library {
    /// What saving `draft` would need approval for.
    pub fn protected_changes(&self, draft: &Draft) -> Vec<ProtectedChange> {
        let successor = Lesson::parse(draft.id.clone(), &draft.text);
        let superseded = draft.supersedes.iter().filter(|old| **old != draft.id);
        let removals = superseded.filter_map(|old| self.protected_change(old, None));
        self.protected_change(&draft.id, Some(successor)).into_iter().chain(removals).collect()
    }

    /// Whether it would need approval to replace the lesson at `id` with `successor`, or with nothing.
    pub fn protected_change(&self, id: &LessonId, successor: Option<Lesson>) -> Option<ProtectedChange> {
        let lesson = self.read(id).ok()?;
        let is_free = match lesson.terms_of_rule() {
            _ if id.is_in_repository() => false,
            // Other words could excuse what the rule stops, so only the very same ones are sure to tighten it.
            Ok(Some(terms)) => successor.as_ref().is_some_and(|new| {
                new.text() == lesson.text() && matches!(new.terms_of_rule(), Ok(Some(new)) if new.cover(&terms))
            }),
            _ => true,
        };
        (!is_free).then_some(ProtectedChange { lesson, successor })
    }
}
