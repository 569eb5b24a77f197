//! What a whole call came to.

use super::attribution::{Execution, attribute};
use super::checks;
use super::evidence::{Status, Transcript};
use crate::output::{self, Line, Sign};
use crate::{Call, CheckRun, Class, Failure, Verdict};
use shell::Link;

/// A look has failed only if its complaint is about all that the call printed.
const COMPLAINT_LINES: usize = 4;

/// The reading of a shell call's result.
pub(crate) struct Judgement {
    pub(crate) verdicts: Vec<Verdict>,
    pub(crate) checks: Vec<CheckRun>,
    /// Why the call failed, if a command that matters did.
    pub(crate) failure: Option<Failure>,
    /// There is no telling how a command that matters came out.
    pub(crate) is_open: bool,
}

impl Judgement {
    /// For a call of which nothing is known.
    pub(crate) fn open(call: &Call) -> Self {
        let executions = call.commands().iter().map(Execution::new).enumerate();
        let checks = executions
            .flat_map(|(at, execution)| checks::of(at, &execution, Verdict::Unknown, None, &[], false))
            .collect();
        Self { verdicts: vec![Verdict::Unknown; call.commands().len()], checks, failure: None, is_open: true }
    }
}

pub(crate) fn judge(call: &Call, status: Status, lines: &[Line]) -> Judgement {
    let mut executions: Vec<_> = call.commands().iter().map(Execution::new).collect();
    // The tables are not even compiled for a call that only looks.
    let signs = executions.iter().any(Execution::reports).then(|| output::signs(lines));
    attribute(&mut executions, signs.as_deref().unwrap_or_default(), lines);
    let transcript = Transcript::new(executions, lines, status);
    let verdicts = transcript.verdicts();
    let failed = (0..verdicts.len()).filter(|at| verdicts[*at] == Verdict::Failed).collect();
    let failures = Failures { call, transcript: &transcript, signs, failed, status: transcript.failing_status() };

    let mut checks = Vec::new();
    for (at, execution) in transcript.executions.iter().enumerate() {
        let failure = (verdicts[at] == Verdict::Failed).then(|| failures.of_command(at));
        checks.extend(checks::of(at, execution, verdicts[at], failure.as_ref(), lines, transcript.is_only_the_end(at)));
    }
    let is_open = (verdicts.is_empty() && status == Status::Unreported)
        || (0..verdicts.len()).any(|at| verdicts[at] == Verdict::Unknown && transcript.doubt_matters(at));
    Judgement { verdicts, checks, failure: failures.of_call(), is_open }
}

/// Finds why a call, or one of its commands, failed.
struct Failures<'a> {
    call: &'a Call,
    transcript: &'a Transcript<'a>,
    /// The signs of the whole output, if they have been looked up.
    signs: Option<Vec<Sign>>,
    /// The commands that failed.
    failed: Vec<usize>,
    /// The exit status, if it stands for a failure.
    status: Option<i32>,
}

impl Failures<'_> {
    fn of_call(&self) -> Option<Failure> {
        let transcript = self.transcript;
        let set_the_status =
            self.failed.iter().find(|at| self.status.is_some() && !transcript.executions[**at].command.masked);
        let culprit = set_the_status.or_else(|| self.failed.iter().find(|at| transcript.failure_matters(**at)));
        if let Some(at) = culprit {
            Some(self.of_command(*at))
        } else if self.status.is_some() {
            Some(self.of_whole_output())
        } else if transcript.status == Status::Unreported && transcript.is_brief() {
            transcript.shell_complaint()
        } else {
            None
        }
    }

    fn of_command(&self, at: usize) -> Failure {
        let transcript = self.transcript;
        let execution = &transcript.executions[at];
        // If it is the only one that failed, any line of the output may tell why.
        let by_own_signs = || if self.failed.len() > 1 { self.cause(&execution.signs) } else { None };
        let failure = transcript.complaint(at).or_else(by_own_signs).unwrap_or_else(|| self.of_whole_output());
        // A tool that gives up at once prints nothing but the reason.
        let is_all_message = failure.class == Class::Silent && !execution.runs_code && transcript.executions.len() == 1;
        match transcript.first_line() {
            Some(line) if is_all_message && (transcript.is_brief() || line.starts_with("usage")) => {
                Failure::from_line(line)
            }
            _ => failure,
        }
    }

    fn of_whole_output(&self) -> Failure {
        let cause = match &self.signs {
            Some(signs) => self.cause(signs),
            None => self.cause(&output::signs(self.transcript.lines)),
        };
        cause.unwrap_or_else(|| {
            let line =
                self.status.map_or("failed without a message".to_owned(), |status| format!("exit status {status}"));
            Failure::about(self.call, &line, Class::Silent)
        })
    }

    fn cause(&self, signs: &[Sign]) -> Option<Failure> {
        output::cause(self.transcript.lines, signs).or_else(|| self.transcript.shell_complaint())
    }
}

impl Transcript<'_> {
    fn first_line(&self) -> Option<&str> {
        self.lines.iter().map(|line| line.text.as_str()).find(|text| !text.is_empty())
    }

    fn is_brief(&self) -> bool {
        self.lines.iter().filter(|line| !line.text.is_empty()).count() <= COMPLAINT_LINES
    }

    /// One look or chore of several that comes to nothing, or one with a fallback, does not spoil the call.
    fn failure_matters(&self, at: usize) -> bool {
        let execution = &self.executions[at];
        let is_missing = self.complaint(at).is_some_and(|failure| matches!(failure.class, Class::MissingCommand(_)));
        let is_all = self.is_brief() && self.first_line().is_some_and(output::is_trouble);
        execution.reports() || is_missing || (execution.command.link != Link::Or && is_all)
    }

    /// With a status of 0, only a check leaves the call in doubt.
    fn doubt_matters(&self, at: usize) -> bool {
        let execution = &self.executions[at];
        let is_awaited = !execution.command.optional && execution.command.link != Link::Background;
        is_awaited && (execution.is_check() || (self.status == Status::Unreported && execution.reports()))
    }
}
