//! A change to one file of settings, which leaves the bytes of every other line alone.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use similar::{ChangeTag, TextDiff};

/// Claude Code keeps the state of every project in the file that has its servers.
const MAX_BYTES: u64 = 64 << 20;
pub(super) const BOM: char = '\u{feff}';

/// What a file holds, and what it is to hold.
#[derive(Debug)]
pub struct Edit {
    /// The file.
    pub path: PathBuf,
    /// Its text, if it exists.
    pub before: Option<String>,
    /// Its new text, unless it is to be removed.
    pub after: Option<String>,
}

/// Why a file of settings cannot be edited.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// It cannot be read at all.
    #[error(transparent)]
    Unreadable(#[from] store::Error),
    /// It is not what the host's format allows.
    #[error("cannot understand {}: {problem}", path.display())]
    Malformed {
        /// The file.
        path: PathBuf,
        /// What is wrong, and where.
        problem: String,
    },
}

impl Edit {
    /// What `change` makes of the file, unless that is what it holds. `change` sees no byte order mark and `\n` alone
    /// at the ends of lines, and the empty text for a missing file.
    pub(super) fn of(path: &Path, change: impl FnOnce(&str) -> Result<String, String>) -> Result<Option<Self>, Error> {
        let malformed = |problem: String| Error::Malformed { path: path.to_owned(), problem };
        let before = match path.symlink_metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            _ => Some(store::read_bytes(path, MAX_BYTES)?),
        };
        let before = before.map(String::from_utf8).transpose().map_err(|_| malformed("it is not UTF-8 text".into()))?;
        let saved = before.as_deref().unwrap_or_default();
        let body = saved.trim_start_matches(BOM);
        let plain = body.replace("\r\n", "\n");
        let changed = change(&plain).map_err(malformed)?;
        if changed == plain {
            return Ok(None);
        }
        let mark = &saved[..saved.len() - body.len()];
        let after = mark.to_owned() + &with_line_ends_of(body, &plain, &changed);
        Ok(Some(Self { path: path.to_owned(), before, after: Some(after) }))
    }

    /// The change as a unified diff. These files hold API keys, which are kept off the screen.
    pub fn diff(&self) -> String {
        let name = self.path.to_string_lossy();
        let [before, after] = [&self.before, &self.after].map(|text| text.as_deref().unwrap_or_default());
        let diff = TextDiff::from_lines(before, after);
        trace::redact(&diff.unified_diff().context_radius(1).header(&name, &name).to_string())
    }
}

/// `changed`, in which each line that stayed ends as it did in `saved`, and each new one as most lines there do.
fn with_line_ends_of(saved: &str, plain: &str, changed: &str) -> String {
    let saved_lines: Vec<_> = saved.split_inclusive('\n').collect();
    let [old, new] = [plain, changed].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let usual = if saved.matches("\r\n").count() * 2 > saved.matches('\n').count() { "\r\n" } else { "\n" };
    let diff = TextDiff::from_slices(&old, &new);
    let kept = diff.iter_all_changes().filter(|change| change.tag() != ChangeTag::Delete);
    kept.map(|line| match line.old_index() {
        Some(index) => saved_lines[index].to_owned(),
        None => line.value().replace('\n', usual),
    })
    .collect()
}
