use std::path::PathBuf;

use engine::Event;
use jiff::Timestamp;

/// One recorded session, or one turn of a session that goes on.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    /// Its id.
    pub id: String,
    /// If it is one turn, the key that it shares with the others.
    pub session: Option<String>,
    /// The project's identity, if the record states one.
    pub project: Option<String>,
    /// The folder it ran in.
    pub cwd: String,
    /// What else tells its project, for the day when that folder is gone.
    pub origin: Option<Origin>,
    /// For a subagent, the session that started it.
    pub parent: Option<String>,
    /// What happened, in order.
    pub events: Vec<(Timestamp, Event)>,
}

impl Transcript {
    /// Where it ran.
    pub fn site(&self) -> Site {
        Site { cwd: self.cwd.clone(), origin: self.origin.clone() }
    }
}

/// What tells the project of a recorded session.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    /// See [`Transcript::cwd`].
    pub cwd: String,
    /// See [`Transcript::origin`].
    pub origin: Option<Origin>,
}

/// What a log says of the repository that its session ran in.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// The address of its git remote.
    Remote(String),
    /// The session ran in a worktree that the host had made.
    Worktree {
        /// The top of that worktree.
        root: String,
        /// The working copy that it was made from.
        of: String,
    },
}

/// Why a file could not be read.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error(transparent)]
    File(#[from] store::Error),
    #[error("{}, line {line}: {problem}", path.display())]
    Line { path: PathBuf, line: usize, problem: String },
    #[error("{} is not a list in YAML: {problem}", path.display())]
    Settings { path: PathBuf, problem: String },
    #[error("{} holds no session", .0.display())]
    Empty(PathBuf),
}
