//! Deciding which lessons a prompt gets: few, strong, and each once per context.

use std::fmt;

use trace::text::length;

use crate::{Hit, Kind, Lesson, Library, Result, Scope, wording};

/// The most characters in one message of lessons, wrapper included.
const MESSAGE_BUDGET: usize = 2000;
/// The most characters of lessons in one context. Compaction frees it.
const CONTEXT_BUDGET: usize = 12_000;
/// A lesson that scores under this share of the best is there by the words they have in common, not on its merits.
const SHARE_OF_BEST: f64 = 0.6;

/// What the model has been told by us and can still see.
#[derive(Clone, Debug, Default)]
pub struct Context(Vec<String>);

impl Context {
    /// The context that holds these messages of ours.
    pub fn new(messages: Vec<String>) -> Self {
        Self(messages)
    }

    /// Notes one more message.
    pub fn push(&mut self, message: &str) {
        self.0.push(message.to_owned());
    }

    /// Whether some message holds `text`.
    pub fn holds(&self, text: &str) -> bool {
        self.0.iter().any(|message| message.contains(text))
    }

    fn room(&self) -> usize {
        let spent: usize =
            self.0.iter().filter(|message| wording::is_recall(message)).map(|message| length(message)).sum();
        CONTEXT_BUDGET.saturating_sub(spent).min(MESSAGE_BUDGET)
    }
}

/// Why a lesson was chosen.
#[derive(Clone, Debug)]
pub enum Why {
    /// It matches the words.
    Matched(Hit),
    /// Preferences apply whatever the words.
    Preference,
}

impl fmt::Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Matched(hit) => write!(f, "matches {}", hit.matched.join(", ")),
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
    /// What `prompt` gets in `context`, which is usually nothing.
    pub fn recall(&self, prompt: &str, place: &Scope, context: &Context) -> Result<Option<Recall>> {
        let limit = self.config.inject_top_k;
        if !self.config.recalls_for(prompt) {
            return Ok(None);
        }
        let hits = self.search(prompt, place, limit)?;
        let bar = hits.first().map_or(0.0, |best| best.score * SHARE_OF_BEST).max(self.config.recall.threshold);
        let strong = hits.into_iter().filter(|hit| hit.score >= bar);
        let mut chosen: Vec<_> =
            strong.filter_map(|hit| self.unseen(&hit.id.clone(), Why::Matched(hit), context)).collect();

        let preferences = self.ask(|index| index.of_kind(Kind::Preferences, place))?;
        let unmatched = preferences.iter().filter(|id| chosen.iter().all(|given| given.lesson.id != **id));
        let preferences: Vec<_> =
            unmatched.filter_map(|id| self.unseen(id, Why::Preference, context)).take(limit).collect();
        // Matches come first, but never crowd the preferences out altogether. Those left over follow the next prompt.
        if !preferences.is_empty() && limit > 1 {
            chosen.truncate(limit - 1);
        }
        chosen.extend(preferences);
        chosen.truncate(limit);
        Ok(Recall::within_budget(chosen, context))
    }

    fn unseen(&self, id: &crate::LessonId, why: Why, context: &Context) -> Option<Recalled> {
        let lesson = self.read(id).ok()?;
        (!context.holds(&wording::opening_tag(&lesson))).then_some(Recalled { lesson, why })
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
