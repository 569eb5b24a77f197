//! Commits and whole checks: what a session shows of how work is done in its project.

use serde::{Deserialize, Serialize};
use shell::{Check, Command};
use trace::path;

use super::changes::Code;

/// Something that a call has achieved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Milestone {
    /// A commit was made.
    Commit {
        /// A source file in it, if nothing since that file's last edit could have been a run of tests.
        untested: Option<String>,
        /// It holds an edit on which the tests have failed, and nothing since could have passed.
        is_red: bool,
        /// Git was told to leave out the hooks.
        skips_hooks: bool,
    },
    /// A check of the whole project has passed, from the top of the working copy.
    WholePass {
        /// What it checks.
        kind: Check,
        /// The command as it was written, without redirections.
        command: String,
    },
}

/// How far git has got with the last change to source. Both are values of [`Code::revision`].
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Staging {
    staged: u32,
    committed: u32,
}

impl Staging {
    /// Follows what `command` does to git's index.
    pub(super) fn note(&mut self, command: &Command, code: &Code, workspace: &str) {
        if command.is_git("add") && takes(command, "-A --all -u --update", code, workspace) {
            self.staged = code.revision;
        } else if command.is_git("reset restore") {
            self.staged = 0;
        }
    }

    /// Notes that `commit` was made, and says whether it is known to be the first to hold the last change to source.
    pub(super) fn commit(&mut self, commit: &Command, code: &Code, workspace: &str) -> bool {
        let is_in_this_copy = path::below(&commit.folder(), workspace).is_some();
        let takes_the_index = is_in_this_copy && !commit.args.iter().any(|arg| arg == "--") && !commit.has("-o --only");
        let holds_it = (takes_the_index && self.staged == code.revision) || takes(commit, "-a --all", code, workspace);
        let is_first = holds_it && self.committed < code.revision;
        if is_first {
            self.committed = code.revision;
        }
        is_first
    }
}

/// Whether a git command takes the file that was changed last: by a path, or with none by one of the `flags_for_all`.
fn takes(command: &Command, flags_for_all: &str, code: &Code, workspace: &str) -> bool {
    let (file, folder) = (path::resolve(workspace, &code.latest), command.folder());
    let is_in = |place: &str| path::below(place, workspace).is_some() && path::below(&file, place).is_some();
    let paths: Vec<_> = command.placed_operands("-m --message -F --file").into_iter().skip(1).collect();
    // A commit cannot have both, so there any operand is the value of some flag.
    let takes_all = command.has(flags_for_all) && (paths.is_empty() || command.is_git("commit"));
    let is_named = || paths.iter().any(|operand| is_in(&path::resolve(&folder, operand.word)));
    !command.is_dry_run() && if takes_all { is_in(&folder) } else { is_named() }
}
