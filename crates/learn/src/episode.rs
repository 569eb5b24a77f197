//! A failure that is waiting for its fix, and all that has happened since.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use trace::shell::Command;
use trace::text::{digest, fingerprint, one_line};
use trace::{Call, Class, Failure, path, redact};

use crate::{Case, Fix};

const MAX_TRIED: usize = 40;

trace::patterns! {
    /// The names that agents give to what they make for the moment.
    SCRATCH = r"(?i)repro|^(?:test|check|tmp|temp|debug|my|dummy|fake|demo|scratch)_|^(?:my|test|tmp)_?app|_(?:app|test|tmp)$";
    NEVER_TEACHES = r"SyntaxError|IndentationError|TabError|Assertion(?:Error| )|assertion .*failed";
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Episode {
    pub(crate) failure: Failure,
    /// The command that failed.
    pub(crate) goal: Command,
    /// Fingerprints of the commands of the call that failed, which were evidently not enough.
    pub(crate) tried: Vec<u64>,
    /// The index of that call.
    pub(crate) since: u32,
    /// The index of the latest call that missed the goal.
    pub(crate) last_missed: u32,
    pub(crate) attempts: u32,
    /// What has run since, other than looking around.
    pub(crate) steps: Vec<Command>,
    /// A file has been written since, so the fix may be that.
    pub(crate) edited: bool,
    /// Something has been refused, or run with wider rights.
    pub(crate) tainted: bool,
}

/// The files that the session has written.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct OwnFiles(BTreeSet<String>);

impl OwnFiles {
    const MAX: usize = 2000;

    pub(crate) fn note(&mut self, call: &Call) {
        if self.0.len() < Self::MAX {
            self.0.extend(call.effects().into_iter().map(|effect| effect.path().to_owned()));
        }
    }

    fn has_module(&self, name: &str) -> bool {
        self.0.iter().any(|file| path::name(file).split('.').next() == Some(name))
    }

    /// Whether `command` runs code that the agent made up on the spot, which no later session will have.
    pub(crate) fn is_improvised(&self, command: &Command) -> bool {
        let runs_files = command.is("python node ruby perl php sh bash rscript");
        let script =
            if runs_files { command.operands("").first().copied() } else { command.words.first().map(String::as_str) };
        (runs_files && (command.input.is_some() || command.has("-c -e")))
            || script.is_some_and(|script| self.0.contains(&command.resolve(script)))
    }
}

impl Episode {
    /// The episode that a failed shell call opens.
    pub(crate) fn open(index: u32, commands: &[Command], failure: &Failure) -> Option<Self> {
        let speaks =
            |command: &&Command| failure.line.split([':', ' ']).next().map(path::name) == Some(&command.program);
        let goal = (commands.iter().find(|command| failure.concerns(command)))
            .or_else(|| commands.iter().find(speaks))
            .or_else(|| commands.iter().rfind(|command| !command.only_looks() && command.effects.is_empty()))
            .or_else(|| commands.iter().rfind(|command| !command.only_looks()))?;
        Some(Self {
            failure: failure.clone(),
            goal: goal.clone(),
            tried: commands.iter().take(MAX_TRIED).map(|command| fingerprint(&command.words)).collect(),
            since: index,
            last_missed: index,
            attempts: 1,
            steps: Vec::new(),
            edited: false,
            tainted: false,
        })
    }

    /// The name of the command or module that is missing.
    pub(crate) fn missing(&self) -> Option<&str> {
        match &self.failure.class {
            Class::MissingCommand(name) | Class::MissingModule(name) => Some(name),
            _ => None,
        }
    }

    /// Whether the failure says something of the project or the machine, rather than of the agent's work in progress.
    pub(crate) fn can_teach(&self, own: &OwnFiles) -> bool {
        let is_own = match &self.failure.class {
            // What gets past a timeout is nearly always a smaller job.
            Class::Syntax | Class::Tests | Class::Silent | Class::Timeout => true,
            Class::MissingModule(name) => {
                name.split('.').next().is_some_and(|top| SCRATCH.is_match(top) || own.has_module(top))
            }
            Class::MissingCommand(_) => false,
            _ => self.goal.only_looks(),
        };
        !is_own && !NEVER_TEACHES.is_match(&self.failure.line)
    }

    /// Whether it is worth saving with no fix. When `a.b` is missing, `a` is there and the import is likely a guess.
    pub(crate) fn is_a_fact(&self) -> bool {
        match &self.failure.class {
            Class::MissingModule(name) => !name.contains('.') || name.ends_with(".h") || name.ends_with(".pm"),
            class => matches!(class, Class::MissingCommand(_)),
        }
    }

    pub(crate) fn case(&self, workspace: &str, fix: Option<Fix>) -> Case {
        let folder = path::below(&self.goal.cwd, workspace).unwrap_or_default();
        Case {
            failure: self.failure.clone(),
            command: one_line(&spelling(&self.goal), 120),
            folder: redact(folder),
            fix,
            attempts: self.attempts,
        }
    }

    /// Stands for what would show that the error is gone, if anything can.
    pub(crate) fn goal_key(&self, workspace: &str, own: &OwnFiles) -> Option<String> {
        let [by_program, by_words] = goal_keys(&self.goal, workspace);
        if self.failure.concerns(&self.goal) {
            Some(by_program)
        } else {
            (!own.is_improvised(&self.goal)).then_some(by_words)
        }
    }
}

/// A command as a lesson shows it: its first line, without secrets.
pub(crate) fn spelling(command: &Command) -> String {
    redact(&command.text.split_once('\n').map_or_else(|| command.text.clone(), |(first, _)| format!("{first}…")))
}

/// A missing program is back if it runs at all. Any other error is gone only if the very same command works.
pub(crate) fn goal_keys(command: &Command, workspace: &str) -> [String; 2] {
    let folder = path::below(&command.cwd, workspace).unwrap_or(&command.cwd);
    [command.launcher(), &command.words].map(|words| digest(format!("{folder}\n{}", words.join("\n"))))
}
