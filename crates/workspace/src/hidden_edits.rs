//! The edits that `git status` does not show, since the user told git to overlook those files.

use std::path::Path;
use std::time::Instant;

use guard::GitState;

use crate::git::{git_until, without_filters};

/// The names on one command line, well within what Windows allows.
const MAX_NAME_BYTES: usize = 24_000;

type Git<'a> = &'a dyn Fn(&[&str]) -> Option<String>;

/// A file that is marked skip-worktree or assume-unchanged.
struct Marked<'a> {
    name: &'a str,
    /// The id of its content in the index.
    blob: &'a str,
    state: GitState,
}

/// All marked files of the work tree `top` that differ from the index, by paths from there.
pub fn edited_in_hiding(deadline: Instant, top: &Path) -> Option<Vec<String>> {
    let overrides = without_filters(deadline, top);
    let git = |arguments: &[&str]| {
        git_until(
            deadline,
            top,
            &overrides.iter().map(String::as_str).chain(arguments.iter().copied()).collect::<Vec<_>>(),
        )
    };
    Some(hidden_edits(&git, top, &[])?.into_iter().map(|(name, _)| name).collect())
}

/// The marked files among `pathspecs` that differ from the index, by paths from `top`. `git` must run no filters.
pub(crate) fn hidden_edits(git: Git, top: &Path, pathspecs: &[&str]) -> Option<Vec<(String, GitState)>> {
    let index = git(&[&["ls-files", "-v", "--stage", "-z", "--"], pathspecs].concat())?;
    // A sparse checkout marks the files that it leaves out.
    let is_there = |file: &Marked| top.join(file.name).symlink_metadata().is_ok_and(|found| found.is_file());
    let files = index.split('\0').filter_map(marked).filter(is_there).collect();
    // A file is unedited if it matches as it is, or once git has converted its line ends.
    let files = differing(git, &["hash-object", "--no-filters", "--"], files)?;
    let files = differing(git, &["hash-object", "--"], files)?;
    Some(files.into_iter().map(|file| (file.name.to_owned(), file.state)).collect())
}

/// Reads `TAG MODE BLOB STAGE\tNAME`. The tag is `S` for skip-worktree, and in lower case for assume-unchanged.
fn marked(line: &str) -> Option<Marked<'_>> {
    let state = match line.chars().next()? {
        'S' | 's' => GitState::SkipWorktree,
        'h' => GitState::AssumeUnchanged,
        _ => return None,
    };
    let (fields, name) = line.split_once('\t')?;
    Some(Marked { name, blob: fields.split(' ').nth(2)?, state })
}

/// Those of `files` for which the git command `hash` prints another id than the index has.
fn differing<'a>(git: Git, hash: &[&str], mut files: Vec<Marked<'a>>) -> Option<Vec<Marked<'a>>> {
    let names: Vec<_> = files.iter().map(|file| file.name).collect();
    let longest = names.iter().map(|name| name.len()).max().unwrap_or_default();
    let mut ids = String::new();
    for batch in names.chunks((MAX_NAME_BYTES / (longest + 3)).max(1)) {
        ids += &git(&[hash, batch].concat())?;
    }
    let mut ids = ids.lines();
    files.retain(|file| ids.next() != Some(file.blob));
    Some(files)
}
