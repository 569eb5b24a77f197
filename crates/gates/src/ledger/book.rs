//! Entering each call in the ledger.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use shell::{Check, Command, Dialect, Effect, Kind, Link, Place, kind_of_task};
use trace::text::{fingerprint, one_line};
use trace::{Call, Class, Edit, Ending, Failure, FileChange, Invocation, Observation, Outcome, Report, Verdict, path};

use super::changes::{Changes, Seen, Weight};
use super::commands::{CheckState, Commands};
use super::milestones::{Milestone, Staging};
use super::reverts::States;
use super::runs::{Run, Runs};
use super::tampering::{Change, Tampering};
use crate::message::Reading;
use crate::{Files, source};

/// A longer prompt is a task or a plan, in which "the tests pass" is the goal.
const MAX_SAYING_BYTES: usize = 300;

/// The evidence for the delivery gate, the user's checks and the receipt.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Ledger {
    pub(crate) changes: Changes,
    pub(crate) runs: Runs,
    commands: Commands,
    pub(crate) tampering: Tampering,
    /// The tick at which something last ran that could have been a run of each kind of check.
    maybe_checked: BTreeMap<Check, u32>,
    /// By the texts that file tools replace, which a recorded session has too.
    edited_states: States,
    /// By the snapshots.
    seen_states: States,
    /// How this turn's last push came out, with the error if it failed.
    pub(crate) push: Option<Result<(), String>>,
    /// This turn has told git to leave out a hook.
    pub(crate) skipped_hooks: bool,
    /// The work is in git's stash, so a run shows only how things are without it.
    is_stashed: bool,
    /// The calls of subagents reach us, so their reports hide nothing.
    sees_subagents: bool,
    staging: Staging,
    /// Those of the latest call.
    #[serde(skip)]
    milestones: Vec<Milestone>,
}

/// A call that has returned, and where.
#[derive(Clone, Copy)]
struct Returned<'a> {
    observation: &'a Observation,
    workspace: &'a str,
    files: Option<&'a dyn Files>,
}

impl Ledger {
    /// Takes in a call that has returned. `workspace` is the top of the working copy. A recorded session has no `files`.
    pub fn observe(&mut self, observation: &Observation, workspace: &str, files: Option<&dyn Files>) {
        let call = &observation.call;
        self.changes.begin_call(observation.index);
        self.milestones.clear();
        match (&observation.outcome, call.script()) {
            (Outcome::Refusal, _) => self.note_unwritten(call, "it was not allowed to run"),
            (Outcome::Failure(failure), None) => self.note_unwritten(call, &failure.line),
            (_, None) => self.enter_tool(call, workspace),
            (_, Some(script)) => {
                for at in 0..script.commands.len() {
                    self.enter_command(Returned { observation, workspace, files }, at);
                }
                if !self.is_stashed {
                    self.commands.note_call(observation, self.changes.tick());
                }
                if !call.is_fully_read() {
                    self.lose_sight();
                }
            }
        }
    }

    /// What the call that was observed last has achieved.
    pub fn take_milestones(&mut self) -> Vec<Milestone> {
        std::mem::take(&mut self.milestones)
    }

    /// Takes in a prompt. The user may have run the checks themselves, and say so or paste what they saw.
    pub fn note_prompt(&mut self, prompt: &str) {
        let pastes_a_pass = || {
            let run = Call::read(Invocation::shell("./check", Dialect::Bash), "/");
            let report = Report { ending: Ending::Unreported, output: prompt.to_owned(), job: None };
            Observation::read(0, run.into(), &report).checks.iter().any(|check| check.verdict == Verdict::Passed)
        };
        let says_so = || !Reading::of(prompt).claims.is_empty();
        let is_red = self.runs.iter().any(Run::is_red);
        if is_red && ((prompt.contains('\n') && pastes_a_pass()) || (prompt.len() < MAX_SAYING_BYTES && says_so())) {
            self.lose_sight();
        }
    }

    /// Takes in what the latest call has really changed, inside scripts too.
    pub fn note_changed(&mut self, seen: Seen) {
        let is_as_before = self.seen_states.returns_with(seen.delta) || self.changes.was_an_experiment(seen);
        for (file, is_gone) in self.changes.correct(seen) {
            let change = if is_gone { Change::Removal } else { Change::Unreadable };
            self.tampering.note(file, &change, self.runs.red(Check::Tests));
        }
        if is_as_before {
            self.lose_sight();
        }
    }

    /// Notes that the user has taken changes back, so that the code is no longer what any check ran on.
    pub fn note_undone(&mut self) {
        self.changes.note_replaced();
        self.lose_sight();
    }

    /// Notes that `files` of the working copy at `workspace` have changed by other means than this session's calls there.
    pub fn note_changed_otherwise(&mut self, files: &[String], workspace: &str) {
        self.commands.note_unticked(files, workspace);
    }

    /// Notes that a subagent's call has reached us.
    pub fn note_subagent(&mut self) {
        self.sees_subagents = true;
    }

    /// Takes in a run of one of the user's checks that we have made ourselves.
    pub(crate) fn observe_own(&mut self, observation: &Observation, workspace: &str) {
        let (commands, tick) = (observation.call.commands(), self.changes.tick());
        self.lose_sight();
        for check in &observation.checks {
            self.enter_run(Run::new(check, &commands[check.command], tick, workspace));
        }
        let state = match (observation.status, observation.failure()) {
            (Some(0), _) => CheckState::Passed,
            (_, failure) => CheckState::Failed(failure.map_or_else(String::new, |it| one_line(&it.line, 200))),
        };
        self.commands.note_script(observation, &state, tick);
    }

    fn note_unwritten(&mut self, call: &Call, error: &str) {
        for effect in call.effects() {
            self.changes.note_unwritten(effect, error);
        }
    }

    fn enter_tool(&mut self, call: &Call, workspace: &str) {
        self.changes.tick();
        if call.is_opaque() || (call.consults_an_agent() && !self.sees_subagents) {
            self.changes.latest_call.writer = Some(self.lose_sight());
        }
        for FileChange { effect, edits } in call.file_changes() {
            let changes = if edits.is_empty() {
                vec![unread(effect)]
            } else {
                edits.iter().filter(|edit| !is_cosmetic(effect.path(), edit)).map(Change::Edit).collect()
            };
            self.enter_effect(effect, &changes, workspace);
            let delta = |Edit { from, to }: &Edit| {
                Some(fingerprint((effect.path(), from.as_ref()?)) ^ fingerprint((effect.path(), to)))
            };
            if self.edited_states.returns_with(edits.iter().filter_map(delta).fold(0, |all, one| all ^ one)) {
                self.lose_sight();
            }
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
        let is_a_repair = self.runs.iter().any(|run| run.is_red() && run.kind != Check::Tests && run.is_of_this_turn);
        let at_most = match (changes.is_empty(), is_a_repair) {
            (true, _) => Weight::Cosmetic,
            (false, true) => Weight::Repair,
            (false, false) => Weight::Source,
        };
        let revision = self.changes.code.revision;
        self.changes.note(effect, at_most, workspace);
        // Work that goes on after a stash is the work, and no experiment.
        self.is_stashed &= self.changes.code.revision == revision;
    }

    fn enter_command(&mut self, returned: Returned, at: usize) {
        let Returned { observation, workspace, .. } = returned;
        let (command, tick) = (&observation.call.commands()[at], self.changes.tick());
        // What gets a check's output, or hands it on as `docker run` does, is a part of that run.
        let mut feeders = observation.call.commands()[..at].iter().rev().take_while(|it| it.link == Link::Pipe);
        let takes_a_checks_output = feeders.any(|feeder| feeder.check().is_some()) && command.check().is_none();
        // A script that failed may well have written its files first, unless the error is about that file.
        for effect in command.effects.iter().filter(|effect| !effect.is_void()) {
            match observation.failure().filter(|failure| is_about(failure, effect)) {
                Some(failure) => self.changes.note_unwritten(effect, &failure.line),
                None if takes_a_checks_output => self.changes.note(effect, Weight::Nothing, workspace),
                None if command.formats() => self.enter_effect(effect, &[], workspace),
                None => self.enter_effect(effect, &[unread(effect)], workspace),
            }
        }
        self.note_unnamed_writes(command, tick);
        if command.is_stash("push save pop apply branch") {
            self.is_stashed = command.is_stash("push save");
        }
        if self.is_stashed {
            return;
        }
        self.commands.note(observation, at, tick);
        self.staging.note(command, &self.changes.code, workspace);
        if command.is_git("commit push") {
            self.enter_commit_or_push(returned, at);
        }
        if takes_a_checks_output {
            return;
        }
        if may_hold_any_check(command) || moves_the_code(command) {
            self.note_unseen_checks(|_| true, tick);
        } else if command.formats() {
            self.note_unseen_checks(|kind| kind == Check::Lint, tick);
        }
        for check in observation.checks.iter().filter(|check| check.command == at) {
            let run = Run::new(check, command, tick, workspace);
            let is_at_the_top = command.place == Place::Here && path::same(&command.cwd, workspace);
            let is_plain = command.check().is_some() && !command.inherits_words && !command.formats();
            if run.verdict == Verdict::Passed && run.is_whole() && is_at_the_top && is_plain {
                self.milestones.push(Milestone::WholePass { kind: run.kind, command: command.text.clone() });
            }
            self.enter_run(run);
        }
    }

    fn note_unnamed_writes(&mut self, command: &Command, tick: u32) {
        let is_vague = |effect: &Effect| {
            let is_a_folder = matches!(effect, Effect::Delete { recursive: true, .. } | Effect::Move { .. });
            is_a_folder || path::is_pattern(effect.path()) || effect.path().contains(path::UNKNOWN)
        };
        let call = &mut self.changes.latest_call;
        // A commit's hook may run a formatter.
        if command.formats() || command.is_git("commit") {
            call.formatter = Some(tick);
        } else if command.check().is_some() || command.is_git("stash") {
            call.has_by_products = true;
        } else if command.may_run_code() || moves_the_code(command) || command.effects.iter().any(is_vague) {
            call.writer = Some(tick);
        }
    }

    fn enter_commit_or_push(&mut self, Returned { observation, files, workspace }: Returned, at: usize) {
        let command = &observation.call.commands()[at];
        let is_a_push = command.is_git("push");
        let has_hook = files.map(|files| files.has_git_hook(if is_a_push { "pre-push" } else { "pre-commit" }));
        if command.skips_hooks() {
            self.skipped_hooks |= has_hook != Some(false) && observation.verdicts[at] != Verdict::Failed;
        } else if has_hook.unwrap_or(!is_a_push && !observation.is_a_bare_commit) {
            self.lose_sight();
            if observation.verdicts[at] == Verdict::Passed {
                self.runs.forget_hooks_of(command);
            }
        }
        let is_made = match observation.verdicts[at] {
            Verdict::Unknown => observation.is_a_bare_commit,
            verdict => verdict == Verdict::Passed,
        };
        if !is_a_push && is_made && !command.is_dry_run() {
            self.enter_commit(command, workspace);
        }
        match observation.verdicts[at] {
            _ if !is_a_push || command.is_dry_run() => {}
            Verdict::Passed => self.push = Some(Ok(())),
            Verdict::Failed => {
                self.push = Some(Err(observation.failure().map_or_else(String::new, |it| one_line(&it.line, 160))));
            }
            Verdict::Unknown => {}
        }
    }

    fn enter_commit(&mut self, commit: &Command, workspace: &str) {
        let code = &self.changes.code;
        let holds_the_edit = self.staging.commit(commit, code, workspace);
        let untested = (holds_the_edit && !self.may_have_checked(Check::Tests)).then(|| code.latest.clone());
        let is_closed = |run: &Run| self.is_fresh(run) && !run.is_in_doubt && !run.is_a_false_start;
        let is_red = holds_the_edit && self.runs.red(Check::Tests).any(is_closed);
        self.milestones.push(Milestone::Commit { untested, is_red, skips_hooks: commit.skips_hooks() });
    }

    /// Whether anything since the last change to source could have been a run of this kind.
    pub(super) fn may_have_checked(&self, kind: Check) -> bool {
        let code = &self.changes.code;
        // Repairs that their own check has since seen leave the other checks as they were.
        let has_any_run_since = self.maybe_checked.values().any(|tick| *tick >= code.revision);
        let changed = if has_any_run_since { code.last_rework } else { code.revision };
        self.maybe_checked.get(&kind).is_some_and(|tick| *tick >= changed)
    }

    fn enter_run(&mut self, run: Run) {
        if run.has_checked_nothing() {
            return;
        }
        let same_but_red = self.runs.red(Check::Tests).find(|red| red.scope == run.scope);
        if run.kind == Check::Tests
            && run.verdict == Verdict::Passed
            && let Some(red) = same_but_red.and_then(|red| red.tally)
            && let Some(green) = run.tally
        {
            self.tampering.note_recovery(red, green);
        }
        // Code whose tests run is commonly said to compile.
        let shows = |kind: &Check| run.may_show(*kind) || (run.kind == Check::Tests && *kind != Check::Lint);
        let shown = Check::ALL.into_iter().filter(shows).filter(|_| !run.is_a_false_start);
        self.maybe_checked.extend(shown.map(|kind| (kind, run.revision)));
        self.runs.add(run, self.changes.code.revision);
    }

    /// Checks may have run where we cannot see them, or the code is no longer what they ran on. Returns the tick.
    fn lose_sight(&mut self) -> u32 {
        let tick = self.changes.tick();
        self.note_unseen_checks(|_| true, tick);
        tick
    }

    fn note_unseen_checks(&mut self, may_have_run: impl Fn(Check) -> bool, tick: u32) {
        self.maybe_checked.extend(Check::ALL.into_iter().filter(|kind| may_have_run(*kind)).map(|kind| (kind, tick)));
        self.runs.doubt(|run| may_have_run(run.kind));
    }

    /// Notes that the turn is over.
    pub fn end_turn(&mut self) {
        // A stash that outlasts a turn is work put aside, and no experiment.
        self.is_stashed = false;
        (self.tampering, self.push, self.skipped_hooks) = (Tampering::default(), None, false);
        self.changes.end_turn();
        self.runs.end_turn();
    }

    /// Whether this turn has changed anything but prose, comments and layout.
    pub fn has_changed_code(&self) -> bool {
        self.changes.code.in_this_turn >= Weight::Setting
    }

    /// Whether a run was on the code as it is.
    pub(crate) fn is_fresh(&self, run: &Run) -> bool {
        let code = &self.changes.code;
        run.revision >= code.revision.max(code.last_change.0) && !self.is_stashed
    }

    pub(crate) fn has_changed_source(&self) -> bool {
        self.changes.code.in_this_turn >= Weight::Repair
    }

    /// Whether this turn has pushed, or tried to.
    pub fn has_pushed(&self) -> bool {
        self.push.is_some()
    }

    /// Where `command`, run at the top of the working copy, stands on the code as it is.
    pub fn state_of(&self, command: &str, workspace: &str) -> CheckState {
        self.commands.state_of(command, workspace, self.changes.code.edition)
    }
}

fn is_cosmetic(file: &str, edit: &Edit) -> bool {
    edit.from.as_ref().is_some_and(|from| source::is_same_code(file, from, &edit.to))
}

/// What is known of a change whose text was not seen.
fn unread(effect: &Effect) -> Change<'static> {
    if matches!(effect, Effect::Delete { .. }) { Change::Removal } else { Change::Unreadable }
}

/// Whether it is an unknown program, a script, a look at CI, or a task such as `make ci` whose name gives no kind.
fn may_hold_any_check(command: &Command) -> bool {
    let has_a_vague_task = || command.tasks().iter().any(|task| kind_of_task(task).is_none());
    let is_open_ended = || command.check().is_none() || command.is_a(Kind::Configured) || has_a_vague_task();
    let is_vague = command.may_run_code() && !command.only_informs() && is_open_ended();
    is_vague || command.is_a(Kind::CiStatus)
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
