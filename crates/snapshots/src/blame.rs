//! Which call, if any, a change is put down to. Pure.

use serde::{Deserialize, Serialize};

use crate::change::Cause;
use crate::footprint::Reach;
use crate::name::Name;
use crate::naming::Names;
use crate::version::is_before;

/// What is kept of a call while it may still change files.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Watch {
    /// The agent or the subagent that makes it.
    pub(crate) agent: String,
    pub(crate) project: String,
    pub(crate) reach: Reach,
    pub(crate) phase: Phase,
    /// When its snapshot was complete, in nanoseconds.
    pub(crate) began: i64,
    pub(crate) names: Names,
    pub(crate) beyond: Vec<Name>,
    pub(crate) unstashes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Phase {
    Running,
    /// The user has been asked, and nothing has said that they have answered.
    Waiting,
    /// It goes on in the background, and its end will be reported.
    Job,
    /// It may or may not go on. The user's next prompt ends it.
    Lingering,
}

/// A call that was open at some time since the last look, here or in a working copy above or below.
pub(crate) struct OpenCall {
    pub(crate) step: i64,
    pub(crate) is_undo: bool,
    pub(crate) working_copy: Name,
    pub(crate) session: String,
    pub(crate) watch: Watch,
    /// In nanoseconds.
    pub(crate) ended: Option<i64>,
}

/// The call whose return is the reason for this look.
#[derive(Clone, Copy)]
pub(crate) struct Returned {
    pub(crate) step: i64,
    /// If it had to wait for an answer, when it got that, as far as the host tells.
    pub(crate) answered: Option<i64>,
}

pub(crate) struct OpenCalls {
    pub(crate) working_copy: Name,
    /// Oldest first.
    pub(crate) all: Vec<OpenCall>,
    pub(crate) returned: Option<Returned>,
}

/// A change, as far as it matters here.
pub(crate) struct ObservedChange<'a> {
    /// Absolute.
    pub(crate) path: &'a Name,
    /// When the file, or else its folder, was last touched.
    pub(crate) time: Option<i64>,
    pub(crate) is_new: bool,
    pub(crate) is_gone: bool,
    /// Whether it is exactly the edit that the returning file tool was asked for.
    pub(crate) is_as_asked: &'a dyn Fn() -> bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Blame<'a> {
    pub(crate) open_call: &'a OpenCall,
    pub(crate) cause: Cause,
    /// The call names the file, and no one else can have had a hand in it.
    pub(crate) is_named: bool,
}

impl OpenCalls {
    pub(crate) fn returning(&self) -> Option<&OpenCall> {
        self.all.iter().find(|open_call| self.is_returning(open_call))
    }

    pub(crate) fn any_has_ended(&self) -> bool {
        self.all.iter().any(|open_call| open_call.ended.is_some())
    }

    fn is_returning(&self, open_call: &OpenCall) -> bool {
        self.returned.is_some_and(|returned| returned.step == open_call.step)
    }

    fn open_here(&self) -> impl DoubleEndedIterator<Item = &OpenCall> {
        self.all.iter().filter(|open_call| open_call.working_copy == self.working_copy && open_call.ended.is_none())
    }

    /// Whether a build or a check has just run, with no doubt that it was the one to write.
    pub(crate) fn follow_a_check(&self) -> bool {
        self.returning().is_some_and(|call| call.watch.reach == Reach::Check && !self.has_other_possible_author(call))
    }

    /// Without an answer, the change is the user's, or another working copy's log has it.
    pub(crate) fn blame(&self, change: &ObservedChange) -> Option<Blame<'_>> {
        if let Some(open_call) = self.call_naming(change) {
            return (open_call.working_copy == self.working_copy).then(|| self.named(open_call, change));
        }
        let runs_further_in = |open_call: &OpenCall| {
            let is_inside = open_call.working_copy != self.working_copy
                && open_call.working_copy.below(&self.working_copy).is_some();
            is_inside && open_call.roams() && change.path.below(&open_call.working_copy).is_some()
        };
        if self.all.iter().any(runs_further_in) {
            return None;
        }
        let at_work = |open_call: &&OpenCall| open_call.watch.phase == Phase::Running;
        let roaming = || self.open_here().filter(|open_call| open_call.roams());
        match self.returning().filter(|call| call.roams()).or(roaming().rfind(at_work)).or(roaming().next_back()) {
            Some(open_call) => Some(self.unnamed(open_call, change)),
            None => Some(Blame { open_call: self.possible_author(change)?, cause: Cause::Unsure, is_named: false }),
        }
    }

    /// The call that names the file.
    fn call_naming(&self, change: &ObservedChange) -> Option<&OpenCall> {
        let names_it = |open_call: &&OpenCall| open_call.watch.names.has(change.path);
        let returning = self.returning();
        let has_run = returning.filter(|call| call.roams());
        let may_have_written = |open_call: &&OpenCall| match (open_call.ended, open_call.watch.phase, has_run) {
            (Some(_), ..) => open_call.working_copy != self.working_copy,
            (None, Phase::Job | Phase::Lingering, _) => false,
            // A call that is known to have run is the likelier cause, and a loss must come back with its turn.
            (None, Phase::Waiting, Some(_)) => false,
            // A file tool may have failed without the host saying so.
            (None, _, Some(call)) if open_call.watch.reach == Reach::Named => {
                call.watch.agent != open_call.watch.agent && !change.is_gone
            }
            (None, ..) => true,
        };
        let others = || self.all.iter().filter(may_have_written).filter(names_it);
        returning
            .filter(names_it)
            .or_else(|| others().rfind(|open_call| open_call.working_copy == self.working_copy))
            .or_else(|| others().next())
    }

    fn named<'w>(&self, open_call: &'w OpenCall, change: &ObservedChange) -> Blame<'w> {
        let (cause, is_named) = match (open_call.watch.phase, self.is_returning(open_call)) {
            // An undo that was killed has written what it names as surely as one that has returned.
            _ if open_call.is_undo => (Cause::Call, false),
            (Phase::Running, true) => (Cause::Call, true),
            (Phase::Running, false) => (Cause::Pending, true),
            (Phase::Waiting, true) if change.is_gone => (Cause::Call, true),
            (Phase::Waiting, true) if open_call.watch.reach == Reach::Named => match (change.is_as_asked)() {
                true => (Cause::Call, true),
                false => (Cause::Unsure, false),
            },
            // The user may have saved the file while the question waited, before the command changed it too.
            (Phase::Waiting, true) if self.is_after_the_answer(change) != Some(false) => (Cause::Call, change.is_new),
            _ => (Cause::Unsure, false),
        };
        Blame { open_call, cause, is_named }
    }

    fn unnamed<'w>(&self, open_call: &'w OpenCall, change: &ObservedChange) -> Blame<'w> {
        let is_returning = self.is_returning(open_call);
        let was_at_work = match open_call.watch.phase {
            Phase::Running => true,
            Phase::Waiting => is_returning && self.is_after_the_answer(change) == Some(true),
            Phase::Job | Phase::Lingering => false,
        };
        let writes = matches!(open_call.watch.reach, Reach::Chores | Reach::Formatter | Reach::Script);
        let cause = match was_at_work && writes && !self.has_other_possible_author(open_call) {
            true if is_returning => Cause::Call,
            true => Cause::Pending,
            false => Cause::Unsure,
        };
        let is_formatted = open_call.watch.reach == Reach::Formatter && open_call.watch.phase == Phase::Running;
        Blame { open_call, cause, is_named: is_formatted && cause != Cause::Unsure && !change.is_new }
    }

    /// A call that cannot have made the change, as far as we know, and was open when it was made.
    fn possible_author(&self, change: &ObservedChange) -> Option<&OpenCall> {
        let was_open = |open_call: &&OpenCall| match open_call.watch.reach {
            Reach::Bystander => change.is_gone && open_call.ended.is_none(),
            Reach::Named => change.time.filter(|_| !change.is_gone && !open_call.is_undo).is_some_and(|time| {
                time > open_call.watch.began && open_call.ended.is_none_or(|ended| is_before(time, ended))
            }),
            _ => false,
        };
        self.all.iter().filter(|open_call| open_call.working_copy == self.working_copy).rfind(was_open)
    }

    fn is_after_the_answer(&self, change: &ObservedChange) -> Option<bool> {
        Some(!is_before(change.time?, self.returned?.answered?))
    }

    /// Whether another session's call, or a user with a question before them, could as well have made a change.
    fn has_other_possible_author(&self, call: &OpenCall) -> bool {
        let mut others = self.open_here().filter(|other| other.step != call.step);
        others.any(|other| other.watch.phase == Phase::Waiting || (other.session != call.session && other.roams()))
    }
}

impl OpenCall {
    /// Whether it may change files here that it does not name.
    fn roams(&self) -> bool {
        !matches!(self.watch.reach, Reach::Named | Reach::Bystander)
    }
}
