//! Whether a parsed command is the one that a rule names.

use std::borrow::Cow;

use shell::{Command, Kind, is_flag, program_name};
use trace::listed;

use crate::RuleError;

/// Before the name of a task, these may as well be left out.
const RUN: &str = "run run-script";

/// A rule's `command`, taken apart.
#[derive(Debug)]
pub(crate) struct Words {
    program: String,
    /// These come first among the operands, in this order.
    leading: Vec<String>,
    /// These may stand anywhere.
    flags: Vec<String>,
}

impl Words {
    pub(crate) fn read(trigger: &str) -> Result<Self, RuleError> {
        let invalid = || RuleError::NotWords(trigger.to_owned());
        // Permission lists end a command with a star, which here goes without saying.
        let plain = trigger.trim_matches('`').trim_end_matches(":*").trim_end_matches(" *");
        if plain.contains(|c| "|&;<>()$`*\"'\n".contains(c)) {
            return Err(invalid());
        }
        let mut words = plain.split_whitespace();
        let program = words.next().filter(|word| !word.starts_with('-') && !word.contains('=')).ok_or_else(invalid)?;
        let (flags, leading): (Vec<_>, Vec<_>) = words.map(String::from).partition(|word| is_flag(word));
        Ok(Self {
            program: program_name(program),
            leading,
            flags: flags.iter().flat_map(|flag| singly(flag)).collect(),
        })
    }

    /// The `triggers` that name a command, or those that are exceptions.
    pub(crate) fn all(triggers: &[String], are_exceptions: bool) -> Vec<Self> {
        let chosen = triggers.iter().filter(|trigger| trigger.starts_with('!') == are_exceptions);
        chosen.flat_map(|trigger| Self::read(trigger.trim_start_matches('!'))).collect()
    }

    pub(crate) fn program(&self) -> &str {
        &self.program
    }

    pub(crate) fn is_a_commit(&self) -> bool {
        self.as_command().is_git("commit")
    }

    fn as_command(&self) -> Command {
        let args = self.leading.iter().chain(&self.flags).cloned().collect();
        Command { program: self.program.clone(), args, ..Command::default() }
    }

    /// Whether `run` is this command.
    pub(crate) fn matches(&self, Run { program, .. }: &Run) -> bool {
        self.program == program.program
            && (self.leads(program) || self.names_its_task(program))
            && self.flags.iter().all(|flag| self.is_given(flag, program))
            && !self.is_only_tried(program)
    }

    /// Whether the operands of `command` start with the leading words.
    fn leads(&self, command: &Command) -> bool {
        let mut wanted = self.leading.iter().peekable();
        let mut may_be_a_value = false;
        for arg in &command.args {
            let Some(word) = wanted.peek() else { break };
            if command.spellings("", word).any(|spelling| is_same_word(spelling, arg)) {
                wanted.next();
            } else if !(may_be_a_value || is_flag(arg) || arg.starts_with('+') || command.takes_value(arg)) {
                return false;
            }
            may_be_a_value = command.takes_value(arg) || (command.is_unknown() && is_flag(arg) && !arg.contains('='));
        }
        wanted.next().is_none()
    }

    /// Whether it asks for the same task, as `npm run test` does for `npm test` and the other way round.
    fn names_its_task(&self, command: &Command) -> bool {
        let wanted: Vec<_> = self.leading.iter().skip_while(|word| listed(RUN, word)).collect();
        let [task] = wanted[..] else { return false };
        // `npm install` is npm's own, and has nothing to do with a task of that name.
        let is_built_in = |command: &Command| command.is_a(Kind::Network) || command.is_a(Kind::Display);
        !is_built_in(command)
            && !is_built_in(&self.as_command())
            && command.tasks().iter().any(|given| command.spellings("", task).any(|spelling| spelling == *given))
    }

    fn is_given(&self, flag: &str, command: &Command) -> bool {
        let verb = self.leading.first().map_or("", String::as_str);
        let given = command.args.iter().enumerate().filter(|(at, arg)| is_flag(arg) && !command.is_prose(*at));
        given.flat_map(|(_, arg)| singly(arg)).any(|arg| {
            let name = arg.split_once('=').map_or(arg.as_str(), |(name, _)| name);
            command.spellings(verb, flag).any(|spelling| spelling == arg || spelling == name)
        })
    }

    /// Whether `command` is a dry run, and the rule is not about that. A script may ignore such a flag.
    fn is_only_tried(&self, command: &Command) -> bool {
        let hands_flags_on = command.is_unknown() || command.is_a(Kind::Interpreter);
        command.is_dry_run() && !self.as_command().is_dry_run() && (!hands_flags_on || command.has("--help --version"))
    }
}

/// A program that a command starts: its own, or a wrapper on the way to that.
pub(crate) struct Run<'a> {
    pub(crate) command: &'a Command,
    /// The place of that command in its call.
    pub(crate) at: usize,
    program: Cow<'a, Command>,
}

/// Every program that `commands` start.
pub(crate) fn runs(commands: &[Command]) -> Vec<Run<'_>> {
    let mut runs = Vec::new();
    for (at, command) in commands.iter().enumerate() {
        runs.push(Run { command, at, program: Cow::Borrowed(command) });
        runs.extend(command.wrappers().map(|wrapper| Run { command, at, program: Cow::Owned(wrapper) }));
    }
    runs
}

impl Run<'_> {
    pub(crate) fn program(&self) -> &str {
        &self.program.program
    }

    /// Whether it comes through the very wrapper that `spelling` begins with, as `pytest -x` may by `uv run pytest`.
    pub(crate) fn is_wrapped_as(&self, spelling: &str) -> bool {
        let Some(wrapper) = spelling.split_whitespace().next().map(program_name) else { return false };
        wrapper != self.program.program && self.program.wrappers().any(|outer| outer.program == wrapper)
    }
}

/// `-rf` as `-r` and `-f`, and any other flag as it is.
fn singly(flag: &str) -> Vec<String> {
    let is_cluster = flag.len() <= 5 && flag[1..].bytes().all(|byte| byte.is_ascii_alphabetic());
    if is_cluster { flag[1..].chars().map(|letter| format!("-{letter}")).collect() } else { vec![flag.to_owned()] }
}

fn is_same_word(wanted: &str, given: &str) -> bool {
    let plain = |word: &str| if word == "./" { ".".to_owned() } else { word.trim_start_matches("./").to_lowercase() };
    let (wanted, given) = (plain(wanted), plain(given));
    wanted == given || wanted.strip_suffix('*').is_some_and(|start| start.ends_with(':') && given.starts_with(start))
}
