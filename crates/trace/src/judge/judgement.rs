//! What a whole call came to.

use super::checks;
use super::evidence::{Scene, Status};
use super::hearing::{Speaker, hear};
use crate::output::{self, Line, Sign};
use crate::shell::Link;
use crate::{Call, CheckRun, Class, Failure, Verdict};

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
        let speakers = call.commands().iter().map(Speaker::new).enumerate();
        let checks = speakers.flat_map(|(at, speaker)| checks::of(at, &speaker, Verdict::Unknown, None, &[])).collect();
        Self { verdicts: vec![Verdict::Unknown; call.commands().len()], checks, failure: None, is_open: true }
    }
}

pub(crate) fn judge(call: &Call, status: Status, lines: &[Line]) -> Judgement {
    let mut speakers: Vec<_> = call.commands().iter().map(Speaker::new).collect();
    // The tables are not even compiled for a call that only looks.
    let is_news = speakers.iter().any(Speaker::reports);
    let signs = if is_news { output::signs(lines) } else { Vec::new() };
    hear(&mut speakers, &signs, lines);
    let scene = Scene::new(speakers, lines, status);
    let (verdicts, failing_status) = (scene.verdicts(), scene.failing_status());

    let failed: Vec<_> = (0..verdicts.len()).filter(|at| verdicts[*at] == Verdict::Failed).collect();
    let silent = || {
        let line =
            failing_status.map_or("failed without a message".to_owned(), |status| format!("exit status {status}"));
        Failure::about(call, &line, Class::Silent)
    };
    let any_cause = |signs: &[Sign]| output::cause(lines, signs).or_else(|| scene.shell_complaint());
    let of_whole_output =
        || if is_news { any_cause(&signs) } else { any_cause(&output::signs(lines)) }.unwrap_or_else(silent);
    let failure_of = |at: usize| {
        let own = || (failed.len() > 1).then(|| any_cause(&scene.speakers[at].signs)).flatten();
        let failure = scene.complaint(at).or_else(own).unwrap_or_else(of_whole_output);
        // A tool that gives up at once prints nothing but the reason.
        let is_all_message =
            failure.class == Class::Silent && !scene.speakers[at].runs_code && scene.speakers.len() == 1;
        let reason =
            scene.first_line().filter(|line| is_all_message && (scene.is_brief() || line.starts_with("usage")));
        reason.map_or(failure, Failure::from_line)
    };

    let checks_of = |(at, speaker): (usize, &Speaker)| {
        let failure = (verdicts[at] == Verdict::Failed).then(|| failure_of(at));
        checks::of(at, speaker, verdicts[at], failure.as_ref(), lines)
    };
    let checks = scene.speakers.iter().enumerate().flat_map(checks_of).collect();
    let set_the_status = failed.iter().find(|at| failing_status.is_some() && !scene.speakers[**at].command.masked);
    let culprit = set_the_status.or_else(|| failed.iter().find(|at| scene.failure_matters(**at)));
    let refused = || scene.shell_complaint().filter(|_| status == Status::Unreported && scene.is_brief());
    let failure =
        culprit.map(|at| failure_of(*at)).or_else(|| failing_status.map(|_| of_whole_output())).or_else(refused);
    let is_open = (verdicts.is_empty() && status == Status::Unreported)
        || (0..verdicts.len()).any(|at| verdicts[at] == Verdict::Unknown && scene.doubt_matters(at));
    Judgement { verdicts, checks, failure, is_open }
}

impl Scene<'_> {
    fn first_line(&self) -> Option<&str> {
        self.lines.iter().map(|line| line.text.as_str()).find(|text| !text.is_empty())
    }

    fn is_brief(&self) -> bool {
        self.lines.iter().filter(|line| !line.text.is_empty()).count() <= COMPLAINT_LINES
    }

    /// One look or chore of several that comes to nothing, or one with a fallback, does not spoil the call.
    fn failure_matters(&self, at: usize) -> bool {
        let speaker = &self.speakers[at];
        let is_missing = self.complaint(at).is_some_and(|failure| matches!(failure.class, Class::MissingCommand(_)));
        let is_all = self.is_brief() && self.first_line().is_some_and(output::is_trouble);
        speaker.reports() || is_missing || (speaker.command.link != Link::Or && is_all)
    }

    /// With a status of 0, only a check leaves the call in doubt.
    fn doubt_matters(&self, at: usize) -> bool {
        let speaker = &self.speakers[at];
        let is_awaited = !speaker.command.optional && speaker.command.link != Link::Background;
        is_awaited && (speaker.is_check() || (self.status == Status::Unreported && speaker.reports()))
    }
}
