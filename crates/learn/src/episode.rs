//! A failure that is waiting for its fix, and all that has happened since.

use serde::{Deserialize, Serialize};
use shell::{Check, Command, Kind, Link};
use trace::text::{fingerprint, one_line};
use trace::{Class, Failure, path, redact};

use crate::change::{Change, FailedCommand};
use crate::errors::is_in_the_words;
use crate::goal::goal_keys;
use crate::site::Site;
use crate::spelling::Line;
use crate::step::{Step, is_groundwork, sets_up_the_shell};
use crate::{Case, Fix, safety};

const MAX_TRIED: usize = 40;
const MAX_STEPS: usize = 12;
const MAX_LATER_ERRORS: usize = 4;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Episode {
    pub(crate) failure: Failure,
    pub(crate) command: Command,
    /// The other errors that the command has met since.
    later: Vec<Failure>,
    /// Fingerprints of the commands that had run in its shell, which were evidently not enough.
    tried: Vec<u64>,
    /// The index of the call that failed.
    pub(crate) since: u32,
    /// The index of the latest call in which the command failed.
    pub(crate) last_missed: u32,
    pub(crate) attempts: u32,
    /// What has run since, and may have changed the machine.
    pub(crate) steps: Vec<Step>,
    /// Something has happened that no lesson could repeat, such as an edit, so the fix may be that.
    pub(crate) is_muddled: bool,
    /// Nothing may be learnt: the failure is not the command's own, or something was refused or switched off.
    pub(crate) is_tainted: bool,
}

impl Episode {
    /// The key of the commands that are sure to meet the same error.
    pub(crate) fn goal(&self, top: &str) -> Option<String> {
        let [program, whole] = goal_keys(&self.command, top);
        let first = self.command.words.iter().find(|word| !word.contains('='));
        match self.failed().class() {
            _ if first.is_some_and(|word| self.failure.class == Class::MissingCommand(word.clone())) => Some(program),
            // Its words are the same once it is quoted, and a service may be back.
            Class::Quoting | Class::Unreachable => None,
            _ => self.command.input.is_none().then_some(whole),
        }
    }

    /// The episode that `command` opens by failing, after the steps `before` it.
    pub(crate) fn open(index: u32, command: &Command, failure: &Failure, before: &[Step]) -> Self {
        Self {
            failure: failure.clone(),
            command: command.clone(),
            later: Vec::new(),
            tried: before.iter().rev().take(MAX_TRIED).map(|step| fingerprint(&step.command.text)).collect(),
            since: index,
            last_missed: index,
            attempts: 1,
            steps: Vec::new(),
            is_muddled: false,
            is_tainted: false,
        }
    }

    pub(crate) fn failed(&self) -> FailedCommand<'_> {
        FailedCommand { command: &self.command, failure: &self.failure }
    }

    /// All the errors that stood in the command's way.
    pub(crate) fn errors(&self) -> impl Iterator<Item = &Failure> {
        [&self.failure].into_iter().chain(&self.later)
    }

    pub(crate) fn was_tried(&self, step: &Step) -> bool {
        self.tried.contains(&fingerprint(&step.command.text))
    }

    /// Takes in another command.
    pub(crate) fn note(&mut self, step: &Step, site: Site) {
        let command = &step.command;
        if step.is_an_edit(site) {
            self.is_muddled = true;
        } else if !step.only_looks(site) {
            self.is_tainted |= command.check().is_none() && safety::bypass(command).is_some();
            let is_known = self.was_tried(step) || self.steps.iter().any(|known| known.command.text == command.text);
            if is_known || sets_up_the_shell(command) || command.check().is_some_and(|check| check != Check::Build) {
                return;
            }
            self.is_muddled |= self.steps.len() == MAX_STEPS;
            self.steps.truncate(MAX_STEPS - 1);
            self.steps.push(step.clone());
        }
    }

    /// The error is still there, so what was done about it has not helped, unless a cure is to build on it.
    pub(crate) fn persists(&mut self, index: u32) {
        self.steps.retain(|step| is_groundwork(&step.command));
        self.later.clear();
        self.is_muddled = false;
        self.attempts += 1;
        self.last_missed = index;
    }

    /// The command has met another error, as `command` and after this `change`.
    pub(crate) fn moves_on(&mut self, index: u32, command: &Command, change: Change, failure: &Failure) {
        // Through another filter, the same failure shows another of its lines.
        let is_a_second_look = command.link == Link::Pipe && self.steps.is_empty();
        // If the first error went away for no reason that we know, what mends the next is not its fix.
        self.is_tainted |= change == Change::Nothing && !is_a_second_look && !self.has_a_likely_cause();
        self.later.truncate(MAX_LATER_ERRORS - 1);
        self.later.push(failure.clone());
        self.attempts += 1;
        self.last_missed = index;
    }

    /// Whether the failure says something lasting of the project or the machine, and not of the work in progress.
    pub(crate) fn can_teach(&self, site: Site) -> bool {
        let (command, is_in_the_words) = (&self.command, is_in_the_words(&self.failure));
        // A hook runs whatever the project likes, so its failure is not that of git.
        if self.is_tainted || command.is_a(Kind::ChangesFolder) || (command.runs_hooks() && !is_in_the_words) {
            return false;
        }
        match &self.failure.class {
            Class::MissingCommand(_) if self.failure.concerns(command) => true,
            _ if path::below(&command.cwd, site.top).is_none() => false,
            Class::MissingModule(name) => !site.has_made_module(name),
            Class::MissingCommand(_) => true,
            _ if command.words.iter().any(|word| word.contains(path::UNKNOWN)) => false,
            _ if site.names_scratch(command.launcher()) => false,
            _ if matches!(self.failed().class(), Class::Code | Class::Unexplained | Class::Transient) => false,
            // A look or a chore fails for the file that it was given this time.
            _ if command.only_reads() || command.is_a(Kind::Chore) => is_in_the_words,
            _ => !site.is_improvised(command),
        }
    }

    pub(crate) fn case(&self, top: &str, fix: Option<Fix>) -> Case {
        Case {
            failure: self.failure.clone(),
            command: one_line(&Line::new(top).spell(&self.command), 120),
            folder: redact(path::below(&self.command.cwd, top).unwrap_or_default()),
            goal: self.goal(top).filter(|_| fix.as_ref().is_none_or(|fix| !fix.is_lasting)),
            fix,
            attempts: self.attempts,
        }
    }
}
