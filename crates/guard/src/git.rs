//! Reading a git command: where it works, what it saves, and which branches it makes or moves.

use std::collections::BTreeSet;

use shell::{Command, Link, Place};
use trace::{Call, path};

use crate::GitState;

/// What the earlier commands of a call have put out of harm's way, in a commit or in the stash.
#[derive(Default)]
pub(crate) struct Saved {
    repository: String,
    /// The files that a commit would take besides the staged ones.
    added: Vec<GitState>,
    pub(crate) states: Vec<GitState>,
}

impl Saved {
    pub(crate) fn covers(&self, repository: &str, state: GitState) -> bool {
        self.repository == repository && self.states.contains(&state)
    }

    /// Takes a git command that works in `repository`, and from its top folder if `is_at_top`.
    pub(crate) fn follow(&mut self, command: &Command, repository: &str, is_at_top: bool) {
        let is_waited_for = !command.optional && (command.link == Link::And || !command.masked);
        if self.repository != repository {
            *self = Self { repository: repository.to_owned(), ..Self::default() };
        }
        let is_partial = command.has("-p --patch -n --dry-run -N -k --keep-index -S --staged");
        match command.operands()[..] {
            ["stash", "pop" | "apply" | "drop" | "clear", ..] => *self = Self::default(),
            ["reset", ..] if !command.has("--hard") => *self = Self::default(),
            _ if !is_waited_for || is_partial => {}
            ["add"] if command.has("-A --all -u --update") => self.add_all(command),
            ["add", "."] if is_at_top => self.add_all(command),
            ["commit"] => {
                self.states.push(GitState::Staged);
                self.states.append(&mut self.added);
                self.states.extend(command.has("-a --all").then_some(GitState::Modified));
            }
            ["stash"] | ["stash", "push"] | ["stash", "save", ..] => self.states.extend(stashed_states(command)),
            _ => {}
        }
    }

    fn add_all(&mut self, add: &Command) {
        self.added.push(GitState::Modified);
        self.added.extend((!add.has("-u --update")).then_some(GitState::Untracked));
    }
}

/// The kinds of file that a `git stash` takes.
pub(crate) fn stashed_states(stash: &Command) -> Vec<GitState> {
    let mut states = vec![GitState::Modified, GitState::Staged];
    states.extend(stash.has("-u --include-untracked -a --all").then_some(GitState::Untracked));
    states.extend(stash.has("-a --all").then_some(GitState::Ignored));
    states
}

/// The folders of this machine in which `call` does more than look, as far as they are known.
pub fn folders_of(call: &Call) -> Vec<String> {
    let acting = call.commands().iter().filter(|command| command.place == Place::Here && !command.only_reads());
    let folders = acting.map(Command::folder);
    let known: BTreeSet<_> = folders.filter(|folder| !folder.contains(path::UNKNOWN)).collect();
    if known.is_empty() { vec![call.cwd.clone()] } else { known.into_iter().collect() }
}

/// The branch that `command` makes, if it would fail rather than move one that exists.
pub(crate) fn new_branch(command: &Command) -> Option<String> {
    let own = command.without_global_flags();
    let name = match command.verb() {
        "checkout" | "worktree" => own.value("-b -qb --orphan"),
        "switch" => own.value("-c -qc --create --orphan"),
        "branch" if own.args.iter().all(|arg| !arg.starts_with('-')) => own.args.get(1).map(String::as_str),
        _ => None,
    };
    name.map(String::from)
}

/// A branch that is deleted, or set to another commit whatever it held.
pub(crate) struct Reset {
    pub(crate) branch: String,
    /// Where it points afterwards, if that is known beforehand.
    pub(crate) to: Option<String>,
    pub(crate) is_deleted: bool,
}

/// The branches that `command` deletes or moves by force.
pub(crate) fn resets(command: &Command) -> Vec<Reset> {
    let own = command.without_global_flags();
    let words = command.operands();
    let Some((verb, operands)) = words.split_first() else { return Vec::new() };
    let reset = |branch: &str, to: Option<&str>| Reset {
        branch: branch.to_owned(),
        to: to.map(String::from),
        is_deleted: false,
    };
    let is_forced = own.has("-f --force");
    let is_forced_rename = own.has("-M -C") || is_forced && own.has("-m -c --move --copy");
    let recreated = |flags: &str, start_at: usize| {
        let start = operands.get(start_at).copied().unwrap_or("HEAD");
        Vec::from_iter(own.value(flags).map(|branch| reset(branch, Some(start))))
    };
    match (*verb, operands) {
        ("branch", _) if own.has("-r --remotes") => Vec::new(),
        ("branch", branches) if own.has("-D") || is_forced && own.has("-d --delete") => {
            branches.iter().map(|branch| Reset { is_deleted: true, ..reset(branch, None) }).collect()
        }
        ("branch", [old, new]) if is_forced_rename => vec![reset(new, Some(old))],
        // `git branch -M main` is how a new repository names its only branch.
        ("branch", _) if is_forced_rename => Vec::new(),
        ("branch", [branch, start @ ..]) if is_forced => vec![reset(branch, start.first().copied().or(Some("HEAD")))],
        ("checkout", _) => recreated("-B -qB -fB", 0),
        ("switch", _) => recreated("-C -qC --force-create", 0),
        ("worktree", _) => recreated("-B", 2),
        ("update-ref", [name, start, ..]) => {
            Vec::from_iter(name.strip_prefix("refs/heads/").map(|branch| reset(branch, Some(start))))
        }
        ("fetch", [_, refspecs @ ..]) => refspecs
            .iter()
            .filter(|refspec| is_forced || refspec.starts_with('+'))
            .filter_map(|refspec| Some(refspec.split_once(':')?.1.trim_start_matches("refs/heads/")))
            .filter(|branch| !branch.starts_with("refs/"))
            .map(|branch| reset(branch, None))
            .collect(),
        _ => Vec::new(),
    }
}
