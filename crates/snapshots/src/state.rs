//! A working copy at one moment.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::Metadata;

use serde::{Deserialize, Serialize};

use crate::name::Name;

/// What is at a path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Version {
    Absent,
    /// A file whose content is among our objects.
    Kept {
        object: String,
        size: u64,
        mode: u32,
    },
    Link(Name),
    /// A file or a link as the repository in this folder has committed it. `mode` is git's.
    Committed {
        repository: Name,
        blob: String,
        mode: u32,
    },
    /// A file that is past a limit, or cannot be read.
    Unkept {
        size: u64,
        modified: i64,
    },
}

/// What tells, without reading a file, that it has not been touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stamp {
    pub(crate) size: u64,
    /// In nanoseconds, as is the next.
    pub(crate) modified: i64,
    /// When anything about the file last changed, which no program can set back.
    pub(crate) touched: i64,
    pub(crate) mode: u32,
}

/// A path that differs from its commit, or that git does not follow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) version: Version,
    /// Absent if the file was written so lately that a second write might leave the same stamp.
    pub(crate) stamp: Option<Stamp>,
    /// Some of it came about outside the agent's calls.
    pub(crate) is_users: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct State {
    /// The top, if git follows it, and each repository or submodule inside, with its commit if it has one.
    #[serde(with = "pairs")]
    pub(crate) repositories: BTreeMap<Name, Option<String>>,
    #[serde(with = "pairs")]
    pub(crate) entries: BTreeMap<Name, Entry>,
    /// Build output, and whatever else was not looked into. Nothing is known of what is there.
    pub(crate) unseen: BTreeSet<Name>,
    /// Those of them that are no build output, and the files that were not kept.
    pub(crate) uncovered: BTreeSet<Name>,
}

/// What happened to one path.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Change {
    pub(crate) name: Name,
    pub(crate) before: Version,
    pub(crate) after: Version,
}

impl Version {
    pub(crate) fn object(&self) -> Option<(&str, u64)> {
        if let Self::Kept { object, size, .. } = self { Some((object, *size)) } else { None }
    }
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
        let since = file.modified().ok().and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
        let modified = since.unwrap_or_default().as_nanos() as i64;
        let mode = if file.permissions().readonly() { 0o444 } else { 0o644 };
        Self { size: file.len(), modified, touched: modified, mode }
    }

    /// Whether the file had surely been left alone by `time`. A file system's clock may run a tick behind.
    pub(crate) fn is_older_than(&self, time: i64) -> bool {
        let tick = if self.touched % 1_000_000_000 == 0 { 2_000_000_000 } else { 20_000_000 };
        self.touched.saturating_add(tick) < time
    }
}

impl State {
    pub(crate) fn sees(&self, name: &Name) -> bool {
        !self.unseen.contains(&Name::default())
            && name.folders().chain([name.clone()]).all(|part| !self.unseen.contains(&part))
    }

    /// The folder of the innermost repository that holds `name`, and its commit.
    pub(crate) fn repository_of(&self, name: &Name) -> Option<(&Name, &Option<String>)> {
        name.folders().rev().chain([Name::default()]).find_map(|folder| self.repositories.get_key_value(&folder))
    }

    pub(crate) fn commit(&self) -> Option<&str> {
        self.repositories.get(&Name::default())?.as_deref()
    }
}

/// A map as a list, since a name need not be text and so cannot be a key in JSON.
mod pairs {
    use super::{BTreeMap, Deserialize, Name, Serialize};

    pub(super) fn serialize<V: Serialize, S: serde::Serializer>(
        map: &BTreeMap<Name, V>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        to.collect_seq(map)
    }

    pub(super) fn deserialize<'d, V: Deserialize<'d>, D: serde::Deserializer<'d>>(
        from: D,
    ) -> Result<BTreeMap<Name, V>, D::Error> {
        Ok(Vec::deserialize(from)?.into_iter().collect())
    }
}
