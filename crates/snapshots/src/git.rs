//! What git knows of one repository. Every question only reads, and runs none of the repository's own programs.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Instant;

use crate::name::Name;

/// Beyond this many paths, a whole tree is listed, since a command line has a limit.
const MAX_PATHSPECS: usize = 100;
const EMPTY_TREE: &str = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";
pub(crate) const LINK_MODE: u32 = 0o120_000;

pub(crate) struct Repository {
    folder: PathBuf,
    deadline: Instant,
}

/// Why git could not give a path back as it is. When a snapshot is full, the later sorts go first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    Changed,
    Untracked,
    Ignored,
}

pub(crate) struct Status {
    pub(crate) commit: Option<String>,
    /// From the repository's own top. An untracked or ignored folder stands for all that it holds.
    pub(crate) paths: Vec<(Name, Standing)>,
}

impl Repository {
    pub(crate) fn at(folder: PathBuf, deadline: Instant) -> Self {
        Self { folder, deadline }
    }

    fn ask<A: Into<OsString>>(&self, arguments: impl IntoIterator<Item = A>) -> Option<Vec<u8>> {
        workspace::git_bytes(self.deadline, &self.folder, &arguments.into_iter().map(Into::into).collect::<Vec<_>>())
    }

    fn without_filters(&self) -> Vec<OsString> {
        workspace::without_filters(self.deadline, &self.folder).into_iter().map(OsString::from).collect()
    }

    pub(crate) fn status(&self) -> Option<Status> {
        let status = "status --porcelain=v2 -z --branch --no-ahead-behind --no-renames --untracked-files=all \
                      --ignored=matching --ignore-submodules=all";
        let output = self.ask(self.without_filters().into_iter().chain(status.split(' ').map(OsString::from)))?;
        let mut status = Status { commit: None, paths: Vec::new() };
        for record in output.split(|byte| *byte == 0) {
            let after = |fields: usize| {
                Name::default().join(record.splitn(fields + 1, |byte| *byte == b' ').last().unwrap_or_default())
            };
            match record.first() {
                Some(b'#') if record.starts_with(b"# branch.oid ") => {
                    status.commit = Some(after(2).to_string()).filter(|commit| commit != "(initial)");
                }
                Some(b'1') => status.paths.push((after(8), Standing::Changed)),
                Some(b'u') => status.paths.push((after(10), Standing::Changed)),
                Some(b'?') => status.paths.push((after(1), Standing::Untracked)),
                Some(b'!') => status.paths.push((after(1), Standing::Ignored)),
                _ => {}
            }
        }
        Some(status)
    }

    pub(crate) fn submodules(&self) -> Vec<Name> {
        if !self.folder.join(".gitmodules").is_file() {
            return Vec::new();
        }
        let list = ["config", "-z", "--file", ".gitmodules", "--get-regexp", r"^submodule\..*\.path$"];
        let output = self.ask(list).unwrap_or_default();
        let paths = output.split(|byte| *byte == 0).filter_map(|entry| entry.splitn(2, |byte| *byte == b'\n').nth(1));
        // The file comes with the repository, and so may name any place.
        let is_inside =
            |name: &Name| name.path().components().all(|part| matches!(part, std::path::Component::Normal(_)));
        paths.map(|path| Name::default().join(path)).filter(|name| !name.0.is_empty() && is_inside(name)).collect()
    }

    /// The paths that differ between two commits.
    pub(crate) fn differences(&self, from: Option<&str>, to: Option<&str>) -> Option<Vec<Name>> {
        let [from, to] = [from, to].map(|commit| commit.unwrap_or(EMPTY_TREE));
        let output =
            self.ask(["diff-tree", "-r", "-z", "--name-only", "--no-renames", "--ignore-submodules", from, to])?;
        Some(output.split(|byte| *byte == 0).filter(|path| !path.is_empty()).map(|path| Name(path.to_vec())).collect())
    }

    /// The blob and the mode of each of `names` that `commit` has.
    pub(crate) fn blobs(&self, commit: &str, names: &[Name]) -> Option<BTreeMap<Name, (String, u32)>> {
        let wanted = names.iter().filter(|_| names.len() <= MAX_PATHSPECS).map(|name| name.path().into_os_string());
        let list = ["--literal-pathspecs", "ls-tree", "-r", "-z", commit, "--"].map(OsString::from);
        let output = self.ask(list.into_iter().chain(wanted))?;
        let blob = |record: &[u8]| {
            let tab = record.iter().position(|byte| *byte == b'\t')?;
            let (mode, blob) = std::str::from_utf8(&record[..tab]).ok()?.split_once(" blob ")?;
            Some((Name(record[tab + 1..].to_vec()), (blob.to_owned(), u32::from_str_radix(mode, 8).ok()?)))
        };
        Some(output.split(|byte| *byte == 0).filter_map(blob).collect())
    }

    /// A committed file as a checkout would write it, unless that takes a filter such as Git LFS.
    pub(crate) fn content(&self, blob: &str, mode: u32, name: &Name) -> Option<Vec<u8>> {
        if mode == LINK_MODE {
            return self.ask(["cat-file", "blob", blob]);
        }
        let mut arguments = self.without_filters();
        if !arguments.is_empty() {
            let filter = self.ask(["check-attr".into(), "filter".into(), "--".into(), name.path().into_os_string()])?;
            if !filter.ends_with(b"unspecified\n") && !filter.ends_with(b"unset\n") {
                return None;
            }
        }
        let mut path = OsString::from("--path=");
        path.push(name.path());
        arguments.extend(["cat-file".into(), "--filters".into(), path, blob.into()]);
        self.ask(arguments)
    }

    /// Whether git has the content of `file` as it would store it at `name`, as after a commit or a stash.
    pub(crate) fn has_content_of(&self, file: &Path, name: &Name) -> bool {
        let hash = ["hash-object".into(), "--path".into(), name.path().into_os_string(), "--".into(), file.into()];
        let blob = self.ask(self.without_filters().into_iter().chain(hash));
        blob.and_then(|blob| self.ask(["cat-file", "-e", String::from_utf8_lossy(&blob).trim()])).is_some()
    }

    pub(crate) fn commits_since(&self, commit: &str) -> Option<u32> {
        String::from_utf8_lossy(&self.ask(["rev-list", "--count", &format!("{commit}..HEAD")])?).trim().parse().ok()
    }
}
