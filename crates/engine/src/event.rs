use std::time::Duration;

use control::Mode;
use evidence::{LessonUse, Subject};
use snapshots::{CallChanges, Lost};
use trace::{Approval, Invocation, Report};

use crate::effects::Finished;

/// Something that happens in a session.
#[derive(Clone, Debug)]
pub enum Event {
    /// A model request is about to be made.
    Step {
        /// The user's new message, if the request carries one.
        prompt: Option<String>,
        /// Our messages that the model can still see, if the host can tell.
        context: Option<Vec<String>>,
    },
    /// Earlier messages have left the model's context.
    Compacted,
    /// The host gives the model the text of instruction files, such as an AGENTS.md.
    Instructed {
        /// Markdown.
        text: String,
        /// Some of what it gave earlier no longer applies.
        replaces: bool,
    },
    /// A tool is about to run.
    Call(Invocation),
    /// What came of [`crate::Action::Ask`] for the call with this id.
    Answered(String, Approval),
    /// The host asks the user about a call on its own account.
    Asking,
    /// The call with this id, whose result comes next, ran for this long once any question about it was answered.
    RanFor(String, Duration),
    /// A tool has returned.
    Result(Invocation, Report),
    /// The host is done with this call. If it has not returned, it never ran, as when the user has denied it.
    Dropped(Invocation),
    /// The host says, outside any call, that a background job has ended.
    JobEnded(Report),
    /// The host has created or resumed the session, so no shell of an earlier run is left.
    Opened,
    /// The host is leaving the session, and its jobs end with it.
    Closed,
    /// The session has moved to this folder. A host that tells the folder with every event need not say so.
    Moved(String),
    /// A shell that outlives its calls has been opened.
    ShellOpened {
        /// Its [`Invocation::lasting_shell`].
        shell: String,
        /// Where it starts, seen from the session's folder.
        folder: String,
    },
    /// Such a shell is gone, and the next call that names it starts in the session's folder.
    ShellReset {
        /// Its [`Invocation::lasting_shell`].
        shell: String,
    },
    /// The model has answered, and the turn will end unless it is held.
    Stopping {
        /// The answer.
        message: String,
        /// The event comes again with this, after [`crate::Action::Check`].
        checked: Option<Vec<Report>>,
    },
    /// As `Stopping`, from a host that will not tell of the turn's end. The turn ends here unless it is held.
    LastWord(String),
    /// The host is now in the turn with this key, or in none. Any other turn that is still open was interrupted.
    InTurn(Option<String>),
    /// A snapshot shows what a call has really done, and what was lost in it.
    Changed(Finished, CallChanges, Option<Lost>),
    /// A snapshot shows a loss in a job, or in a call that has not returned.
    Lost(Lost),
    /// A turn is over, however it ended.
    TurnEnd,
    /// The model has been given one of the agent's own skills.
    SkillGiven(Subject),
    /// The lessons were searched, or one was saved, on request.
    UsedLessons(LessonUse),
    /// The model asks for the control state to be recorded, and perhaps for a mode.
    Snap(Option<Mode>),
    /// The user types a slash command with this input.
    Typed(String),
    /// The user asks for rules from these instruction files, or from all.
    Proposing(String),
    /// The user runs a gate.
    Gate {
        /// The name of its command.
        name: String,
        /// Its arguments, as typed.
        input: String,
    },
    /// The user switches recall, learning and notices.
    Switched {
        /// They are now off.
        off: bool,
    },
    /// The user lets this refused call run once.
    Permitted(String),
    /// The user withdraws the lesson of this name.
    Withdrawn(String),
}
