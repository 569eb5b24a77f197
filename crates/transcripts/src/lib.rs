//! Recorded sessions, read as the events of a live one.
//!
//! `dsh` reads DSH's own logs, and is the only Rust code that knows their shapes. `runs` reads the run format: one
//! JSON object a line, for sessions recorded by anything else.

mod dsh;
mod lines;
mod runs;

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use trace::{Invocation, Report};

pub use dsh::logs_below;

/// One recorded session.
#[derive(Debug)]
pub struct Transcript {
    /// The session's id.
    pub id: String,
    /// The project's identity, if the record states one.
    pub project: Option<String>,
    /// The folder it ran in.
    pub cwd: String,
    /// For a subagent, the session that started it.
    pub parent: Option<String>,
    /// What happened, in order.
    pub moments: Vec<(Timestamp, Moment)>,
}

/// Something that happened in a session.
#[derive(Debug)]
pub enum Moment {
    /// A model request is made, with the user's new message if there is one.
    Request(Option<String>),
    /// A tool is called.
    Call(Invocation),
    /// A tool returns.
    Result(Invocation, Report),
    /// The host says that a background job has ended.
    JobEnded(Report),
    /// The model means to end its turn with this message.
    Final(String),
    /// The turn is over.
    TurnEnd,
    /// Earlier messages leave the context.
    Compaction,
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

/// The sessions in a DSH log or a file of runs, which may be compressed with zstd or gzip.
pub fn read(path: &Path) -> Result<Box<dyn Iterator<Item = Result<Transcript, Error>>>, Error> {
    let mut lines = lines::Lines::open(path)?;
    let first = lines.next().ok_or_else(|| Error::Empty(path.to_owned()))??;
    if dsh::is_header(&first) {
        return Ok(Box::new([dsh::read(&first, lines)].into_iter()));
    }
    let mut first = Some(Ok(first));
    Ok(Box::new(std::iter::from_fn(move || {
        let line = first.take().or_else(|| lines.next())?;
        Some(line.and_then(|run| runs::read(run).map_err(|problem| lines.error(problem))))
    })))
}
