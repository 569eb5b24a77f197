//! What can be at a path, and how to tell without reading it that it is still the same.

use std::fs::Metadata;

use serde::{Deserialize, Serialize};

use crate::name::Name;

/// What is at a path.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Version {
    Absent,
    /// A file whose content is among our objects.
    Kept {
        object: String,
        size: u64,
        mode: u32,
    },
    Link(Name),
    /// A file that has the bytes of a blob of the repository in this folder, with `\r` before each `\n` if `crlf`.
    Blob {
        repository: Name,
        blob: String,
        size: u64,
        mode: u32,
        crlf: bool,
    },
    /// Only in steps of format 1: a file or a link as a checkout would write it. `mode` is git's.
    Committed {
        repository: Name,
        blob: String,
        mode: u32,
    },
    /// A file that is past a limit or cannot be read, or a whole folder that was not looked into.
    Unkept {
        size: u64,
        modified: i64,
    },
    /// A branch or an entry of the stash.
    Ref(Ref),
}

/// A name that a repository has for a commit.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Ref {
    pub(crate) repository: Name,
    pub(crate) commit: String,
    pub(crate) kind: RefKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum RefKind {
    Branch { name: String },
    Stash { message: String },
}

impl Version {
    /// Something of which nothing is known but that it was there.
    pub(crate) const UNKNOWN: Self = Self::Unkept { size: 0, modified: 0 };

    pub(crate) fn object(&self) -> Option<(&str, u64)> {
        if let Self::Kept { object, size, .. } = self { Some((object, *size)) } else { None }
    }

    /// Its object, unless it is empty. All empty files are alike, so that says nothing of where one came from.
    pub(crate) fn content(&self) -> Option<&str> {
        self.object().filter(|(_, size)| *size > 0).map(|(object, _)| object)
    }

    pub(crate) fn is_unkept(&self) -> bool {
        matches!(self, Self::Unkept { .. })
    }
}

/// What tells, without reading a file, that it has not been touched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Stamp {
    pub(crate) size: u64,
    /// In nanoseconds, as is the next.
    pub(crate) modified: i64,
    /// When anything about the file last changed, which no program can set back.
    pub(crate) touched: i64,
    pub(crate) mode: u32,
}

impl Stamp {
    #[cfg(unix)]
    pub(crate) fn of(file: &Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;
        let nanoseconds = |seconds: i64, rest| seconds.saturating_mul(1_000_000_000).saturating_add(rest);
        Self {
            size: file.len(),
            modified: nanoseconds(file.mtime(), file.mtime_nsec()),
            touched: nanoseconds(file.ctime(), file.ctime_nsec()),
            mode: file.mode() & 0o7777,
        }
    }

    #[cfg(not(unix))]
    pub(crate) fn of(file: &Metadata) -> Self {
        let modified = file.modified().map_or(0, nanoseconds);
        let mode = if file.permissions().readonly() { 0o444 } else { 0o644 };
        Self { size: file.len(), modified, touched: modified, mode }
    }

    /// What a move leaves as it is.
    pub(crate) fn mark(&self) -> (u64, i64) {
        (self.size, self.modified)
    }

    pub(crate) fn unkept(&self) -> Version {
        Version::Unkept { size: self.size, modified: self.modified }
    }
}

/// Whether the time `of_file` surely came before `time`. A file system's clock may run a tick behind.
pub(crate) fn is_before(of_file: i64, time: i64) -> bool {
    let tick = if of_file % 1_000_000_000 == 0 { 2_000_000_000 } else { 12_000_000 };
    of_file.saturating_add(tick) < time
}

pub(crate) fn nanoseconds(time: std::time::SystemTime) -> i64 {
    time.duration_since(std::time::UNIX_EPOCH).unwrap_or_default().as_nanos() as i64
}

/// Files carry the system's time, whatever time the caller goes by.
pub(crate) fn system_time() -> i64 {
    nanoseconds(std::time::SystemTime::now())
}
