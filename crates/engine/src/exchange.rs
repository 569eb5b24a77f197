//! One event of one session, and the ways in which a part can answer it.

use evidence::{Decision, Kind, LessonUse, Moment, Note, Subject, Trial};
use jiff::Timestamp;
use learn::Concern;
use serde_json::Value;
use settings::Config;
use trace::{Language, redact};
use words::Text;

use crate::{Action, Agent, Effects, Family, Message, World};

const MAX_OUTBOX: usize = 16;

/// What the user is told of a message to the model.
pub(crate) struct Told {
    /// At once, in the chat.
    pub(crate) line: Text,
    /// Afterwards, in the story of the session.
    pub(crate) account: Text,
}

impl From<Text> for Told {
    fn from(line: Text) -> Self {
        Self { account: line.clone(), line }
    }
}

/// All that a part may read and change while it answers an event. Nearly every function of the engine takes it, as `x`.
pub(crate) struct Exchange<'a> {
    pub(crate) id: &'a str,
    pub(crate) cwd: &'a str,
    pub(crate) agent: &'a mut Agent,
    pub(crate) family: &'a mut Family,
    pub(crate) world: &'a dyn World,
    pub(crate) config: &'a Config,
    pub(crate) now: Timestamp,
    /// The index of the call that the event is about.
    pub(crate) call: Option<u32>,
    /// A message to the model can go out with the answer to this event.
    pub(crate) can_speak: bool,
    pub(crate) effects: Effects,
}

impl Exchange<'_> {
    pub(crate) fn act(&mut self, action: Action) {
        self.effects.actions.push(action);
    }

    pub(crate) fn has_acted(&self, is_sought: fn(&Action) -> bool) -> bool {
        self.effects.actions.iter().any(is_sought)
    }

    pub(crate) fn note(&mut self, note: Note) {
        self.effects.notes.push(note);
    }

    /// Adds to the session's story.
    pub(crate) fn note_moment(&mut self, moment: Moment) {
        self.note(Note::Moment(self.call, moment));
    }

    pub(crate) fn journal(&mut self, event: &'static str, fields: Value) {
        self.effects.journal.push((event, fields));
    }

    /// Shows the model a message, and records why.
    pub(crate) fn say(&mut self, kind: Kind, reason: &str, text: String, told: impl Into<Told>) {
        let Told { line, account } = told.into();
        self.decide_to_say(kind, reason, &text, account);
        self.send(Message { text, summary: line.to(self.language()) });
    }

    /// As [`Self::say`], unless the model can still see this very text.
    pub(crate) fn say_once(&mut self, kind: Kind, reason: &str, text: String, told: impl Into<Told>) {
        if !self.agent.context.holds(&text) {
            self.say(kind, reason, text, told);
        }
    }

    pub(crate) fn send(&mut self, message: Message) {
        if !self.can_speak && self.agent.outbox.len() >= MAX_OUTBOX {
            return;
        }
        self.agent.context.push(&message.text);
        if self.can_speak {
            self.act(Action::Say(message));
        } else {
            self.agent.outbox.push(message);
        }
    }

    /// Records a decision whose `text` the model does not get.
    pub(crate) fn decide(&mut self, kind: Kind, reason: &str, text: &str, account: Text) {
        self.note(Note::Decision(self.decision(kind, reason, text, account)));
    }

    /// Records a decision whose `text` goes to the model.
    pub(crate) fn decide_to_say(&mut self, kind: Kind, reason: &str, text: &str, account: Text) {
        self.note(Note::Decision(Decision { is_for_the_model: true, ..self.decision(kind, reason, text, account) }));
    }

    /// A purge finds a decision by its `text`, so the `account` must quote no lesson that the text does not.
    pub(crate) fn decision(&self, kind: Kind, reason: &str, text: &str, account: Text) -> Decision {
        Decision {
            call: self.call,
            kind,
            reason: redact(reason),
            text: text.to_owned(),
            account: account.map_quotes(&redact),
            is_for_the_model: false,
        }
    }

    /// Notes that the model has been given a lesson or a skill.
    pub(crate) fn begin_trial(&mut self, subject: Subject, concern: Concern) {
        // A lesson of the runbook may be given again at its failure, and one outcome must not count twice.
        if matches!(concern, Concern::Error(_)) && self.agent.trials.open().any(|trial| trial.subject == subject) {
            return;
        }
        self.note(Note::Given(subject.clone()));
        self.agent.trials.begin(Trial { subject, begun: self.now }, concern);
    }

    /// Notes a use of the lessons, for the close gate.
    pub(crate) fn note_lesson_use(&mut self, lesson_use: LessonUse) {
        match lesson_use {
            LessonUse::Search => self.family.diligence.searched = true,
            LessonUse::Save => self.family.diligence.saved = true,
        }
        self.note(Note::LessonUse { lesson_use, project: self.agent.place.key.clone() });
    }

    pub(crate) fn language(&self) -> Language {
        self.world.language(self.agent.spoken)
    }

    /// The id of the session that the user talks to.
    pub(crate) fn root_id(&self) -> &str {
        self.agent.root.as_deref().unwrap_or(self.id)
    }

    pub(crate) fn is_subagent(&self) -> bool {
        self.agent.root.is_some()
    }
}
