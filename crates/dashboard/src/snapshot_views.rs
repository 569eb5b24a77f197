//! Snapshots, and taking changes back.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use snapshots::{Request, Skip};
use words::say;

use crate::Dashboard;
use crate::mirror::{Time, each, mirror, named};
use crate::moment_views::How;
use crate::paging::{Paged, paged};

const FILES_LISTED: usize = 5;

mirror!(enum Author = snapshots::Author { Agent, Undo, Outside });
mirror!(struct Account = snapshots::Account {
    id: String,
    at: Time,
    author: Author,
    session: String,
    turn: String,
    prompt: String,
    summary: String,
    is_undone: bool,
});

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Snapshots {
    list: Paged<SnapshotRow>,
    /// The working copies that have snapshots.
    copies: Vec<String>,
    /// The one that is listed.
    root: String,
    is_on: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct SnapshotRow {
    account: Account,
    /// The first few.
    names: Vec<String>,
    count: usize,
    removes: bool,
    has_unsure: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Snapshot {
    account: Account,
    files: Paged<Touched>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Touched {
    path: String,
    how: How,
    is_unsure: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(crate) enum Difference {
    Text { patch: String },
    Secret,
    Opaque,
    NotKept,
}

/// What to take back, as the flags of `steersman undo` say it.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Undo {
    root: String,
    id: String,
    only: Vec<String>,
    lost: bool,
    all: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Plan {
    restored: Vec<String>,
    removed: Vec<String>,
    refs: Vec<String>,
    skipped: Vec<Skipped>,
    unsure: Vec<String>,
    /// The snapshot that undoes this undo.
    id: Option<String>,
    /// Sent back as `shown`, it has exactly this carried out.
    plan: String,
    prompt: String,
    commits_since: Option<u32>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Skipped {
    path: String,
    why: String,
}

impl From<snapshots::Touched> for Touched {
    fn from(snapshots::Touched { path, how, is_unsure }: snapshots::Touched) -> Self {
        Self { path, how: named(how).unwrap_or(How::Edited), is_unsure }
    }
}

impl Dashboard<'_> {
    /// Without a `root`, those of the project's working copy, or else of the one that has changed last.
    pub(crate) fn snapshots(self, root: Option<String>, project: Option<String>, page: u32) -> Result<Snapshots> {
        let copies = self.snapshots.working_copies()?;
        let of_project = project.map(|key| self.working_copy(&key)).transpose()?.flatten().map(|it| it.working_copy);
        let mut wishes = root.map(PathBuf::from).into_iter().chain(of_project);
        let root = wishes.find(|wish| copies.contains(wish)).or(copies.first().cloned()).unwrap_or_default();
        let row = |id: String| {
            let mut account = self.snapshots.account(&root, &id)?;
            let files: Vec<Touched> = each(std::mem::take(&mut account.files));
            Ok(SnapshotRow {
                account: account.into(),
                names: files.iter().take(FILES_LISTED).map(|file| file.path.clone()).collect(),
                count: files.len(),
                removes: files.iter().any(|file| matches!(file.how, How::Removed)),
                has_unsure: files.iter().any(|file| file.is_unsure),
            })
        };
        Ok(Snapshots {
            list: paged(self.snapshots.ids(&root)?, page, row)?,
            copies: copies.iter().map(|copy| copy.to_string_lossy().into_owned()).collect(),
            root: root.to_string_lossy().into_owned(),
            is_on: self.config.snapshots.enabled,
        })
    }

    pub(crate) fn snapshot(self, root: String, id: String, page: u32) -> Result<Snapshot> {
        let mut account = self.snapshots.account(root.as_ref(), &id)?;
        let files = paged(std::mem::take(&mut account.files), page, |file| Ok(file.into()))?;
        Ok(Snapshot { account: account.into(), files })
    }

    pub(crate) fn difference(self, root: String, id: String, path: String) -> Result<Difference> {
        Ok(match self.snapshots.difference(root.as_ref(), &id, &path)? {
            snapshots::Difference::Text(patch) => Difference::Text { patch },
            snapshots::Difference::Secret => Difference::Secret,
            snapshots::Difference::Opaque => Difference::Opaque,
            snapshots::Difference::NotKept => Difference::NotKept,
        })
    }

    /// Only a working copy that has this snapshot is ever touched, whatever folder is sent. Without the plan that
    /// was `shown`, this is only a preview.
    pub(crate) fn undo(self, Undo { root, id, only, lost, all }: Undo, shown: Option<String>) -> Result<Plan> {
        let (_alone, top) = (self.lock()?, Path::new(&root));
        self.snapshots.account(top, &id)?;
        ensure!(top.is_dir(), say!(self.language, "page-folder-gone", root));
        let request = Request { snapshot: Some(id), session: None, only, lost, all, dry_run: shown.is_none(), shown };
        let done = self.snapshots.undo(top, &request, self.now)?;
        // The files are back, and the user must hear of that even if it cannot be counted.
        let _ = self.book.evidence.store(runtime::entry_of_undo(top, &done, self.now).as_slice());
        let snapshots::Plan { restored, removed, refs, skipped, unsure, id, plan, prompt, commits_since, .. } = done;
        let skipped = skipped.into_iter().map(|(path, why)| Skipped { path, why: self.why_skipped(why) }).collect();
        Ok(Plan { restored, removed, refs, skipped, unsure, id, plan, prompt, commits_since })
    }

    fn why_skipped(self, why: Skip) -> String {
        let language = self.language;
        match why {
            Skip::ChangedSince => say!(language, "page-skip-changed-since"),
            Skip::Partly => say!(language, "page-skip-partly"),
            Skip::CheckedOut => say!(language, "page-skip-checked-out"),
            Skip::NotKept => say!(language, "page-skip-not-kept"),
            Skip::TooLarge => say!(language, "page-skip-too-large"),
            Skip::OnlyCopy => say!(language, "page-skip-only-copy"),
            Skip::InUse => say!(language, "page-skip-in-use"),
            Skip::Outside => say!(language, "page-skip-outside"),
            Skip::History => say!(language, "page-skip-history"),
            Skip::Failed(cause) => say!(language, "page-skip-failed", cause),
        }
    }
}
