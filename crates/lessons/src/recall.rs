//! Deciding which lessons a prompt gets: few, strong, and each once per context.

use std::fmt;

use trace::Failure;
use trace::text::head;

use crate::search::MAX_QUERY_CHARS;
use crate::{Context, Hit, Kind, Lesson, Library, Result, Scope, paste, quote, wording};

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
    /// It was learnt from the very command at hand.
    SameCommand,
    /// It is a line of the runbook.
    Runbook,
    /// Preferences apply whatever the words.
    Preference,
}

impl Why {
    fn terms(&self) -> &[String] {
        if let Self::Matched(hit) = self { &hit.matched } else { &[] }
    }
}

impl fmt::Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Matched(hit) if hit.matched.is_empty() => f.write_str("close in meaning"),
            Self::Matched(hit) => write!(f, "matches {}", hit.matched.join(", ")),
            Self::SameError => f.write_str("learnt from this error"),
            Self::SameCommand => f.write_str("learnt from this command"),
            Self::Runbook => f.write_str("how this project is run"),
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
    /// What that holds of each lesson, without the wrapping: its text, the part that fitted, or its line of the runbook.
    pub texts: Vec<String>,
}

impl Library {
    /// What `prompt` gets, which is usually nothing.
    pub fn recall(&self, prompt: &str, audience: &Audience) -> Result<Option<Recall>> {
        let limit = self.config.inject_top_k;
        if !self.config.recalls_for(prompt) {
            return Ok(None);
        }
        let mut chosen = self.matching_prompt(prompt, audience)?;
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
        Ok(Recall::of_matches(chosen, audience.context))
    }

    fn matching_prompt(&self, prompt: &str, audience: &Audience) -> Result<Vec<Recalled>> {
        let gist = paste::gist(prompt);
        if terms::is_follow_up(&gist) {
            return Ok(Vec::new());
        }
        let mut hits = self.search(&gist, audience.place, 2 * self.config.inject_top_k)?;
        let shares_a_subject = |hit: &Hit| hit.matched.iter().any(|term| !terms::is_routine(term));
        hits.retain(|hit| hit.meaning.is_some() || shares_a_subject(hit) || terms::asks_how(&gist));
        let applies = |lesson: &Lesson| !lesson.is_ours() || is_relevant(lesson, head(prompt, MAX_QUERY_CHARS));
        Ok(self.matching(hits, 1.0, audience, applies))
    }

    /// What a failure gets: the best of `known`, which were learnt from it, and then written lessons that quote it.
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
        // Errors are mostly boilerplate, so shared words do not show a shared cause. For a learnt lesson, `known` does.
        let applies = |lesson: &Lesson| !lesson.is_ours() && quote::is_about(&lesson.text(), failure);
        let matching = self.matching(hits, strictness, audience, applies);
        let best = known.into_iter().find(|lesson| (audience.worth)(lesson) > 0.0);
        let chosen = best.map(|lesson| Recalled { lesson, why: Why::SameError }).into_iter().chain(matching);
        let unseen = chosen.take(limit).filter(|given| audience.has_not_seen(&given.lesson));
        Ok(Recall::of_matches(unseen.collect(), audience.context))
    }

    /// The hits that apply and are strong enough to speak. A lesson's record decides its place among them.
    fn matching(
        &self,
        hits: Vec<Hit>,
        strictness: f64,
        audience: &Audience,
        applies: impl Fn(&Lesson) -> bool,
    ) -> Vec<Recalled> {
        let strong = hits.into_iter().filter(|hit| hit.score >= self.config.recall.threshold * strictness);
        let mut weighed = Vec::new();
        let mut bar = None;
        for hit in strong {
            let Some(lesson) = self.read(&hit.id).ok().filter(&applies) else { continue };
            let worth = (audience.worth)(&lesson);
            // The hits come best first, so the first that may be given sets the bar.
            if worth > 0.0 && hit.score >= *bar.get_or_insert(hit.score * SHARE_OF_BEST) {
                weighed.push((worth * hit.score, Recalled { lesson, why: Why::Matched(hit) }));
            }
        }
        weighed.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        weighed.into_iter().take(self.config.inject_top_k).map(|(_, recalled)| recalled).collect()
    }
}

/// Whether `prompt` quotes the error of a learnt lesson that can mend it, or names the command of a proven one.
fn is_relevant(learnt: &Lesson, prompt: &str) -> bool {
    let text = learnt.text();
    // A learnt lesson opens with the command and its error, each set as code.
    let mut code = text.split('`').skip(1).step_by(2);
    let (Some(command), Some(error)) = (code.next(), code.next()) else { return false };
    if quote::quotes(prompt, error) {
        !learnt.is_bare_fact()
    } else {
        learnt.is_proven() && quote::names_command(prompt, command)
    }
}

impl Audience<'_> {
    pub(crate) fn has_not_seen(&self, lesson: &Lesson) -> bool {
        !self.context.holds(&wording::opening_tag(lesson)) && !self.context.loaded.says(&lesson.text())
    }
}

impl Recall {
    /// As [`Self::within_budget`], but a lesson that must be cut keeps the section that matched.
    fn of_matches(lessons: Vec<Recalled>, context: &Context) -> Option<Self> {
        let given: Vec<_> = lessons.iter().map(|given| (&given.lesson, given.why.terms())).collect();
        match wording::recall_about(&given, context.room()) {
            Some((message, texts)) if !lessons.is_empty() => Some(Self { lessons, message, texts }),
            _ => Self::within_budget(lessons, context),
        }
    }

    /// Lessons are cut to fit. Only when there is no room even for a lesson's name and pointer does the last one go.
    pub(crate) fn within_budget(mut lessons: Vec<Recalled>, context: &Context) -> Option<Self> {
        while !lessons.is_empty() {
            let given: Vec<_> = lessons.iter().map(|recalled| &recalled.lesson).collect();
            if let Some((message, texts)) = wording::recall(&given, context.room()) {
                return Some(Self { lessons, message, texts });
            }
            lessons.pop();
        }
        None
    }
}
