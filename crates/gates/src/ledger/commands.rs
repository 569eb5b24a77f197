//! How the latest commands came out, to tell whether one that the user requires has passed on the code as it is.

use serde::{Deserialize, Serialize};
use shell::{Check, Command, Dialect, Kind, Script};
use trace::text::{fingerprint, one_line};
use trace::{Class, Observation, Verdict, listed};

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
}

/// Oldest first.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Commands(Vec<Ran>);

impl Commands {
    /// Notes how the command `at` of a call came out.
    pub(super) fn note(&mut self, observation: &Observation, at: usize, tick: u32) {
        let command = &observation.call.commands()[at];
        self.put(command, state(observation, at), tick);
    }

    /// Notes how a whole script came out.
    pub(super) fn note_script(&mut self, commands: &[Command], state: &CheckState, tick: u32) {
        commands.iter().for_each(|command| self.put(command, state.clone(), tick));
    }

    fn put(&mut self, command: &Command, state: CheckState, tick: u32) {
        let key = key(command);
        self.0.retain(|ran| ran.key != key);
        if self.0.len() >= MAX_COMMANDS {
            self.0.remove(self.0.iter().position(|ran| ran.only_reads).unwrap_or(0));
        }
        self.0.push(Ran { key, tick, state, only_reads: command.only_reads() });
    }

    /// Where `script`, run in `folder`, stands if only runs from the tick `since` count. Each of its commands must pass.
    pub(super) fn state_of(&self, script: &str, folder: &str, since: u32) -> CheckState {
        let script = Script::parse(script, Dialect::Bash, folder);
        let state = |command: &Command| {
            let ran = self.0.iter().find(|ran| ran.key == key(command) && ran.tick >= since);
            ran.map_or(&CheckState::Due, |ran| &ran.state)
        };
        let counts = |command: &&Command| !command.is_a(Kind::ChangesFolder) && !command.optional;
        let mut states = script.commands.iter().filter(counts).map(state).peekable();
        let is_empty = states.peek().is_none();
        match states.find(|state| **state != CheckState::Passed) {
            Some(state) => state.clone(),
            None if is_empty => CheckState::Due,
            None => CheckState::Passed,
        }
    }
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
    fingerprint((&command.cwd, &command.program, arguments))
}
