use std::path::PathBuf;

use engine::Event;
use jiff::Timestamp;

/// One recorded session, or one turn of a session that goes on.
#[derive(Debug, Default)]
pub struct Transcript {
    /// Its id.
    pub id: String,
    /// If it is one turn, the key that it shares with the others.
    pub session: Option<String>,
    /// The project's identity, if the record states one.
    pub project: Option<String>,
    /// The folder it ran in.
    pub cwd: String,
    /// For a subagent, the session that started it.
    pub parent: Option<String>,
    /// What happened, in order.
    pub events: Vec<(Timestamp, Event)>,
}

/// Why a file could not be read.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error(transparent)]
    File(#[from] store::Error),
    #[error("{}, line {line}: {problem}", path.display())]
    Line { path: PathBuf, line: usize, problem: String },
    #[error("{} holds no session", .0.display())]
    Empty(PathBuf),
}
