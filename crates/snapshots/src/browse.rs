//! Looking at snapshots. This changes nothing, and is the only way by which a file's content leaves them for a screen.

use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;
use serde::Serialize;
use similar::TextDiff;
use trace::redact;

use crate::log::{Log, Step};
use crate::name::Name;
use crate::restore::Content;
use crate::secrets::holds_secrets;
use crate::state::{Change, Version};
use crate::{Error, Result, Snapshots};

const MAX_SHOWN_BYTES: usize = 256 << 10;
/// After this long a diff is still right, and may no longer be the shortest.
const DIFF_TIME: Duration = Duration::from_millis(200);

/// What a call, an undo or someone else did after a snapshot was taken.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "fields are documented where their names do not say it all")]
pub struct Account {
    pub id: String,
    pub at: Timestamp,
    /// `agent`, `undo` or `outside`.
    pub author: String,
    /// Empty unless it was an agent.
    pub session: String,
    pub summary: String,
    pub is_undone: bool,
    pub files: Vec<Touched>,
}

/// A file in an [`Account`].
#[derive(Clone, Debug, Serialize)]
pub struct Touched {
    /// From the top of the working copy.
    pub path: String,
    /// `added`, `removed` or `edited`.
    pub how: &'static str,
}

/// What may be shown of the change to one file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", content = "patch", rename_all = "camelCase")]
pub enum Difference {
    /// A unified diff, free of secrets.
    Text(String),
    /// Nothing, since the file is meant to hold secrets, or is a copy of one that is.
    Secret,
    /// Nothing, since it is no text or is too large.
    Opaque,
    /// Nothing, since one of its versions cannot be had.
    NotKept,
}

impl Snapshots {
    /// The working copies that have snapshots, the most recently changed first.
    pub fn working_copies(&self) -> Result<Vec<PathBuf>> {
        self.peek(Path::new(""), |log| {
            let mut roots = log.db.prepare_cached("SELECT root FROM steps GROUP BY root ORDER BY max(id) DESC")?;
            Ok(roots.query_map([], |row| Ok(Name(row.get(0)?).path()))?.collect::<rusqlite::Result<_>>()?)
        })
    }

    /// The ids of a working copy's snapshots, newest first.
    pub fn ids(&self, root: &Path) -> Result<Vec<String>> {
        self.peek(root, |log| Ok(log.steps()?.iter().rev().map(|step| step.id.to_string()).collect()))
    }

    /// What followed a snapshot.
    pub fn account(&self, root: &Path, id: &str) -> Result<Account> {
        let account = self.peek(root, |log| {
            let Some(Step { id, at, author, session, summary, undone_by, .. }) = log.step(id)? else { return Ok(None) };
            let files = log.net_changes(id)?.iter().map(touched).collect();
            Ok(Some(Account {
                id: id.to_string(),
                at,
                author,
                session,
                summary,
                is_undone: undone_by.is_some(),
                files,
            }))
        })?;
        account.ok_or_else(|| Error::NoSuchSnapshot(id.to_owned()))
    }

    /// How one file changed after a snapshot.
    pub fn difference(&self, root: &Path, id: &str, path: &str) -> Result<Difference> {
        let found = self.peek(root, |log| {
            let Some(step) = log.step(id)? else { return Ok(None) };
            let change = log.net_changes(step.id)?.into_iter().find(|change| change.name.to_string() == path);
            change.map(|change| Ok((is_secret(&change, log)?, change))).transpose()
        })?;
        let (is_secret, Change { name, before, after }) = found.ok_or_else(|| Error::NotChanged(path.to_owned()))?;
        if is_secret {
            return Ok(Difference::Secret);
        }
        let text = |version| shown(Content::of(version, &name, root, &self.objects));
        Ok(match (text(&before), text(&after)) {
            (Ok(before), Ok(after)) => {
                let diff = TextDiff::configure().timeout(DIFF_TIME).diff_lines(&*before, &*after);
                Difference::Text(diff.unified_diff().missing_newline_hint(false).to_string())
            }
            (Err(hindrance), _) | (_, Err(hindrance)) => hindrance,
        })
    }
}

fn touched(Change { name, before, after }: &Change) -> Touched {
    let how = match (before, after) {
        (_, Version::Absent) => "removed",
        (Version::Absent, _) => "added",
        _ => "edited",
    };
    Touched { path: name.to_string(), how }
}

/// A copy or a move gives a secret file a harmless name, so the other names that its content has had count too.
fn is_secret(change: &Change, log: &Log) -> Result<bool> {
    let (present, _) = log.state()?.unwrap_or_default();
    let mut names = vec![change.name.clone()];
    let contents = [&change.before, &change.after].into_iter().filter_map(Version::object);
    for (object, _) in contents.filter(|(_, size)| *size > 0) {
        let is_alike = |version: &Version| version.object().is_some_and(|(other, _)| other == object);
        let copies = present.entries.iter().filter(|(_, entry)| is_alike(&entry.version));
        names.extend(copies.map(|(name, _)| name.clone()));
        names.extend(log.names_of_content(object)?);
    }
    Ok(names.iter().any(|name| holds_secrets(&name.to_string())))
}

/// Each version is redacted whole, since a hunk may hold only the middle of a key.
fn shown(content: Option<Content>) -> std::result::Result<String, Difference> {
    match content.ok_or(Difference::NotKept)? {
        Content::Absent => Ok(String::new()),
        Content::Link(target) => Ok(redact(&format!("→ {target}\n"))),
        Content::File { bytes, .. } if bytes.len() > MAX_SHOWN_BYTES => Err(Difference::Opaque),
        Content::File { bytes, .. } => store::decode(&bytes).map(|text| redact(&text)).ok_or(Difference::Opaque),
    }
}
