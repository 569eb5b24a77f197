//! The verdict on each command: from the exit status where that speaks for it, and else from the output.

use super::evidence::{Scene, Status};
use super::hearing::let_the_next_run;
use crate::Verdict::{self, Failed, Passed, Unknown};
use crate::output::Sign;
use crate::shell::{Check, Link};

const SIGPIPE_STATUS: i32 = 141;
/// `xargs` exits with this when its command exits with 1.
const XARGS_STATUS: i32 = 123;
/// `gh` exits with this while checks are still going.
const PENDING_STATUS: i32 = 8;
/// They fail seldom, and never without a word.
const DEPENDABLE: &str = "cd echo printf export set true : pwd sleep head tail tee cat sort wc ls mkdir source .";

impl Scene<'_> {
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
        let mut verdicts: Vec<_> = (0..self.speakers.len()).map(|at| self.without_status(at)).collect();
        if self.failing_status().is_some() {
            self.blame(&mut verdicts);
        } else if let Status::Exited(status) = self.status {
            // After a "no", or a broken pipe, what follows did not run.
            let ended_early = |at: &usize| status != 0 && self.speakers[*at].command.answers_by_status();
            let end = self.deciding().find(ended_early).map_or(verdicts.len(), |at| at + 1);
            for at in self.deciding() {
                let speaker = &self.speakers[at];
                if at >= end || (status == SIGPIPE_STATUS && speaker.is_check()) {
                    verdicts[at] = if speaker.ran { verdicts[at] } else { Unknown };
                } else if !speaker.command.optional || speaker.ran {
                    verdicts[at] = if self.swallows_failure(at) { Failed } else { Passed };
                }
            }
        }
        self.forget_what_never_ran(&mut verdicts);
        verdicts
    }

    /// The commands that can set the exit status.
    pub(super) fn deciding(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..self.speakers.len()).filter(|at| !self.speakers[*at].command.masked)
    }

    fn without_status(&self, at: usize) -> Verdict {
        let speaker = &self.speakers[at];
        let fell_back = speaker.command.link == Link::Or && self.speakers.get(at + 1).is_some_and(|next| next.ran);
        match self.echoed_status(at) {
            Some(0) => Passed,
            Some(status) if status != SIGPIPE_STATUS && !speaker.command.answers_by_status() => Failed,
            _ if self.chain_echoes_success(at) => Passed,
            _ if let_the_next_run(&self.speakers, at) && !speaker.is_suspect => Passed,
            _ if fell_back && speaker.is_check() => Failed,
            _ => self.by_output(at),
        }
    }

    /// Whether it stands in an `&&` chain whose status the script prints as 0.
    fn chain_echoes_success(&self, at: usize) -> bool {
        let link = |at: usize| self.speakers[at].command.link;
        let end = (at..self.speakers.len()).find(|at| !matches!(link(*at), Link::And | Link::Pipe));
        link(at) == Link::And && end.is_some_and(|end| self.echoed_status(end) == Some(0))
    }

    /// Whether a task or a script exits with 0 though the last word of its tests is red.
    fn swallows_failure(&self, at: usize) -> bool {
        let speaker = &self.speakers[at];
        let is_verdict = |sign: &&Sign| sign.kind == Some(Check::Tests) && sign.closes();
        speaker.voice.is_none()
            && speaker.runs_code
            && !self.shows_other_text()
            && speaker.signs.iter().rfind(is_verdict).is_some_and(Sign::is_red)
    }

    /// Finds the command that set a failing status. Those before it passed.
    fn blame(&self, verdicts: &mut [Verdict]) {
        let can_fail_silently = |at: &usize| {
            let command = self.speakers[*at].command;
            let only_carries = *at > 0
                && self.speakers[at - 1].command.place != command.place
                && self.speakers[at - 1].command.link == Link::Pipe;
            !command.is(DEPENDABLE) && !only_carries
        };
        let candidates = self.deciding().filter(can_fail_silently);
        let is_cleared = |at: &usize| let_the_next_run(&self.speakers, *at) || self.shows_success(*at);
        let mut suspects: Vec<_> = candidates.clone().filter(|at| !is_cleared(at)).collect();
        if suspects.iter().any(|at| !self.speakers[*at].displays) {
            suspects.retain(|at| !self.speakers[*at].displays);
        }
        if suspects.is_empty() {
            suspects.extend(candidates.clone().next_back().or_else(|| self.deciding().next_back()));
        }
        let shown = self.deciding().find(|at| verdicts[*at] == Failed);
        let culprit = shown.or(if let [only] = suspects[..] { Some(only) } else { None });
        let Some(first) = culprit.or(suspects.first().copied()) else { return };
        for at in self.deciding() {
            let speaker = &self.speakers[at];
            let is_beside = speaker.command.link == Link::Pipe && speaker.is_check();
            verdicts[at] = match at {
                _ if Some(at) == culprit => Failed,
                _ if at < first && (speaker.is_suspect || speaker.command.optional || is_beside) => verdicts[at],
                _ if at < first => Passed,
                _ if speaker.ran && culprit.is_some() => verdicts[at],
                _ => Unknown,
            };
        }
    }

    fn forget_what_never_ran(&self, verdicts: &mut [Verdict]) {
        let mut is_cut_off = false;
        for (speaker, verdict) in self.speakers.iter().zip(verdicts) {
            if is_cut_off && !speaker.ran && speaker.signs.is_empty() {
                *verdict = Unknown;
            }
            is_cut_off = match speaker.command.link {
                Link::And => is_cut_off || *verdict == Failed,
                Link::Pipe => is_cut_off,
                _ => false,
            };
        }
    }

    /// Whether a non-zero status is just a "no" from `grep`, `diff`, `test` or the like.
    fn is_an_answer(&self, status: i32) -> bool {
        let says_no = |at: usize| {
            let command = self.speakers[at].command;
            (command.answers_by_status() && (status == 1 || status == XARGS_STATUS || command.is("which")))
                || (command.relays_status() && (status == 1 || status == PENDING_STATUS))
        };
        if !self.deciding().any(says_no) {
            return false;
        }
        let has_complaint =
            self.shell_complaint().is_some() || (0..self.speakers.len()).any(|at| self.complaint(at).is_some());
        // In `a && grep x`, either may have set the status. Silence, or nothing but lookers, points to `grep`.
        let is_explained = self.lines.iter().all(|line| line.text.is_empty())
            || self.deciding().all(|at| self.speakers[at].command.only_looks() || says_no(at));
        let shows_trouble = |at: usize| self.speakers[at].signs.iter().any(|sign| sign.is_red() || sign.is_error());
        let last_says_no = self.deciding().next_back().is_some_and(says_no);
        !has_complaint && (is_explained || (last_says_no && !self.deciding().any(shows_trouble)))
    }
}
