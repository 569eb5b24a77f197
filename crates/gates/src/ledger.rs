//! What a session and its subagents have really done, to hold a final message against.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};
use trace::shell::{Command, Dialect, Effect, Script};
use trace::text::{fingerprint, one_line, tail};
use trace::{Class, Failure, Observation, Outcome, listed, path, redact};

use crate::Files;
use crate::message::{Extent, Reading};
use crate::runs::Runs;

const MAX_PATHS: usize = 2000;
const MAX_RUNS: usize = 64;
/// Only the end of a longer message is read, which is where its summary stands.
const MAX_MESSAGE_CHARS: usize = 50_000;
/// Changing one of these calls for no check.
const NOT_CODE: &str = "md markdown mdx txt rst adoc org log out png jpg jpeg gif svg pdf";

/// The evidence for the delivery gate and the project's checks.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Ledger {
    runs: Runs,
    touched: BTreeSet<String>,
    /// Paths whose write failed, with the error.
    unwritten: BTreeMap<String, String>,
    /// The commands that have run since code last changed, or `None` if this turn has changed none.
    since_edit: Option<VecDeque<(CommandKey, Option<Failure>)>>,
}

/// The fingerprint of a command's folder and words.
type CommandKey = u64;

/// A sentence of the final message, and the evidence against it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contradiction {
    /// What was said.
    pub claim: String,
    /// What happened.
    pub evidence: String,
}

/// Where one of the project's checks stands at the end of a turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CheckState {
    /// No code changed, or the agent has run it since and it passed.
    Settled,
    /// It has not run since the last edit.
    Due,
    /// The agent has run it since the last edit, and it failed with this line.
    Failed(String),
}

impl Ledger {
    /// Takes in a call whose outcome is known. `workspace` is the top of the working copy.
    pub fn observe(&mut self, observation: &Observation, workspace: &str) {
        let call = &observation.call;
        if let (None, Some(effect)) = (call.script(), call.effects().first()) {
            match &observation.outcome {
                Outcome::Success => self.note_effect(effect, workspace),
                Outcome::Pending => {}
                _ => self.note_unwritten(effect, observation.failure()),
            }
        }
        if observation.outcome == Outcome::Refusal {
            call.effects().into_iter().for_each(|effect| self.note_unwritten(effect, None));
        } else if observation.outcome != Outcome::Pending {
            self.runs.observe(observation);
            for command in call.commands() {
                // A script that failed may well have written its files first, unless the error is about that file.
                for effect in command.effects.iter().filter(|effect| !effect.is_void()) {
                    match observation.failure().filter(|failure| is_about(failure, effect)) {
                        Some(failure) => self.note_unwritten(effect, Some(failure)),
                        None => self.note_effect(effect, workspace),
                    }
                }
                if let Some(runs) = self.since_edit.as_mut().filter(|_| !command.only_looks()) {
                    runs.truncate(MAX_RUNS - 1);
                    runs.push_front((key(command), observation.failure().cloned()));
                }
            }
        }
    }

    fn note_effect(&mut self, effect: &Effect, workspace: &str) {
        let paths = effect.paths();
        let is_code = |file: &&str| {
            path::below(file, workspace).is_some() && !path::extension(file).is_some_and(|kind| listed(NOT_CODE, &kind))
        };
        if paths.iter().any(is_code) && !matches!(effect, Effect::Create(_)) {
            self.since_edit = Some(VecDeque::new());
            self.runs.note_edit();
        }
        if self.touched.len() < MAX_PATHS {
            self.touched.extend(paths.into_iter().map(String::from));
        }
    }

    fn note_unwritten(&mut self, effect: &Effect, failure: Option<&Failure>) {
        if self.unwritten.len() < MAX_PATHS {
            let error = failure.map_or("it was not allowed to run", |failure| &failure.line);
            self.unwritten.extend(effect.paths().into_iter().map(|path| (path.to_owned(), error.to_owned())));
        }
    }

    /// Notes that a check of the project's has passed, which outdates an earlier failure of its kind.
    pub fn note_passed(&mut self, command: &str) {
        Script::parse(command, Dialect::Bash, "/").commands.iter().for_each(|part| self.runs.note_passed(part));
    }

    /// Notes that the turn is over, so that the next one runs checks only if it changes code itself.
    pub fn end_turn(&mut self) {
        self.since_edit = None;
        self.runs.end_turn();
    }

    /// Where the check `command`, which runs in `workspace`, stands.
    pub fn state_of(&self, command: &str, workspace: &str) -> CheckState {
        let Some(runs) = &self.since_edit else { return CheckState::Settled };
        let script = Script::parse(command, Dialect::Bash, workspace);
        let parts = script.commands.iter().filter(|part| !part.only_looks());
        let outcomes: Option<Vec<_>> =
            parts.map(|part| runs.iter().find(|(ran, _)| *ran == key(part)).map(|(_, failure)| failure)).collect();
        match outcomes.filter(|outcomes| !outcomes.is_empty()).map(|outcomes| outcomes.into_iter().flatten().next()) {
            None => CheckState::Due,
            Some(None) => CheckState::Settled,
            Some(Some(failure)) if failure.class == Class::Tests => CheckState::Failed(failure.line.clone()),
            // The error may be another command's, or the agent's timeout too short.
            Some(Some(_)) => CheckState::Due,
        }
    }

    /// Where `message` says what the evidence denies. Without `files`, only a failed write counts against a file.
    pub fn contradictions(&self, message: &str, files: Option<&dyn Files>) -> Vec<Contradiction> {
        let mut found: Vec<Contradiction> = Vec::new();
        let Reading { claims, written, admissions } = Reading::of(tail(message, MAX_MESSAGE_CHARS));
        let claims = claims.into_iter().filter(|claim| claim.extent == Extent::Whole && admissions.is_empty());
        let claims = claims.map(|claim| (self.runs.against(claim.kind), claim.sentence));
        let written = written.into_iter().map(|written| (self.against_file(&written.file, files), written.sentence));
        for (evidence, sentence) in claims.chain(written) {
            let is_new = |evidence: &String| found.iter().all(|known| known.evidence != *evidence);
            let evidence = evidence.filter(is_new);
            found.extend(evidence.map(|evidence| Contradiction { claim: one_line(&redact(&sentence), 200), evidence }));
        }
        found.truncate(3);
        found
    }

    fn against_file(&self, name: &str, files: Option<&dyn Files>) -> Option<String> {
        if self.touched.len() >= MAX_PATHS || self.touched.iter().any(|file| path::ends_in(file, name)) {
            return None;
        }
        let error = self.unwritten.iter().find(|(file, _)| path::ends_in(file, name)).map(|(_, error)| error);
        match (files, error) {
            (Some(files), _) if files.may_hold(name) => None,
            (_, Some(error)) => Some(format!("the only write of {name} failed: {error}")),
            (Some(_), None) => Some(format!("no call wrote {name}, and the workspace has no such file")),
            (None, None) => None,
        }
    }
}

fn key(command: &Command) -> CommandKey {
    fingerprint((&command.cwd, &command.program, &command.args))
}

fn is_about(failure: &Failure, effect: &Effect) -> bool {
    matches!(failure.class, Class::Permission | Class::NotFound)
        && effect.paths().iter().any(|file| failure.line.contains(path::name(file)))
}
