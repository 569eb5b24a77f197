//! Reading a git command: where it works, and what it stashes.

use trace::shell::Command;

use crate::{GitState, View};

/// The files that an earlier command of the call has put out of harm's way.
pub(crate) struct Stash {
    pub(crate) repository: String,
    pub(crate) states: Vec<GitState>,
}

/// What `command` puts in the stash, if it is a stash of a whole repository that the next command waits for.
pub(crate) fn stash(command: &Command, view: &dyn View) -> Option<Stash> {
    let words = command.operands("-C -c -m --message");
    let is_whole =
        matches!(words[..], ["stash"] | ["stash", "push"]) && !command.has("-p --patch -k --keep-index -S --staged");
    let repository =
        (is_whole && !command.masked).then(|| view.repository(&view.locate(&format!("{}/.", folder(command)))))??;
    let mut states = vec![GitState::Modified, GitState::Staged];
    states.extend(command.has("-u --include-untracked -a --all").then_some(GitState::Untracked));
    states.extend(command.has("-a --all").then_some(GitState::Ignored));
    Some(Stash { repository, states })
}

/// The folder that the command works in, after `-C`.
pub(crate) fn folder(command: &Command) -> String {
    let before_subcommand = command.args.iter().take_while(|arg| *arg != command.subcommand());
    command.resolve(before_subcommand.skip_while(|arg| *arg != "-C").nth(1).map_or(".", String::as_str))
}
