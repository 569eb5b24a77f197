//! Whether a later command does the job of one that failed.

use shell::{Command, Kind};
use trace::{Class, Failure, listed, path};

use crate::errors::{class_of, is_in_the_words, is_typo, mentions, missing};
use crate::goal::{plain_args, shape, targets};
use crate::rewording::Rewording;

/// How a command stands to one that failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Likeness {
    /// It is the same.
    Same,
    /// It is run in the same way on something else, and would have met the same error.
    Sibling,
    /// It has another variable, wrapper or folder.
    Relaunched,
    /// It has another flag, value, name or quoting.
    Reworded,
    /// Another program does the job.
    Replaced,
    /// It is what was meant.
    Retyped,
}

/// A command, and the error that it met.
#[derive(Clone, Copy)]
pub(crate) struct FailedCommand<'m> {
    pub(crate) goal: &'m Command,
    pub(crate) failure: &'m Failure,
}

impl FailedCommand<'_> {
    pub(crate) fn class(self) -> Class {
        class_of(self.failure)
    }

    /// Whether the shell could not find the command's own program or wrapper.
    pub(crate) fn never_started(self) -> bool {
        self.failure.concerns(self.goal)
    }

    /// How `command` does the goal's job, if it does.
    pub(crate) fn likeness(self, command: &Command) -> Option<Likeness> {
        let goal = self.goal;
        let only_asks = command.has("--help -help --dry-run --version --collect-only") && command.args != goal.args;
        if only_asks && !self.never_started() {
            return None;
        }
        let is_launched_alike = launcher(command) == launcher(goal) && command.place == goal.place;
        if self.never_started() && self.failure.concerns(command) && is_launched_alike {
            return Some(if command.args == goal.args { Likeness::Same } else { Likeness::Sibling });
        }
        if command.program != goal.program {
            return self.by_another_program(command);
        }
        let is_run_alike = is_launched_alike && command.cwd == goal.cwd && !self.never_started();
        if self.class() == Class::Quoting {
            let is_quoted = command.text != goal.text && command.args.iter().any(|arg| self.quotes(arg));
            return is_quoted.then_some(Likeness::Reworded);
        }
        if plain_args(command) == plain_args(goal) && command.input == goal.input {
            return Some(if is_run_alike { Likeness::Same } else { Likeness::Relaunched });
        }
        if self.never_started() || self.would_befall(command) {
            return Some(if is_run_alike { Likeness::Sibling } else { Likeness::Relaunched });
        }
        let change = Rewording::of(goal, command, self.failure);
        if change.mends_a_typo() {
            return Some(Likeness::Retyped);
        }
        if change.answers(&self.class()) {
            return Some(Likeness::Reworded);
        }
        self.is_same_check(command).then_some(Likeness::Replaced)
    }

    fn quotes(self, arg: &str) -> bool {
        self.failure.line.ends_with(arg) && arg.len() > 1 && self.goal.args.iter().any(|old| old == arg)
    }

    /// Whether `command` needs what the goal lacked, though it is run on something else.
    fn would_befall(self, command: &Command) -> bool {
        let code = command.input.as_ref().unwrap_or(&command.text);
        let imports_it = (command.input.is_some() || command.has("-c -e"))
            && missing(self.failure).is_some_and(|name| mentions(code, name));
        let is_the_module = self.failure.class == Class::MissingModule(command.program.clone());
        let (old, new) = (targets(self.goal), targets(command));
        let covers = |wide: &&str, narrow: &&str| {
            let (wide, narrow) = (command.resolve(wide.trim_end_matches("...")), self.goal.resolve(narrow));
            path::below(narrow.split("::").next().unwrap_or_default(), &wide).is_some()
        };
        let runs_as_much = new.is_empty() || old.iter().any(|old| new.iter().any(|new| covers(new, old)));
        let is_same_check = self.goal.check().is_some() && shape(command) == shape(self.goal) && runs_as_much;
        imports_it || is_the_module || (is_same_check && matches!(self.class(), Class::Missing | Class::Unreachable))
    }

    fn by_another_program(self, command: &Command) -> Option<Likeness> {
        let goal = self.goal;
        let is_provided = self.never_started() && provides(command, &goal.program);
        if wraps(command, goal) || wraps(goal, command) || is_provided {
            return Some(Likeness::Relaunched);
        }
        if self.never_started() && is_typo(&goal.program, &command.program) {
            return Some(Likeness::Retyped);
        }
        let takes_its_place =
            self.never_started() && (takes_same_input(command, goal) || searches_alike(command, goal));
        (stands_in(command, goal) || takes_its_place || self.is_same_check(command)).then_some(Likeness::Replaced)
    }

    /// Whether `command` is the project's own way to run the same kind of check.
    fn is_same_check(self, command: &Command) -> bool {
        let is_projects = command.runs_tasks() || command.launcher().last().is_some_and(|word| word.contains('/'));
        let is_narrower = targets(command).iter().any(|target| !self.goal.args.iter().any(|old| old == target));
        let is_a_way = self.never_started()
            || self.failure.class == Class::MissingModule(self.goal.program.clone())
            || (self.class() == Class::UnknownTask && shape(command) != shape(self.goal))
            || (is_projects && !is_narrower && !self.goal.runs_tasks() && !is_in_the_words(self.failure));
        self.goal.check().is_some() && command.check() == self.goal.check() && is_a_way
    }
}

/// Whether `outer` is `inner`, run through a provider: `mise x -- go vet` and `go vet`.
fn wraps(outer: &Command, inner: &Command) -> bool {
    let run: Vec<_> = [inner.program.as_str()].into_iter().chain(plain_args(inner)).collect();
    is_a_provider(outer) && plain_args(outer).ends_with(&run) && !outer.is_a(Kind::Install)
}

/// Whether `command` has a provider run `program`, on whatever arguments.
fn provides(command: &Command, program: &str) -> bool {
    is_a_provider(command)
        && listed("x exec run shell develop tool compose", command.verb())
        && command.args.iter().skip(1).any(|arg| arg == program)
}

/// Whether a related program is asked for the same: `pnpm test` for `npm run test`.
fn stands_in(command: &Command, goal: &Command) -> bool {
    let is_kin = command.is_related_to(goal) || extends(command, goal) || extends(goal, command);
    let installs_alike =
        goal.is_a(Kind::Install) && command.is_a(Kind::Install) && goal.packages() == command.packages();
    is_kin && (verbs(command) == verbs(goal) || installs_alike)
}

/// Whether any other program is given the very same arguments, to work on them.
fn takes_same_input(command: &Command, goal: &Command) -> bool {
    let both_work = !command.only_reads() && !goal.only_reads();
    command.args == goal.args && !verbs(goal).is_empty() && command.effects.is_empty() && both_work
}

fn searches_alike(command: &Command, goal: &Command) -> bool {
    command.is_related_to(goal) && goal.only_reads() && verbs(goal).first() == verbs(command).first()
}

/// Whether it can run a program that the shell cannot find by itself.
fn is_a_provider(command: &Command) -> bool {
    command.is_a(Kind::Launcher) || command.is_a(Kind::Container)
}

/// Whether `long` is a version of `short`, as `python3` is of `python`, and `gsed` of `sed`.
fn extends(long: &Command, short: &Command) -> bool {
    let (long, short) = (&long.program, &short.program);
    short.len() > 2 && (long.starts_with(short) || long.strip_prefix('g') == Some(short))
}

/// The operands, without the words that one member of a family needs and another does not.
fn verbs(command: &Command) -> Vec<&str> {
    command.operands().into_iter().filter(|word| !listed("run compose pip", word)).collect()
}

/// A command's launcher without its time limit, which changes nothing about whether it works.
fn launcher(command: &Command) -> Vec<&str> {
    let words = command.launcher().iter().map(String::as_str);
    let is_timed = command.words.iter().any(|word| word == "timeout");
    words.filter(|word| !(is_timed && (*word == "timeout" || word.starts_with(|c: char| c.is_ascii_digit())))).collect()
}
