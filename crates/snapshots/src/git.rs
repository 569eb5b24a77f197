//! Asking one repository about files. No question runs any of the repository's own programs.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::time::Instant;

use guard::GitState;
use workspace::{Git, GitError, MAX_PATHSPECS, Purpose, StatusEntry, StatusReader};

use crate::name::Name;

pub(crate) const LINK_MODE: u32 = 0o120_000;

pub(crate) type Answer<T> = Result<T, GitError>;

pub(crate) struct Repository {
    pub(crate) folder: PathBuf,
    deadline: Instant,
}

/// What git's status lists. An untracked or ignored folder stands for all that it holds.
#[derive(Default)]
pub(crate) struct Status {
    pub(crate) changed: HashSet<Name>,
    pub(crate) untracked: HashSet<Name>,
    pub(crate) ignored: HashSet<Name>,
}

/// A file in a commit.
#[derive(Clone, Debug)]
pub(crate) struct Blob {
    pub(crate) id: String,
    pub(crate) size: u64,
}

pub(crate) fn fields(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(|byte| *byte == 0).filter(|field| !field.is_empty())
}

pub(crate) fn lines(items: impl IntoIterator<Item: AsRef<str>>) -> Vec<u8> {
    items.into_iter().flat_map(|item| [item.as_ref().as_bytes(), b"\n"].concat()).collect()
}

impl Repository {
    pub(crate) fn at(folder: PathBuf, deadline: Instant) -> Self {
        Self { folder, deadline }
    }

    /// Git, about to be run with the space-separated `arguments`.
    pub(crate) fn git(&self, arguments: &str) -> Git {
        Git::at(&self.folder, self.deadline).args(arguments.split_whitespace())
    }

    pub(crate) fn text(&self, arguments: &str) -> Answer<String> {
        self.git(arguments).text()
    }

    fn about(git: Git, names: &[Name]) -> Answer<Vec<u8>> {
        git.args(["--"]).args(pathspecs(names)).output()
    }

    pub(crate) fn status(&self, names: &[Name]) -> Answer<Status> {
        let (reader, mut status) = (StatusReader::new(self.deadline, &self.folder), Status::default());
        for StatusEntry { path, state } in reader.entries(self.deadline, Purpose::Snapshot, pathspecs(names))? {
            let list = match state {
                Some(GitState::Untracked) => &mut status.untracked,
                Some(GitState::Ignored) => &mut status.ignored,
                _ => &mut status.changed,
            };
            list.insert(Name::default().join(&path));
        }
        Ok(status)
    }

    /// The tracked files at or below `names`, each with whether git has been told to overlook edits to it.
    pub(crate) fn tracked(&self, names: &[Name]) -> Answer<HashMap<Name, bool>> {
        let output = Self::about(self.git("--literal-pathspecs ls-files -v -z"), names)?;
        let records = fields(&output).filter_map(|record| record.split_at_checked(2));
        Ok(records.map(|(tag, path)| (Name(path.to_vec()), tag != b"H ")).collect())
    }

    /// Those of the overlooked files that have been edited, if git can tell.
    pub(crate) fn edited_in_hiding(&self) -> Option<HashSet<String>> {
        let edits = StatusReader::new(self.deadline, &self.folder).hidden_edits(self.deadline, &[]).ok()?;
        Some(edits.into_iter().map(|(name, _)| name).collect())
    }

    /// Those of `names` that git converts by more than their line ends.
    pub(crate) fn converted(&self, names: &[Name]) -> Answer<HashSet<Name>> {
        let input: Vec<_> = names.iter().flat_map(|name| [&name.0[..], b"\0"].concat()).collect();
        let output = self.git("check-attr -z --stdin filter working-tree-encoding ident").input(input).output()?;
        let fields: Vec<_> = output.split(|byte| *byte == 0).collect();
        let set = fields.chunks_exact(3).filter(|answer| !matches!(answer[2], b"unspecified" | b"unset"));
        Ok(set.map(|answer| Name(answer[0].to_vec())).collect())
    }

    /// Those of `names` that `commit` has.
    pub(crate) fn blobs(&self, commit: &str, names: &[Name]) -> Answer<HashMap<Name, Blob>> {
        let output = Self::about(self.git("--literal-pathspecs ls-tree -r -z").args([commit]), names)?;
        let wanted: HashSet<_> = names.iter().collect();
        let read = |record: &[u8]| {
            let tab = record.iter().position(|byte| *byte == b'\t')?;
            let name = Name(record[tab + 1..].to_vec());
            let (_, id) = str::from_utf8(&record[..tab]).ok()?.split_once(" blob ")?;
            wanted.contains(&name).then(|| (name, id.to_owned()))
        };
        let ids: Vec<_> = fields(&output).filter_map(read).collect();
        let sizes = self.sizes(ids.iter().map(|(_, id)| id.as_str()))?;
        Ok(ids.into_iter().filter_map(|(name, id)| Some((name, Blob { size: *sizes.get(&id)?, id }))).collect())
    }

    /// The sizes of those objects that the repository has.
    pub(crate) fn sizes<'i>(&self, ids: impl Iterator<Item = &'i str>) -> Answer<HashMap<String, u64>> {
        let output = self.git("cat-file --batch-check --buffer").input(lines(ids)).text()?;
        Ok(output.lines().filter_map(header).collect())
    }

    /// The contents of those blobs that the repository has. `size` is theirs in all.
    pub(crate) fn contents(&self, ids: &[&str], size: u64) -> Answer<HashMap<String, Vec<u8>>> {
        let headers = 200 * ids.len() as u64;
        let output = self.git("cat-file --batch --buffer").input(lines(ids)).limit(size + headers).output()?;
        let (mut contents, mut rest) = (HashMap::new(), &output[..]);
        while let Some(end) = rest.iter().position(|byte| *byte == b'\n') {
            let found = header(&String::from_utf8_lossy(&rest[..end]));
            rest = &rest[end + 1..];
            if let Some((id, size)) = found
                && let Some((content, after)) = rest.split_at_checked(size as usize)
            {
                contents.insert(id, content.to_vec());
                rest = after.get(1..).unwrap_or_default();
            }
        }
        Ok(contents)
    }

    /// A blob as a checkout would write it at `name`, unless that takes a filter such as Git LFS.
    pub(crate) fn checked_out(&self, blob: &str, name: &Name) -> Option<Vec<u8>> {
        let filter = self.git("check-attr filter --").args([name.path()]).output().ok()?;
        if !filter.ends_with(b"unspecified\n") && !filter.ends_with(b"unset\n") {
            return None;
        }
        let mut path = OsString::from("--path=");
        path.push(name.path());
        self.git("cat-file --filters").args([path, blob.into()]).output().ok()
    }

    /// The paths that any of these commits changes. Each is given with the commit to compare it to, if there is one.
    pub(crate) fn differences(&self, pairs: &[(&str, Option<&str>)], with_removals: bool) -> Answer<BTreeSet<Name>> {
        if pairs.is_empty() {
            return Ok(BTreeSet::new());
        }
        let input = lines(pairs.iter().map(|(to, from)| from.map_or(to.to_string(), |from| format!("{to} {from}"))));
        let git =
            self.git("diff-tree --stdin --root -r -z --name-only --no-commit-id --no-renames --ignore-submodules");
        let output = git.args((!with_removals).then_some("--diff-filter=d")).input(input).output()?;
        Ok(fields(&output).map(|path| Name(path.to_vec())).collect())
    }

    pub(crate) fn commits_since(&self, commit: &str) -> Option<u32> {
        self.text(&format!("rev-list --count {commit}..HEAD")).ok()?.trim().parse().ok()
    }
}

/// What to ask git about. Where `names` are too many, that is everything.
fn pathspecs(names: &[Name]) -> impl Iterator<Item: AsRef<OsStr>> {
    names.iter().filter(|_| names.len() <= MAX_PATHSPECS).map(Name::path)
}

/// The id and the size in a line such as `1a2b… blob 12`.
fn header(line: &str) -> Option<(String, u64)> {
    let (id, rest) = line.split_once(' ')?;
    Some((id.to_owned(), rest.split_once(' ')?.1.parse().ok()?))
}
