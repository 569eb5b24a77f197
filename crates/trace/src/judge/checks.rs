//! The runs of tests, linters, type checkers and builds within one command.

use super::attribution::Execution;
use super::evidence::ran_no_tests;
use crate::output::{Line, Meaning, Sign, cause, failing, total};
use crate::{CheckRun, Failure, Tally, Verdict};
use shell::Check;

/// The checks of the command `at`, which came to `verdict`, and failed with `failure` if at all. Its output may have
/// lost its start to a `tail`.
pub(super) fn of(
    at: usize,
    execution: &Execution,
    verdict: Verdict,
    failure: Option<&Failure>,
    lines: &[Line],
    is_only_the_end: bool,
) -> Vec<CheckRun> {
    let kinds = kinds(execution);
    let is_single = kinds.len() == 1 && execution.is_check();
    let blamed = blamed(execution, &kinds);
    let run = |kind: Check| {
        let belongs =
            |sign: &&Sign| is_single || sign.kind == Some(kind) || (sign.kind.is_none() && blamed.contains(&kind));
        let signs: Vec<_> = execution.signs.iter().filter(belongs).cloned().collect();
        let verdict = match verdict {
            Verdict::Failed if is_single || blamed.contains(&kind) => Verdict::Failed,
            // A green tally counts only if the failure is known to lie elsewhere.
            Verdict::Failed if !blamed.is_empty() && signs.iter().any(Sign::is_green) => Verdict::Passed,
            Verdict::Failed => Verdict::Unknown,
            other => other,
        };
        let is_empty = verdict == Verdict::Passed && kind == Check::Tests && ran_no_tests(&signs, is_only_the_end);
        let counted = signs.iter().filter(|sign| (sign.kind == Some(Check::Tests)) == (kind == Check::Tests));
        let has_counted = |tally: &Tally| kind != Check::Tests || tally.passed > 0 || tally.failed > 0;
        let tally =
            if is_empty { Some(total(counted).unwrap_or_default()) } else { total(counted).filter(has_counted) };
        let is_failed = verdict == Verdict::Failed;
        // Where several kinds failed, the command's failure is that of only one of them.
        let own_cause = if is_failed && blamed.len() > 1 { cause(lines, &signs) } else { None };
        CheckRun {
            command: at,
            kind,
            verdict: if is_empty { Verdict::Unknown } else { verdict },
            tally,
            failure: if is_failed { own_cause.or_else(|| failure.cloned()) } else { None },
            has_diagnostics: signs.iter().any(|sign| sign.meaning == Meaning::Diagnostic),
            failing: if is_failed { failing(lines, &signs) } else { Vec::new() },
        }
    };
    kinds.iter().copied().map(run).collect()
}

/// The kinds that it names or, for a task, a script or a hook of git's, those that its output shows.
fn kinds(execution: &Execution) -> Vec<Check> {
    let may_run_some = execution.runs_code || execution.command.runs_hooks();
    if execution.is_check() || !may_run_some || execution.command.only_informs() {
        return execution.kinds.clone();
    }
    let is_telling = |sign: &&Sign| {
        let is_about_a_task = sign.task.is_some() && matches!(sign.meaning, Meaning::Starts | Meaning::GaveUp);
        is_about_a_task || sign.closes() || (sign.is_red() && sign.format.is_some())
    };
    let mut kinds: Vec<_> = execution.signs.iter().filter(is_telling).filter_map(|sign| sign.kind).collect();
    kinds.sort();
    kinds.dedup();
    kinds
}

/// The kinds to which a failure of the command is due.
fn blamed(execution: &Execution, kinds: &[Check]) -> Vec<Check> {
    let is_red = |kind: &Check| execution.signs.iter().any(|sign| sign.is_red() && sign.kind == Some(*kind));
    let red: Vec<_> = kinds.iter().copied().filter(is_red).collect();
    let does_not_compile =
        execution.signs.iter().any(|sign| sign.meaning == Meaning::Diagnostic && sign.kind.is_none());
    if red.is_empty() && does_not_compile && execution.is_check() {
        return kinds.iter().copied().filter(|kind| matches!(kind, Check::Tests | Check::Build)).collect();
    }
    red
}
