//! The rules in force, side by side with how often they have fired.

use lessons::{RuleLesson, Scope};
use serde::Serialize;
use trace::Language;
use trace::text::one_line;
use words::say;

use crate::Scorebook;

/// A rule and its record in one project.
#[derive(Clone, Debug, Serialize)]
pub struct CountedRule {
    /// The rule.
    #[serde(flatten)]
    pub rule: RuleLesson,
    /// How often it has fired there.
    pub fired: u32,
}

impl Scorebook<'_> {
    /// The rules in force in `place`, in the order of their names.
    pub fn rules(self, place: &Scope) -> lessons::Result<Vec<CountedRule>> {
        let counts = self.evidence.rule_counts(place.key()).unwrap_or_default();
        let count = |rule: RuleLesson| CountedRule { fired: counts.get(rule.id.name()).copied().unwrap_or(0), rule };
        Ok(self.library.rules(place)?.into_iter().map(count).collect())
    }
}

impl CountedRule {
    /// Its entry in a list.
    pub fn line(&self, language: Language) -> String {
        let RuleLesson { id, text, terms } = &self.rule;
        let (effect, reach) = (rules::wording::effect(terms, language), lessons::wording::reach(id, language));
        let fired = say!(language, "lessons-fired", times = self.fired);
        format!("{id}: {effect} · {reach} · {fired}\n  {}", one_line(text, 200))
    }
}
