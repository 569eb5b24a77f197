//! What the user has yet to be told. Whichever look finds it, the session that it concerns picks it up.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use rusqlite::params;

use crate::log::{Log, net};
use crate::sql::Sql;
use crate::{Result, Snapshots};

/// Work of the user's that was lost while a call was open.
#[derive(Clone, Debug)]
pub struct Lost {
    /// The top of the working copy.
    pub working_copy: PathBuf,
    /// The snapshot from before the call.
    pub snapshot: String,
    /// The call in one line.
    pub call: String,
    /// The files that an undo can bring back.
    pub kept: Vec<String>,
    /// The files and folders that it cannot.
    pub unkept: Vec<String>,
    /// Someone else may have done it meanwhile.
    pub is_unsure: bool,
}

impl Lost {
    /// All of it.
    pub fn names(&self) -> Vec<String> {
        [&self.kept[..], &self.unkept].concat()
    }
}

impl Snapshots {
    /// The losses in the calls of `session`, each once.
    pub fn take_losses(&self, session: &str) -> Result<Vec<Lost>> {
        self.peek(Path::new(""), |log| {
            // Until its call returns, a rewrite may as well be the user's own.
            let untold = "is_news AND (cause != 'pending' OR loss = 'wiped') AND undone_by IS NULL
                          AND (SELECT session FROM steps WHERE id = step) = ?";
            let mut by_step = BTreeMap::<_, Vec<_>>::new();
            for logged in log.changes_where(untold, [session])? {
                by_step.entry(logged.step).or_default().push(logged.change);
            }
            if !by_step.is_empty() {
                log.db.run(&format!("UPDATE changes SET is_news = false WHERE {untold}"), [session])?;
            }
            let mut losses = Vec::new();
            for (id, changes) in by_step {
                let Some(step) = log.steps_where("id = ?", [id])?.pop() else { continue };
                let names = |is_unkept| {
                    let changes = changes.iter().filter(|change| change.before.is_unkept() == is_unkept);
                    changes.map(|change| change.name.to_string()).collect()
                };
                losses.push(Lost {
                    working_copy: step.working_copy,
                    snapshot: id.to_string(),
                    call: step.summary,
                    kept: names(false),
                    unkept: names(true),
                    is_unsure: changes.iter().any(|change| change.is_unsure()),
                });
            }
            Ok(losses)
        })
    }

    /// What has gone wrong with the store itself, each once.
    pub fn take_problems(&self) -> Result<Vec<String>> {
        self.peek(Path::new(""), |log| {
            let problems: Vec<String> = log.db.column("SELECT text FROM problems", [])?;
            problems.iter().try_for_each(|text| log.db.run("DELETE FROM problems WHERE text = ?", [text]))?;
            Ok(problems)
        })
    }

    /// The files that have been put back or taken away by an undo since `time`.
    pub fn undone_since(&self, working_copy: &Path, time: Timestamp) -> Result<Vec<String>> {
        self.peek(working_copy, |log| {
            let condition = "(root = ?1 OR home = ?1) AND author = 'undo' AND at > ?2";
            let mut names = Vec::new();
            for undo in log.steps_where(condition, params![log.key(), time.as_millisecond()])? {
                let changes = net(log.changes(undo.id)?.into_iter().map(|logged| logged.change));
                names.extend(changes.iter().map(|change| change.name.shown(&undo.working_copy, working_copy)));
            }
            Ok(names)
        })
    }
}

impl Log<'_> {
    pub(crate) fn mark_told(&self, step: i64) -> Result<()> {
        self.db.run("UPDATE changes SET is_news = false WHERE step = ? AND is_news", [step])
    }
}
