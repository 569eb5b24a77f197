//! How the latest commands came out, to tell whether one that the user requires has passed on the code as it is.

use serde::{Deserialize, Serialize};
use shell::{Check, Command, Dialect, Effect, Kind, Link, Script};
use trace::text::{fingerprint, one_line};
use trace::{Class, Observation, Verdict, listed, path};

use crate::source;

const MAX_COMMANDS: usize = 96;
/// These change what a run prints or when it gives up, and not what must pass.
const HARMLESS_FLAGS: &str = "-q -qq -v -vv -x --quiet --verbose --silent --no-color --color=never --color=no \
    --no-fail-fast --tb=short --tb=line --tb=no";

/// Where a required command stands on the code as it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CheckState {
    /// It has passed.
    Passed,
    /// It has not run to its end.
    Due,
    /// It has run, and a pipe or a later command hid how it came out.
    Hidden,
    /// It has failed with this line.
    Failed(String),
}

#[derive(Debug, Serialize, Deserialize)]
struct Ran {
    key: u64,
    tick: u32,
    state: CheckState,
    only_reads: bool,
    #[serde(default)]
    cwd: String,
    /// The fingerprints of the variables that were set for it.
    #[serde(default)]
    variables: Vec<u64>,
}

/// Oldest first.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Commands(Vec<Ran>);

impl Commands {
    /// Notes how the command `at` of a call came out.
    pub(super) fn note(&mut self, observation: &Observation, at: usize, tick: u32) {
        let command = &observation.call.commands()[at];
        // What a checkout or a pull brings is no edit of the agent's, so nothing else tells that it has happened.
        if command.brings_other_code() && observation.verdicts[at] != Verdict::Failed {
            self.forget_runs_in(&command.folder());
        }
        self.put(command, state(observation, at), tick);
    }

    /// Notes that `files` of the working copy at `workspace` have changed in a way that no tick stands for.
    pub(super) fn note_unticked(&mut self, files: &[String], workspace: &str) {
        if files.iter().any(|file| source::is_code(file)) {
            self.forget_runs_in(workspace);
        }
    }

    fn forget_runs_in(&mut self, folder: &str) {
        self.0.retain(|ran| path::below(&ran.cwd, folder).is_none() && path::below(folder, &ran.cwd).is_none());
    }

    /// Notes how a whole script came out.
    pub(super) fn note_script(&mut self, observation: &Observation, state: &CheckState, tick: u32) {
        observation.call.commands().iter().for_each(|command| self.put(command, state.clone(), tick));
        self.note_call(observation, tick);
    }

    fn put(&mut self, command: &Command, state: CheckState, tick: u32) {
        let (only_reads, cwd, variables) = (command.only_reads(), command.cwd.clone(), variables(command));
        self.push(Ran { key: key(command), tick, state, only_reads, cwd, variables });
    }

    /// Notes the exit status of a whole call. It speaks for a required script that was run word for word, whatever its
    /// `!`, `;` and `||` make of the commands in it.
    pub(super) fn note_call(&mut self, observation: &Observation, tick: u32) {
        let Some((script, status)) = observation.call.script().zip(observation.status) else { return };
        let Some(last) = script.commands.last().filter(|_| script.commands.len() > 1 || is_negated(&script.source))
        else {
            return;
        };
        // A pipe hides the status, so there the output must tell.
        let is_piped = script.commands.iter().any(|command| command.link == Link::Pipe && command.check().is_some());
        let state = match (status, observation.failure()) {
            (0, Some(_)) if is_piped => return,
            (0, _) => CheckState::Passed,
            (_, Some(failure)) => CheckState::Failed(one_line(&failure.line, 200)),
            (_, None) => CheckState::Failed(format!("exit status {status}")),
        };
        let (key, cwd) = (script_key(&script.source, &observation.call.cwd), last.cwd.clone());
        self.push(Ran { key, tick, state, only_reads: true, cwd, variables: Vec::new() });
    }

    fn push(&mut self, new: Ran) {
        self.0.retain(|ran| ran.key != new.key);
        if self.0.len() >= MAX_COMMANDS {
            self.0.remove(self.0.iter().position(|ran| ran.only_reads).unwrap_or(0));
        }
        self.0.push(new);
    }

    /// Where `script`, run in `folder`, stands if only runs from the tick `since` count. Each of its commands must pass.
    pub(super) fn state_of(&self, script: &str, folder: &str, since: u32) -> CheckState {
        let latest = |key: u64| self.0.iter().find(|ran| ran.key == key && ran.tick >= since);
        let steps = steps(script, folder);
        let is_outdated =
            |whole: &Ran| steps.iter().filter_map(|step| latest(key(step))).any(|ran| ran.tick > whole.tick);
        match latest(script_key(script, folder)).filter(|whole| !is_outdated(whole)) {
            Some(whole) => return whole.state.clone(),
            None if is_negated(script) => return CheckState::Due,
            None => {}
        }
        let state = |command: &Command| {
            let ran = latest(key(command)).filter(|ran| variables(command).iter().all(|it| ran.variables.contains(it)));
            match ran.map_or(&CheckState::Due, |ran| &ran.state) {
                // The script itself hides this status, as `test -z "$(gofmt -l .)"` does that of `gofmt`.
                CheckState::Hidden if command.masked => &CheckState::Passed,
                state => state,
            }
        };
        let mut states = steps.iter().map(state).peekable();
        let is_empty = states.peek().is_none();
        match states.find(|state| **state != CheckState::Passed) {
            Some(state) => state.clone(),
            None if is_empty => CheckState::Due,
            None => CheckState::Passed,
        }
    }
}

impl CheckState {
    /// Where `required` will stand when the last of `commands` starts, if it stands so before the first. Also gives the
    /// command that may change the code on the way. None of the `other_checks` does that.
    pub fn before_last_of<'c>(
        self,
        commands: &'c [Command],
        required: &str,
        other_checks: &[&str],
        workspace: &str,
    ) -> (Self, Option<&'c Command>) {
        let steps = steps(required, workspace);
        let is_a_step = |command: &Command| steps.iter().any(|step| key(step) == key(command));
        let Some((_, earlier)) = commands.split_last().filter(|(last, _)| !is_a_step(last)) else {
            return (Self::Passed, None);
        };
        let is_a_check = |command: &Command| {
            let mut others = other_checks.iter().filter(|check| check.to_lowercase().contains(&command.program));
            is_a_step(command)
                || others.any(|check| self::steps(check, workspace).iter().any(|it| key(it) == key(command)))
        };
        let edit = earlier.iter().rposition(|command| may_change_code(command, workspace) && !is_a_check(command));
        let since = edit.map_or(0, |at| at + 1);
        let runs =
            |step: &Command| (since..earlier.len()).filter(|at| key(&earlier[*at]) == key(step)).collect::<Vec<_>>();
        let decides = |step: &Command| runs(step).iter().any(|at| step.masked || stops_the_rest(&commands[*at..]));
        match edit {
            _ if steps.iter().all(decides) => (Self::Passed, None),
            None if self == Self::Passed => (self, None),
            _ if steps.iter().all(|step| !runs(step).is_empty()) => (Self::Hidden, None),
            Some(at) => (Self::Due, Some(&earlier[at])),
            None => (self, None),
        }
    }
}

/// The commands of a required `script` that must pass.
fn steps(script: &str, folder: &str) -> Vec<Command> {
    let mut commands = Script::parse(script, Dialect::Bash, folder).commands;
    commands.retain(|command| !command.is_a(Kind::ChangesFolder) && !command.optional);
    commands
}

/// Whether the last of `commands` can only start once the first has passed.
fn stops_the_rest(commands: &[Command]) -> bool {
    let [first, between @ .., last] = commands else { return false };
    let is_chained = first.link == Link::And && between.iter().all(|it| matches!(it.link, Link::And | Link::Pipe));
    let ends_the_script = first.link == Link::Or && between.first().is_some_and(|next| next.is("exit"));
    (is_chained || ends_the_script || !first.masked) && (!first.optional || last.optional)
}

fn may_change_code(command: &Command, workspace: &str) -> bool {
    let is_of_code =
        |file: &str| file.contains(path::UNKNOWN) || path::below(file, workspace).is_some_and(source::is_code);
    let is_an_edit =
        |effect: &Effect| !matches!(effect, Effect::Create(_)) && effect.paths().into_iter().any(is_of_code);
    let restores = command.is_git("restore reset checkout") && command.switch().is_none() && !command.has("--staged");
    let only_unstages = command.is_git("reset") && !command.has("--hard --merge --keep");
    command.effects.iter().any(is_an_edit)
        || command.formats()
        || command.brings_other_code()
        || command.is_git("apply rm")
        || command.is_stash("push save pop apply")
        || (restores && !only_unstages)
        || (command.may_run_code() && command.check().is_none() && !command.is_a(Kind::HttpClient))
}

fn state(observation: &Observation, at: usize) -> CheckState {
    let command = &observation.call.commands()[at];
    let mut checks = observation.checks.iter().filter(|check| check.command == at);
    let own_failure = checks.clone().find_map(|check| check.failure.as_ref());
    // For such a program, saying "no" is no failure of the call.
    let said_no = command.is_a(Kind::Predicate) && observation.status != Some(0);
    match (observation.verdicts[at], own_failure.or(observation.failure())) {
        (_, Some(failure)) if failure.class == Class::Timeout => CheckState::Due,
        (Verdict::Failed, failure) => {
            CheckState::Failed(failure.map_or_else(String::new, |it| one_line(&it.line, 200)))
        }
        (Verdict::Passed, _) if command.is_a(Kind::Predicate) && command.masked => CheckState::Hidden,
        (Verdict::Passed, _) if said_no => CheckState::Failed("exit status 1".to_owned()),
        // The exit status of a run is what the user asked for, even if it found no tests.
        (Verdict::Passed, _) if !command.masked => CheckState::Passed,
        (Verdict::Passed, _) if !checks.any(|it| it.kind == Check::Tests && it.verdict != Verdict::Passed) => {
            CheckState::Passed
        }
        _ if command.masked => CheckState::Hidden,
        _ => CheckState::Due,
    }
}

/// Equal for `npm test`, `npm run test` and `npm run --silent test`.
fn key(command: &Command) -> u64 {
    let is_a_task = !command.tasks().is_empty();
    let is_harmless = |arg: &str| listed(HARMLESS_FLAGS, arg) && (is_a_task || command.check().is_some());
    let arguments = command.args.iter().filter(|arg| !is_harmless(arg));
    let arguments: Vec<_> = arguments.skip_while(|arg| is_a_task && *arg == "run").collect();
    // `web/check.sh` is not `./check.sh`, while any `pytest` will do.
    let file = command.script().filter(|_| command.is_unknown()).map(|file| command.resolve(file));
    fingerprint((&command.cwd, &command.program, file, arguments))
}

fn script_key(source: &str, folder: &str) -> u64 {
    fingerprint((source.trim(), folder))
}

fn variables(command: &Command) -> Vec<u64> {
    command.launcher().iter().filter(|word| word.contains('=') && !word.starts_with('-')).map(fingerprint).collect()
}

fn is_negated(script: &str) -> bool {
    script.trim_start().starts_with("! ")
}
