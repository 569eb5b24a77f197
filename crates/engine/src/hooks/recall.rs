//! Giving lessons unasked.

use evidence::{Deed, Kind};
use lessons::Recall;

use crate::exchange::Exchange;

#[derive(Default)]
pub(crate) struct State {
    /// The user's latest message.
    prompt: String,
    /// The message of lessons that was last given, whose disappearance shows that the context was compacted.
    latest: Option<String>,
    /// The names of the lessons given in this session, for `/steersman`.
    pub(crate) given: Vec<String>,
}

impl Exchange<'_> {
    pub(crate) fn recall_at_step(&mut self, prompt: Option<String>) {
        let state = &mut self.session.recall;
        let compacted = state.latest.take_if(|message| !self.session.context.holds(message)).is_some();
        let reason = match prompt {
            Some(prompt) => {
                state.prompt = prompt;
                "prompt"
            }
            None if compacted => "compaction",
            None => return,
        };
        if self.who.off || !self.engine.config.lessons.recalls_for(&self.session.recall.prompt) {
            return;
        }
        self.did(Deed::Search);
        let recall =
            self.engine.library.recall(&self.session.recall.prompt, &self.session.place(), &self.session.context);
        if let Some(recall) = self.check(recall).flatten() {
            self.give(reason, recall);
        }
        for fault in self.engine.library.faults().unwrap_or_default().iter().take(3) {
            self.tell(&format!("the lesson {} is left out: {}", fault.path, fault.problem));
        }
    }

    fn give(&mut self, reason: &str, recall: Recall) {
        let names: Vec<_> = recall.lessons.iter().map(|given| given.lesson.id.name().to_owned()).collect();
        let summary = format!("{}{}", self.language().pick("Recalled: ", "已召回经验："), names.join(", "));
        let state = &mut self.session.recall;
        state.given.retain(|name| !names.contains(name));
        state.given.extend(names);
        state.latest = Some(recall.message.clone());
        self.say(Kind::Recall, reason, recall.message, summary);
    }
}
