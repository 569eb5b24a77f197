//! Whether a later command is the one that failed, and what was changed about it.

use shell::{Check, Command, Kind, Scope, is_flag, program_name};
use trace::{Class, Failure, listed, path};

use crate::errors::{blames, class_of, is_typo, missing};
use crate::goal::plain_args;

const LOGGING_VARIABLES: &str = "DEBUG VERBOSE LOG_LEVEL RUST_LOG RUST_BACKTRACE";

/// What is different about a command when it is run again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    /// Nothing that bears on its error.
    Nothing,
    /// A variable, a wrapper or the folder.
    Launch,
    /// Its flags, its quoting or one operand.
    Words,
    /// Its program is missing, and another stands in.
    StandIn,
    /// A slip of the finger is corrected, which teaches nothing.
    Typo,
}

/// A command, and the error that it met.
#[derive(Clone, Copy)]
pub(crate) struct FailedCommand<'a> {
    pub(crate) command: &'a Command,
    pub(crate) failure: &'a Failure,
}

impl FailedCommand<'_> {
    pub(crate) fn class(self) -> Class {
        class_of(self.failure)
    }

    /// Whether what is missing is the command's own program or wrapper.
    pub(crate) fn never_started(self) -> bool {
        self.failure.concerns(self.command) || self.failure.class == Class::MissingModule(self.command.program.clone())
    }

    /// The place among `later`'s words at which it starts the very program that was missing, however that is spelt.
    pub(crate) fn started_at(self, later: &Command) -> Option<usize> {
        let name = program_name(missing(self.failure).filter(|_| self.never_started())?);
        later.launcher().iter().rposition(|word| !word.contains('=') && program_name(word) == name)
    }

    /// How `later` differs from it, if that is the same command at all.
    pub(crate) fn change(self, later: &Command) -> Option<Change> {
        let failed = self.command;
        // With a program that was missing, it does not matter what it is asked to do.
        if let Some(at) = self.started_at(later) {
            let is_spelt_alike = failed.words.starts_with(&later.words[..=at]) && later.place == failed.place;
            let is_found_here = later.cwd == failed.cwd || !later.words[at].contains('/');
            return Some(if is_spelt_alike && is_found_here { Change::Nothing } else { Change::Launch });
        }
        if (later.is_dry_run() || later.only_informs()) && later.args != failed.args {
            return None;
        }
        if later.program != failed.program {
            let is_relaunched = launches(later, failed) || launches(failed, later);
            let stands_in = self.never_started() && stands_in(later, failed);
            return is_relaunched.then_some(Change::Launch).or(stands_in.then_some(Change::StandIn));
        }
        if self.class() == Class::Quoting {
            return self.is_quoted_in(later).then_some(Change::Words);
        }
        let has_same_work = plain_args(later) == plain_args(failed) || self.is_widened_in(later);
        if has_same_work && later.input == failed.input {
            let is_run_alike = launch(later) == launch(failed) && !self.never_started();
            return Some(if is_run_alike { Change::Nothing } else { Change::Launch });
        }
        self.rewording(later)
    }

    /// Whether `later` holds all its words, in their order and with nothing among them.
    pub(crate) fn is_repeated_by(self, later: &Command) -> bool {
        let mut launcher = self.command.launcher();
        while let [variable, rest @ ..] = launcher
            && variable.contains('=')
        {
            launcher = rest;
        }
        later.launcher().ends_with(launcher) && plain_args(later) == plain_args(self.command)
    }

    fn is_quoted_in(self, later: &Command) -> bool {
        let failed = self.command;
        let is_the_refused = |arg: &String| arg.len() > 1 && self.failure.line.ends_with(arg.as_str());
        later.text != failed.text
            && later.operands() == failed.operands()
            && later.args.iter().any(|arg| is_the_refused(arg) && failed.args.contains(arg))
    }

    /// Whether `later` is the same check without its targets, and so would have met the same error.
    fn is_widened_in(self, later: &Command) -> bool {
        let (old, new) = (plain_args(self.command), plain_args(later));
        later.check().is_some()
            && old.starts_with(&new)
            && !old[new.len()..].iter().any(|arg| is_flag(arg) || blames(self.failure, arg))
            && !Scope::of(later, &later.cwd).is_narrowed()
            && later.check() == self.command.check()
    }

    /// A change of flags or of one operand. Whatever is taken away, the error must have asked for that.
    fn rewording(self, later: &Command) -> Option<Change> {
        let failed = self.command;
        let (dropped, added) = (Difference::of(failed, later), Difference::of(later, failed));
        if matches!((&dropped.words[..], &added.words[..]), ([typed], [meant]) if is_typo(typed, meant)) {
            return Some(Change::Typo);
        }
        let is_blamed = |word: &&str| blames(self.failure, word);
        let renames_a_task = self.class() == Class::UnknownTask && failed.tasks().iter().any(is_blamed);
        let is_the_same_job = if renames_a_task {
            // `deploy:prod` is one sort of `deploy`, and may be the wrong one. So is `lint:fix` of `lint`.
            let is_a_variant = |new: &&str| dropped.words.iter().any(|old| new.starts_with(old));
            let is_a_synonym = added.words.len() == 1 && !added.words.iter().any(is_a_variant);
            failed.tasks().len() == later.tasks().len()
                && failed.formats() == later.formats()
                && (failed.check().is_some() || is_a_synonym)
        } else {
            let keeps_operands = dropped.operands.len() == added.operands.len() && dropped.operands.len() <= 1;
            let keeps_its_verb =
                dropped.operands.is_empty() || later.verb() == failed.verb() || self.is_a_file_moved(&dropped, &added);
            keeps_operands && keeps_its_verb && dropped.operands.iter().all(is_blamed)
        };
        let is_answered = match &dropped.words[..] {
            // A `--` that hands on nothing but a flag for more logging changes nothing.
            [] if added.words == ["--"] && plain_args(later).last().is_some_and(|last| *last == "--") => false,
            [] => !added.words.is_empty() && !self.is_narrowed_in(later),
            // A query or a script that is written anew is other work.
            words if words.iter().any(|word| is_blamed(word) && word.contains(' ')) => false,
            words if words.iter().any(|word| is_blamed(word) && is_a_file(word)) => {
                self.is_a_file_moved(&dropped, &added)
            }
            words => words.iter().any(is_blamed) || words.iter().all(|old| added.sets_anew(old)),
        };
        (is_the_same_job && is_answered && later.check() == failed.check()).then_some(Change::Words)
    }

    /// Any other file is other work, and only the same one in another folder is a correction.
    fn is_a_file_moved(self, dropped: &Difference, added: &Difference) -> bool {
        let ([old], [new]) = (&dropped.words[..], &added.words[..]) else { return false };
        self.class() == Class::Missing && path::name(old) == path::name(new)
    }

    /// Whether `later` is a check that passes by looking at less.
    fn is_narrowed_in(self, later: &Command) -> bool {
        let [old, new] = [self.command, later].map(|command| Scope::of(command, &self.command.cwd));
        later.check().is_some() && (old.filters != new.filters || old.exclusions != new.exclusions)
    }
}

/// The arguments that one command has and another lacks.
struct Difference<'a> {
    words: Vec<&'a str>,
    /// Those that are no flags, and cannot be the value of one.
    operands: Vec<&'a str>,
}

impl<'a> Difference<'a> {
    fn of(command: &'a Command, other: &Command) -> Self {
        let (args, others) = (plain_args(command), plain_args(other));
        let mut difference = Self { words: Vec::new(), operands: Vec::new() };
        for (at, word) in args.iter().enumerate().filter(|(_, word)| !others.contains(word)) {
            let may_be_a_value = at > 0 && is_flag(args[at - 1]) && args[at - 1] != "--" && !args[at - 1].contains('=');
            difference.words.push(word);
            if !is_flag(word) && !may_be_a_value && !word.contains('=') {
                difference.operands.push(word);
            }
        }
        difference
    }

    /// Whether it gives `flag` another value.
    fn sets_anew(&self, flag: &str) -> bool {
        is_flag(flag) && self.words.iter().any(|new| new.split('=').next() == flag.split('=').next())
    }
}

fn is_a_file(word: &str) -> bool {
    !is_flag(word) && (word.contains('/') || path::is_source(word))
}

/// How and where a command is started. A time limit or more logging changes nothing about whether it works.
fn launch(command: &Command) -> (Vec<&String>, &str, &shell::Place) {
    let is_timed = command.wrappers().any(|wrapper| wrapper.is_a(Kind::Scheduler));
    let times = |word: &&String| {
        let schedules = Command { program: program_name(word), ..Command::default() }.is_a(Kind::Scheduler);
        is_timed && (schedules || word.starts_with(|c: char| c.is_ascii_digit()))
    };
    let logs = |word: &&String| word.split_once('=').is_some_and(|(name, _)| listed(LOGGING_VARIABLES, name));
    (command.launcher().iter().filter(|word| !times(word) && !logs(word)).collect(), &command.cwd, &command.place)
}

/// Whether `outer` runs `inner`, as `yarn jest` runs `jest`.
fn launches(outer: &Command, inner: &Command) -> bool {
    let (outer_args, inner_args) = (plain_args(outer), plain_args(inner));
    let program = outer_args.strip_suffix(&inner_args[..]).and_then(|before| before.last());
    (outer.is_a(Kind::Launcher) || outer.is_a(Kind::Container))
        && !outer.is_a(Kind::Install)
        && program.is_some_and(|word| program_name(word) == inner.program)
}

/// Whether `later` does the very job of a program that is missing: as its kin, or as another runner of the same check.
fn stands_in(later: &Command, failed: &Command) -> bool {
    let is_kin = later.is_related_to(failed);
    let Some(check) = failed.check() else {
        let (old, new) = (failed.operands(), later.operands());
        return is_kin && !old.is_empty() && (new.ends_with(&old) || (!new.is_empty() && old.ends_with(&new)));
    };
    let [old, new] = [failed, later].map(|command| Scope::of(command, &failed.cwd));
    let is_of_its_language = old.ecosystem.is_none() || new.ecosystem.is_none() || old.ecosystem == new.ecosystem;
    // Any runner runs the project's tests, whereas another linter looks for other faults.
    let is_the_projects = !later.tasks().is_empty() || later.script().is_some();
    later.check() == Some(check) && is_of_its_language && (check == Check::Tests || is_kin || is_the_projects)
}
