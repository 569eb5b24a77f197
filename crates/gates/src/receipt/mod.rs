//! What a turn changed, how that was checked, and what was committed. It reads no message, so no wording gets past it.

mod concerns;
mod weakening;
mod wording;

use serde::{Deserialize, Serialize};
use trace::{Tally, Verdict, redact};
use words::Text;

use crate::ledger::{Run, name_of};
use crate::{CheckState, Ledger};

/// The kind of one of the user's own checks.
const REQUIRED: &str = "check";
/// A concern names this many files, since it has to fit in the line at the end of a turn.
const FILES_NAMED: usize = 3;

/// The account of one turn.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Receipt {
    /// The paths of the files that it changed, from the top of the working copy.
    pub changed: Vec<String>,
    /// What became of each, if snapshots were taken.
    #[serde(default)]
    pub files: Vec<ChangedFile>,
    /// The latest run of each check.
    pub checks: Vec<ReceiptCheck>,
    /// What git says, if there is a repository and the turn changed or pushed anything.
    #[serde(default)]
    pub git: Option<GitFacts>,
    /// What the user should know before relying on the work. An earlier release stored these already worded.
    pub concerns: Vec<Text>,
}

/// A check in a receipt.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ReceiptCheck {
    /// `test`, `lint`, `types`, `build` or `check`.
    pub kind: String,
    /// The command.
    pub command: String,
    /// How it came out.
    pub outcome: Verdict,
    /// Nothing but prose and layout has changed since it ran.
    pub fresh: bool,
    /// It looked at only some files or tests.
    #[serde(default)]
    pub partial: bool,
    /// What it counted.
    pub tally: Option<Tally>,
}

/// What the snapshots and git show of a turn.
#[derive(Debug, Default)]
pub struct Work {
    /// The files that its calls changed.
    pub files: Vec<ChangedFile>,
    /// What git says.
    pub git: Option<GitFacts>,
}

/// A file from the start of a turn to its end.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ChangedFile {
    /// From the top of the working copy.
    pub path: String,
    /// `added`, `removed` or `edited`.
    pub change: String,
    /// How many lines came, if it is text.
    pub added: usize,
    /// How many went.
    pub removed: usize,
    /// The lines that came. They may hold secrets, so they are never stored or shown.
    #[serde(skip)]
    pub added_text: String,
    /// Those that went.
    #[serde(skip)]
    pub removed_text: String,
}

/// How the repository stands at the end of a turn.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct GitFacts {
    /// Those that the turn made, oldest first.
    pub commits: Vec<Commit>,
    /// How many commits of the checked-out branch no remote has. Without a remote, none.
    pub unpushed: u32,
    /// The files that differ from the last commit, whoever changed them.
    pub uncommitted: Vec<String>,
    /// The files in the turn's commits that no agent had changed.
    pub users_files: Vec<String>,
    /// Why the turn's last push failed.
    pub failed_push: Option<String>,
}

/// A commit in a receipt.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Commit {
    /// Its short id.
    pub id: String,
    /// The first line of its message.
    pub subject: String,
}

impl Ledger {
    /// The receipt of the turn so far. Without `work` it goes by what the calls named. `required` are the user's checks.
    pub fn receipt(&self, work: Option<Work>, required: &[&str], workspace: &str) -> Receipt {
        let named = work.is_none().then_some(&self.changes.in_turn);
        let Work { mut files, mut git } = work.unwrap_or_default();
        if let Some(git) = &mut git {
            git.failed_push = self.push.clone().and_then(Result::err);
        }
        let mut checks: Vec<_> = self.runs_of_the_turn().map(|run| self.check_of(run)).collect();
        for command in required.iter().filter(|_| self.has_changed_code()) {
            self.add_required(command, workspace, &mut checks);
        }
        let concerns = self.concerns(&files, git.as_ref(), &checks, required);
        for file in &mut files {
            (file.path, file.added_text, file.removed_text) = (redact(&file.path), String::new(), String::new());
        }
        Receipt {
            changed: files
                .iter()
                .map(|file| &file.path)
                .chain(named.into_iter().flatten())
                .map(|it| redact(it))
                .collect(),
            concerns: concerns.into_iter().map(|concern| concern.map_quotes(&redact)).collect(),
            files,
            checks,
            git,
        }
    }

    /// A false start is left out once a run of its kind has got going.
    fn runs_of_the_turn(&self) -> impl DoubleEndedIterator<Item = &Run> {
        let is_superseded = |run: &Run| {
            let got_going = |other: &Run| other.kind == run.kind && other.revision > run.revision;
            run.is_a_false_start && self.runs.iter().any(got_going)
        };
        self.runs.iter().filter(move |run| run.is_of_this_turn && !is_superseded(run))
    }

    fn check_of(&self, run: &Run) -> ReceiptCheck {
        ReceiptCheck {
            kind: name_of(run.kind).to_owned(),
            command: run.command.clone(),
            outcome: run.verdict,
            fresh: self.is_fresh(run),
            partial: !run.is_whole(),
            tally: run.tally,
        }
    }

    /// A check that the user has named is whole, whatever it selects.
    fn add_required(&self, command: &str, workspace: &str, checks: &mut Vec<ReceiptCheck>) {
        let outcome = match self.state_of(command, workspace) {
            CheckState::Passed => Verdict::Passed,
            CheckState::Failed(_) => Verdict::Failed,
            CheckState::Hidden => Verdict::Unknown,
            CheckState::Due => return,
        };
        let is_listed = |check: &ReceiptCheck| check.command == command && !check.partial;
        if !checks.iter().any(is_listed) {
            let (kind, command) = (REQUIRED.to_owned(), redact(command));
            checks.push(ReceiptCheck { kind, command, outcome, fresh: true, partial: false, tally: None });
        }
    }
}

impl Receipt {
    /// Whether the turn changed a file, made a commit, or failed to push.
    pub fn is_eventful(&self) -> bool {
        let in_git = |git: &GitFacts| !git.commits.is_empty() || git.failed_push.is_some();
        !self.changed.is_empty() || self.git.as_ref().is_some_and(in_git)
    }
}
