use std::path::PathBuf;

/// The result of taking or using a snapshot.
pub type Result<T> = std::result::Result<T, Error>;

/// Why that did not work.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error("no snapshots are taken of {}, which is or holds your home folder; start in a project to have undo", .0.display())]
    TooWide(PathBuf),
    #[error("files have changed since the preview, so nothing was taken back; look at it again")]
    Outdated,
    #[error("no turn that changed files is on record in {}", .0.display())]
    NothingToUndo(PathBuf),
    #[error("no turn that changed files is left in this session; `steersman undo list` shows those of every session")]
    NothingInSession,
    #[error("this working copy has no snapshot {0}; `undo --list` shows those that it has")]
    NoSuchSnapshot(String),
    #[error("{0} is not among the files that were changed")]
    NotChanged(String),
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::Store(error.into())
    }
}
