//! What the output alone shows of a command.

use super::attribution::Execution;
use crate::output::{Line, Meaning, Sign, is_trouble, missing_command, total};
use crate::path::{self, UNKNOWN};
use crate::{Failure, Tally, Verdict, listed};
use shell::{Check, Command, Effect, Kind, Link};

/// An error further from the end than this was one that the program got over.
const LAST_LINES: usize = 12;
/// What `head` keeps unless it is told.
const HEAD_LINES: usize = 10;
/// How git and gh begin when they give up.
const REFUSALS: [&str; 8] =
    ["fatal: ", "error: ", "GraphQL: ", "HTTP 4", "HTTP 5", "unknown ", "Unknown JSON field", "failed to "];

/// What is known of how a call ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Exited(i32),
    /// It ran to its end.
    Unreported,
    /// It did not.
    CutShort,
}

/// A call's commands, and all that came of them.
pub(super) struct Transcript<'s> {
    pub(super) executions: Vec<Execution<'s>>,
    pub(super) lines: &'s [Line],
    pub(super) status: Status,
    /// The program that the shell did not find.
    missing: Option<Failure>,
}

impl<'s> Transcript<'s> {
    pub(super) fn new(executions: Vec<Execution<'s>>, lines: &'s [Line], status: Status) -> Self {
        Self { executions, lines, status, missing: missing_command(lines) }
    }

    /// The verdict on a command whose status is not known.
    pub(super) fn by_output(&self, at: usize) -> Verdict {
        let execution = &self.executions[at];
        if self.complaint(at).is_some() || self.shows_failure(at) {
            return Verdict::Failed;
        }
        let is_unfinished = self.status == Status::CutShort || execution.command.link == Link::Background;
        let may_not_have_run = execution.command.optional && !execution.ran;
        let passed = if execution.is_check() || (execution.runs_code && !execution.displays) {
            self.shows_success(at) || (!may_not_have_run && self.is_quietly_sound(at))
        } else {
            // The likes of `git` and `cp` never fail without a word, unless it is thrown away.
            let is_muted = execution.reports() && execution.command.effects.iter().any(Effect::is_void);
            !may_not_have_run && !is_muted
        };
        if passed && !is_unfinished { Verdict::Passed } else { Verdict::Unknown }
    }

    /// The line in which it, or the shell on its behalf, says that it could not do its job.
    pub(super) fn complaint(&self, at: usize) -> Option<Failure> {
        let execution = &self.executions[at];
        let command = execution.command;
        if let Some(missing) = self.missing.as_ref().filter(|missing| missing.concerns(command)) {
            return Some(missing.clone());
        }
        if execution.reports() || command.is("which type echo") {
            return None;
        }
        let in_own_name = |text: &&str| {
            text.split_once(": ").is_some_and(|(name, rest)| {
                path::name(name.trim_end()).eq_ignore_ascii_case(&command.program) && is_trouble(rest)
            })
        };
        let texts = || self.lines.iter().map(|line| line.text.as_str()).filter(|text| !text.is_empty());
        let refuses = |text: &&str| command.is("git gh") && REFUSALS.iter().any(|start| text.starts_with(start));
        texts().find(in_own_name).or_else(|| texts().next().filter(refuses)).map(Failure::from_line)
    }

    /// The line in which the shell refuses the script, as for a pattern that matches nothing.
    pub(super) fn shell_complaint(&self) -> Option<Failure> {
        let is_shells = |line: &&Line| {
            line.text.split_once(':').is_some_and(|(name, rest)| {
                listed("bash sh zsh (eval)", path::name(name)) && is_trouble(rest) && !rest.contains(" type: ")
            })
        };
        self.lines.iter().find(is_shells).map(|line| Failure::from_line(&line.text))
    }

    pub(super) fn shows_failure(&self, at: usize) -> bool {
        let execution = &self.executions[at];
        let signs = &execution.signs;
        let is_git = execution.command.is("git");
        if is_git && signs.iter().any(|sign| sign.format == Some("git")) {
            return true;
        }
        if self.shows_other_text() {
            let is_its_own = |sign: &&Sign| {
                sign.format == execution.format
                    || execution.format.is_none()
                    || sign.kind == execution.kinds.first().copied()
            };
            return execution.is_check() && signs.iter().filter(is_its_own).any(Sign::is_red) && !self.ends_green(at);
        }
        let is_final = |sign: &Sign| execution.is_check() || is_git || sign.at + LAST_LINES >= self.lines.len();
        let is_under_way = signs
            .iter()
            .any(|sign| matches!(sign.meaning, Meaning::Part | Meaning::Nothing) && sign.kind == Some(Check::Tests));
        let gave_up = signs.iter().any(|sign| sign.is_error() && is_final(sign)) && !is_under_way;
        let got_over = signs.iter().any(|sign| {
            sign.is_green()
                && (sign.meaning != Meaning::Compiled
                    || execution.is_check() && !execution.kinds.contains(&Check::Tests))
        });
        (signs.iter().any(Sign::is_red) && !self.ends_green(at)) || (gave_up && !got_over)
    }

    /// Whether all that is red was logged by tests which went on to pass, as when a test runs a compiler.
    fn ends_green(&self, at: usize) -> bool {
        let execution = &self.executions[at];
        let Some(last) = execution.signs.iter().rfind(|sign| sign.is_red() || sign.is_green()) else { return false };
        let is_logged = |sign: &Sign| {
            sign.meaning == Meaning::Diagnostic
                || (sign.tally.is_none() && sign.format.is_none() && sign.meaning == Meaning::FailedTest)
        };
        execution.format.is_some()
            && last.is_green()
            && last.kind == Some(Check::Tests)
            && (last.meaning == Meaning::Summary || self.shows_the_end(at))
            && execution.signs.iter().filter(|sign| sign.is_red()).all(is_logged)
    }

    pub(super) fn shows_success(&self, at: usize) -> bool {
        let execution = &self.executions[at];
        let only_compiled = |sign: &Sign| {
            sign.meaning == Meaning::Compiled && (!execution.is_check() || execution.kinds.contains(&Check::Tests))
        };
        let is_whole = self.shows_the_end(at) || self.filters(at).all(lets_failures_through);
        let mut green = execution.signs.iter().filter(|sign| sign.is_green() && !only_compiled(sign));
        let is_one_run = execution.format.is_some() || execution.kinds.len() == 1;
        !execution.is_suspect
            && green.any(|sign| {
                is_whole || sign.meaning == Meaning::Compiled || (sign.meaning == Meaning::Summary && is_one_run)
            })
    }

    /// Compilers and linters speak up when they find a fault, so silence is a pass, provided that it would be heard.
    fn is_quietly_sound(&self, at: usize) -> bool {
        let execution = &self.executions[at];
        if !execution.is_check() || execution.kinds.contains(&Check::Tests) || !self.shows_the_end(at) {
            return false;
        }
        let is_redirected = std::iter::once(execution.command)
            .chain(self.filters(at))
            .any(|stage| stage.effects.iter().any(|effect| effect.is_void() || !stage.is("tee gcc g++ cc clang")));
        let mut said = self.lines.iter().filter(|line| !line.text.is_empty());
        // With no status, the run may have been left while it was still at work. `gofmt -l` finds fault by a bare name.
        let must_be_silent = self.status == Status::Unreported || execution.format == Some("gofmt");
        !is_redirected && if must_be_silent { said.next().is_none() } else { !said.any(|line| is_trouble(&line.text)) }
    }

    /// The commands that its output passes through.
    fn filters(&self, at: usize) -> impl Iterator<Item = &Command> {
        let piped = self.executions[at..].windows(2).take_while(|pair| pair[0].command.link == Link::Pipe);
        piped.map(|pair| pair[1].command)
    }

    pub(super) fn is_only_the_end(&self, at: usize) -> bool {
        self.filters(at).any(|filter| filter.is("tail"))
    }

    fn shows_the_end(&self, at: usize) -> bool {
        let has_room = |head: &Command| {
            let limit = head.args.iter().find_map(|arg| arg.trim_start_matches(['-', 'n']).parse().ok());
            !head.has("-c") && self.lines.len() < limit.unwrap_or(HEAD_LINES)
        };
        let is_only_filter = self.filters(at).count() == 1;
        self.filters(at)
            .all(|filter| filter.is_a(Kind::PassThrough) || (filter.is("head") && has_room(filter) && is_only_filter))
    }

    /// Whether a command prints a file or a log that no command of this call wrote.
    pub(super) fn shows_other_text(&self) -> bool {
        let commands = || self.executions.iter().map(|execution| execution.command);
        let is_written =
            |file: &String| commands().flat_map(|command| &command.effects).any(|effect| effect.path() == file);
        self.executions.iter().enumerate().any(|(at, execution)| {
            let command = execution.command;
            let is_filter = at > 0 && self.executions[at - 1].command.link == Link::Pipe;
            let shows_text = command.is_a(Kind::PrintsFiles)
                || (command.is_a(Kind::Display) && !command.is_a(Kind::DescribesPackages));
            let is_shown = command.effects.iter().all(Effect::is_void) && command.input.is_none();
            execution.displays && shows_text && is_shown && !is_filter && !command.reads.iter().any(is_written)
        })
    }

    /// Its exit status, if the script goes on to print it.
    pub(super) fn echoed_status(&self, at: usize) -> Option<i32> {
        let last_stage = at + self.filters(at).count();
        let echo = self.executions.get(last_stage + 1)?.command;
        let is_first_stage = at == 0 || self.executions[at - 1].command.link != Link::Pipe;
        let names_it = (echo.text.contains("$?") && last_stage == at)
            || (is_first_stage && ["PIPESTATUS[0]", "pipestatus[1]"].iter().any(|name| echo.text.contains(name)));
        let words = echo.echoes().filter(|_| names_it)?;
        let (before, after) = words.split_once(UNKNOWN)?;
        let is_alike = |other: &&Execution| other.command.text == echo.text;
        let earlier = self.executions[..=last_stage].iter().filter(is_alike).count();
        let mut statuses =
            self.lines.iter().filter_map(|line| line.text.strip_prefix(before)?.strip_suffix(after)?.parse().ok());
        let later = self.executions.iter().filter(is_alike).count() - earlier - 1;
        statuses.nth_back(later)
    }
}

/// Whether a filter that drops lines would keep those that report a failure.
fn lets_failures_through(filter: &Command) -> bool {
    let mentions = |words: &[&str]| filter.args.iter().any(|arg| words.iter().any(|word| arg.contains(word)));
    match filter.program.as_str() {
        "grep" | "egrep" | "rg" if filter.has("-v") => !mentions(&["FAIL", "fail"]),
        "grep" | "egrep" | "rg" => {
            mentions(&["FAIL", "failed", "test result"]) || (filter.has("-i") && mentions(&["fail"]))
        }
        _ => filter.is_a(Kind::PassThrough),
    }
}

/// Whether the signs of a test run show that not one test passed.
pub(super) fn ran_no_tests(signs: &[Sign], is_only_the_end: bool) -> bool {
    let of_tests = || signs.iter().filter(|sign| sign.kind == Some(Check::Tests));
    // The last suite may be empty, and the count of passes may stand on a line that was cut off.
    let may_follow_a_count = |sign: &Sign| {
        let is_one_of_several = sign.meaning == Meaning::Suite || (sign.closes() && sign.format == Some("js"));
        is_one_of_several && sign.tally == Some(Tally::default())
    };
    if is_only_the_end && of_tests().any(may_follow_a_count) {
        return false;
    }
    let tally = total(of_tests());
    let passed_uncounted = of_tests().any(|sign| sign.tally.is_none() && sign.closes() && sign.is_green());
    match tally {
        Some(tally) if tally.passed > 0 => false,
        Some(tally) => tally.skipped > 0 || !passed_uncounted,
        None => !passed_uncounted && of_tests().any(|sign| sign.meaning == Meaning::NoTests),
    }
}
