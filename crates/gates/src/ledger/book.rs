//! Entering each call in the ledger.

use std::collections::{BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};
use shell::{Check, Command, Dialect, Effect, Kind, Script};
use trace::text::{fingerprint, one_line};
use trace::{
    Call, CheckRun, Class, Edit, Ending, Failure, FileChange, Invocation, Observation, Outcome, Report, Tally, Verdict,
    path,
};

use super::changes::{Changes, Weight};
use super::runs::{Run, Runs};
use super::source;
use super::tampering::{Change, Tampering};
use crate::message::Reading;

/// A longer prompt is a task or a plan, in which "the tests pass" is the goal.
const MAX_SAYING_BYTES: usize = 300;
const PASTE_LINES: usize = 5;
const MAX_COMMANDS: usize = 64;

/// The evidence for the delivery gate, the user's checks and the receipt.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Ledger {
    pub(super) changes: Changes,
    pub(super) runs: Runs,
    pub(super) tampering: Tampering,
    /// Source has changed, and nothing that could exercise it has run since.
    pub(super) is_unexercised: bool,
    /// Some change since then was not a repair for the linter, the type checker or the compiler.
    is_more_than_repairs: bool,
    /// Something has run that may have been a check of any sort.
    pub(super) may_have_checked: bool,
    /// The user has pasted something, and the agent has made no call since, so it speaks of what they pasted.
    pub(super) answers_a_paste: bool,
    /// The user's own checks of this turn that are of no sort that we know: the command, its verdict and the revision.
    pub(super) custom: Vec<(String, Verdict, u32)>,
    /// The commands that have run since code last changed, or `None` if this turn has changed none.
    since_edit: Option<VecDeque<(u64, CheckState)>>,
    /// The files that the latest call names, which are entered already when a snapshot shows them.
    just_named: BTreeSet<String>,
    /// The work is in git's stash, so a run shows only how things are without it.
    is_stashed: bool,
    /// The calls of subagents reach us, so their reports hide nothing.
    sees_subagents: bool,
}

/// Where one of the user's checks stands at the end of a turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CheckState {
    /// No code changed, or the agent has run it since and it exited with 0.
    Settled,
    /// It has not run since the last edit, or its exit status was not seen.
    Due,
    /// The agent has run it since the last edit, and it failed with this line.
    Failed(String),
}

/// What to make of the files that a call turns out to have changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nature {
    /// They are a change to the code.
    Editing,
    /// They are a by-product of a check or a formatter, and leave the checks as fresh as they were.
    Checking,
    /// Git has moved them about, which is not this turn's work.
    Versioning,
}

impl Nature {
    /// The nature of a call's changes.
    pub fn of(Observation { call, checks, .. }: &Observation) -> Self {
        let mut acting = call.commands().iter().filter(|command| !command.only_reads());
        if !checks.is_empty() || acting.clone().any(Command::formats) {
            Self::Checking
        } else if call.script().is_some() && acting.all(|command| command.is_a(Kind::VersionControl)) {
            Self::Versioning
        } else {
            Self::Editing
        }
    }
}

impl Ledger {
    /// Takes in a call that has returned. `workspace` is the top of the working copy.
    pub fn observe(&mut self, observation: &Observation, workspace: &str) {
        let call = &observation.call;
        self.answers_a_paste = false;
        self.just_named =
            call.effects().into_iter().flat_map(Effect::paths).take(MAX_COMMANDS).map(String::from).collect();
        match (&observation.outcome, call.script()) {
            (Outcome::Refusal, _) => self.note_unwritten(call, "it was not allowed to run"),
            (Outcome::Failure(failure), None) => self.note_unwritten(call, &failure.line),
            (_, None) => self.enter_tool(call, workspace),
            (_, Some(script)) => {
                for at in 0..script.commands.len() {
                    self.enter_command(observation, at, workspace);
                }
            }
        }
    }

    /// Takes in a prompt. The user may have run the checks themselves, and say so or paste what they saw.
    pub fn note_prompt(&mut self, prompt: &str) {
        let pastes_a_pass = || {
            let run = Call::read(Invocation::shell("./check", Dialect::Bash), "/");
            let report = Report { ending: Ending::Unreported, output: prompt.to_owned(), job: None };
            Observation::read(0, run.into(), &report).checks.iter().any(|check| check.verdict == Verdict::Passed)
        };
        let says_so = || {
            let reading = Reading::of(prompt);
            !reading.claims.is_empty() && reading.admissions.is_empty()
        };
        self.answers_a_paste = prompt.lines().nth(PASTE_LINES).is_some();
        if (prompt.contains('\n') && pastes_a_pass()) || (prompt.len() < MAX_SAYING_BYTES && says_so()) {
            self.lose_sight();
        }
    }

    /// Takes in the files that the latest call has really changed, inside scripts too, from the top of `workspace`.
    pub fn note_changed(&mut self, written: &[String], removed: &[String], nature: Nature, workspace: &str) {
        let full = |file: &String| path::resolve(workspace, &format!("./{file}"));
        let written = written.iter().map(|file| Effect::Change(full(file)));
        let removed = removed.iter().map(|file| Effect::Delete { path: full(file), recursive: false });
        let named = std::mem::take(&mut self.just_named);
        for effect in written.chain(removed).filter(|effect| !named.contains(effect.path())) {
            match nature {
                Nature::Editing => self.enter_effect(&effect, &[unread(&effect)], workspace),
                Nature::Checking => self.enter_effect(&effect, &[], workspace),
                Nature::Versioning => {}
            }
        }
    }

    /// Notes that the user has taken changes back, so that the code is no longer what any check ran on.
    pub fn note_undone(&mut self) {
        self.changes.revision += 1;
        self.lose_sight();
    }

    /// Notes that a subagent's call has reached us.
    pub fn note_subagent(&mut self) {
        self.sees_subagents = true;
    }

    /// Takes in a run of one of the user's checks that we have made ourselves.
    pub(crate) fn observe_own(&mut self, observation: &Observation, workspace: &str) {
        if observation.checks.is_empty() {
            let verdict = if observation.succeeded() { Verdict::Passed } else { Verdict::Failed };
            let command = observation.call.summary(160);
            self.custom.retain(|(earlier, ..)| *earlier != command);
            self.custom.push((command, verdict, self.changes.revision));
        }
        for check in &observation.checks {
            self.enter_check(check, observation.call.commands(), workspace);
        }
        self.note_exercised();
    }

    fn note_unwritten(&mut self, call: &Call, error: &str) {
        for effect in call.effects() {
            self.changes.note_unwritten(effect, error);
        }
    }

    fn enter_tool(&mut self, call: &Call, workspace: &str) {
        if call.is_opaque() || (call.consults_an_agent() && !self.sees_subagents) {
            self.lose_sight();
        }
        for FileChange { effect, edits } in call.file_changes() {
            let changes = if edits.is_empty() {
                vec![unread(effect)]
            } else {
                edits.iter().filter(|edit| !is_cosmetic(effect.path(), edit)).map(Change::Edit).collect()
            };
            self.enter_effect(effect, &changes, workspace);
        }
    }

    /// With no `changes`, the effect is cosmetic.
    fn enter_effect(&mut self, effect: &Effect, changes: &[Change], workspace: &str) {
        let changed = if let Effect::Move { from, .. } = effect { from } else { effect.path() };
        if let Some(file) = path::below(changed, workspace) {
            for change in changes {
                self.tampering.note(file, change, self.runs.red(Check::Tests));
            }
        }
        let weight = self.changes.note(effect, changes.is_empty(), workspace);
        if weight >= Weight::Setting {
            self.since_edit = Some(VecDeque::new());
        }
        if weight == Weight::Source {
            let is_a_repair =
                self.runs.iter().any(|run| run.is_red() && run.kind != Check::Tests && run.is_of_this_turn);
            self.is_more_than_repairs = !is_a_repair || (self.is_unexercised && self.is_more_than_repairs);
            self.is_unexercised = true;
        }
    }

    fn enter_command(&mut self, observation: &Observation, at: usize, workspace: &str) {
        let (commands, verdict) = (observation.call.commands(), observation.verdicts[at]);
        let command = &commands[at];
        // A script that failed may well have written its files first, unless the error is about that file.
        for effect in command.effects.iter().filter(|effect| !effect.is_void()) {
            match observation.failure().filter(|failure| is_about(failure, effect)) {
                Some(failure) => self.changes.note_unwritten(effect, &failure.line),
                None if command.formats() => self.enter_effect(effect, &[], workspace),
                None => self.enter_effect(effect, &[unread(effect)], workspace),
            }
        }
        if command.is_stash("push save pop apply branch") {
            self.is_stashed = command.is_stash("push save");
        }
        if self.is_stashed || command.only_reads() {
            return;
        }
        let checks: Vec<_> = observation.checks.iter().filter(|check| check.command == at).collect();
        if checks.is_empty() {
            self.enter_other_command(command, verdict);
        }
        for check in checks {
            self.enter_check(check, commands, workspace);
        }
        self.note_state(command, verdict, observation.failure());
    }

    /// A command that is no check that we know may still have done the work of one.
    fn enter_other_command(&mut self, command: &Command, verdict: Verdict) {
        if verdict != Verdict::Failed && (command.is_a(Kind::CiStatus) || moves_the_code(command)) {
            self.lose_sight();
        } else if command.formats() {
            self.runs.doubt(|run| run.kind == Check::Lint);
        } else if command.may_run_code() {
            self.note_exercised();
            // A run that gave no result may be replaced by a runner that we do not know.
            self.runs.doubt(|run| verdict == Verdict::Passed && !run.gave_a_result());
        }
    }

    fn enter_check(&mut self, check: &CheckRun, commands: &[Command], workspace: &str) {
        let (command, next) = (&commands[check.command], commands.get(check.command + 1));
        let is_hushed = next.is_some_and(|next| next.is("true :"));
        if check.verdict == Verdict::Unknown && (is_hushed || check.tally == Some(Tally::default())) {
            return;
        }
        let run = Run::new(check, command, self.changes.revision, workspace);
        let same_but_red = self.runs.red(Check::Tests).find(|red| red.scope == run.scope);
        if run.kind == Check::Tests
            && run.verdict == Verdict::Passed
            && let Some(red) = same_but_red.and_then(|red| red.tally)
            && let Some(green) = run.tally
        {
            self.tampering.note_recovery(red, green);
        }
        self.is_unexercised &= run.kind != Check::Tests && self.is_more_than_repairs;
        self.may_have_checked |= run.scope.is_a_task();
        self.runs.add(run);
    }

    /// Checks may have run where we cannot see them, or the code is no longer what they ran on.
    fn lose_sight(&mut self) {
        self.note_exercised();
        self.runs.doubt(|_| true);
    }

    /// Something has run that may have checked the code as it is.
    fn note_exercised(&mut self) {
        self.is_unexercised = false;
        self.may_have_checked = true;
    }

    fn note_state(&mut self, command: &Command, verdict: Verdict, failure: Option<&Failure>) {
        let state = match (verdict, failure) {
            (Verdict::Passed, _) if !command.masked => CheckState::Settled,
            (Verdict::Failed, Some(failure)) if failure.class == Class::Tests => {
                CheckState::Failed(one_line(&failure.line, 200))
            }
            // The error may be another command's, or the agent's timeout too short.
            _ => CheckState::Due,
        };
        if let Some(commands) = &mut self.since_edit {
            commands.truncate(MAX_COMMANDS - 1);
            commands.push_front((key(command), state));
        }
    }

    /// Notes that the turn is over, so that the next one runs the user's checks only if it changes code itself.
    pub fn end_turn(&mut self) {
        self.since_edit = None;
        // A stash that outlasts a turn is work put aside, and no experiment.
        self.is_stashed = false;
        self.tampering = Tampering::default();
        self.changes.in_turn.clear();
        self.custom.clear();
        self.runs.end_turn();
    }

    /// Where the user's check `command`, which runs in `workspace`, stands.
    pub fn state_of(&self, command: &str, workspace: &str) -> CheckState {
        let Some(ran) = &self.since_edit else { return CheckState::Settled };
        let script = Script::parse(command, Dialect::Bash, workspace);
        let state =
            |part: &Command| ran.iter().find(|(ran, _)| *ran == key(part)).map_or(&CheckState::Due, |(_, state)| state);
        let states: Vec<_> = script.commands.iter().filter(|part| !part.only_reads()).map(state).collect();
        match states.iter().find(|state| ***state != CheckState::Settled) {
            Some(unsettled) => (*unsettled).clone(),
            None if states.is_empty() => CheckState::Due,
            None => CheckState::Settled,
        }
    }
}

fn is_cosmetic(file: &str, edit: &Edit) -> bool {
    edit.from.as_ref().is_some_and(|from| source::is_same_code(file, from, &edit.to))
}

/// What is known of a change whose text was not seen.
fn unread(effect: &Effect) -> Change<'static> {
    if matches!(effect, Effect::Delete { .. }) { Change::Removal } else { Change::Unreadable }
}

fn key(command: &Command) -> u64 {
    fingerprint((&command.cwd, &command.program, &command.args))
}

/// Whether it gives the working copy other code than the agent's.
fn moves_the_code(command: &Command) -> bool {
    command.is_git("checkout switch pull merge rebase reset restore revert cherry-pick")
        && !command.has("-b -c --staged")
}

fn is_about(failure: &Failure, effect: &Effect) -> bool {
    matches!(failure.class, Class::Permission | Class::NotFound)
        && effect.paths().iter().any(|file| failure.line.contains(path::name(file)))
}
