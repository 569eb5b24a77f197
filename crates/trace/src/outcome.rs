//! The one reading of a tool's result.

use std::sync::Arc;

use crate::judge::{self, Judgement, Status};
use crate::output::{self, Line};
use crate::text::{head, tail};
use crate::{Call, CheckRun, Class, Failure, Verdict, sameness};
use shell::{Command, Link};

/// Only this much of each end of an output is read. Errors and tallies stand near the start or the end.
const READ_ENDS: usize = 48_000;
/// Only this much of each end tells one result from another.
const COMPARED_ENDS: usize = 8000;
/// `timeout` exits with this when the time is up.
const TIMEOUT_STATUS: i32 = 124;

crate::patterns! {
    /// What a file says that the shell reads before every command.
    START_UP = r"^(?:\S*(?:/snapshot-[^/\s]+|/\.(?:bashrc|bash_profile|profile|zshrc|zshenv|zprofile)):[^\n]*\n?)+";
    NEW_COMMIT = r"^\s*\[[^\]\n]+ [0-9a-f]{7,}\] ";
}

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
    /// Its exit status, if the host has told one.
    pub status: Option<i32>,
    /// Its output opens with git's own line on a new commit, so no hook has spoken.
    pub is_a_bare_commit: bool,
    /// How each of its commands came out.
    pub verdicts: Vec<Verdict>,
    /// The checks among them, in order.
    pub checks: Vec<CheckRun>,
    /// What its output comes to, for comparing it with another.
    pub result: sameness::OutputDigest,
}

impl Observation {
    /// Reads the result of a call.
    pub fn read(index: u32, call: Arc<Call>, report: &Report) -> Self {
        let (outcome, Judgement { verdicts, checks, .. }) = interpret(&call, report);
        let result = sameness::of_output(&ends(&report.output, COMPARED_ENDS));
        let status = if let Ending::Exited { status } = report.ending { Some(status) } else { None };
        let is_whole = |command: &Command| command.is_git("commit") && command.link != Link::Pipe;
        let is_a_bare_commit =
            call.commands().iter().any(is_whole) && NEW_COMMIT.is_match(without_start_up_noise(report));
        Self { index, call, outcome, status, is_a_bare_commit, verdicts, checks, result }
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

fn interpret(call: &Call, report: &Report) -> (Outcome, Judgement) {
    let lines = || -> Vec<Line> {
        output::lines(&ends(without_start_up_noise(report), READ_ENDS), call.commands().iter().any(Command::runs_tasks))
    };
    let judged = |status| judge::judge(call, status, &lines());
    let finished = |judgement: Judgement| match &judgement.failure {
        Some(failure) => (Outcome::Failure(failure.clone()), judgement),
        None if judgement.is_open => (Outcome::Unknown, judgement),
        None => (Outcome::Success, judgement),
    };
    match &report.ending {
        Ending::Running => (Outcome::Pending, Judgement::open(call)),
        Ending::Stopped => (Outcome::Refusal, Judgement { checks: Vec::new(), ..Judgement::open(call) }),
        Ending::TimedOut | Ending::Exited { status: TIMEOUT_STATUS } => {
            (Outcome::Failure(Failure::timeout(call)), judged(Status::CutShort))
        }
        Ending::Error { code } => {
            let failure = Failure { code: code.clone(), ..tool_error(call, &lines()) };
            (Outcome::Failure(failure), judged(Status::CutShort))
        }
        Ending::Exited { status: 0 } if call.script().is_none() => (Outcome::Success, Judgement::open(call)),
        Ending::Exited { .. } if call.script().is_none() => {
            (Outcome::Failure(tool_error(call, &lines())), Judgement::open(call))
        }
        Ending::Exited { status } => finished(judged(Status::Exited(*status))),
        Ending::Unreported => finished(judged(Status::Unreported)),
    }
}

/// Such a line stays only where nothing else could say why the call failed.
fn without_start_up_noise(report: &Report) -> &str {
    let first_line = report.output.lines().next().unwrap_or_default();
    let noise = first_line.starts_with('/').then(|| START_UP.find(&report.output)).flatten();
    let rest = &report.output[noise.map_or(0, |noise| noise.end())..];
    let has_failed = matches!(report.ending, Ending::Exited { status: 2.. });
    if has_failed && rest.trim().is_empty() { &report.output } else { rest }
}

/// A tool's error is all message, whereas a process may have printed anything before it failed.
fn tool_error(call: &Call, lines: &[Line]) -> Failure {
    let first_line = || lines.iter().find(|line| !line.text.trim().is_empty() && call.script().is_none());
    output::cause(lines, &output::signs(lines))
        .or_else(|| first_line().map(|line| Failure::from_line(&line.text)))
        .unwrap_or_else(|| Failure::about(call, "exit status 1", Class::Silent))
}

/// `output` without its middle, if it is longer than twice `limit`.
fn ends(output: &str, limit: usize) -> String {
    let start = head(output, limit);
    format!("{start}{}", tail(&output[start.len()..], limit))
}
