use serde::{Deserialize, Serialize};
use trace::path;

use crate::{Finding, Grade};

const MAX_CLAIMS: usize = 10_000;

trace::patterns! {
    CONTAINS = r"(?i)\s*[:：]\s*contains\s*=";
}

/// What the gates need to know of the disk. Paths are as the user or the model gave them.
pub trait Files {
    /// Whether something is at `path`. An error says why that cannot be told.
    fn exists(&self, path: &str) -> Result<bool, String>;
    /// The text of a file, or why it cannot be read.
    fn text(&self, path: &str) -> Result<String, String>;
    /// Whether the workspace may hold a file whose path ends in `name`.
    fn may_hold(&self, name: &str) -> bool;
    /// Whether its repository has the hook of this name.
    fn has_git_hook(&self, name: &str) -> bool;
}

/// That a file exists, and perhaps that it holds a word.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Claim {
    pub(crate) path: String,
    word: Option<String>,
}

impl Claim {
    pub(crate) fn exists(path: &str) -> Self {
        Self { path: path.to_owned(), word: None }
    }

    /// Reads `a;b:contains=word`. Any other colon belongs to the path, as a Windows drive's does.
    pub fn list(text: &str) -> Result<Vec<Self>, String> {
        let claim = |entry: &str| {
            let mut parts = CONTAINS.splitn(entry, 2).map(unquoted);
            match (parts.next().unwrap_or_default(), parts.next()) {
                ("", _) => Err(format!("the claim `{entry}` names no file")),
                (_, Some("")) => Err(format!("the claim `{entry}` names no word to look for")),
                (path, word) => Ok(Self { path: path.to_owned(), word: word.map(String::from) }),
            }
        };
        let entries = unquoted(text).split([';', '；', '\n']).map(unquoted).filter(|entry| !entry.is_empty());
        if entries.clone().nth(MAX_CLAIMS).is_some() {
            return Err(format!("the list has more than the limit of {MAX_CLAIMS} claims"));
        }
        entries.map(claim).collect()
    }

    pub(crate) fn verify(&self, files: &dyn Files) -> Finding {
        let Self { path, word } = self;
        let (grade, text) = match (files.exists(path), word) {
            (Err(cause), _) => (Grade::Unreadable, cause),
            (Ok(false), _) if cfg!(not(windows)) && path::is_rooted(path) && path.get(1..2) == Some(":") => {
                (Grade::Failed, format!("{path} does not exist: it is a Windows path, and this system has no drives"))
            }
            (Ok(false), _) => (Grade::Failed, format!("{path} does not exist")),
            (Ok(true), None) => (Grade::Passed, format!("{path} exists")),
            (Ok(true), Some(word)) => match files.text(path) {
                Ok(text) if text.contains(word) => (Grade::Passed, format!("{path} holds {word:?}")),
                Ok(_) => (Grade::Failed, format!("{path} does not hold {word:?}")),
                Err(cause) => (Grade::Unreadable, cause),
            },
        };
        Finding { grade, text }
    }
}

/// A slash command's input has met no shell, so its quotes are still on.
pub(crate) fn unquoted(text: &str) -> &str {
    let text = text.trim();
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close).filter(|inner| !inner.contains(close));
    [('"', '"'), ('\'', '\''), ('“', '”'), ('`', '`')].into_iter().find_map(inside).unwrap_or(text)
}
