//! The one reading of a tool's result.

use std::sync::Arc;

use crate::shell::Command;
use crate::text::{head, tail};
use crate::{Call, CheckRun, Failure, Verdict, failure, sameness};

/// Only this much of each end of an output is read. Errors stand at the start or at the end.
const OUTPUT_ENDS: usize = 8000;
const SIGPIPE_STATUS: i32 = 141;
/// `xargs` exits with this when its command exits with 1.
const XARGS_STATUS: i32 = 123;

/// A tool's result as a host reports it.
#[derive(Clone, Debug)]
pub struct Report {
    /// How the call ended.
    pub ending: Ending,
    /// What the model is shown, without the host's own markers.
    pub output: String,
    /// The background job that this starts or reports on.
    pub job: Option<String>,
}

/// How a call ended, in the host's view.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants are documented")]
pub enum Ending {
    /// The tool ran to its end. Anything but a process has the status 0.
    Exited { status: i32 },
    /// It ran to its end, and the host does not say with which status.
    Unreported,
    /// The tool reported an error, perhaps with the host's code for it.
    Error { code: Option<String> },
    /// It ran out of time.
    TimedOut,
    /// The sandbox, a person or the guard stopped it.
    Stopped,
    /// It goes on in the background.
    Running,
}

/// What a result means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It worked, or answered a question with "no".
    Success,
    /// It did not work.
    Failure(Failure),
    /// It ran, and there is no telling whether it worked.
    Unknown,
    /// It was not allowed to run, which says nothing about whether it would have worked.
    Refusal,
    /// It is not known yet, or is counted elsewhere.
    Pending,
}

/// A call and what came of it.
#[derive(Clone, Debug)]
pub struct Observation {
    /// Counts the session's calls from 0.
    pub index: u32,
    /// The call.
    pub call: Arc<Call>,
    /// What its result means.
    pub outcome: Outcome,
    /// How each of its commands came out.
    pub verdicts: Vec<Verdict>,
    /// The checks among them, in order.
    pub checks: Vec<CheckRun>,
    /// Equal for results that differ only in timings.
    pub result: u64,
    /// It ran something that worked, and that counted only passing tests.
    pub shows_passing_tests: bool,
}

impl Observation {
    /// Reads the result of a call.
    pub fn read(index: u32, call: Arc<Call>, report: &Report) -> Self {
        let (start, output) = (head(&report.output, OUTPUT_ENDS), &report.output);
        let output = format!("{start}{}", tail(&output[start.len()..], OUTPUT_ENDS));
        let outcome = outcome(&call, &report.ending, &output);
        let shows_passing_tests = outcome == Outcome::Success
            && call.script().is_some()
            && !call.only_looks()
            && failure::tallies_only_passes(&output);
        let verdict = match outcome {
            Outcome::Success => Verdict::Passed,
            Outcome::Failure(_) => Verdict::Failed,
            _ => Verdict::Unknown,
        };
        let verdicts = vec![verdict; call.commands().len()];
        let failure = if let Outcome::Failure(failure) = &outcome { Some(failure) } else { None };
        let check = |(command, kind): (usize, Option<_>)| {
            Some(CheckRun {
                command,
                kind: kind?,
                verdict,
                tally: None,
                failure: failure.cloned(),
                failing: Vec::new(),
            })
        };
        let checks = call.commands().iter().map(Command::check).enumerate().filter_map(check).collect();
        Self { index, call, outcome, shows_passing_tests, verdicts, checks, result: sameness::of_output(&output) }
    }

    /// The failure, if it was one.
    pub fn failure(&self) -> Option<&Failure> {
        if let Outcome::Failure(failure) = &self.outcome { Some(failure) } else { None }
    }

    /// Whether it worked.
    pub fn succeeded(&self) -> bool {
        self.outcome == Outcome::Success
    }
}

impl Outcome {
    /// The name under which it is stored and shown.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Success => "success",
            Self::Failure(_) => "failure",
            Self::Unknown => "unknown",
            Self::Refusal => "refusal",
            Self::Pending => "pending",
        }
    }
}

fn outcome(call: &Call, ending: &Ending, output: &str) -> Outcome {
    let failure = match ending {
        Ending::Running => return Outcome::Pending,
        Ending::Unreported => return Outcome::Unknown,
        Ending::Stopped => return Outcome::Refusal,
        Ending::Error { code } => Some(Failure { code: code.clone(), ..Failure::read(call, output, 1) }),
        Ending::TimedOut | Ending::Exited { status: 124 } => Some(Failure::timeout(call)),
        Ending::Exited { status: 0 | SIGPIPE_STATUS } => hidden_failure(call.commands(), output),
        Ending::Exited { status } if is_an_answer(call.commands(), *status, output) => {
            hidden_failure(call.commands(), output)
        }
        Ending::Exited { status } => Some(Failure::read(call, output, *status)),
    };
    failure.map_or(Outcome::Success, Outcome::Failure)
}

/// Whether a non-zero status is just a "no" from `grep`, `diff`, `test` or the like.
fn is_an_answer(commands: &[Command], status: i32, output: &str) -> bool {
    let mut deciding = commands.iter().filter(|command| !command.masked);
    let says_no = |command: &Command| {
        command.answers_by_status() && (status == 1 || status == XARGS_STATUS || command.is("which"))
    };
    // In `a && grep x`, either may have set the status. Silence, or nothing but lookers, points to `grep`.
    let is_explained =
        output.trim().is_empty() || deciding.clone().all(|command| command.only_looks() || says_no(command));
    let last_says_no = deciding.clone().next_back().is_some_and(says_no);
    deciding.any(says_no)
        && !failure::has_complaint(commands, output)
        && (is_explained || (last_says_no && failure::unmistakable(output).is_none()))
}

/// A failure whose exit status was lost to a pipe, to `|| true` or to a later command.
fn hidden_failure(commands: &[Command], output: &str) -> Option<Failure> {
    let mut masked = commands.iter().filter(|command| command.masked);
    if let Some(missing) =
        failure::missing_command(output).filter(|missing| masked.clone().any(|command| missing.concerns(command)))
    {
        return Some(missing);
    }
    // An error in a log that is only being read is not this call's failure.
    masked
        .any(|command| !command.only_looks() && !command.is("cat echo printf mkdir : export") && !command.waits())
        .then(|| failure::unmistakable(output))?
}
