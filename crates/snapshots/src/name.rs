use std::ffi::OsStr;
use std::fmt;
use std::path::{Path, PathBuf};

use rusqlite::types::{Assign, FromSql, FromSqlResult, ToSql, ValueRef};
use serde::{Deserialize, Serialize};

/// What SQLite and DuckDB add to a database's name for its journals.
const JOURNALS: [&str; 4] = ["-wal", "-shm", "-journal", ".wal"];

/// A path from the top of a working copy, with `/`, or the target of a link. It need not be text.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub(crate) struct Name(pub(crate) Vec<u8>);

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Stored {
    Text(String),
    Bytes(Vec<u8>),
}

impl From<Stored> for Name {
    fn from(stored: Stored) -> Self {
        match stored {
            Stored::Text(text) => Self(text.into()),
            Stored::Bytes(bytes) => Self(bytes),
        }
    }
}

impl From<Name> for Stored {
    fn from(name: Name) -> Self {
        String::from_utf8(name.0).map_or_else(|error| Self::Bytes(error.into_bytes()), Self::Text)
    }
}

impl Name {
    /// The database that a journal belongs to, or else itself. Neither means anything without the other.
    pub(crate) fn database(&self) -> Self {
        let database = JOURNALS.iter().find_map(|ending| self.0.strip_suffix(ending.as_bytes()));
        Self(database.unwrap_or(&self.0).to_vec())
    }

    /// Its database and all the journals which that could have.
    pub(crate) fn with_journals(&self) -> impl Iterator<Item = Self> + use<> {
        let database = self.database();
        [""].into_iter().chain(JOURNALS).map(move |ending| Self([&database.0, ending.as_bytes()].concat()))
    }

    /// Whether it is named like local settings, a key or a database.
    pub(crate) fn is_private(&self) -> bool {
        guard::is_private(&self.database().to_string())
    }

    pub(crate) fn of(path: impl AsRef<OsStr>) -> Self {
        let slashed = |byte: &u8| if cfg!(windows) && *byte == b'\\' { b'/' } else { *byte };
        Self(path.as_ref().as_encoded_bytes().iter().map(slashed).collect())
    }

    pub(crate) fn path(&self) -> PathBuf {
        #[cfg(unix)]
        return <OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(&self.0).into();
        #[cfg(not(unix))]
        return self.to_string().into();
    }

    /// Where it is on the disk.
    pub(crate) fn at(&self, working_copy: &Path) -> PathBuf {
        if self.0.is_empty() { working_copy.to_owned() } else { working_copy.join(self.path()) }
    }

    /// A file of `working_copy`, as it is shown to someone in the one at `here`.
    pub(crate) fn shown(&self, working_copy: &Path, here: &Path) -> String {
        let full = Self::of(self.at(working_copy));
        full.below(&Self::of(here)).unwrap_or(full).to_string()
    }

    pub(crate) fn join(&self, rest: &[u8]) -> Self {
        let rest = rest.strip_suffix(b"/").unwrap_or(rest);
        Self(if self.0.is_empty() { rest.to_vec() } else { [&self.0, &b"/"[..], rest].concat() })
    }

    /// The rest of it below `folder`, which is empty for the folder itself.
    pub(crate) fn below(&self, folder: &Self) -> Option<Self> {
        let rest = self.0.strip_prefix(&*folder.0)?;
        let rest = if folder.0.is_empty() || rest.is_empty() { rest } else { rest.strip_prefix(b"/")? };
        Some(Self(rest.to_vec()))
    }

    /// The folders above it, the outermost first, without the top itself.
    pub(crate) fn folders(&self) -> impl DoubleEndedIterator<Item = Self> {
        self.0.iter().enumerate().filter(|(_, byte)| **byte == b'/').map(|(end, _)| Self(self.0[..end].to_vec()))
    }

    /// Itself and the folders above it, the innermost first, with the top.
    pub(crate) fn ancestors(&self) -> impl Iterator<Item = Self> + use<> {
        std::iter::successors(Some(self.clone()), |name| (!name.0.is_empty()).then(|| name.parent()))
    }

    pub(crate) fn parent(&self) -> Self {
        self.folders().next_back().unwrap_or_default()
    }

    /// Whether it can be reached without following a link, which might lead out of the working copy.
    pub(crate) fn is_reachable(&self, working_copy: &Path) -> bool {
        self.folders().all(|folder| !folder.at(working_copy).is_symlink())
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.0))
    }
}

impl ToSql for Name {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        self.0.to_sql(to)
    }
}

impl FromSql for Name {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        Ok(Self(value.as_bytes()?.to_vec()))
    }
}
