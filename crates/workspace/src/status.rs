//! The one reader of how a working copy differs from its last commit, for the guard and for snapshots.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Instant;

use guard::GitState;

use crate::git::{Git, GitError, without_filters};

/// A command line has a limit, so git is asked about no more paths than this at once.
pub const MAX_PATHSPECS: usize = 100;
/// The names on one command line, well within what Windows allows.
const MAX_NAME_BYTES: usize = 24_000;
const STATUS: &str = "status --porcelain -z --no-renames --untracked-files=all --ignored=matching";

/// Asks git about one working copy, with the repository's filters switched off.
pub struct StatusReader {
    working_copy: PathBuf,
    overrides: Vec<String>,
}

/// Whom `git status` is run for.
#[derive(Clone, Copy)]
pub enum Purpose {
    /// Paths may be patterns, and a submodule that is at another commit is listed.
    Guard,
    /// Paths are literal, and submodules are left out, since each is asked about by itself.
    Snapshot,
}

/// A line of `git status`. An untracked or ignored folder stands for all that it holds.
pub struct StatusEntry {
    /// From the top of the working copy. It need not be text.
    pub path: Vec<u8>,
    /// How it differs, or `None` if all that has happened is that it was deleted.
    pub state: Option<GitState>,
}

/// A file that is marked skip-worktree or assume-unchanged.
struct Marked<'a> {
    name: &'a str,
    /// The id of its content in the index.
    blob: &'a str,
    state: GitState,
}

impl StatusReader {
    /// Looks up the repository's filters, once for all questions.
    pub fn new(deadline: Instant, working_copy: &Path) -> Self {
        Self { working_copy: working_copy.to_owned(), overrides: without_filters(deadline, working_copy) }
    }

    fn git(&self, deadline: Instant, arguments: &str) -> Git {
        Git::at(&self.working_copy, deadline).args(&self.overrides).args(arguments.split(' '))
    }

    /// What `git status` lists among `pathspecs`. None stands for everything.
    pub fn entries(
        &self,
        deadline: Instant,
        purpose: Purpose,
        pathspecs: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Result<Vec<StatusEntry>, GitError> {
        let arguments = match purpose {
            Purpose::Guard => format!("{STATUS} --ignore-submodules=dirty --"),
            // Told to go by less than the whole stamp, git would call an edited file clean.
            Purpose::Snapshot => format!(
                "-c core.trustctime=true -c core.checkStat=default --literal-pathspecs {STATUS} --ignore-submodules=all --"
            ),
        };
        let output = self.git(deadline, &arguments).args(pathspecs).output()?;
        Ok(output.split(|byte| *byte == 0).filter_map(entry).collect())
    }

    /// The edits among `pathspecs` that `git status` does not list, since the user told git to overlook those files.
    pub fn hidden_edits(&self, deadline: Instant, pathspecs: &[String]) -> Result<Vec<(String, GitState)>, GitError> {
        let index = self.git(deadline, "ls-files -v --stage -z --").args(pathspecs).text()?;
        // A sparse checkout marks the files that it leaves out.
        let is_there = |file: &Marked| self.working_copy.join(file.name).symlink_metadata().is_ok_and(|f| f.is_file());
        let mut files: Vec<_> = index.split('\0').filter_map(marked).filter(is_there).collect();
        // A file is unedited if it matches as it is, or once git has converted its line ends.
        for hash in ["hash-object --no-filters --", "hash-object --"] {
            let longest = files.iter().map(|file| file.name.len()).max().unwrap_or_default();
            let mut ids = String::new();
            for batch in files.chunks((MAX_NAME_BYTES / (longest + 3)).max(1)) {
                ids += &self.git(deadline, hash).args(batch.iter().map(|file| file.name)).text()?;
            }
            let mut ids = ids.lines();
            files.retain(|file| ids.next() != Some(file.blob));
        }
        Ok(files.into_iter().map(|file| (file.name.to_owned(), file.state)).collect())
    }
}

/// Reads `XY PATH`, where `X` is about the index and `Y` about the file.
fn entry(record: &[u8]) -> Option<StatusEntry> {
    let (code, path) = record.split_at_checked(3)?;
    let state = match code {
        b"?? " => Some(GitState::Untracked),
        b"!! " => Some(GitState::Ignored),
        b" D " | b"D  " => None,
        [_, b' ', _] => Some(GitState::Staged),
        _ => Some(GitState::Modified),
    };
    Some(StatusEntry { path: path.to_vec(), state })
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
