//! One event of one session, and the ways in which a part can answer it.

use std::fmt::Display;

use evidence::{Decision, Kind};
use jiff::Timestamp;
use trace::{Language, redact};

use crate::engine::Live;
use crate::session::Session;
use crate::{Action, Answer, Engine, SessionRef};

/// The text of a tool's or a command's result, or of its failure.
pub(crate) type Reply = Result<String, Box<dyn std::error::Error>>;

pub(crate) struct Exchange<'a> {
    pub(crate) engine: &'a Engine,
    pub(crate) who: &'a SessionRef,
    pub(crate) session: &'a mut Session,
    pub(crate) now: Timestamp,
    /// The index of the call that the event is about.
    pub(crate) call: Option<u32>,
    pub(crate) answer: Answer,
}

impl Exchange<'_> {
    pub(crate) fn act(&mut self, action: Action) {
        self.answer.actions.push(action);
    }

    /// Shows the model a message, and records why.
    pub(crate) fn say(&mut self, kind: Kind, reason: &str, text: String, summary: String) {
        self.decide(kind, reason, &text);
        self.session.context.push(&text);
        self.act(Action::Say { text, summary });
    }

    pub(crate) fn decide(&mut self, kind: Kind, reason: &str, text: &str) {
        let decision = Decision { call: self.call, kind, reason: redact(reason), text: text.to_owned() };
        let (who, now) = (self.who, self.now);
        self.record(|live| live.evidence.note_decision(&who.id, &decision, now));
        self.answer.decisions.push(decision);
    }

    /// Uses the records of a live session. A replay has none.
    pub(crate) fn record<T>(&mut self, access: impl FnOnce(&Live) -> store::Result<T>) -> Option<T> {
        self.check(access(self.engine.live.as_ref()?))
    }

    /// The value of `result`. A failure is told to the user, once, and the turn goes on without it.
    pub(crate) fn check<T>(&mut self, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|error| self.tell(&error.to_string())).ok()
    }

    pub(crate) fn tell(&mut self, problem: &str) {
        self.engine.tell(problem, self.now);
    }

    pub(crate) fn language(&self) -> Language {
        self.engine.config.language(self.session.spoken)
    }
}

/// An argument that the chosen action cannot do without.
pub(crate) fn required<T>(argument: Option<T>, name: &str) -> Result<T, String> {
    argument.ok_or_else(|| format!("This action needs `{name}`."))
}

/// The first word of `input`, and the rest.
pub(crate) fn first_word(input: &str) -> (&str, &str) {
    input.split_once(char::is_whitespace).map_or((input, ""), |(word, rest)| (word, rest.trim_start()))
}
