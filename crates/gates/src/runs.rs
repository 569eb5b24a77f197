//! How the latest run of the tests, and of the build, came out.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use trace::shell::{Check, Command};
use trace::text::{fingerprint, one_line};
use trace::{Class, Failure, Observation, listed};

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Runs {
    failing: BTreeMap<Check, FailedRun>,
    /// The checks that have passed since code last changed.
    passing: BTreeSet<Check>,
    /// The work is in git's stash, so a run shows only how things are without it.
    is_stashed: bool,
}

#[derive(Debug, Serialize, Deserialize)]
struct FailedRun {
    /// The fingerprint of its words.
    words: u64,
    text: String,
    failure: Failure,
}

impl Runs {
    /// Takes in a call that has run.
    pub(crate) fn observe(&mut self, observation: &Observation) {
        let commands = observation.call.commands();
        let Some(last) = commands.iter().rfind(|command| !command.only_looks()) else { return };
        let stashing = commands.iter().rfind(|command| command.is("git") && command.subcommand() == "stash");
        if let Some(stash) = stashing {
            self.is_stashed = stash.operands("").iter().all(|verb| !listed("pop apply list show drop", verb));
        }
        match observation.failure() {
            _ if stashing.is_some() => {}
            Some(_) if self.is_stashed => {}
            Some(failure) => self.note_failure(commands, last, failure),
            None => {
                commands.iter().for_each(|command| self.note_passed(command));
                if observation.shows_passing_tests {
                    self.pass(Check::Tests);
                }
                // A run that gave no result may be replaced by a runner that we do not know.
                if last.effects.is_empty() && !last.installs() {
                    self.failing.retain(|_, run| !gives_no_result(&run.failure));
                }
            }
        }
    }

    fn note_failure(&mut self, commands: &[Command], last: &Command, failure: &Failure) {
        let failed_tests = failure.class == Class::Tests;
        for command in commands {
            let is_last = std::ptr::eq(command, last);
            let unnamed_tests = (is_last && failed_tests && command.runs_tasks()).then_some(Check::Tests);
            for check in command.check().into_iter().chain(unnamed_tests) {
                if !is_last && (check != Check::Tests || !failed_tests) {
                    self.failing.remove(&check);
                } else if !(gives_no_result(failure) && self.passing.contains(&check)) {
                    self.passing.remove(&check);
                    self.failing.insert(
                        check,
                        FailedRun {
                            words: fingerprint(&command.words),
                            text: one_line(&command.text, 160),
                            failure: failure.clone(),
                        },
                    );
                }
            }
        }
    }

    pub(crate) fn note_passed(&mut self, command: &Command) {
        self.failing.retain(|_, run| run.words != fingerprint(&command.words));
        command.vouches_for().into_iter().for_each(|check| self.pass(check));
    }

    fn pass(&mut self, check: Check) {
        self.failing.remove(&check);
        self.passing.insert(check);
    }

    pub(crate) fn note_edit(&mut self) {
        self.passing.clear();
    }

    /// A stash that outlasts a turn is work put aside, and no experiment.
    pub(crate) fn end_turn(&mut self) {
        self.is_stashed = false;
    }

    /// The evidence against saying that `check` passes, if there is any.
    pub(crate) fn against(&self, check: Check) -> Option<String> {
        let FailedRun { text, failure, .. } = self.failing.get(&check)?;
        Some(format!("the latest run, `{text}`, failed: {}", failure.line))
    }
}

fn gives_no_result(failure: &Failure) -> bool {
    matches!(failure.class, Class::MissingCommand(_) | Class::MissingModule(_) | Class::NotFound | Class::Timeout)
}
