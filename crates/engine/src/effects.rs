use evidence::Note;
use gates::{Milestone, Receipt};
use lessons::Lesson;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// All that comes of an event. None of it has happened yet.
#[derive(Debug, Default)]
pub struct Effects {
    /// What the host is to do.
    pub actions: Vec<Action>,
    /// Lessons to save.
    pub lessons: Vec<Lesson>,
    /// A change to the calls that a person may let run.
    pub permit: Option<Permit>,
    /// What to do about snapshots, before the host gets its answer.
    pub snapshots: Vec<Snapshot>,
    /// The receipt of a turn that has ended.
    pub receipt: Option<Receipt>,
    /// What the calls with these indexes have achieved. Only a replay reports them.
    pub milestones: Vec<(u32, Milestone)>,
    /// Additions to the evidence.
    pub notes: Vec<Note>,
    /// Lines for the journal, as an event's name and its fields.
    pub journal: Vec<(&'static str, Value)>,
    /// Problems to tell the user of.
    pub problems: Vec<String>,
}

/// Something for the host to do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants are documented")]
pub enum Action {
    /// Add this to the model's context.
    Say(Message),
    /// As `Say`, and give the model a step in which to act on it.
    Hold(Message),
    /// Show the user a line that the model does not see.
    Show { text: String },
    /// Ask the user, and send back what they say.
    Ask { reason: String },
    /// Do not let the call run, and give the model `text` in place of its result. The other two are for the user: why
    /// it was stopped, and how they can let it run, if they still can.
    Refuse { text: String, why: String, way_through: Option<String> },
    /// Run a command in the session's sandbox, and send back what comes of it.
    Check { command: String, folder: String, timeout_ms: u32 },
    /// Let the turn end, and tell the user that it did not pass.
    Unverified { text: String },
    /// The result of a tool or a slash command.
    Reply { ok: bool, text: String },
    /// Change the session's sandbox mode.
    Sandbox { mode: &'static str },
    /// Tell the user of a problem.
    Tell { text: String },
}

/// A message to the model.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    /// What the model reads.
    pub text: String,
    /// What the user sees of it.
    pub summary: String,
}

/// A change to a refused call's permit.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the variants are documented")]
pub enum Permit {
    /// A person may grant it from now on.
    Offered { id: String, call: String },
    /// It has been used up.
    Used { id: String },
}

/// A step in the keeping of snapshots. Calls go by their [`snapshots::Call::id`].
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the variants are documented")]
pub enum Snapshot {
    /// Take one, before a call that may write.
    Before(Box<snapshots::Call>),
    /// The host asks the user about a call of this agent.
    Asking,
    /// The user has let the call run.
    Granted { call: String },
    /// The call never ran.
    NeverRan { call: String },
    /// Find out what the call has done, and send that back as [`crate::Event::Changed`].
    After { call: String, how: snapshots::Return, finished: Finished },
    /// Some calls of the session can no longer return.
    Reached(snapshots::Boundary),
    /// The user has agreed to lose these folders of build output.
    GivenUp(Vec<String>),
}

/// A call that has returned, and whose effect on the files is yet to be seen.
#[derive(Clone, Debug)]
pub struct Finished {
    pub(crate) call: u32,
    pub(crate) summary: String,
    /// A rule has objected to it, so it has run with a person's leave.
    pub(crate) was_ruled: bool,
    /// It only has git move files about.
    pub(crate) is_versioning: bool,
}
