//! When one agent is due for lessons.

use serde::{Deserialize, Serialize};
use trace::redact;
use trace::text::{fingerprint, head, one_line};

use crate::{Config, Context, Lesson, Recall};

/// This much of a prompt is kept, to recall for it again after a compaction.
const PROMPT_CHARS: usize = 1000;
const MAX_NAMES: usize = 50;

/// What one agent has been given and has taught.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Reminder {
    prompt: String,
    /// The user's latest message asks for no lessons.
    suppressed: bool,
    /// The fingerprint of the message of lessons that was last given. When it is gone, the context was compacted.
    latest: Option<u64>,
    briefed: bool,
    given: Vec<String>,
    #[serde(default)]
    withheld: Vec<String>,
    taught: Vec<String>,
    disproved: Vec<String>,
    /// The names of the lessons that the user has not heard of yet, each with what it says.
    untold: Vec<(String, String)>,
}

impl Reminder {
    /// The reason and the text to recall for at a model request, if there is any.
    pub fn cue(
        &mut self,
        prompt: Option<String>,
        context: &Context,
        config: &Config,
    ) -> Option<(&'static str, String)> {
        let compacted = self.latest.take_if(|message| !context.holds_mark(*message)).is_some();
        self.briefed &= !compacted;
        let Some(prompt) = prompt else { return compacted.then(|| ("compaction", self.prompt.clone())) };
        self.prompt = head(&redact(&prompt), PROMPT_CHARS).to_owned();
        self.suppressed = config.suppressor(&prompt).is_some();
        Some(("prompt", prompt))
    }

    /// Whether lessons may be given unasked.
    pub fn is_welcome(&self, config: &Config) -> bool {
        !self.suppressed && config.recalls_for("")
    }

    /// Whether a briefing is due, which it is once for each context.
    pub fn take_briefing(&mut self) -> bool {
        !std::mem::replace(&mut self.briefed, true)
    }

    /// Notes that the agent was given `recall`.
    pub fn note_given(&mut self, recall: &Recall) {
        for given in &recall.lessons {
            remember(&mut self.given, given.lesson.id.label());
        }
        self.latest = Some(fingerprint(recall.message.as_str()));
    }

    /// Notes that `recall` was kept from the agent, and returns the names of the lessons for which that is new.
    pub fn note_withheld(&mut self, recall: &Recall) -> Vec<String> {
        let names = recall.lessons.iter().map(|found| found.lesson.id.label());
        let new: Vec<_> = names.filter(|name| !self.withheld.contains(name)).collect();
        for name in &new {
            remember(&mut self.withheld, name.clone());
        }
        new
    }

    /// Notes that `lesson` was learnt from this agent.
    pub fn note_taught(&mut self, lesson: &Lesson) {
        let name = lesson.id.name().to_owned();
        let gist =
            lesson.origin().and_then(|origin| origin.run).map_or_else(|| lesson.title(), |run| format!("`{run}`"));
        self.untold.retain(|(known, _)| *known != name);
        self.untold.truncate(MAX_NAMES - 1);
        self.untold.push((name.clone(), one_line(&gist, 160)));
        remember(&mut self.taught, name);
    }

    /// Notes that this agent has found out more than `lesson` says, and so need not be given it.
    pub fn note_known(&mut self, lesson: &Lesson) {
        remember(&mut self.disproved, lesson.id.name().to_owned());
    }

    /// What has been learnt since this was last asked: each lesson's name, and its gist as it now stands.
    pub fn take_untold(&mut self) -> Vec<(String, String)> {
        std::mem::take(&mut self.untold)
    }

    /// Whether the lesson says only what this agent has just found out itself.
    pub fn was_just_learnt(&self, lesson: &Lesson) -> bool {
        lesson.is_ours() && self.taught.iter().chain(&self.disproved).any(|name| name == lesson.id.name())
    }

    /// Whether this agent has taught the lesson.
    pub fn has_taught(&self, lesson: &Lesson) -> bool {
        self.taught.iter().any(|name| name == lesson.id.name())
    }

    /// The names of the latest lessons given.
    pub fn given(&self) -> &[String] {
        &self.given
    }

    /// The names of the latest lessons taught.
    pub fn taught(&self) -> &[String] {
        &self.taught
    }
}

fn remember(names: &mut Vec<String>, name: String) {
    names.retain(|known| *known != name);
    names.drain(..names.len().saturating_sub(MAX_NAMES - 1));
    names.push(name);
}
