//! What a turn or a step did to each file. This is the only way by which a file's content leaves the store for a screen.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use serde::Serialize;
use similar::{ChangeTag, TextDiff};
use trace::redact;

use crate::browse::how;
use crate::change::Change;
use crate::contents::{Content, Contents};
use crate::log::{Log, net};
use crate::name::Name;
use crate::plan::{Filter, Request};
use crate::secrets::holds_secrets;
use crate::selection::{Last, Selection};
use crate::sql::Sql;
use crate::version::Version;
use crate::{Error, Result, Snapshots};

const MAX_SHOWN_BYTES: u64 = 1 << 20;
/// After this long a diff is still right, and may no longer be the shortest.
const DIFF_TIME: Duration = Duration::from_millis(200);

/// What a turn, or the call after one snapshot, has done.
#[derive(Debug, Default, Serialize)]
pub struct Diff {
    /// The prompt of the turn, if it is known.
    pub prompt: String,
    /// Its first call that changed anything.
    pub before: String,
    /// The files that it changed.
    pub files: Vec<FileDiff>,
    /// The files that changed meanwhile, perhaps by another hand. Naming one shows it.
    pub unsure: Vec<String>,
}

/// The change to one file.
#[derive(Debug, Serialize)]
pub struct FileDiff {
    /// From the top of the working copy.
    pub path: String,
    /// `added`, `removed` or `edited`.
    pub change: &'static str,
    /// How many lines came, if it is text.
    pub added: usize,
    /// How many went.
    pub removed: usize,
    /// Its mode before and after, if that has changed.
    #[serde(skip)]
    pub modes: Option<(u32, u32)>,
    /// What may be shown of it.
    #[serde(flatten)]
    pub difference: Difference,
}

/// What may be shown of the change to one file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", content = "patch", rename_all = "camelCase")]
pub enum Difference {
    /// The hunks of a unified diff, free of secrets.
    Text(String),
    /// Nothing, since the file is meant to hold secrets, or is a copy of one that is.
    Secret,
    /// Nothing, since it is no text or is too large.
    Opaque,
    /// Nothing, since one of its versions cannot be had.
    NotKept,
}

impl Snapshots {
    /// What followed the snapshot `id`, or else what the last turn that changed files did, at `paths` or everywhere.
    /// That turn must be of the `session`, if one is named.
    pub fn diff(&self, here: &Path, session: Option<&str>, id: Option<&str>, paths: &[String]) -> Result<Diff> {
        let diff = self.peek(here, |log| {
            let selection = match id {
                Some(id) => Selection::of_snapshot(log, id, false)?,
                None => Selection::of_turn(log, Last { session, with_files: true, ..Last::default() })?,
            };
            let request = Request { only: paths.to_vec(), ..Request::default() };
            let (filter, secrets) = (Filter::new(&request, &selection, here)?, Secrets::of(log)?);
            let first = &selection.steps[0];
            let mut diff = Diff { prompt: first.turn.prompt.clone(), before: first.summary.clone(), ..Diff::default() };
            for (step, changes) in selection.by_root() {
                let changes = changes.iter().map(|logged| logged.change.clone());
                let changes =
                    changes.filter(|change| change.is_of_a_file() && filter.is_about(&step.working_copy, change));
                let (shown, others): (Vec<_>, Vec<_>) =
                    changes.partition(|change| change.is_agents() || !paths.is_empty());
                let unsure = net(others.into_iter().filter(Change::is_unsure));
                diff.unsure.extend(unsure.iter().map(|change| change.name.shown(&step.working_copy, here)));
                diff.files.extend(self.file_diffs(&net(shown), &secrets, &step.working_copy, here));
            }
            Ok(Some(diff))
        })?;
        diff.ok_or_else(|| id.map_or(Error::NothingToUndo(here.to_owned()), |id| Error::NoSuchSnapshot(id.to_owned())))
    }

    /// How one file changed after a snapshot.
    pub fn difference(&self, working_copy: &Path, id: &str, path: &str) -> Result<Difference> {
        let file = self
            .diff(working_copy, None, Some(id), &[path.to_owned()])?
            .files
            .into_iter()
            .find(|file| file.path == path);
        Ok(file.ok_or_else(|| Error::NotChanged(path.to_owned()))?.difference)
    }

    fn file_diffs(&self, changes: &[Change], secrets: &Secrets, working_copy: &Path, here: &Path) -> Vec<FileDiff> {
        let contents = Contents::new(working_copy, &self.objects);
        let sides = changes.iter().flat_map(|change| [&change.before, &change.after].map(|side| (&change.name, side)));
        let wanted: Vec<_> = sides.map(|(name, side)| (name, readable(side))).collect();
        let mut fetched = contents.of(&wanted);
        let file_diff = |change: &Change| {
            let (old, new) = (fetched.next().flatten(), fetched.next().flatten());
            let modes = mode(&old).zip(mode(&new)).filter(|(old, new)| old != new);
            let (difference, (added, removed)) = match (old.as_ref().map(text), new.as_ref().map(text)) {
                (Some(Some(old)), Some(Some(new)))
                    if old == new
                        && modes.is_none()
                        && contents.are_same(&change.name, &change.before, &change.after) =>
                {
                    return None;
                }
                (Some(Some(old)), Some(Some(new))) if secrets.has(change) => (Difference::Secret, counts(&old, &new)),
                (Some(Some(old)), Some(Some(new))) => (Difference::Text(hunks(&old, &new)), counts(&old, &new)),
                _ if secrets.has(change) => (Difference::Secret, (0, 0)),
                (Some(_), Some(_)) => (Difference::Opaque, (0, 0)),
                _ if is_huge(&change.before) || is_huge(&change.after) => (Difference::Opaque, (0, 0)),
                _ => (Difference::NotKept, (0, 0)),
            };
            Some(FileDiff {
                path: change.name.shown(working_copy, here),
                change: how(change),
                added,
                removed,
                modes,
                difference,
            })
        };
        changes.iter().filter_map(file_diff).collect()
    }
}

/// A copy or a move gives a secret file a harmless name, so whatever has once had its content counts too.
struct Secrets(HashSet<Name>);

impl Secrets {
    fn of(log: &Log) -> Result<Self> {
        let mut sightings: Vec<(Name, String)> =
            log.db.rows("SELECT name, object FROM files WHERE object IS NOT NULL AND size > 0", [])?;
        for logged in log.changes_where("true", [])? {
            let Change { name, before, after, origin, .. } = logged.change;
            for content in [&before, &after].into_iter().filter_map(Version::content) {
                sightings.extend([&name].into_iter().chain(&origin).map(|name| (name.clone(), content.to_owned())));
            }
        }
        let secret = sightings.iter().filter(|(name, _)| holds_secrets(&name.to_string()));
        let contents: HashSet<_> = secret.map(|(_, content)| content).collect();
        Ok(Self(
            sightings.iter().filter(|(_, content)| contents.contains(content)).map(|(name, _)| name.clone()).collect(),
        ))
    }

    fn has(&self, change: &Change) -> bool {
        holds_secrets(&change.name.to_string()) || self.0.contains(&change.name)
    }
}

/// The version, or one that cannot be had if it is too large to read.
pub(crate) fn readable(version: &Version) -> &Version {
    if is_huge(version) { &Version::UNKNOWN } else { version }
}

fn is_huge(version: &Version) -> bool {
    matches!(version, Version::Kept { size, .. } | Version::Blob { size, .. } if *size > MAX_SHOWN_BYTES)
}

fn mode(content: &Option<Content>) -> Option<u32> {
    if let Some(Content::File { mode, .. }) = content { Some(*mode) } else { None }
}

pub(crate) fn text(content: &Content) -> Option<String> {
    match content {
        Content::Absent => Some(String::new()),
        Content::Link(target) => Some(format!("→ {target}\n")),
        Content::File { bytes, .. } => store::decode(bytes),
    }
}

/// Each version is redacted whole, since a hunk may hold only the middle of a key.
fn hunks(old: &str, new: &str) -> String {
    let (old, new) = (redact(old), redact(new));
    TextDiff::configure().timeout(DIFF_TIME).diff_lines(&*old, &*new).unified_diff().to_string()
}

/// The lines that came and went.
fn counts(old: &str, new: &str) -> (usize, usize) {
    let diff = TextDiff::configure().timeout(DIFF_TIME).diff_lines(old, new);
    let count = |tag| diff.iter_all_changes().filter(|line| line.tag() == tag).count();
    (count(ChangeTag::Insert), count(ChangeTag::Delete))
}
