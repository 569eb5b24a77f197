//! Taking steps back. It restores files, and never moves a branch or touches the index.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::Instant;

use jiff::Timestamp;
use serde::{Serialize, Serializer};
use store::Case;

use crate::git::Repository;
use crate::keeper::{Snapshots, TIME};
use crate::log::{AGENT, OUTSIDE, Opening, Step, UNDO};
use crate::name::Name;
use crate::restore::Content;
use crate::state::{State, Version};
use crate::targets::{Target, narrow, spare_only_copies, targets};
use crate::{Error, Result, Skip};

/// What to take back.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// All since this snapshot. Without it, the last turn that changed files.
    pub snapshot: Option<String>,
    /// That turn must be of this session.
    pub session: Option<String>,
    /// Only these files and folders, from the top of the working copy.
    pub only: Vec<String>,
    /// Change nothing.
    pub dry_run: bool,
}

/// What an undo has done, or would do.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    /// The files that get their earlier content back.
    pub restored: Vec<String>,
    /// Those that were not there before.
    pub removed: Vec<String>,
    /// Those that are left as they are.
    #[serde(serialize_with = "paths")]
    pub skipped: Vec<(String, Skip)>,
    /// The snapshot that undoes this undo, if it changed anything.
    pub id: Option<String>,
    /// The first call that is taken back.
    pub before: String,
    /// The commit has moved since, by this many new ones.
    pub commits_since: Option<u32>,
    /// The session that made that first call, if one did.
    #[serde(skip)]
    pub session: String,
    /// What is taken back is itself an undo.
    #[serde(skip)]
    pub is_redo: bool,
}

fn paths<S: Serializer>(skipped: &[(String, Skip)], to: S) -> std::result::Result<S::Ok, S::Error> {
    to.collect_seq(skipped.iter().map(|(path, _)| path))
}

impl Snapshots {
    /// Takes back what `request` names in the working copy at `root`.
    pub fn undo(&self, root: &Path, request: &Request, now: Timestamp) -> Result<Plan> {
        self.with_log(root, |log| {
            // This also keeps every file that is about to be replaced.
            let present =
                self.catch_up_if_known(log, now)?.ok_or_else(|| Error::NothingToUndo(root.to_owned()))?.present;
            let steps = log.steps()?;
            let chosen = choose(&steps, request, root)?;
            let case = Case::at(root);
            let mut targets = targets(log, &steps, &chosen, case)?;
            spare_only_copies(&mut targets, &present);
            narrow(&mut targets, &request.only, case)?;

            let first = chosen[0];
            let moved = first.head.as_deref().filter(|head| Some(*head) != present.commit());
            let commits =
                |head| Repository::at(root.to_owned(), Instant::now() + TIME).commits_since(head).unwrap_or(0);
            let mut plan = Plan {
                before: first.summary.clone(),
                commits_since: moved.map(commits),
                session: first.session.clone(),
                is_redo: first.author == UNDO,
                ..Plan::default()
            };
            if request.dry_run {
                self.carry_out(targets, &present, root, &mut plan, |_, _| Ok(()));
                return Ok(plan);
            }
            let summary = format!("undo of {}", first.summary);
            let opening = Opening {
                author: UNDO,
                session: "",
                turn: 0,
                call: Some(UNDO),
                summary: trace::text::head(&summary, 200),
            };
            let id = log.open(&opening, present.commit(), now)?;
            self.carry_out(targets, &present, root, &mut plan, |content, name| content.put(name, root));
            self.capture(log, log.running_call(UNDO)?.as_ref(), now)?;
            log.close(id)?;
            let is_whole =
                request.only.is_empty() && !plan.skipped.iter().any(|(_, why)| matches!(why, Skip::Failed(_)));
            if is_whole {
                log.mark_undone(&chosen.iter().map(|step| step.id).collect::<Vec<_>>(), id)?;
            }
            plan.id = (!plan.restored.is_empty() || !plan.removed.is_empty()).then(|| id.to_string());
            Ok(plan)
        })
    }

    fn carry_out(
        &self,
        targets: BTreeMap<Name, Target>,
        present: &State,
        root: &Path,
        plan: &mut Plan,
        put: impl Fn(&Content, &Name) -> std::io::Result<()>,
    ) {
        // Removals come first, since a file may have to make way for a folder, or a folder for a file.
        let (removals, restorations): (Vec<_>, Vec<_>) =
            targets.into_iter().partition(|(_, target)| target.version == Version::Absent);
        // In a preview, the new spelling of a file that was renamed by case is still there, and passes for the old one.
        let mut removed = BTreeSet::new();
        let case = Case::at(root);
        for (name, Target { version, hindrance }) in removals.into_iter().chain(restorations) {
            let folded = case.fold(&name.to_string());
            let was_renamed = case == Case::Ignored && removed.contains(&folded);
            let done = match Content::of(&version, &name, root, &self.objects) {
                None => Err(Skip::NotKept),
                Some(content) if !was_renamed && content.is_at(&name, root) => continue,
                Some(_) if let Some(why) = hindrance => Err(why),
                Some(_) if !can_be_replaced(&name, present, root) => Err(Skip::TooLarge),
                Some(content) => put(&content, &name).map_err(|error| Skip::Failed(error.to_string())),
            };
            match done {
                Ok(()) if version == Version::Absent => {
                    plan.removed.push(name.to_string());
                    removed.insert(folded);
                }
                Ok(()) => plan.restored.push(name.to_string()),
                Err(why) => plan.skipped.push((name.to_string(), why)),
            }
        }
    }
}

/// Whether what is at `name` now could be brought back in its turn.
fn can_be_replaced(name: &Name, present: &State, root: &Path) -> bool {
    match present.entries.get(name) {
        Some(entry) => !matches!(entry.version, Version::Unkept { .. }),
        None => present.sees(name) || name.at(root).symlink_metadata().is_err(),
    }
}

/// The steps to take back, oldest first. There is at least one.
fn choose<'s>(steps: &'s [Step], request: &Request, root: &Path) -> Result<Vec<&'s Step>> {
    if let Some(id) = &request.snapshot {
        let first = steps
            .iter()
            .position(|step| step.id.to_string() == *id)
            .ok_or_else(|| Error::NoSuchSnapshot(id.clone()))?;
        let later = steps[first + 1..].iter().filter(|step| step.author != OUTSIDE);
        return Ok([&steps[first]].into_iter().chain(later).collect());
    }
    let stands = |step: &&Step| step.author == AGENT && step.undone_by.is_none();
    let is_meant = |step: &&Step| request.session.as_ref().is_none_or(|session| *session == step.session);
    let last = steps.iter().filter(stands).rfind(is_meant).ok_or_else(|| Error::NothingToUndo(root.to_owned()))?;
    Ok(steps.iter().filter(stands).filter(|step| (&step.session, step.turn) == (&last.session, last.turn)).collect())
}
