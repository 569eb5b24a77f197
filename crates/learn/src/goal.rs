//! What a command is for, and the keys by which it is known again.

use serde::{Deserialize, Serialize};
use shell::{Check, Command};
use trace::text::digest;
use trace::{listed, path};

/// Flags that never count as a fix: they change only what is printed, or how long and how often it is tried.
const INCIDENTAL: &str = "-v -vv -vvv -q -qq -s -x -xvs -xq --verbose --quiet --silent --debug --info --stacktrace \
    --traceback --tb --no-header --color --no-color --nocapture --reporter --loglevel --progress -count --timeout \
    -timeout --retries --retry";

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

/// The keys under which a command matches a lesson's [`goal`](crate::Origin::goal): by its program, and as a whole.
///
/// They are of the command alone: `pytest` has the same keys with or without an activation before it.
pub fn goal_keys(command: &Command, top: &str) -> [String; 2] {
    let launcher: Vec<_> = command.launcher().iter().map(String::as_str).collect();
    let variables = launcher.iter().take_while(|word| word.contains('=')).count();
    let program = launcher.iter().copied().take(variables + 1).collect();
    // The empty word keeps a bare `make` apart from the program `make`.
    let args = Some(plain_args(command)).filter(|args| !args.is_empty()).unwrap_or(vec![""]);
    let folder = path::below(&command.cwd, top).unwrap_or(&command.cwd);
    [program, [launcher, args].concat()]
        .map(|words| digest(format!("{folder}\n{}", words.join("\n").replace(top, "."))))
}

/// The arguments that bear on whether it works.
pub(crate) fn plain_args(command: &Command) -> Vec<&str> {
    let is_incidental = |arg: &&str| listed(INCIDENTAL, arg.split('=').next().unwrap_or(arg));
    command.args.iter().map(String::as_str).filter(|arg| !is_incidental(arg)).collect()
}
