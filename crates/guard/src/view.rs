//! The facts that the guard needs from the disk and from git. Each answer is bounded in time, and runs nothing of
//! the command that is being judged. Paths are absolute, with `/`.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

/// A file, folder or link that exists.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Where it is.
    pub path: String,
    /// It is a folder.
    pub is_folder: bool,
    /// It is a regular file with something in it.
    pub has_content: bool,
    /// When it was made, where the file system records that.
    pub born: Option<Timestamp>,
}

/// Entries, as many as there was time for.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    /// The entries.
    pub entries: Vec<Entry>,
    /// There are more.
    pub cut_short: bool,
}

/// A commit, or an entry of the stash.
#[derive(Clone, Debug)]
pub struct Commit {
    /// Its full id.
    pub id: String,
    /// Its name and its subject.
    pub line: String,
    /// When it was first written.
    pub written: Timestamp,
}

/// Why git could not give a file back as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum GitState {
    /// It has changes that are not staged, and perhaps staged ones too.
    Modified,
    /// It has staged changes only.
    Staged,
    /// It was never added.
    Untracked,
    /// It is ignored.
    Ignored,
    /// It has edits, and is marked skip-worktree: git neither saves nor discards them.
    SkipWorktree,
    /// It has edits, and is marked assume-unchanged: git does not save them, but does discard them.
    AssumeUnchanged,
}

/// A view of the disk.
pub trait View {
    /// `path` with `~` and the links above its last part resolved.
    fn locate(&self, path: &str) -> String;

    /// What exists at a path or a pattern.
    fn expand(&self, pattern: &str) -> Listing;

    /// The files below `folder`, leaving out whatever `skip` is true of.
    fn files(&self, folder: &str, skip: &dyn Fn(&str) -> bool) -> Listing;

    /// The top of the git work tree that holds `path`.
    fn repository(&self, path: &str) -> Option<String>;

    /// The files and folders at or below `paths` that differ from the last commit, or `None` if git cannot say.
    fn status(&self, repository: &str, paths: &[String]) -> Option<Vec<(String, GitState)>>;

    /// The commits on `branch` that no other branch, tag or remote reaches, nor the revision `kept`.
    fn commits_only_on(&self, repository: &str, branch: &str, kept: Option<&str>) -> Option<Vec<Commit>>;

    /// The folders of the submodules.
    fn submodules(&self, repository: &str) -> Option<Vec<String>>;

    /// The record of the snapshots, if there is one to ask.
    fn record(&self) -> Option<&dyn Record>;

    /// Whether `path` lies where a host keeps files of its own, such as its memory and its plans.
    fn is_hosts(&self, path: &str) -> bool;

    /// The stash, newest first.
    fn stashes(&self, repository: &str) -> Option<Vec<Commit>>;
}

/// A file or a folder that may hold work of the user's which git does not have.
#[derive(Clone, Debug)]
pub struct Stake {
    /// Where it is.
    pub path: String,
    /// A snapshot has it.
    pub is_kept: bool,
    /// It is named like build output.
    pub is_output: bool,
}

/// What the snapshots know of the working copies that they follow.
pub trait Record {
    /// Whether `path` lies in such a working copy.
    fn follows(&self, path: &str) -> bool;

    /// What is at stake at or below `path`, or `None` if no snapshot can be taken.
    fn at_stake(&self, path: &str) -> Option<Vec<Stake>>;

    /// Whether an undo could bring back the commits that only `tip` leads to.
    fn keeps_commits(&self, repository: &str, tip: &str) -> bool;

    /// Whether the user has once agreed to lose this folder of build output, which is from the top of the workspace.
    fn is_given_up(&self, folder: &str) -> bool;
}
