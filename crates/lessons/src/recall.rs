//! Deciding which lessons a prompt gets: few, strong, and each once per context.

use std::fmt;

use terms::Vocabulary;
use trace::{Class, Failure};

use crate::{Context, Hit, Kind, Lesson, Library, Result, Scope, wording};

/// A lesson that scores under this share of the best is there by the words they have in common, not on its merits.
const SHARE_OF_BEST: f64 = 0.6;

/// Who lessons are chosen for.
pub struct Audience<'a> {
    /// Their project.
    pub place: &'a Scope,
    /// What they have been told.
    pub context: &'a Context,
    /// What a lesson's record makes it worth: 1 with no record, and 0 for one that must not be given.
    pub worth: &'a dyn Fn(&Lesson) -> f64,
}

/// Why a lesson was chosen.
#[derive(Clone, Debug)]
pub enum Why {
    /// It matches the words.
    Matched(Hit),
    /// It was learnt from the very error at hand.
    SameError,
    /// Its error has recurred in the project.
    Recurring,
    /// Preferences apply whatever the words.
    Preference,
}

impl fmt::Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Matched(hit) if hit.matched.is_empty() => f.write_str("close in meaning"),
            Self::Matched(hit) => write!(f, "matches {}", hit.matched.join(", ")),
            Self::SameError => f.write_str("learnt from this error"),
            Self::Recurring => f.write_str("its error recurs in this project"),
            Self::Preference => f.write_str("a standing preference"),
        }
    }
}

/// One lesson that is given to the model.
#[derive(Clone, Debug)]
pub struct Recalled {
    /// The lesson.
    pub lesson: Lesson,
    /// Why it was chosen.
    pub why: Why,
}

/// Lessons to give, and the message that gives them.
#[derive(Clone, Debug)]
pub struct Recall {
    /// Best first. Never empty.
    pub lessons: Vec<Recalled>,
    /// The text for the model.
    pub message: String,
}

impl Library {
    /// What `prompt` gets, which is usually nothing.
    pub fn recall(&self, prompt: &str, audience: &Audience) -> Result<Option<Recall>> {
        let limit = self.config.inject_top_k;
        if !self.config.recalls_for(prompt) {
            return Ok(None);
        }
        let mut chosen = self.matching(self.search(prompt, audience.place, 2 * limit)?, 1.0, audience);
        chosen.retain(|given| audience.has_not_seen(&given.lesson));

        let preferences = self.ask(|index| index.of_kind(Kind::Preferences, audience.place))?;
        let unmatched = preferences.iter().filter(|id| chosen.iter().all(|given| given.lesson.id != **id));
        let unseen = unmatched.filter_map(|id| self.read(id).ok()).filter(|lesson| audience.has_not_seen(lesson));
        let preferences: Vec<_> = unseen.take(limit).map(|lesson| Recalled { lesson, why: Why::Preference }).collect();
        // Matches come first, but never crowd the preferences out altogether. Those left over follow the next prompt.
        if !preferences.is_empty() && limit > 1 {
            chosen.truncate(limit - 1);
        }
        chosen.extend(preferences);
        chosen.truncate(limit);
        Ok(Recall::within_budget(chosen, audience.context))
    }

    /// What a failure gets: the best of `known`, which were learnt from it, and then what matches its text.
    /// A `strictness` under 1 looks more widely.
    pub fn recall_at_failure(
        &self,
        failure: &Failure,
        known: Vec<Lesson>,
        strictness: f64,
        audience: &Audience,
    ) -> Result<Option<Recall>> {
        let limit = self.config.inject_top_k;
        let mut hits = self.search_words(&failure.line, Some(audience.place), 2 * limit)?;
        hits.retain(|hit| known.iter().all(|lesson| lesson.id != hit.id));
        let mut matching = self.matching(hits, strictness, audience);
        // Errors are mostly boilerplate, and learnt lessons mostly errors, so between the two only a name is a match.
        matching.retain(|Recalled { lesson, .. }| match &failure.class {
            Class::MissingCommand(name) | Class::MissingModule(name) => {
                lesson.text().contains(name) && !lesson.is_ours()
            }
            _ => {
                !lesson.is_ours()
                    || Vocabulary::of(&failure.line).share_in(&Vocabulary::of(&lesson.text())) >= 0.9 * strictness
            }
        });
        let best = known.into_iter().find(|lesson| (audience.worth)(lesson) > 0.0);
        let chosen = best.map(|lesson| Recalled { lesson, why: Why::SameError }).into_iter().chain(matching);
        Ok(Recall::within_budget(
            chosen.take(limit).filter(|given| audience.has_not_seen(&given.lesson)).collect(),
            audience.context,
        ))
    }

    /// The briefing on the errors with these signatures, which come most important first.
    pub fn briefing(&self, signatures: &[String], system: &str, audience: &Audience) -> Option<Recall> {
        let applies = |lesson: &Lesson| {
            lesson.origin().is_none_or(|origin| origin.system == system) && (audience.worth)(lesson) > 0.0
        };
        let best = |signature: &String| self.about_error(signature, audience.place).ok()?.into_iter().find(applies);
        let lessons = signatures
            .iter()
            .filter_map(best)
            .take(self.config.inject_top_k)
            .filter(|lesson| audience.has_not_seen(lesson));
        Recall::within_budget(
            lessons.map(|lesson| Recalled { lesson, why: Why::Recurring }).collect(),
            audience.context,
        )
    }

    /// The hits that are strong enough to speak. A lesson's record decides its place among them.
    fn matching(&self, hits: Vec<Hit>, strictness: f64, audience: &Audience) -> Vec<Recalled> {
        let strong = hits.into_iter().filter(|hit| hit.score >= self.config.recall.threshold * strictness);
        let weigh = |hit: Hit| self.read(&hit.id).ok().map(|lesson| ((audience.worth)(&lesson), hit, lesson));
        let mut weighed: Vec<_> = strong.filter_map(weigh).filter(|(worth, ..)| *worth > 0.0).collect();
        let bar = weighed.first().map_or(0.0, |(_, best, _)| best.score * SHARE_OF_BEST);
        weighed.retain(|(_, hit, _)| hit.score >= bar);
        weighed.sort_by(|(a, first, _), (b, second, _)| (b * second.score).total_cmp(&(a * first.score)));
        weighed
            .into_iter()
            .take(self.config.inject_top_k)
            .map(|(_, hit, lesson)| Recalled { lesson, why: Why::Matched(hit) })
            .collect()
    }
}

impl Audience<'_> {
    fn has_not_seen(&self, lesson: &Lesson) -> bool {
        !self.context.holds(&wording::opening_tag(lesson))
    }
}

impl Recall {
    /// Lessons are cut to fit. Only when there is no room even for a lesson's name and pointer does the last one go.
    fn within_budget(mut lessons: Vec<Recalled>, context: &Context) -> Option<Self> {
        while !lessons.is_empty() {
            let given: Vec<_> = lessons.iter().map(|recalled| &recalled.lesson).collect();
            if let Some(message) = wording::recall(&given, context.room()) {
                return Some(Self { lessons, message });
            }
            lessons.pop();
        }
        None
    }
}
