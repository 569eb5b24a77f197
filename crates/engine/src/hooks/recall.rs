//! Giving lessons unasked: at the start of a session, for a prompt, and at a failure.

use std::env::consts::OS;

use control::Mode;
use evidence::{Deed, Kind};
use learn::Concern;
use lessons::{Audience, Lesson, Recall, Recalled};
use trace::{Failure, path};

use crate::exchange::Exchange;
use crate::scorebook::lesson_subject;

#[derive(Default)]
pub(crate) struct State {
    /// The user's latest message.
    prompt: String,
    /// The message of lessons that was last given, whose disappearance shows that the context was compacted.
    latest: Option<String>,
    briefed: bool,
    /// The names of the lessons given in this session, for `/steersman`.
    pub(crate) given: Vec<String>,
}

impl Exchange<'_> {
    pub(crate) fn recall_at_step(&mut self, prompt: Option<String>) {
        let state = &mut self.session.recall;
        let compacted = state.latest.take_if(|message| !self.session.context.holds(message)).is_some();
        state.briefed &= !compacted;
        let reason = match prompt {
            Some(prompt) => {
                state.prompt = prompt;
                "prompt"
            }
            None if compacted => "compaction",
            None => return,
        };
        if !self.may_recall() {
            return;
        }
        self.did(Deed::Search);
        self.brief();
        self.engine.await_model();
        let recall = self.for_audience(|audience| self.engine.library.recall(&self.session.recall.prompt, audience));
        if let Some(recall) = self.check(recall).flatten() {
            self.give(reason, recall, None);
        }
        for fault in self.engine.library.faults().unwrap_or_default().iter().take(3) {
            self.tell(&format!("the lesson {} is left out: {}", fault.path, fault.problem));
        }
    }

    fn brief(&mut self) {
        if self.who.root.is_some()
            || !self.engine.config.learning.briefing
            || std::mem::replace(&mut self.session.recall.briefed, true)
        {
            return;
        }
        let signatures = self.check(self.engine.evidence.recurring(&self.session.project.key())).unwrap_or_default();
        if let Some(recall) = self.for_audience(|audience| self.engine.library.briefing(&signatures, OS, audience)) {
            self.give("briefing", recall, None);
        }
    }

    pub(crate) fn recall_at_failure(&mut self, failure: &Failure, call: &trace::Call) {
        if !self.may_recall() {
            return;
        }
        let mut known =
            self.check(self.engine.library.about_error(&failure.signature, &self.session.place())).unwrap_or_default();
        for lesson in &known {
            self.record(|live| live.evidence.revive(lesson.id.path()));
        }
        // Another package's fix is better than none, and this package's own is better still.
        let folders: Vec<_> =
            call.commands().iter().filter_map(|command| path::below(&command.cwd, &self.session.workspace)).collect();
        let own_name = learn::name(&failure.signature, folders.last().unwrap_or(&""), OS);
        known.sort_by_key(|lesson| (lesson.is_bare_fact(), lesson.id.name() != own_name));
        let strictness = match self.session.monitor.estimate().mode {
            Mode::Fast => 1.0,
            Mode::Deep => 0.85,
            Mode::Conservative => 0.7,
        };
        let recall =
            self.for_audience(|audience| self.engine.library.recall_at_failure(failure, known, strictness, audience));
        if let Some(recall) = self.check(recall).flatten() {
            self.give("failure", recall, Some(failure));
        }
        self.point_to_skill(failure);
    }

    fn point_to_skill(&mut self, failure: &Failure) {
        let has_skills = self.engine.live.is_some() && self.engine.config.skills.skills.enabled;
        let Some(name) = has_skills.then(|| self.engine.shelf.quoting(&failure.line)).flatten() else { return };
        let text = skills::wording::mentions_error(&name);
        if !self.session.context.holds(&text) {
            self.say(Kind::Recall, "failure", text, format!("{}{name}", self.language().pick("Skill: ", "相关技能：")));
        }
    }

    fn may_recall(&self) -> bool {
        !self.who.off && self.engine.config.lessons.recalls_for(&self.session.recall.prompt)
    }

    fn for_audience<T>(&self, choose: impl FnOnce(&Audience) -> T) -> T {
        let is_fresh_in_mind = |lesson: &Lesson| lesson.is_ours() && self.session.learning.taught.contains(&lesson.id);
        let worth =
            |lesson: &Lesson| if is_fresh_in_mind(lesson) { 0.0 } else { self.engine.scorebook().worth(lesson) };
        choose(&Audience { place: &self.session.place(), context: &self.session.context, worth: &worth })
    }

    fn give(&mut self, reason: &str, recall: Recall, failure: Option<&Failure>) {
        for Recalled { lesson, .. } in &recall.lessons {
            let signature =
                failure.map(|failure| failure.signature.clone()).or(lesson.origin().map(|origin| origin.signature));
            self.begin_trial(&lesson_subject(lesson), signature.map_or(Concern::Nothing, Concern::Error));
        }
        let names: Vec<_> = recall.lessons.iter().map(|given| given.lesson.id.label()).collect();
        let summary = format!("{}{}", self.language().pick("Recalled: ", "已召回经验："), names.join(", "));
        let state = &mut self.session.recall;
        state.given.retain(|name| !names.contains(name));
        state.given.extend(names);
        state.latest = Some(recall.message.clone());
        self.say(Kind::Recall, reason, recall.message, summary);
    }
}
