//! What sessions add to the record.

use jiff::Timestamp;
use learn::Verdict;
use store::Result;

use crate::{CallRecord, Decision, Evidence, LessonUse, Moment, Place, Sighting, Subject, Trial};

/// One addition to the record.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the variants are documented")]
pub enum Note {
    /// The user has sent a prompt. The first becomes the session's title.
    Prompt { project: String, text: String },
    /// A turn has begun. A subagent names the session that the user talks to.
    Turn { place: Place, parent: Option<String>, host: &'static str },
    /// Something has happened that belongs in the session's story, perhaps about the call with this index.
    Moment(Option<u32>, Moment),
    /// The outcome of a call is known.
    Call(CallRecord),
    /// Something was decided.
    Decision(Decision),
    /// A lesson was learnt anew. A timeline shows that, and a replay reports only new lessons.
    Relearnt(Decision),
    /// A fact for the holdout, which is filed under the root session whichever of its agents it is from.
    Measured { root: String, decision: Decision },
    /// The lessons were used.
    LessonUse { lesson_use: LessonUse, project: String },
    /// An error was met.
    Sighting(Sighting),
    /// A lesson or a skill was given.
    Given(Subject),
    /// This followed it.
    Verdict(Trial, Verdict),
    /// A lesson has turned out to be obsolete or broken.
    Finding(Subject, Verdict),
    /// The error of the lesson at this path was seen again.
    Revived(String),
    /// An error cleared after this many calls, with a lesson given for it or without.
    Recovery { calls: u32, advised: bool },
    /// A host has started the plugin or, if it runs hooks, a new session. Earlier problems may have been mended.
    FreshStart,
    /// A hook fired.
    Hook(&'static str),
    /// The user was told of a problem.
    Problem(String),
    /// A turn is over, which is a good time to drop the oldest rows.
    TurnEnd,
}

/// A note, with the session and the time that it is from.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Entry {
    pub session: String,
    pub at: Timestamp,
    pub note: Note,
}

impl Evidence {
    /// Stores all of `entries`, or none.
    pub fn store(&self, entries: &[Entry]) -> Result<()> {
        self.atomically(|| entries.iter().try_for_each(|entry| self.store_one(entry)))
    }

    fn store_one(&self, Entry { session, at, note }: &Entry) -> Result<()> {
        match note {
            Note::Prompt { project, text } => {
                self.note_session(session, project, text, *at)?;
                self.note_moment(session, None, &Moment::of_prompt(text), *at)
            }
            Note::Turn { place, parent, host } => self.note_turn(session, parent.as_deref(), place, host, *at),
            Note::Moment(call, moment) => self.note_moment(session, *call, moment, *at),
            Note::Call(call) => self.note_call(session, call, *at),
            Note::Decision(decision) | Note::Relearnt(decision) => self.note_decision(session, decision, *at),
            Note::Measured { root, decision } => self.note_decision(root, decision, *at),
            Note::LessonUse { lesson_use, project } => self.note_lesson_use(*lesson_use, session, project, *at),
            Note::Sighting(sighting) => self.note_sighting(sighting),
            Note::Given(subject) => self.begin_trial(subject, session, *at),
            Note::Verdict(trial, verdict) => self.end_trial(trial, session, *verdict),
            Note::Finding(subject, verdict) => self.note_finding(subject, *verdict, session, *at),
            Note::Revived(lesson) => self.revive(lesson),
            Note::Recovery { calls, advised } => self.note_recovery(*calls, *advised, *at),
            Note::FreshStart => self.forget_problems(*at),
            Note::Hook(name) => self.note_hook(name, *at),
            Note::Problem(text) => self.note_problem(text, *at),
            Note::TurnEnd => self.note_turn_end(session).and_then(|()| self.prune()),
        }
    }
}
