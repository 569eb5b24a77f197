//! Whether a success reaches the goal of a failure, and what made the difference.

use trace::shell::{Check, Command};
use trace::text::length;
use trace::{listed, path};

use crate::episode::{Episode, OwnFiles, spelling};
use crate::{Fix, safety};

const MAX_STEPS: usize = 3;
const MAX_FIX_CHARS: usize = 300;
/// A changed command counts as the fix only this soon after the last miss. Later, too much else may have changed.
const SOON: u32 = 8;
const VERBOSITY: &str = "-v -vv -vvv -q --verbose --quiet --debug --stacktrace --traceback";
const PREPARING_PROGRAMS: &str =
    "export unset source . nvm pyenv rbenv asdf corepack ldconfig update-alternatives locale-gen";
const PREPARING_VERBS: &str = "up start restart activate init update upgrade migrate generate setup bootstrap configure \
    build build_ext develop restore download fetch pull tidy vendor venv login config";

trace::patterns! {
    /// Errors that a program's own code raises, and that a change of arguments merely steps around.
    RAISED_BY_CODE = r"(?:Type|Name|Attribute|Value|Key|Index|Reference|Runtime|ZeroDivision|NotImplemented|Recursion)Error|panicked at|Segmentation fault|:\d+:(?:\d+:)? (?:fatal )?error|^error\[E|error TS\d";
}

/// How a command that succeeded stands to one that failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Likeness {
    /// It is the same, or it shows that the missing thing is now there.
    Same,
    /// It has the same arguments, and another variable, launcher or folder.
    Relaunched,
    /// It has other flags, or installs another version.
    Reworded,
    /// Another program does the job.
    Replaced,
}

impl Episode {
    /// How `command` reaches the goal, if it does.
    pub(crate) fn reached_by(&self, command: &Command, own: &OwnFiles) -> Option<Likeness> {
        let goal = &self.goal;
        if command.place != goal.place || (command.has("--help -help --dry-run --version") && command.args != goal.args)
        {
            return None;
        }
        let same_launcher = launcher(command) == launcher(goal);
        // The missing word may be a wrapper such as `time`, and leaving that out does not do its job.
        let is_gone = self.missing().is_some_and(|name| {
            name == goal.program || goal.launcher().last().is_some_and(|word| path::name(word) == name)
        });
        if self.failure.concerns(goal) && !is_gone {
            return self.failure.concerns(command).then_some(Likeness::Same);
        }
        if command.program == goal.program {
            let code = command.input.as_ref().unwrap_or(&command.text);
            let imports_it = own.is_improvised(command) && self.missing().is_some_and(|name| code.contains(name));
            let does_the_same = command.args == goal.args && command.input == goal.input;
            return match does_the_same || is_gone || imports_it {
                true if same_launcher && (command.cwd == goal.cwd || !does_the_same || is_gone) => Some(Likeness::Same),
                true => Some(Likeness::Relaunched),
                false => self.is_rewording(command).then_some(Likeness::Reworded),
            };
        }
        let extends =
            |long: &Command, short: &Command| short.program.len() > 2 && long.program.starts_with(&short.program);
        let is_kin = extends(command, goal) || extends(goal, command);
        let runs_same_tests =
            goal.check() == Some(Check::Tests) && command.check() == goal.check() && !own.is_improvised(command);
        let takes_same_input = !goal.operands("").is_empty()
            && command.args == goal.args
            && command.effects.is_empty()
            && !command.only_looks()
            && !goal.only_looks();
        (is_gone && (is_kin || runs_same_tests || takes_same_input)).then_some(Likeness::Replaced)
    }

    /// Whether `command` is the goal again, only asked to say more or less.
    pub(crate) fn is_probed_by(&self, command: &Command) -> bool {
        command.words.iter().filter(|word| !listed(VERBOSITY, word)).eq(&self.goal.words)
    }

    fn is_rewording(&self, command: &Command) -> bool {
        let is_kept =
            |old: &String| command.args.iter().any(|new| new == old || (command.installs() && new.starts_with(old)));
        let is_blamed = |old: &String| {
            old.starts_with('-')
                && self.failure.line.contains(old.trim_start_matches('-').split('=').next().unwrap_or(old))
        };
        let added = command.args.iter().filter(|new| !self.goal.args.contains(new) && !listed(VERBOSITY, new));
        let (flags, values): (Vec<_>, Vec<_>) = added.partition(|new| new.starts_with('-'));
        // More operands than flags to take them mean another job.
        let adds_a_setting = if command.installs() {
            flags.len() + values.len() > 0
        } else {
            !flags.is_empty() && values.len() <= flags.len()
        };
        let dropped: Vec<_> = self.goal.args.iter().filter(|old| !is_kept(old)).collect();
        dropped.iter().all(|old| is_blamed(old)) && (!dropped.is_empty() || adds_a_setting)
    }

    /// What made `command` succeed at the call `index`, if that can be told and is safe to repeat.
    pub(crate) fn fix(
        &self,
        command: &Command,
        likeness: Likeness,
        index: u32,
        workspace: &str,
        own: &OwnFiles,
    ) -> Option<Fix> {
        let steps = self.deciding_steps(own)?;
        let is_raised = RAISED_BY_CODE.is_match(&self.failure.line);
        let is_soon = index.saturating_sub(self.last_missed) <= SOON;
        let needs_no_edit = self.failure.concerns(&self.goal) || likeness == Likeness::Replaced;
        let is_the_difference = match likeness {
            Likeness::Same => false,
            _ if self.edited && !needs_no_edit => false,
            Likeness::Relaunched => is_soon,
            Likeness::Reworded => is_soon && !is_raised && !own.is_improvised(command) && !command.only_looks(),
            Likeness::Replaced => true,
        };
        // Steps explain a success only if the command is the one that failed, or they name what was missing.
        let steps: Vec<_> =
            steps.into_iter().filter(|step| likeness == Likeness::Same || self.supplies(step)).collect();
        let instead = is_the_difference.then_some(command);
        let is_safe =
            !self.tainted && self.steps.iter().chain([command]).all(|used| safety::is_fit_to_repeat(used, &self.goal));
        let spelt = |used: &Command| {
            let folder = path::below(&used.cwd, workspace).filter(|folder| !folder.is_empty()).unwrap_or(&used.cwd);
            let text = spelling(used);
            if used.cwd == self.goal.cwd || used.installs() { text } else { format!("cd {folder} && {text}") }
        };
        let fix = Fix { steps: steps.into_iter().map(spelt).collect(), instead: instead.map(spelt) };
        let is_legible = fix.commands().all(|text| length(text) <= MAX_FIX_CHARS && !text.contains(path::UNKNOWN));
        (is_safe && is_legible && fix.commands().next().is_some()).then_some(fix)
    }

    /// The steps that can have removed the error, or `None` if there are too many to tell.
    fn deciding_steps(&self, own: &OwnFiles) -> Option<Vec<&Command>> {
        let named: Vec<_> = self.steps.iter().filter(|step| self.supplies(step)).collect();
        let steps: Vec<_> = match self.missing() {
            Some(_) if !named.is_empty() => named.into_iter().next_back().into_iter().collect(),
            // An edit may have dropped the import, but it cannot make a missing program run.
            _ if self.edited && !self.failure.concerns(&self.goal) => Vec::new(),
            Some(_) => self.steps.iter().filter(|step| step.installs() || sets_up_the_shell(step)).collect(),
            None if RAISED_BY_CODE.is_match(&self.failure.line) => {
                self.steps.iter().filter(|step| step.installs()).collect()
            }
            None => {
                let is_all_that_happened = |step: &Command| {
                    self.steps.len() == 1
                        && step.effects.is_empty()
                        && step.check().is_none()
                        && step.args != self.goal.args
                };
                let is_blamed = |step: &Command| {
                    step.operands("").iter().any(|file| file.len() > 2 && self.failure.line.contains(path::name(file)))
                };
                let helps = |step: &&Command| {
                    prepares(step)
                        || is_all_that_happened(step)
                        || (step.is("chmod mkdir cp ln rm touch") && is_blamed(step))
                };
                self.steps.iter().filter(|step| !own.is_improvised(step)).filter(helps).collect()
            }
        };
        (steps.len() <= MAX_STEPS).then_some(steps)
    }

    /// Whether `step` installs a package that is named after what is missing.
    fn supplies(&self, step: &Command) -> bool {
        let Some(name) = self.missing().and_then(|name| name.split(['.', '/']).next()) else { return false };
        let plain = |word: &str| word.to_lowercase().replace('_', "-");
        step.installs() && step.operands("").iter().skip(1).any(|package| plain(package).contains(&plain(name)))
    }
}

/// Whether a command is of the sort that makes a machine or a project ready.
pub(crate) fn prepares(command: &Command) -> bool {
    let mut verbs = command.operands("").into_iter().take(3).flat_map(|word| word.split(':'));
    command.installs() || sets_up_the_shell(command) || verbs.any(|verb| listed(PREPARING_VERBS, verb))
}

fn sets_up_the_shell(command: &Command) -> bool {
    command.is(PREPARING_PROGRAMS) || command.subcommand() == "activate"
}

/// A command's launcher without its time limit, which changes nothing about whether it works.
fn launcher(command: &Command) -> Vec<&str> {
    let words = command.launcher().iter().map(String::as_str);
    let is_timed = command.words.iter().any(|word| word == "timeout");
    words.filter(|word| !(is_timed && (*word == "timeout" || word.starts_with(|c: char| c.is_ascii_digit())))).collect()
}
