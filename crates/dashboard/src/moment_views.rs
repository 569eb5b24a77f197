//! The moments of a session, worded in the reader's language.

use evidence::Moment as Stored;
use serde::{Deserialize, Serialize};
use serde_json::from_value;

use crate::Dashboard;
use crate::loss_views::{Files, Loss};
use crate::mirror::{Time, mirror};

mirror!(enum Help = evidence::Help { Stopped, Restored, Held, Reused });
mirror!(enum Fate = evidence::Answer { Approved, Permitted, RanUnasked, Denied, Blocked, Unanswered, NotGranted });

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Moment {
    Prompt { text: String },
    Answer { call: String, answer: Fate },
    Claim { claim: String, evidence: String },
    Changed { call: String, root: String, snapshot: String, files: Files, lost: Files, loss: Option<Loss> },
    Reused { fix: String },
    Receipt { changed: Files, files: Vec<ChangedFile>, checks: Vec<Check>, git: Option<Git>, concerns: Vec<String> },
    Undone { root: String, snapshot: String, restored: Files, removed: Files, is_redo: bool, is_taken_back: bool },
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum How {
    Added,
    Removed,
    Edited,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct ChangedFile {
    path: String,
    change: How,
    added: usize,
    removed: usize,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Check {
    command: String,
    outcome: CheckOutcome,
    fresh: bool,
    #[serde(default)]
    partial: bool,
    kind: Option<String>,
    tally: Option<Tally>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
enum CheckOutcome {
    Passed,
    Failed,
    Unknown,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Tally {
    passed: u64,
    failed: u64,
    #[serde(default)]
    skipped: u64,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Git {
    commits: Vec<Commit>,
    unpushed: u32,
    uncommitted: Vec<String>,
    users_files: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Commit {
    id: String,
    subject: String,
}

/// A moment outside its session's story.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Occasion {
    id: i64,
    at: Time,
    help: Option<Help>,
    moment: Moment,
    session: Option<String>,
    title: Option<String>,
    project: Option<String>,
}

impl Dashboard<'_> {
    pub(crate) fn moment(self, stored: Stored) -> Moment {
        match stored {
            Stored::Prompt { text } => Moment::Prompt { text },
            Stored::Answer { call, answer, .. } => Moment::Answer { call, answer: answer.into() },
            Stored::Claim { claim, evidence } => Moment::Claim { claim, evidence: evidence.to(self.language) },
            Stored::Changed { call, root, snapshot, files, lost } => {
                let loss = (lost.count > 0).then(|| self.loss(&root, &snapshot)).flatten();
                Moment::Changed { call, root, snapshot, files: files.into(), lost: lost.into(), loss }
            }
            Stored::Reused { fix, .. } => Moment::Reused { fix },
            // The receipts of earlier releases have no files and no git.
            Stored::Receipt { changed, files, checks, git, concerns, .. } => Moment::Receipt {
                changed: changed.into(),
                files: from_value(files).unwrap_or_default(),
                checks: from_value(checks).unwrap_or_default(),
                git: from_value(git).unwrap_or_default(),
                concerns: concerns.iter().map(|concern| concern.to(self.language)).collect(),
            },
            Stored::Undone { root, snapshot, restored, removed, is_redo } => {
                let is_taken_back = self.snapshots.account(root.as_ref(), &snapshot).is_ok_and(|undo| undo.is_undone);
                Moment::Undone {
                    root,
                    snapshot,
                    restored: restored.into(),
                    removed: removed.into(),
                    is_redo,
                    is_taken_back,
                }
            }
        }
    }

    pub(crate) fn occasion(self, stored: evidence::Occasion) -> Occasion {
        let evidence::Occasion { id, at, help, moment, session, title, project } = stored;
        Occasion { id, at: at.into(), help: help.map(Help::from), moment: self.moment(moment), session, title, project }
    }
}
