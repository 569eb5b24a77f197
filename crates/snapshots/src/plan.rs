//! Working out what an undo would do, without doing any of it.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::{Serialize, Serializer};
use store::Case;

use crate::capture::Scope;
use crate::change::{Cause, Change};
use crate::contents::Contents;
use crate::inventory::Inventory;
use crate::log::{Log, Logged, Step, net};
use crate::name::Name;
use crate::packs::Packs;
use crate::selection::Selection;
use crate::targets::{Chain, Skip, Targeting, Targets};
use crate::version::{Ref, Version};
use crate::{Error, Result, Snapshots};

/// What to take back.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// All that this snapshot's session has done since. Without it, the last turn that changed anything.
    pub snapshot: Option<String>,
    /// That turn must be of this session.
    pub session: Option<String>,
    /// Only these files and folders, from the top of the working copy, whoever may have changed them.
    pub only: Vec<String>,
    /// Only the files that were lost in the snapshot's call, or in the turn.
    pub lost: bool,
    /// The unsure changes too.
    pub all: bool,
    /// Change nothing.
    pub dry_run: bool,
    /// The [`Plan::plan`] of a preview. If the undo would now do anything else, it does nothing.
    pub shown: Option<String>,
}

/// What an undo has done, or would do.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    /// The files that get their earlier content back.
    pub restored: Vec<String>,
    /// Those that were not there before.
    pub removed: Vec<String>,
    /// The branches and the entries of the stash that come back.
    pub refs: Vec<String>,
    /// What is left as it is.
    #[serde(serialize_with = "paths")]
    pub skipped: Vec<(String, Skip)>,
    /// The files that are left since someone else may have changed them.
    pub unsure: Vec<String>,
    /// The snapshot that undoes this undo, if it changed any file.
    pub id: Option<String>,
    /// Stands for exactly these changes to exactly these contents.
    pub plan: String,
    /// The prompt of the first turn that is taken back, if it is known.
    pub prompt: String,
    /// The first call that is taken back.
    pub before: String,
    /// The commit has moved since, by this many new ones.
    pub commits_since: Option<u32>,
    /// The snapshot from before that call.
    #[serde(skip)]
    pub snapshot: String,
    /// The request has named that snapshot.
    #[serde(skip)]
    pub is_by_id: bool,
    /// The session that made it, if one did.
    #[serde(skip)]
    pub session: String,
    /// What is taken back is itself an undo.
    #[serde(skip)]
    pub is_redo: bool,
}

fn paths<S: Serializer>(skipped: &[(String, Skip)], to: S) -> std::result::Result<S::Ok, S::Error> {
    to.collect_seq(skipped.iter().map(|(path, _)| path))
}

impl Plan {
    /// Whether it changes anything.
    pub fn acts(&self) -> bool {
        !(self.restored.is_empty() && self.removed.is_empty() && self.refs.is_empty())
    }

    /// Whether the same request may get further at another try.
    pub fn is_worth_repeating(&self) -> bool {
        self.skipped.iter().any(|(_, why)| matches!(why, Skip::Failed(_) | Skip::InUse))
    }

    /// Whether something that was to be written could not be.
    pub fn has_failed(&self) -> bool {
        self.skipped.iter().any(|(_, why)| matches!(why, Skip::Failed(_)))
    }
}

/// The share of one working copy in a plan.
pub(crate) struct Part<'c> {
    pub(crate) working_copy: PathBuf,
    /// The changes that the request is about, each with whether it is to be taken back.
    pub(crate) changes: Vec<(&'c Logged, bool)>,
    pub(crate) targets: Targets<'c>,
    pub(crate) refs: Vec<(&'c Ref, Option<Skip>)>,
}

/// Which changes of a selection a request is about.
pub(crate) struct Filter<'a> {
    request: &'a Request,
    here: &'a Path,
    case: Case,
    /// With `--lost`, the databases or files that were.
    lost: HashSet<Name>,
}

impl<'a> Filter<'a> {
    pub(crate) fn new(request: &'a Request, selection: &Selection, here: &'a Path) -> Result<Self> {
        let is_meant = |logged: &&Logged| request.snapshot.is_none() || logged.step == selection.steps[0].id;
        let lost = selection.changes.iter().filter(is_meant).filter(|logged| logged.change.loss.is_some());
        let filter =
            Self { request, here, case: Case::at(here), lost: lost.map(|it| it.change.name.database()).collect() };
        let parts = selection.by_root();
        let is_stray = |path: &&String| {
            let is_there = |(step, changes): &(&Step, Vec<&Logged>)| {
                changes.iter().any(|it| filter.names(path, &step.working_copy, &it.change))
            };
            !parts.iter().any(is_there)
        };
        match request.only.iter().find(is_stray) {
            Some(stray) => Err(Error::NotChanged(stray.clone())),
            None => Ok(filter),
        }
    }

    /// A database and its journals go together.
    fn names(&self, path: &str, working_copy: &Path, change: &Change) -> bool {
        let [path, database] = [path.to_owned(), Name::of(path).database().to_string()].map(|it| self.case.fold(&it));
        let is_meant = |name: String| {
            let name = self.case.fold(&name);
            name == database || trace::path::below(&name, &path).is_some()
        };
        let name = change.name.database();
        path.is_empty()
            || is_meant(name.to_string())
            || (working_copy != self.here && is_meant(name.shown(working_copy, self.here)))
    }

    pub(crate) fn is_about(&self, working_copy: &Path, change: &Change) -> bool {
        let Request { only, lost, .. } = self.request;
        (only.is_empty() || only.iter().any(|path| self.names(path, working_copy, change)))
            && (!lost || self.lost.contains(&change.name.database()))
    }

    fn wants(&self, change: &Change) -> bool {
        let Request { only, lost, all, .. } = self.request;
        let is_picked = !only.is_empty();
        change.is_agents()
            || (change.is_unsure() && (*all || is_picked))
            || (change.loss.is_some() && (*lost || is_picked))
    }

    /// The changes that the request is about, each with whether it is to be taken back.
    fn sort<'c>(&self, working_copy: &Path, changes: &[&'c Logged]) -> Vec<(&'c Logged, bool)> {
        let about = || changes.iter().copied().filter(|logged| self.is_about(working_copy, &logged.change));
        let with_its_journals = |logged: &Logged| (logged.step, logged.change.name.database());
        let wanted: HashSet<_> = about().filter(|logged| self.wants(&logged.change)).map(with_its_journals).collect();
        let goes_along = |logged: &Logged| {
            let is_a_journal = logged.change.name.database() != logged.change.name;
            is_a_journal && wanted.contains(&with_its_journals(logged))
        };
        about().map(|logged| (logged, self.wants(&logged.change) || goes_along(logged))).collect()
    }
}

impl Snapshots {
    /// The `changes` are those of the log's working copy, and `first` is their first step.
    pub(crate) fn plan_part<'c>(
        &self,
        log: &Log,
        first: &Step,
        changes: &[&'c Logged],
        filter: &Filter,
        now: Timestamp,
    ) -> Result<Part<'c>> {
        let changes = filter.sort(log.working_copy, changes);
        let mut chains = BTreeMap::<_, Chain>::new();
        for (Logged { change, .. }, is_wanted) in changes.iter().filter(|(logged, _)| logged.change.is_of_a_file()) {
            let chain = chains.entry(&change.name).or_default();
            if *is_wanted { &mut chain.wanted } else { &mut chain.others }.push(change);
        }
        let inventory = Inventory::find_or_begin(log.db, log.working_copy, 0)?;
        let unseen: Vec<_> =
            chains.keys().filter(|name| !inventory.survey.sees(name)).map(|name| (*name).clone()).collect();
        if !unseen.is_empty() {
            self.catch_up(log, Scope::Before(&unseen), now)?;
        }
        let contents = &Contents::new(log.working_copy, &self.objects);
        let since = first.at.as_nanosecond() as i64;
        let targets =
            Targeting { working_copy: log.working_copy, inventory: &inventory, contents, since }.targets(&chains)?;

        let mut refs = Vec::new();
        for (logged, _) in &changes {
            let Version::Ref(dropped) = &logged.change.before else { continue };
            let packs = Packs { db: log.db, objects: &self.objects, config: &self.config };
            match inventory.survey.refs(&dropped.repository).and_then(|refs| refs.commit_of(dropped)) {
                Some(commit) if commit == dropped.commit => {}
                Some(_) => refs.push((dropped, Some(Skip::ChangedSince))),
                None => refs.push((dropped, (!packs.can_restore(log.working_copy, dropped)?).then_some(Skip::NotKept))),
            }
        }
        Ok(Part { working_copy: log.working_copy.to_owned(), changes, targets, refs })
    }
}

impl Part<'_> {
    /// Stands for all that it would do.
    pub(crate) fn digest(&self) -> String {
        let acting = self.targets.iter().filter(|(_, target)| !target.taken.is_empty());
        // A commit changes how a file is known, so its stamp stands for it.
        let files: Vec<_> =
            acting.map(|(name, it)| (name, it.present.as_ref().map(|it| it.stamp), it.version())).collect();
        let refs: Vec<_> = self.refs.iter().filter(|(_, skip)| skip.is_none()).map(|(dropped, _)| dropped).collect();
        trace::text::content_key(crate::sql::json(&(Name::of(&self.working_copy), files, refs)))
    }

    /// Adds it to a plan that is shown in the working copy `here`.
    pub(crate) fn describe(&self, plan: &mut Plan, here: &Path) {
        for (name, target) in &self.targets {
            let shown = name.shown(&self.working_copy, here);
            if !target.taken.is_empty() {
                let list = if *target.version() == Version::Absent { &mut plan.removed } else { &mut plan.restored };
                list.push(shown.clone());
            }
            plan.skipped.extend(target.skip.clone().map(|why| (shown, why)));
        }
        for (dropped, skip) in &self.refs {
            match skip {
                Some(why) => plan.skipped.push((dropped.to_string(), why.clone())),
                None => plan.refs.push(dropped.to_string()),
            }
        }
        let left = self.changes.iter().filter(|(logged, is_wanted)| !is_wanted && logged.change.is_unsure());
        let left = net(left.map(|(logged, _)| logged.change.clone()));
        plan.unsure.extend(left.iter().map(|change| change.name.shown(&self.working_copy, here)));
    }

    /// What the turn has done that is no file of a working copy.
    pub(crate) fn beyond(&self, with_minor: bool) -> impl Iterator<Item = (String, Skip)> {
        let beyond =
            self.changes.iter().map(|(logged, _)| &logged.change).filter(|change| change.cause == Cause::Beyond);
        beyond.filter(move |change| with_minor || !change.is_minor).map(|change| {
            let path = change.name.to_string();
            let why = if trace::path::is_rooted(&path) { Skip::Outside } else { Skip::History };
            (path, why)
        })
    }
}
