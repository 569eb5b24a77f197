//! What a command is for, apart from how much it prints and what it is run on.

use serde::{Deserialize, Serialize};
use shell::{Check, Command};
use trace::text::digest;
use trace::{listed, path};

/// Flags that change only what is printed, or how long and how often it is tried.
const INCIDENTAL: &str = "-v -vv -vvv -q -qq -s -x -xvs -xq -B --verbose --quiet --silent --debug --info --stacktrace \
    --traceback --tb --no-header --color --no-color --nocapture --reporter --loglevel --progress -count --timeout \
    -timeout --retries --retry --";
/// Flags whose value picks some of the tests.
const FILTERS: &str = "-k -run -t --grep --testNamePattern --test-name-pattern --tests";

/// A job that every project has a way to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Job {
    /// Installing what it depends on.
    Setup,
    /// Running its tests.
    Test,
    /// Running its linter.
    Lint,
    /// Checking its types.
    Types,
    /// Building it.
    Build,
}

impl From<Check> for Job {
    fn from(check: Check) -> Self {
        match check {
            Check::Tests => Self::Test,
            Check::Lint => Self::Lint,
            Check::Types => Self::Types,
            Check::Build => Self::Build,
        }
    }
}

/// How much of a command a failure depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// Only the program that the shell must find.
    Program,
    /// Its verbs and flags, whichever files and tests it is given.
    Shape,
    /// All of it.
    Words,
}

/// The keys under which a command that is about to run matches a lesson's [`goal`](crate::Origin::goal).
///
/// They are of the command alone: `pytest` has the same keys with or without an activation before it.
pub fn goal_keys(command: &Command, workspace: &str) -> Vec<String> {
    [Reach::Program, Reach::Shape, Reach::Words].map(|reach| key(command, reach, workspace)).into()
}

pub(crate) fn key(command: &Command, reach: Reach, workspace: &str) -> String {
    let launcher = command.launcher().iter().map(String::as_str);
    let words: Vec<_> = match reach {
        Reach::Program => {
            let variables = launcher.clone().take_while(|word| word.contains('=')).count();
            launcher.take(variables + 1).collect()
        }
        Reach::Shape => launcher.chain(shape(command)).chain(["…"]).collect(),
        // The empty word keeps a bare `make` apart from the program `make`.
        Reach::Words if plain_args(command).is_empty() => launcher.chain([""]).collect(),
        Reach::Words => launcher.chain(plain_args(command)).collect(),
    };
    let folder = path::below(&command.cwd, workspace).unwrap_or(&command.cwd);
    digest(format!("{folder}\n{}", words.join("\n").replace(workspace, ".")))
}

/// The arguments that bear on whether it works.
pub(crate) fn plain_args(command: &Command) -> Vec<&str> {
    let is_incidental = |arg: &&str| listed(INCIDENTAL, arg.split('=').next().unwrap_or(arg));
    command.args.iter().map(String::as_str).filter(|arg| !is_incidental(arg)).collect()
}

/// The arguments that say which files, tests or items it is run on this time.
pub(crate) fn targets(command: &Command) -> Vec<&str> {
    let args = plain_args(command);
    let is_target = |at: usize| {
        let (arg, before) = (args[at], at.checked_sub(1).map_or("", |before| args[before]));
        let is_filter = listed(FILTERS, arg.split('=').next().unwrap_or(arg)) || listed(FILTERS, before);
        let is_item = arg.contains(['/', '.']) || arg.contains("::") || arg.parse::<u64>().is_ok();
        is_filter || (is_item && !arg.starts_with(['-', '@']) && !before.starts_with('-'))
    };
    (0..args.len()).filter(|at| is_target(*at)).map(|at| args[at]).collect()
}

/// Its verbs and flags.
pub(crate) fn shape(command: &Command) -> Vec<&str> {
    let targets = targets(command);
    plain_args(command).into_iter().filter(|arg| !targets.contains(arg)).collect()
}
