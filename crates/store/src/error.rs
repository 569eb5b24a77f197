use std::io;
use std::path::{Path, PathBuf};

/// The result of touching the disk.
pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong, and with which file.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("cannot {action} {}: {cause}", path.display())]
    Io { action: &'static str, path: PathBuf, cause: io::Error },
    #[error("{} is not UTF-8 or UTF-16 text; save it as UTF-8", .0.display())]
    NotText(PathBuf),
    #[error("{} is larger than the limit of {limit} bytes", path.display())]
    TooLarge { path: PathBuf, limit: u64 },
    #[error("another process has held {} for too long; try again", .0.display())]
    Busy(PathBuf),
    #[error("{} has format {found}, which only a newer Steersman reads; upgrade to use it", path.display())]
    Newer { path: PathBuf, found: u32 },
    #[error("{} is damaged; it is set aside, and a new one begun, when Steersman next starts", .0.display())]
    Damaged(PathBuf),
    #[error("database error: {0}")]
    Database(rusqlite::Error),
}

impl Error {
    /// Whether the file was simply not there.
    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Io { cause, .. } if cause.kind() == io::ErrorKind::NotFound)
    }

    /// Whether another process was in the way, so that a later try may succeed.
    pub fn is_busy(&self) -> bool {
        let is_held = |error: &rusqlite::Error| error.sqlite_error_code() == Some(rusqlite::ErrorCode::DatabaseBusy);
        matches!(self, Self::Busy(_)) || matches!(self, Self::Database(error) if is_held(error))
    }

    /// Whether a database file holds something that SQLite did not write.
    pub fn is_damage(&self) -> bool {
        use rusqlite::ErrorCode::{DatabaseCorrupt, NotADatabase};
        matches!(self, Self::Database(error) if matches!(error.sqlite_error_code(), Some(DatabaseCorrupt | NotADatabase)))
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::Database(error)
    }
}

/// Names the action and the path in an I/O error.
pub trait AtPath<T> {
    /// The error reads "cannot `action` `path`: …".
    fn at(self, action: &'static str, path: &Path) -> Result<T>;
}

impl<T, E: Into<io::Error>> AtPath<T> for std::result::Result<T, E> {
    fn at(self, action: &'static str, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::Io { action, path: path.to_owned(), cause: cause.into() })
    }
}
