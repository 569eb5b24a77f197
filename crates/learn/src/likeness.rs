//! Whether a later command does the job of one that failed.

use trace::shell::Command;
use trace::{Class, Failure, listed, path};

use crate::goal::{plain_args, shape, targets};
use crate::role::packages;
use crate::trouble::{Trouble, is_typo, mentions, missing};

/// Tools that take one another's place.
const FAMILIES: [&str; 14] = [
    "npm pnpm yarn bun",
    "pip uv poetry pipenv pdm conda",
    "mvn mvnw gradle gradlew",
    "make gmake just task rake",
    "docker podman docker-compose podman-compose",
    "apt apt-get apk dnf yum brew",
    "node bun deno tsx ts-node",
    "sh bash",
    "rg grep",
    "fd fdfind find",
    "curl wget",
    "sha256sum shasum",
    "md5sum md5",
    "terraform tofu",
];
/// They run a program that the shell cannot find by itself.
const PROVIDERS: &str = "mise asdf nix nix-shell devbox docker podman docker-compose pnpm yarn bun go rustup xcrun";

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
pub(crate) struct Miss<'m> {
    pub(crate) goal: &'m Command,
    pub(crate) failure: &'m Failure,
    pub(crate) trouble: Trouble,
}

impl Miss<'_> {
    /// Whether the shell could not find the command's own program or wrapper.
    pub(crate) fn never_started(self) -> bool {
        self.failure.concerns(self.goal)
    }

    /// Whether the error names this argument.
    pub(crate) fn blames(self, arg: &str) -> bool {
        arg.split(['=', ',']).any(|part| {
            let name = part.trim_start_matches('-');
            mentions(&self.failure.line, part) || (part.starts_with('-') && mentions(&self.failure.line, name))
        })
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
        if self.trouble == Trouble::Quoting {
            let is_quoted = command.text != goal.text && command.args.iter().any(|arg| self.quotes(arg));
            return is_quoted.then_some(Likeness::Reworded);
        }
        if plain_args(command) == plain_args(goal) && command.input == goal.input {
            return Some(if is_run_alike { Likeness::Same } else { Likeness::Relaunched });
        }
        if self.never_started() || self.would_befall(command) {
            return Some(if is_run_alike { Likeness::Sibling } else { Likeness::Relaunched });
        }
        self.rewording(command).or_else(|| self.is_same_check(command).then_some(Likeness::Replaced))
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
        imports_it || is_the_module || (is_same_check && matches!(self.trouble, Trouble::Lack | Trouble::Service))
    }

    fn by_another_program(self, command: &Command) -> Option<Likeness> {
        let goal = self.goal;
        let wraps = |outer: &Command, inner: &Command| {
            let run: Vec<_> = [inner.program.as_str()].into_iter().chain(plain_args(inner)).collect();
            outer.is(PROVIDERS) && plain_args(outer).ends_with(&run) && !outer.installs()
        };
        let provides = command.is(PROVIDERS)
            && command.args.iter().skip(1).any(|arg| *arg == goal.program)
            && listed("x exec run shell develop tool compose", command.subcommand());
        if wraps(command, goal) || wraps(goal, command) || (self.never_started() && provides) {
            return Some(Likeness::Relaunched);
        }
        if self.never_started() && is_typo(&goal.program, &command.program) {
            return Some(Likeness::Retyped);
        }
        let is_family = FAMILIES.iter().any(|family| goal.is(family) && command.is(family));
        let extends = |long: &Command, short: &Command| {
            short.program.len() > 2
                && (long.program.starts_with(&short.program) || long.program[..] == format!("g{}", short.program))
        };
        let is_kin = is_family || extends(command, goal) || extends(goal, command);
        let verbs = |command: &Command| -> Vec<String> {
            command.operands("").into_iter().filter(|word| !listed("run compose pip", word)).map(String::from).collect()
        };
        let has_same_verbs = verbs(command) == verbs(goal) && (is_kin || !verbs(goal).is_empty());
        let installs_alike = goal.installs() && command.installs() && packages(goal) == packages(command);
        let stands_in = is_kin && (has_same_verbs || installs_alike);
        let takes_same_input = self.never_started()
            && has_same_verbs
            && command.args == goal.args
            && command.effects.is_empty()
            && !command.only_looks()
            && !goal.only_looks();
        let searches_alike =
            self.never_started() && is_family && goal.only_looks() && verbs(goal).first() == verbs(command).first();
        (stands_in || takes_same_input || searches_alike || self.is_same_check(command)).then_some(Likeness::Replaced)
    }

    /// Whether `command` is the project's own way to run the same kind of check.
    fn is_same_check(self, command: &Command) -> bool {
        let is_projects = command.runs_tasks() || command.launcher().last().is_some_and(|word| word.contains('/'));
        let is_narrower = targets(command).iter().any(|target| !self.goal.args.iter().any(|old| old == target));
        let is_a_way = self.never_started()
            || self.failure.class == Class::MissingModule(self.goal.program.clone())
            || (self.trouble == Trouble::Name && shape(command) != shape(self.goal))
            || (is_projects && !is_narrower && !self.goal.runs_tasks() && !self.trouble.is_in_the_words());
        self.goal.check().is_some() && command.check() == self.goal.check() && is_a_way
    }

    fn rewording(self, command: &Command) -> Option<Likeness> {
        let (old, new) = (plain_args(self.goal), plain_args(command));
        let dropped: Vec<_> = old.iter().copied().filter(|arg| !new.contains(arg)).collect();
        let added: Vec<_> = new.iter().copied().filter(|arg| !old.contains(arg)).collect();
        if let ([typed], [meant]) = (&dropped[..], &added[..])
            && is_typo(typed, meant)
        {
            return Some(Likeness::Retyped);
        }
        let is_flag = |arg: &&&str| arg.starts_with('-');
        let flags = added.iter().filter(is_flag).count();
        let picks_other_targets = targets(command).iter().any(|target| added.contains(target));
        let names_paths = |command: &Command| command.is("git") && command.args.iter().any(|arg| arg == "--");
        let is_narrowed = names_paths(command) && !names_paths(self.goal);
        let keeps_its_verbs = old
            .iter()
            .zip(&new)
            .take_while(|(old, _)| !old.starts_with('-'))
            .take(2)
            .all(|(old, new)| old == new || self.blames(old) || new.starts_with('-'));
        let is_reworded = match self.trouble {
            // Any two words may be swapped, and only a name for the same thing is a correction.
            Trouble::Name => match (&dropped[..], &added[..]) {
                ([old], [_] | [_, _]) => {
                    self.blames(old) && (self.goal.check().is_none() || command.check() == self.goal.check())
                }
                _ => false,
            },
            Trouble::Usage => keeps_its_verbs && !is_narrowed && self.corrects_usage(&dropped, &added),
            // More operands than flags to take them mean another job.
            _ if dropped.is_empty() => flags > 0 && added.len() <= 2 * flags && !picks_other_targets,
            _ => {
                let is_refined = |old: &&str| added.iter().any(|new| self.refines(old, new));
                let is_blamed_flag = |old: &&str| old.starts_with('-') && self.blames(old);
                let is_blamed_value = |value: &&str| {
                    let follows_a_flag = old.windows(2).any(|pair| pair[0].starts_with('-') && pair[1] == *value);
                    follows_a_flag && self.blames(value) && !targets(self.goal).contains(value)
                };
                added.len() <= dropped.len() + 2
                    && dropped.iter().all(|old| is_refined(old) || is_blamed_flag(old) || is_blamed_value(old))
            }
        };
        (is_reworded && (dropped.len() + added.len() > 0)).then_some(Likeness::Reworded)
    }

    /// Whether only what the tool refused has changed. To leave out a part of a request is to ask for something else.
    fn corrects_usage(self, dropped: &[&str], added: &[&str]) -> bool {
        let mut flags = dropped.iter().filter(|arg| arg.starts_with('-'));
        let names_a_flag = self.goal.args.iter().any(|arg| arg.starts_with('-') && self.blames(arg));
        let answers = !names_a_flag
            || (flags.clone().next().is_some() && flags.all(|flag| self.blames(flag)))
            || dropped.iter().any(|arg| !arg.starts_with('-') && self.blames(arg));
        let is_the_same_job =
            !added.is_empty() || (names_a_flag && (self.goal.check().is_some() || self.goal.installs()));
        answers && is_the_same_job && dropped.len() <= 3 && added.len() <= 4
    }

    /// Whether `new` is `old` with another value or version, or in another folder.
    fn refines(self, old: &str, new: &str) -> bool {
        let stem = |word: &str| word.split(['=', '<', '>', '@', '~']).find(|part| !part.is_empty()).map(String::from);
        let takes_a_value = (old.starts_with('-') && !targets(self.goal).contains(&old)) || self.goal.installs();
        let is_same_file = path::name(old) == path::name(new) && self.blames(path::name(old));
        let is_elsewhere = is_same_file && !self.goal.only_looks();
        (takes_a_value && stem(old) == stem(new)) || is_elsewhere
    }
}

/// A command's launcher without its time limit, which changes nothing about whether it works.
fn launcher(command: &Command) -> Vec<&str> {
    let words = command.launcher().iter().map(String::as_str);
    let is_timed = command.words.iter().any(|word| word == "timeout");
    words.filter(|word| !(is_timed && (*word == "timeout" || word.starts_with(|c: char| c.is_ascii_digit())))).collect()
}
