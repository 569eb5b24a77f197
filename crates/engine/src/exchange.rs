//! One event of one session, on its way through the parts.

use std::fmt::Display;

use evidence::{Decision, Kind};
use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde_json::Value;
use trace::{Language, redact};

use crate::session::Session;
use crate::{Action, Answer, Engine, Event, SessionRef};

/// The text of a tool's or a command's result, or of its failure.
pub(crate) type Reply = Result<String, Box<dyn std::error::Error>>;

pub(crate) struct Exchange<'a> {
    pub(crate) engine: &'a Engine,
    pub(crate) who: &'a SessionRef,
    pub(crate) session: &'a mut Session,
    pub(crate) now: Timestamp,
    pub(crate) answer: Answer,
}

impl Exchange<'_> {
    pub(crate) fn dispatch(&mut self, event: Event) {
        match event {
            Event::Step { prompt, context } => self.step(prompt, context),
            Event::Tool { name, arguments } => {
                let reply = self.tool(&name, arguments);
                self.reply(reply);
            }
            Event::Command { name, input } => {
                self.session.spoken = Language::of(&input).or(self.session.spoken);
                let reply = self.command(&name, input.trim());
                self.reply(reply);
            }
        }
    }

    fn step(&mut self, prompt: Option<String>, context: Vec<String>) {
        self.session.context = lessons::Context::new(context);
        if let Some(prompt) = &prompt {
            self.session.spoken = Language::of(prompt).or(self.session.spoken);
            let title = trace::text::head(prompt, 2000);
            self.check(self.engine.evidence.note_session(&self.who.id, &self.session.project.key(), title, self.now));
        }
        self.recall_at_step(prompt);
    }

    fn tool(&mut self, name: &str, arguments: Value) -> Reply {
        match name {
            lessons::wording::TOOL => self.lessons_tool(parse(arguments)?),
            _ => Err(format!("Steersman has no tool named {name}").into()),
        }
    }

    fn command(&mut self, name: &str, input: &str) -> Reply {
        match name {
            "steersman" => self.steersman_command(input),
            "flywheel-search" => self.search_command(input),
            "flywheel-remember" => self.remember_command(input),
            _ => Err(format!("Steersman has no command named /{name}").into()),
        }
    }

    fn reply(&mut self, reply: Reply) {
        let ok = reply.is_ok();
        self.act(Action::Reply { ok, text: reply.unwrap_or_else(|error| redact(&error.to_string())) });
    }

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
        let decision = Decision { call: None, kind, reason: redact(reason), text: text.to_owned() };
        self.check(self.engine.evidence.note_decision(&self.who.id, &decision, self.now));
        self.answer.decisions.push(decision);
    }

    /// The value of `result`. A failure is told to the user, once, and the turn goes on without it.
    pub(crate) fn check<T>(&mut self, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|error| self.tell(&error.to_string())).ok()
    }

    pub(crate) fn tell(&mut self, problem: &str) {
        let text = redact(problem);
        if self.engine.note_problem(&text, self.now) {
            self.act(Action::Tell { text });
        }
    }

    pub(crate) fn language(&self) -> Language {
        self.engine.config.language(self.session.spoken)
    }
}

/// The host does not check a plugin tool's arguments against its schema, so we do.
fn parse<T: DeserializeOwned>(arguments: Value) -> Result<T, String> {
    let arguments = if arguments.is_null() { Value::Object(Default::default()) } else { arguments };
    serde_json::from_value(arguments).map_err(|error| format!("Invalid arguments: {error}"))
}

/// An argument that the chosen action cannot do without.
pub(crate) fn required<T>(argument: Option<T>, name: &str) -> Result<T, String> {
    argument.ok_or_else(|| format!("This action needs `{name}`."))
}

/// The first word of `input`, and the rest.
pub(crate) fn first_word(input: &str) -> (&str, &str) {
    input.split_once(char::is_whitespace).map_or((input, ""), |(word, rest)| (word, rest.trim_start()))
}
