//! Git: work that was never committed, history, and what others have pulled.

use shell::{Command, Place};
use trace::{listed, path};

use super::rule::{Rule, always, form};
use crate::git::{self, Reset};
use crate::losses::{Assessor, Losses};
use crate::{Commit, GitState, View};

pub(super) const RULES: &[Rule] = &[
    Rule {
        id: "git-discard",
        forms: &[
            form("git", "reset").with("--hard"),
            form("git", "checkout|restore").unless("-p --patch --ours --theirs"),
            form("git", "switch").with("-f --force --discard-changes"),
            form("git", "rm").with("-f --force").unless("--cached"),
            form("git", "checkout-index").with("-f --force"),
            form("git", "read-tree").with("--reset"),
        ],
        stake: uncommitted_work,
    },
    Rule { id: "git-clean", forms: &[form("git", "clean").with("-f --force").unless("-i")], stake: untracked_files },
    Rule {
        id: "git-worktree",
        forms: &[
            form("git", "worktree remove").with("-f --force"),
            form("git", "submodule deinit|update").with("-f --force"),
        ],
        stake: work_tree,
    },
    Rule {
        id: "git-branch",
        forms: &[form("git", "branch|checkout|switch|worktree|update-ref|fetch")],
        stake: unmerged_commits,
    },
    Rule { id: "git-stash", forms: &[form("git", "stash drop|clear")], stake: stashed_work },
    Rule {
        id: "git-history",
        forms: &[
            form("git", "filter-branch|filter-repo").unless("--analyze"),
            form("git-filter-repo bfg", "").unless("--analyze"),
            form("git", "reflog expire|delete|drop"),
            form("git", "gc"),
            form("git", "prune"),
            form("git", "update-ref").with("-d"),
        ],
        stake: unless_nothing_expires,
    },
    Rule {
        id: "git-push",
        forms: &[form("git", "push").with("-f --force --mirror -d --delete --prune"), form("git", "push * +*|:*")],
        stake: always,
    },
];

/// The operands after the verb.
fn targets(command: &Command) -> Vec<&str> {
    command.operands().into_iter().skip(1).collect()
}

/// Asks what is at stake in the command's repository. If that cannot be looked at, anything may be.
fn look(command: &Command, assessor: &Assessor, ask: impl FnOnce(&str) -> Option<Losses>) -> Option<Losses> {
    let folder = command.folder();
    if command.place != Place::Here || folder.contains(path::UNKNOWN) || command.has("--git-dir --work-tree") {
        Some(Losses::unknown())
    } else if assessor.view.is_none() && !assessor.is_in_workspace(&folder) && folder != assessor.workspace {
        assessor.removal(&Place::Here, &folder, true).any()
    } else {
        ask(&assessor.repository(&folder)?).unwrap_or_else(Losses::unknown).any()
    }
}

/// The places that pathspecs name. One that cannot be worked out stands for the whole repository.
fn places(command: &Command, assessor: &Assessor, repository: &str, pathspecs: &[&str]) -> Vec<String> {
    let is_plain = |pathspec: &&str| !pathspec.contains(path::UNKNOWN) && !pathspec.starts_with(':');
    let locate = |place: String| assessor.view.map_or(place.clone(), |view| view.locate(&format!("{place}/.")));
    let places = pathspecs.iter().map(|pathspec| locate(path::resolve(&command.folder(), pathspec)));
    let inside: Vec<_> = places.filter(|place| path::below(place, repository).is_some()).collect();
    if inside.is_empty() || !pathspecs.iter().all(is_plain) { vec![repository.to_owned()] } else { inside }
}

fn uncommitted_work(command: &Command, assessor: &Assessor) -> Option<Losses> {
    let (verb, targets) = (command.verb(), targets(command));
    let is_forced = command.has("-f --force");
    let after_dashes: Vec<_> = command.args.iter().skip_while(|arg| *arg != "--").skip(1).map(String::as_str).collect();
    let pathspecs = match verb {
        "restore" if command.has("--staged -S") && !command.has("--worktree -W") => return None,
        "restore" | "rm" => targets.clone(),
        "checkout" if !after_dashes.is_empty() => after_dashes,
        "checkout" if is_forced => Vec::new(),
        "checkout" if command.has("-b -B --orphan -t --track --detach") || targets.is_empty() => return None,
        // `git checkout x` may name a branch or a path. On disk, a branch's name simply matches no changed file.
        "checkout" if assessor.view.is_none() && targets.len() == 1 && !looks_like_a_path(targets[0]) => return None,
        "checkout" if assessor.view.is_some() && targets.len() == 1 && targets[0].contains(path::UNKNOWN) => {
            return None;
        }
        "checkout" if targets.len() > 1 && targets[0] == "HEAD" => targets[1..].to_vec(),
        "checkout" => targets.clone(),
        _ => Vec::new(),
    };
    // From the index, what is staged survives. From a commit, it does not.
    let from_index = listed("checkout restore", verb)
        && !is_forced
        && !command.has("-s --source --staged -S")
        && targets.len() == pathspecs.len()
        && targets.first() != Some(&"HEAD");
    let mut states = vec![GitState::Modified];
    states.extend((!from_index).then_some(GitState::Staged));
    // Only the disk can tell of these.
    states.extend(assessor.view.map(|_| GitState::AssumeUnchanged));
    look(command, assessor, |repository| {
        Some(assessor.unsaved(repository, &places(command, assessor, repository, &pathspecs), &states))
    })
}

fn looks_like_a_path(word: &str) -> bool {
    word.starts_with('.')
        || word.ends_with('/')
        || path::is_pattern(word)
        || path::extension(word)
            .is_some_and(|extension| extension.len() > 1 && extension.chars().all(char::is_alphabetic))
}

fn untracked_files(command: &Command, assessor: &Assessor) -> Option<Losses> {
    let mut states = Vec::from_iter((!command.has("-X")).then_some(GitState::Untracked));
    states.extend(command.has("-x -X").then_some(GitState::Ignored));
    let mut pathspecs = targets(command);
    if pathspecs.is_empty() {
        pathspecs.push(".");
    }
    look(command, assessor, |repository| {
        Some(assessor.unsaved(repository, &places(command, assessor, repository, &pathspecs), &states))
    })
}

fn work_tree(command: &Command, assessor: &Assessor) -> Option<Losses> {
    if command.verb() == "submodule" {
        return submodules(command, assessor);
    }
    let tree = path::resolve(&command.folder(), targets(command).get(1).copied().unwrap_or("."));
    match assessor.view.filter(|_| command.place == Place::Here && !assessor.change.made(&assessor.locate(&tree))) {
        Some(view) => match assessor.repository(&tree).filter(|top| *top == view.locate(&format!("{tree}/."))) {
            Some(top) => assessor.in_repository(view, &top, std::slice::from_ref(&top), |_| true).any(),
            // Git also finds a work tree by the last part of its path.
            None => Some(Losses::unknown()),
        },
        None => assessor.removal(&command.place, &tree, true).any(),
    }
}

fn submodules(command: &Command, assessor: &Assessor) -> Option<Losses> {
    let targets = targets(command);
    let (verb, named) = targets.split_first()?;
    // An update leaves the files that git does not track.
    let counts = |state| *verb == "deinit" || matches!(state, GitState::Modified | GitState::Staged);
    look(command, assessor, |repository| {
        let (view, places) = (assessor.view?, places(command, assessor, repository, named));
        let mut losses = Losses::default();
        for module in view.submodules(repository)? {
            let is_named = places.iter().any(|place| path::below(&module, place).is_some());
            if is_named && view.repository(&module).as_ref() == Some(&module) {
                losses.add(assessor.in_repository(view, &module, std::slice::from_ref(&module), counts));
            }
        }
        Some(losses)
    })
}

fn unmerged_commits(command: &Command, assessor: &Assessor) -> Option<Losses> {
    let resets = git::resets(command);
    if resets.is_empty() {
        return None;
    }
    let history = &assessor.earlier.git;
    let stranded = |repository: &str, Reset { branch, to, is_deleted }: &Reset| {
        let is_own = history.branches.contains(branch) || assessor.change.git.branches.contains(branch);
        let Some(view) = assessor.view.filter(|_| !branch.contains(path::UNKNOWN)) else {
            return is_own.then(Vec::new);
        };
        let mut commits = view.commits_only_on(repository, branch, to.as_deref())?;
        if *is_deleted && commits.first().is_some_and(|tip| comes_back(view, repository, tip)) {
            commits.clear();
        }
        // A branch of the agent's may still be the last to hold a commit of the user's.
        commits.retain(|commit| !(is_own && history.committing.hold(commit.written)));
        Some(commits)
    };
    look(command, assessor, |repository| {
        let commits: Option<Vec<_>> = resets.iter().map(|reset| stranded(repository, reset)).collect();
        Some(losses_of(commits?.concat()))
    })
}

fn stashed_work(command: &Command, assessor: &Assessor) -> Option<Losses> {
    // `None` is all of them.
    let dropped: Option<usize> = match &targets(command)[..] {
        ["drop"] => Some(0),
        ["drop", name, ..] => name.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok(),
        _ => None,
    };
    // The disk does not show yet what this very call is about to stash.
    if let Some(is_own) = assessor.change.git.stashed_own_work {
        let is_sure = is_own && dropped == Some(0) && assessor.view.is_some() && !assessor.saved.states.is_empty();
        return (!is_sure).then(Losses::unknown);
    }
    let history = &assessor.earlier.git;
    look(command, assessor, |repository| {
        let Some(view) = assessor.view else { return (dropped? < history.own_stashes).then(Losses::default) };
        let mut stashes = view.stashes(repository)?;
        if let Some(number) = dropped {
            stashes = Vec::from_iter(stashes.into_iter().nth(number));
        }
        stashes.retain(|stash| !history.stashing.hold(stash.written) && !comes_back(view, repository, stash));
        Some(losses_of(stashes))
    })
}

/// Whether an undo could bring back the branch or the entry of the stash whose tip this is.
fn comes_back(view: &dyn View, repository: &str, tip: &Commit) -> bool {
    view.record().is_some_and(|record| record.keeps_commits(repository, &tip.id))
}

fn losses_of(commits: Vec<Commit>) -> Losses {
    Losses::of(commits.into_iter().map(|commit| commit.line).collect())
}

/// A plain `git gc` keeps what is recent, unless a flag or a setting shortens that.
fn unless_nothing_expires(command: &Command, _: &Assessor) -> Option<Losses> {
    let shortens = |arg: &String| {
        let arg = arg.to_lowercase();
        (arg.starts_with("--prune") || arg.starts_with("gc.") && arg.contains("expire")) && !arg.ends_with("=never")
    };
    (command.verb() != "gc" || !command.is("git") || command.args.iter().any(shortens)).then(Losses::default)
}
