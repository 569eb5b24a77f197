//! The verdict on each command: from the exit status where that speaks for it, and else from the output.

use std::cmp::Ordering;

use super::attribution::let_the_next_run;
use super::evidence::{Status, Transcript};
use crate::Verdict::{self, Failed, Passed, Unknown};
use crate::output::Sign;
use shell::{Check, Command, Kind, Link};

const SIGPIPE_STATUS: i32 = 141;
/// `xargs` exits with this when its command exits with 1.
const XARGS_STATUS: i32 = 123;
/// `gh` exits with this while checks are still going.
const PENDING_STATUS: i32 = 8;

impl Transcript<'_> {
    /// The exit status, if it stands for a failure.
    pub(super) fn failing_status(&self) -> Option<i32> {
        match self.status {
            Status::Exited(status) if status != 0 && status != SIGPIPE_STATUS && !self.is_an_answer(status) => {
                Some(status)
            }
            _ => None,
        }
    }

    pub(super) fn verdicts(&self) -> Vec<Verdict> {
        let mut verdicts: Vec<_> = (0..self.executions.len()).map(|at| self.without_status(at)).collect();
        if self.failing_status().is_some() {
            self.blame(&mut verdicts);
        } else if let Status::Exited(status) = self.status {
            self.credit(status, &mut verdicts);
        }
        self.forget_what_never_ran(&mut verdicts);
        verdicts
    }

    /// Lets a `status` that stands for no failure speak for the commands that it covers.
    fn credit(&self, status: i32, verdicts: &mut [Verdict]) {
        let said_no = self.deciding().find(|at| status != 0 && self.executions[*at].command.is_a(Kind::Predicate));
        for at in self.deciding() {
            let execution = &self.executions[at];
            let follows_a_no = said_no.is_some_and(|said_no| at > said_no);
            let was_cut_off = follows_a_no || (status == SIGPIPE_STATUS && execution.is_check());
            if was_cut_off && !execution.ran {
                verdicts[at] = Unknown;
            } else if !was_cut_off && (execution.ran || !execution.command.optional) {
                verdicts[at] = if self.swallows_failure(at) { Failed } else { Passed };
            }
        }
    }

    /// The commands that can set the exit status.
    pub(super) fn deciding(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..self.executions.len()).filter(|at| !self.executions[*at].command.masked)
    }

    fn without_status(&self, at: usize) -> Verdict {
        let execution = &self.executions[at];
        let fell_back = execution.command.link == Link::Or && self.executions.get(at + 1).is_some_and(|next| next.ran);
        match self.echoed_status(at) {
            Some(0) => Passed,
            Some(status) if status != SIGPIPE_STATUS && !execution.command.is_a(Kind::Predicate) => Failed,
            _ if self.chain_echoes_success(at) => Passed,
            _ if let_the_next_run(&self.executions, at) && !execution.is_suspect => Passed,
            _ if fell_back && execution.is_check() => Failed,
            _ => self.by_output(at),
        }
    }

    /// Whether it stands in an `&&` chain whose status the script prints as 0.
    fn chain_echoes_success(&self, at: usize) -> bool {
        let link = |at: usize| self.executions[at].command.link;
        let end = (at..self.executions.len()).find(|at| !matches!(link(*at), Link::And | Link::Pipe));
        link(at) == Link::And && end.is_some_and(|end| self.echoed_status(end) == Some(0))
    }

    /// Whether a task, a script or a runner exits with 0 though the last word of its tests is red.
    fn swallows_failure(&self, at: usize) -> bool {
        let execution = &self.executions[at];
        let is_verdict = |sign: &&Sign| sign.kind == Some(Check::Tests) && sign.closes();
        let is_its_own = |sign: &&Sign| execution.format.is_none() || sign.format == execution.format;
        execution.runs_code
            && !self.shows_other_text()
            && execution.signs.iter().rfind(is_verdict).filter(is_its_own).is_some_and(Sign::is_red)
    }

    /// Finds the command that set a failing status. Those before it passed.
    fn blame(&self, verdicts: &mut [Verdict]) {
        let shown_to_fail = self.deciding().find(|at| verdicts[*at] == Failed);
        let suspects = shown_to_fail.map_or_else(|| self.suspects(), |at| vec![at]);
        let Some(&first) = suspects.first() else { return };
        let is_certain = suspects.len() == 1;
        for at in self.deciding() {
            let execution = &self.executions[at];
            verdicts[at] = match at.cmp(&first) {
                Ordering::Less if self.may_have_failed_unseen(at) => verdicts[at],
                Ordering::Less => Passed,
                Ordering::Equal if is_certain => Failed,
                Ordering::Greater if is_certain && execution.ran => verdicts[at],
                _ => Unknown,
            };
        }
    }

    /// The commands that may have set a failing status, where the output shows none to have failed.
    fn suspects(&self) -> Vec<usize> {
        let mut candidates = self.deciding().filter(|at| self.can_fail_silently(*at));
        let is_cleared = |at: &usize| let_the_next_run(&self.executions, *at) || self.shows_success(*at);
        let (displaying, working): (Vec<_>, Vec<_>) =
            candidates.clone().filter(|at| !is_cleared(at)).partition(|at| self.executions[*at].displays);
        let last = candidates.next_back().or_else(|| self.deciding().next_back());
        [working, displaying].into_iter().find(|group| !group.is_empty()).unwrap_or_else(|| Vec::from_iter(last))
    }

    fn can_fail_silently(&self, at: usize) -> bool {
        let command = self.executions[at].command;
        let before = at.checked_sub(1).map(|before| self.executions[before].command);
        // The likes of `ssh` only hand on the status of what they ran.
        let only_carries = before.is_some_and(|inner| inner.place != command.place && inner.link == Link::Pipe);
        !command.is_a(Kind::Reliable) && !only_carries
    }

    /// Whether the script could have gone on to a later command without this one passing.
    fn may_have_failed_unseen(&self, at: usize) -> bool {
        let execution = &self.executions[at];
        let is_a_piped_check = execution.command.link == Link::Pipe && execution.is_check();
        execution.is_suspect || execution.command.optional || is_a_piped_check
    }

    fn forget_what_never_ran(&self, verdicts: &mut [Verdict]) {
        let mut is_cut_off = false;
        for (execution, verdict) in self.executions.iter().zip(verdicts) {
            if is_cut_off && !execution.ran && execution.signs.is_empty() {
                *verdict = Unknown;
            }
            is_cut_off = match execution.command.link {
                Link::And => is_cut_off || *verdict == Failed,
                Link::Pipe => is_cut_off,
                _ => false,
            };
        }
    }

    /// Whether a non-zero status is just a "no" from `grep`, `diff`, `test` or the like.
    fn is_an_answer(&self, status: i32) -> bool {
        let says_no = |at: usize| means_no(self.executions[at].command, status);
        if !self.deciding().any(says_no) || self.has_a_complaint() {
            return false;
        }
        // In `a && grep x`, either may have set the status. Silence, or nothing but readers, points to `grep`.
        let is_silent = self.lines.iter().all(|line| line.text.is_empty());
        if is_silent || self.deciding().all(|at| self.executions[at].command.only_reads() || says_no(at)) {
            return true;
        }
        let shows_an_error = |at: usize| self.executions[at].signs.iter().any(|sign| sign.is_red() || sign.is_error());
        self.deciding().next_back().is_some_and(says_no) && !self.deciding().any(shows_an_error)
    }

    fn has_a_complaint(&self) -> bool {
        self.shell_complaint().is_some() || (0..self.executions.len()).any(|at| self.complaint(at).is_some())
    }
}

/// Whether `status` is how `command` says "no", or "not yet".
fn means_no(command: &Command, status: i32) -> bool {
    if command.is_a(Kind::CiStatus) {
        return status == 1 || status == PENDING_STATUS;
    }
    // `which` counts the programs that it did not find.
    command.is_a(Kind::Predicate) && (status == 1 || status == XARGS_STATUS || command.is("which"))
}
