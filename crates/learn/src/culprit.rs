//! Which command of a call has failed, and whether the failure is its own.

use shell::Command;
use trace::{Class, Failure, Observation, Verdict};

use crate::errors::mentions;
use crate::step::{Step, sets_up_the_shell};

/// What a shell exits with when its command is interrupted, killed or terminated.
const KILLED: [i32; 3] = [130, 137, 143];

trace::patterns! {
    FAILED_CD = r"(?i)(?:^|[ :])(?:cd|pushd|set-location) ?:";
    /// To zsh, `path` is the search path.
    SETS_PATH = r"(?:^|[\s;&|(])(?:path=|(?:for|local|read)(?: +[-\w]+)* +path(?-u:\b))";
}

/// The step that `failure` is about, if that is known.
pub(crate) fn culprit(steps: &[Step], failure: &Failure, observation: &Observation) -> Option<usize> {
    let has_failed = |step: &Step| step.verdict == Verdict::Failed;
    let is_its_check = |step: &Step| {
        observation.checks.iter().any(|check| check.command == step.at && check.failure.as_ref() == Some(failure))
    };
    let is_quoted = |step: &Step| step.command.args.iter().any(|arg| arg.len() > 2 && mentions(&failure.line, arg));
    let works = |step: &Step| !step.command.only_reads() && !sets_up_the_shell(&step.command);
    let find = |fits: &dyn Fn(&Step) -> bool| steps.iter().position(fits);
    find(&|step| failure.concerns(&step.command))
        .or_else(|| find(&|step| failure.class == Class::Quoting && is_quoted(step)))
        .or_else(|| find(&is_its_check))
        .or_else(|| find(&|step| has_failed(step) && !step.command.masked))
        .or_else(|| find(&has_failed))
        // With no exit status, it may be the host that has refused the call.
        .or_else(|| observation.status.and(find(&works)).filter(|first| steps.iter().rposition(works) == Some(*first)))
}

/// Whether `command` was meant to run, and has failed by itself rather than through the script around it.
pub(crate) fn is_its_own(command: &Command, failure: &Failure, observation: &Observation) -> bool {
    let source = observation.call.script().map_or("", |script| &script.source);
    let is_prose = source.contains(&format!("`{}", command.text));
    let replaces_path = |word: &str| word.starts_with("PATH=") && !word.contains("$PATH") && !word.contains("${PATH");
    let has_lost_its_path = SETS_PATH.is_match(source) || source.split_whitespace().any(replaces_path);
    let is_spoilt = matches!(failure.class, Class::MissingCommand(_)) && has_lost_its_path;
    // The last words of a process that was killed are not why it ended.
    let was_killed = observation.status.is_some_and(|status| KILLED.contains(&status));
    !(is_prose || is_spoilt || was_killed || is_about_a_cd(failure))
}

pub(crate) fn is_about_a_cd(failure: &Failure) -> bool {
    FAILED_CD.is_match(&failure.line)
}
