//! A failure that is waiting for its fix, and all that has happened since.

use serde::{Deserialize, Serialize};
use shell::Command;
use trace::text::{fingerprint, one_line};
use trace::{Class, Failure, path, redact};

use crate::credit::Credit;
use crate::errors::{is_in_the_words, is_mistyped_tool};
use crate::goal::{self, Reach};
use crate::likeness::FailedCommand;
use crate::own::OwnFiles;
use crate::role::Role;
use crate::spelling::Line;
use crate::step::Step;
use crate::{Case, Fix, safety};

const MAX_TRIED: usize = 40;
const MAX_STEPS: usize = 12;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Episode {
    pub(crate) failure: Failure,
    /// The command that failed.
    pub(crate) goal: Command,
    /// The error that the goal has met since it got past the first, and how it was run then.
    pub(crate) later: Option<(Failure, Command)>,
    /// Fingerprints of the commands that ran before it in its call, which were evidently not enough.
    pub(crate) tried: Vec<u64>,
    /// The index of that call.
    pub(crate) since: u32,
    /// The index of the latest call that missed the goal.
    pub(crate) last_missed: u32,
    pub(crate) attempts: u32,
    /// The steps that got it past its earlier errors.
    pub(crate) proven: Vec<Step>,
    /// The steps that may bear on its latest error.
    pub(crate) steps: Vec<Step>,
    /// Something has changed that no lesson could repeat, such as a file, so the fix may be that.
    pub(crate) is_muddled: bool,
    /// Something has been refused, run with wider rights, or switched off.
    pub(crate) is_tainted: bool,
}

impl Episode {
    /// The episode that `goal` opens by failing, after the steps `before` it in its call.
    pub(crate) fn open(index: u32, goal: &Command, failure: &Failure, before: &[Step]) -> Self {
        Self {
            failure: failure.clone(),
            goal: goal.clone(),
            later: None,
            tried: before.iter().take(MAX_TRIED).map(|step| fingerprint(&step.command.text)).collect(),
            since: index,
            last_missed: index,
            attempts: 1,
            proven: Vec::new(),
            steps: Vec::new(),
            is_muddled: false,
            is_tainted: false,
        }
    }

    /// The failure that opened it.
    pub(crate) fn first(&self) -> FailedCommand<'_> {
        FailedCommand { goal: &self.goal, failure: &self.failure }
    }

    /// The failure that is still to be mended.
    pub(crate) fn latest(&self) -> FailedCommand<'_> {
        match &self.later {
            Some((failure, goal)) => FailedCommand { goal, failure },
            None => self.first(),
        }
    }

    pub(crate) fn was_tried(&self, step: &Step) -> bool {
        self.tried.contains(&fingerprint(&step.command.text))
    }

    /// Takes in a command that is not the goal.
    pub(crate) fn note(&mut self, step: &Step) {
        if step.command.only_reads() && step.role().is_none() {
            return;
        }
        let is_a_cure = self.latest().credit(step) != Credit::None;
        self.is_muddled |= !is_a_cure && step.meddles();
        self.is_tainted |= step.command.check().is_none() && safety::bypass(&step.command).is_some();
        let is_known = self.steps.iter().any(|known| known.command.text == step.command.text);
        if is_a_cure && !is_known && self.steps.len() < MAX_STEPS && (step.is_of_the_shell() || !self.was_tried(step)) {
            self.steps.push(step.clone());
        }
    }

    /// The error is still there, so what was done about it has not helped, unless a cure is to build on it.
    pub(crate) fn persists(&mut self, index: u32) {
        self.steps.retain(|step| {
            matches!(step.role(), Some(Role::PreparesInstall | Role::Activates | Role::InstallsProject))
        });
        self.is_muddled = false;
        self.count_miss(index);
    }

    /// The call at `index` is one more attempt that has failed.
    pub(crate) fn count_miss(&mut self, index: u32) {
        self.attempts += 1;
        self.last_missed = index;
    }

    /// The goal, run as `command`, now meets another error.
    pub(crate) fn moves_on(&mut self, index: u32, command: &Command, failure: &Failure) {
        let causes = self.latest().causes(&self.steps, self.is_muddled);
        self.proven.extend(causes);
        self.proven.truncate(MAX_STEPS);
        self.steps.clear();
        self.later = Some((failure.clone(), command.clone()));
        self.count_miss(index);
    }

    /// Whether the failure says something of the project or the machine, rather than of the agent's work in progress.
    pub(crate) fn can_teach(&self, own: &OwnFiles) -> bool {
        let class = self.first().class();
        match &self.failure.class {
            Class::MissingModule(name) => !own.has_module(name),
            Class::MissingCommand(name) => !is_mistyped_tool(name),
            _ if self.goal.words.iter().any(|word| word.contains(path::UNKNOWN)) => false,
            _ if matches!(class, Class::Code | Class::Unexplained) => false,
            _ => !own.is_improvised(&self.goal) && (is_in_the_words(&self.failure) || !self.goal.only_reads()),
        }
    }

    /// Whether it is worth saving with no fix: an agent that knew would reach for another tool or library.
    pub(crate) fn is_a_fact(&self) -> bool {
        match &self.failure.class {
            Class::MissingCommand(name) => self.first().never_started() && is_a_tool(name),
            Class::MissingModule(name) => is_a_library(name, &self.failure.line),
            _ => false,
        }
    }

    pub(crate) fn case(&self, workspace: &str, fix: Option<Fix>) -> Case {
        Case {
            failure: self.failure.clone(),
            command: one_line(&Line::new(workspace).spell(&self.goal), 120),
            folder: redact(path::below(&self.goal.cwd, workspace).unwrap_or_default()),
            fix,
            attempts: self.attempts,
        }
    }

    /// Stands for what would show that the error is gone, if anything can. A missing program is back if it runs at all.
    pub(crate) fn proof(&self, workspace: &str, own: &OwnFiles) -> Option<String> {
        let reach = if self.lacks_its_program() { Reach::Program } else { Reach::Words };
        (reach == Reach::Program || !own.is_improvised(&self.goal)).then(|| goal::key(&self.goal, reach, workspace))
    }

    /// Whether what is missing is the first thing that the shell looks for.
    pub(crate) fn lacks_its_program(&self) -> bool {
        let first = self.goal.words.iter().find(|word| !word.contains('='));
        first.is_some_and(|word| self.failure.class == Class::MissingCommand(word.clone()))
    }
}

/// A stray word of prose or of a script is "not found" too.
pub(crate) fn is_a_tool(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && path::extension(name).is_none_or(|kind| kind.parse::<u8>().is_ok())
}

/// When `a.b` is missing, `a` is there and the import is a guess. Node's modules are missing only until an install.
pub(crate) fn is_a_library(name: &str, line: &str) -> bool {
    !line.contains("Cannot find") && (!name.contains('.') || name.ends_with(".h") || name.ends_with(".pm"))
}
