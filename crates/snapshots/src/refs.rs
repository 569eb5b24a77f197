//! Where a repository's HEAD, branches and stash stand.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use trace::text::fingerprint;
use walkdir::WalkDir;
use workspace::GitFolders;

use crate::git::{Answer, Repository, lines};
use crate::name::Name;
use crate::version::{Ref, RefKind, Stamp};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Refs {
    /// While this stays the same, so does the rest.
    pub(crate) pulse: u64,
    pub(crate) head: Option<String>,
    /// The commit that an unfinished merge or rebase is bringing in.
    pub(crate) incoming: Option<String>,
    /// The newest entry of HEAD's reflog.
    pub(crate) last_move: Option<Move>,
    pub(crate) branches: BTreeMap<String, String>,
    pub(crate) stashes: Vec<Stash>,
}

/// An entry of HEAD's reflog.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Move {
    pub(crate) to: String,
    /// Tells it from the other moves to that commit.
    mark: String,
    /// What git calls it, such as `commit (amend)` or `pull`.
    pub(crate) action: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stash {
    pub(crate) commit: String,
    /// The commit that it was made on, its index, and its untracked files if it has any.
    pub(crate) parents: Vec<String>,
    pub(crate) message: String,
}

/// A fingerprint of the files in which git keeps the refs of the repository in `folder`. It spares asking git.
pub(crate) fn pulse(folder: &Path) -> u64 {
    let Some(GitFolders { own, common }) = GitFolders::of(folder) else { return 0 };
    let of_copy = ["HEAD", "logs/HEAD", "MERGE_HEAD", "REBASE_HEAD", "reftable"].map(|name| own.join(name));
    let shared =
        ["packed-refs", "refs/heads", "refs/stash", "logs/refs/stash", "reftable"].map(|name| common.join(name));
    let files = of_copy.into_iter().chain(shared).flat_map(WalkDir::new).flatten();
    let mark = |file: walkdir::DirEntry| {
        let stamp = file.path().metadata().ok().map(|file| Stamp::of(&file));
        // A ref may change twice within one tick of the clock, and keeps its size.
        let content = stamp.filter(|stamp| stamp.size < 200).map(|_| std::fs::read(file.path()).ok());
        fingerprint((file.path(), stamp, content))
    };
    files.map(mark).fold(1, u64::wrapping_add)
}

impl Repository {
    pub(crate) fn refs(&self) -> Answer<Refs> {
        let pulse = pulse(&self.folder);
        let names = ["HEAD", "MERGE_HEAD", "REBASE_HEAD", "refs/stash"];
        let found = self.git("cat-file --batch-check=%(objectname)").input(lines(names)).output()?;
        let found = String::from_utf8_lossy(&found);
        let mut commits = found.lines().map(|line| (!line.contains(' ')).then(|| line.to_owned()));
        let [head, merged, rebased, stash] = names.map(|_| commits.next().flatten());
        let listing = self.text("for-each-ref --format=%(refname:lstrip=2)%20%(objectname) refs/heads")?;
        let branches = listing.lines().filter_map(|line| line.split_once(' '));
        Ok(Refs {
            pulse,
            last_move: if head.is_some() { self.moves(1)?.pop() } else { None },
            head,
            incoming: merged.or(rebased),
            branches: branches.map(|(name, commit)| (name.to_owned(), commit.to_owned())).collect(),
            stashes: if stash.is_some() { self.stashes()? } else { Vec::new() },
        })
    }

    /// The latest moves of HEAD, newest first.
    pub(crate) fn moves(&self, count: usize) -> Answer<Vec<Move>> {
        let log = format!("log -g --no-show-signature --date=unix --format=%H%x09%gd%x09%gs -n {count} HEAD --");
        let read = |line: &str| {
            let (to, rest) = line.split_once('\t')?;
            let action = rest.split_once('\t')?.1.split(':').next()?;
            Some(Move { to: to.to_owned(), mark: trace::text::digest(rest), action: action.to_owned() })
        };
        Ok(self.text(&log)?.lines().filter_map(read).collect())
    }

    fn stashes(&self) -> Answer<Vec<Stash>> {
        let read = |line: &str| {
            let (commits, message) = line.split_once('\t')?;
            let mut commits = commits.split(' ').map(String::from);
            Some(Stash { commit: commits.next()?, parents: commits.collect(), message: message.to_owned() })
        };
        let log = self.text("log -g --no-show-signature --format=%H%x20%P%x09%gs refs/stash --")?;
        Ok(log.lines().filter_map(read).collect())
    }
}

impl Refs {
    /// The commit that a branch, or an entry of the stash that is like this one, has now.
    pub(crate) fn commit_of(&self, wanted: &Ref) -> Option<&str> {
        match &wanted.kind {
            RefKind::Branch { name } => self.branches.get(name).map(String::as_str),
            RefKind::Stash { .. } => {
                self.stashes.iter().map(|stash| stash.commit.as_str()).find(|commit| *commit == wanted.commit)
            }
        }
    }
}

impl Ref {
    /// The name that it goes by in the log. No file that is followed has such a name.
    pub(crate) fn name(&self) -> Name {
        let path = match &self.kind {
            RefKind::Branch { name } => format!(".git/refs/heads/{name}"),
            RefKind::Stash { .. } => format!(".git/refs/stash/{}", self.commit),
        };
        self.repository.join(path.as_bytes())
    }
}

impl std::fmt::Display for Ref {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.kind {
            RefKind::Branch { name } => write!(f, "branch {name}"),
            RefKind::Stash { message } => write!(f, "stash \"{}\"", trace::redact(message)),
        }
    }
}
