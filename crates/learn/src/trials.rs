//! What follows, within one turn, the lessons and skills that were given in it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::Verdict;

const MAX_ERRORS: usize = 50;
const MAX_TRIALS: usize = 32;

/// The errors that a lesson or a skill answers for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Concern {
    /// None in particular, as for a lesson that matched the prompt.
    Nothing,
    /// The one with this signature.
    Error(String),
    /// Any that follows, as for a skill.
    Anything,
}

/// The open trials of a session. `Id` is whatever the caller files them under.
#[derive(Debug, Serialize, Deserialize)]
pub struct Trials<Id>(Vec<Trial<Id>>);

#[derive(Debug, Serialize, Deserialize)]
struct Trial<Id> {
    id: Id,
    concern: Concern,
    /// The errors that have happened since and have not cleared.
    open: BTreeSet<String>,
    recurred: BTreeSet<String>,
    cleared: bool,
    held: bool,
}

impl<Id> Default for Trials<Id> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<Id> Trials<Id> {
    /// Begins a trial.
    pub fn begin(&mut self, id: Id, concern: Concern) {
        self.0.drain(..self.0.len().saturating_sub(MAX_TRIALS - 1));
        self.0.push(Trial {
            id,
            concern,
            open: BTreeSet::new(),
            recurred: BTreeSet::new(),
            cleared: false,
            held: false,
        });
    }

    /// What is on trial.
    pub fn open(&self) -> impl Iterator<Item = &Id> {
        self.0.iter().map(|trial| &trial.id)
    }

    /// Notes an error. One that a lesson is given for must be noted after its trial has begun.
    pub fn failed(&mut self, signature: &str) {
        for trial in self.concerned_with(signature).filter(|trial| trial.open.len() < MAX_ERRORS) {
            if !trial.open.insert(signature.to_owned()) {
                trial.recurred.insert(signature.to_owned());
            }
        }
    }

    /// Notes that an error has gone away, and says whether a lesson had been given for it.
    pub fn cleared(&mut self, signature: &str) -> bool {
        let mut was_advised = false;
        for trial in self.concerned_with(signature) {
            trial.cleared |= trial.open.remove(signature);
            trial.recurred.remove(signature);
            was_advised |= trial.concern != Concern::Anything;
        }
        was_advised
    }

    /// Notes that a gate has held the turn. A lesson answers only for its own error, so that counts against skills alone.
    pub fn held(&mut self) {
        for trial in &mut self.0 {
            trial.held = trial.concern == Concern::Anything;
        }
    }

    /// Ends the turn, with a verdict for each trial that has one.
    pub fn conclude(&mut self) -> Vec<(Id, Verdict)> {
        let verdict = |trial: Trial<Id>| match trial {
            Trial { id, recurred, .. } if !recurred.is_empty() => Some((id, Verdict::Persisted)),
            Trial { id, held: true, .. } => Some((id, Verdict::Held)),
            Trial { id, cleared, .. } => cleared.then_some((id, Verdict::Cleared)),
        };
        self.0.drain(..).filter_map(verdict).collect()
    }

    fn concerned_with(&mut self, signature: &str) -> impl Iterator<Item = &mut Trial<Id>> {
        self.0.iter_mut().filter(move |trial| match &trial.concern {
            Concern::Nothing => false,
            Concern::Error(own) => own == signature,
            Concern::Anything => true,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lesson_answers_for_its_own_error_and_for_nothing_else_in_the_turn() {
        let mut trials = Trials::default();
        trials.begin("matched the prompt", Concern::Nothing);
        trials.begin("never needed", Concern::Error("no disk".into()));
        trials.begin("helped", Concern::Error("no port".into()));
        trials.begin("did not help", Concern::Error("no key".into()));
        ["no port", "no key", "no key"].iter().for_each(|error| trials.failed(error));
        trials.cleared("no port");
        trials.begin("skill", Concern::Anything);
        trials.held();
        let expected = [("helped", Verdict::Cleared), ("did not help", Verdict::Persisted), ("skill", Verdict::Held)];
        assert_eq!(trials.conclude(), expected);
    }
}
