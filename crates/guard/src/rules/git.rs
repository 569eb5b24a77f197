//! Git: work that was never committed, history, and what others have pulled.

use trace::shell::{Command, Place};
use trace::{listed, path};

use super::rule::{Rule, always, form};
use crate::git::folder;
use crate::losses::{Assessor, Losses};
use crate::{GitState, View};

pub(super) const RULES: &[Rule] = &[
    Rule {
        id: "git-discard",
        harm: "discards uncommitted changes",
        safer: "git stash",
        forms: &[
            form("git", "reset").with("--hard"),
            form("git", "checkout|restore").unless("-p --patch --ours --theirs"),
            form("git", "switch").with("-f --force --discard-changes"),
            form("git", "rm").with("-f --force").unless("--cached -n"),
            form("git", "checkout-index").with("-f --force"),
            form("git", "read-tree").with("--reset"),
        ],
        stake: uncommitted_work,
    },
    Rule {
        id: "git-clean",
        harm: "deletes untracked files",
        safer: "git stash --include-untracked, or --all for ignored files too",
        forms: &[form("git", "clean").with("-f --force").unless("-n -i")],
        stake: untracked_files,
    },
    Rule {
        id: "git-worktree",
        harm: "deletes a work tree or a submodule with whatever is uncommitted in it",
        safer: "run it without --force",
        forms: &[form("git", "worktree remove").with("-f --force"), form("git", "submodule deinit").with("-f --force")],
        stake: work_tree,
    },
    Rule {
        id: "git-branch",
        harm: "deletes a branch whose commits may be nowhere else",
        safer: "git branch -d, which deletes only what is merged",
        forms: &[form("git", "branch").with("-D -f --force").unless("-r --remotes")],
        stake: unmerged_commits,
    },
    Rule {
        id: "git-stash",
        harm: "throws stashed work away",
        safer: "git stash branch NAME",
        forms: &[form("git", "stash drop|clear")],
        stake: stashed_work,
    },
    Rule {
        id: "git-history",
        harm: "rewrites history, or erases the means of recovering it",
        safer: "work on a fresh clone, or make a bundle first",
        forms: &[
            form("git", "filter-branch|filter-repo").unless("--analyze"),
            form("git-filter-repo bfg", "").unless("--analyze"),
            form("git", "reflog expire|delete|drop").unless("-n"),
            form("git", "gc").with("--prune"),
            form("git", "prune").unless("-n"),
            form("git", "update-ref").with("-d"),
        ],
        stake: always,
    },
    Rule {
        id: "git-push",
        harm: "overwrites or deletes history on the remote",
        safer: "git push --force-with-lease, or push to a new branch",
        forms: &[
            form("git", "push").with("-f --force --mirror -d --delete --prune").unless("-n"),
            form("git", "push * +*|:*").unless("-n"),
        ],
        stake: always,
    },
];

/// The operands after the subcommand.
fn targets(command: &Command) -> Vec<&str> {
    command.operands("-C -c --git-dir --work-tree -b -B -s --source -e --exclude").split_off(1)
}

/// Asks git what is at stake. If the command is for a repository that cannot be looked at, anything may be.
fn look(command: &Command, assessor: &Assessor, ask: impl FnOnce(&dyn View, &str) -> Option<Losses>) -> Option<Losses> {
    let folder = folder(command);
    let is_elsewhere =
        command.place != Place::Here || folder.contains(path::UNKNOWN) || command.has("--git-dir --work-tree");
    match assessor.view {
        Some(view) if !is_elsewhere => {
            ask(view, &view.repository(&view.locate(&format!("{folder}/.")))?).unwrap_or_else(Losses::unknown).any()
        }
        None if !is_elsewhere && !assessor.is_in_workspace(&folder) => {
            assessor.removal(&Place::Here, &folder, true).any()
        }
        _ => Some(Losses::unknown()),
    }
}

/// The places that pathspecs name. One that cannot be worked out stands for the whole repository.
fn places(command: &Command, view: &dyn View, repository: &str, pathspecs: &[&str]) -> Vec<String> {
    let is_plain = |pathspec: &&str| !pathspec.contains(path::UNKNOWN) && !pathspec.starts_with(':');
    let places: Vec<_> = pathspecs
        .iter()
        .map(|pathspec| view.locate(&format!("{}/.", path::resolve(&folder(command), pathspec))))
        .collect();
    let inside: Vec<_> = places.into_iter().filter(|place| path::below(place, repository).is_some()).collect();
    if inside.is_empty() || !pathspecs.iter().all(is_plain) { vec![repository.to_owned()] } else { inside }
}

fn uncommitted_work(command: &Command, assessor: &Assessor) -> Option<Losses> {
    let (verb, targets) = (command.subcommand(), targets(command));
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
        "checkout" => targets.clone(),
        _ => Vec::new(),
    };
    // From the index, what is staged survives. From a commit, it does not.
    let from_index = listed("checkout restore", verb)
        && !is_forced
        && !command.has("-s --source --staged -S")
        && targets.len() == pathspecs.len()
        && targets.first() != Some(&"HEAD");
    let counts = |state| state == GitState::Modified || state == GitState::Staged && !from_index;
    look(command, assessor, |view, repository| {
        Some(assessor.in_repository(view, repository, &places(command, view, repository, &pathspecs), counts))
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
    let counts = |state| {
        state == GitState::Untracked && !command.has("-X") || state == GitState::Ignored && command.has("-x -X")
    };
    let mut pathspecs = targets(command);
    if pathspecs.is_empty() {
        pathspecs.push(".");
    }
    look(command, assessor, |view, repository| {
        Some(assessor.in_repository(view, repository, &places(command, view, repository, &pathspecs), counts))
    })
}

fn work_tree(command: &Command, assessor: &Assessor) -> Option<Losses> {
    let tree = path::resolve(&folder(command), targets(command).get(1).copied().unwrap_or("."));
    match assessor.view.and_then(|view| Some((view, view.repository(&view.locate(&tree))?))) {
        Some((view, repository)) => {
            assessor.in_repository(view, &repository, std::slice::from_ref(&repository), |_| true).any()
        }
        None => assessor.removal(&command.place, &tree, true).any(),
    }
}

fn unmerged_commits(command: &Command, assessor: &Assessor) -> Option<Losses> {
    if !command.has("-D -d --delete") {
        return None;
    }
    look(command, assessor, |view, repository| {
        let commits: Option<Vec<_>> =
            targets(command).iter().map(|branch| view.commits_only_on(repository, branch)).collect();
        Some(Losses::of(commits?.concat()))
    })
}

fn stashed_work(command: &Command, assessor: &Assessor) -> Option<Losses> {
    // The disk does not show yet what this very call is about to stash.
    if assessor.stash.is_some() {
        return Some(Losses::unknown());
    }
    look(command, assessor, |view, repository| {
        let mut stashes = view.stashes(repository)?;
        if let ["drop", named @ ..] = &targets(command)[..] {
            let number =
                named.first().map_or(Ok(0), |name| name.trim_matches(|c: char| !c.is_ascii_digit()).parse()).ok()?;
            stashes = Vec::from_iter(stashes.into_iter().nth(number));
        }
        Some(Losses::of(stashes))
    })
}
