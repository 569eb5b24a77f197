//! Taking steps back. It restores files, and never moves a branch or touches the index.

use std::collections::HashSet;
use std::path::Path;
use std::time::Instant;

use jiff::Timestamp;
use rusqlite::params;

use crate::blame::{Phase, Watch};
use crate::capture::{Capture, Scope};
use crate::change::Author;
use crate::contents::Contents;
use crate::entry::{Entry, Standing};
use crate::footprint::Reach;
use crate::git::Repository;
use crate::inventory::Inventory;
use crate::keeper::{PATIENCE, is_known};
use crate::log::{Log, NewStep, Step, Turn};
use crate::naming::Names;
use crate::packs::Packs;
use crate::plan::{Filter, Part, Plan, Request};
use crate::selection::{Last, Selection};
use crate::sql::Sql;
use crate::targets::Skip;
use crate::version::system_time;
use crate::{Error, Result, Snapshots, restore};

impl Snapshots {
    /// Takes back what `request` names, for someone in the working copy `here`.
    pub fn undo(&self, here: &Path, request: &Request, now: Timestamp) -> Result<Plan> {
        // This also keeps every file that is about to be replaced.
        self.refresh(here, now)?;
        let selection = self.with_log(here, |log| select(log, request))?;
        let filter = Filter::new(request, &selection, here)?;
        let mut parts = Vec::new();
        for (first, changes) in selection.by_root() {
            parts.push(self.with_log(&first.working_copy, |log| {
                if first.working_copy != here {
                    self.catch_up(log, Scope::Everything, now)?;
                }
                self.plan_part(log, first, &changes, &filter, now)
            })?);
        }
        let first = &selection.steps[0];
        let digest = trace::text::digest(parts.iter().map(Part::digest).collect::<String>());
        if request.shown.as_ref().is_some_and(|shown| *shown != digest) {
            return Err(Error::Outdated);
        }
        let mut id = None;
        if !request.dry_run {
            self.with_log(here, forget_leftovers)?;
            for part in &mut parts {
                let undo =
                    self.with_log(&part.working_copy.clone(), |log| self.carry_out(log, part, first, here, now))?;
                id = id.or(undo);
            }
        }
        let is_by_id = request.snapshot.is_some();
        Ok(Plan { id: id.map(|id| id.to_string()), plan: digest, is_by_id, ..describe(&parts, first, here) })
    }

    /// Brings the record of a working copy up to date, if it has one, and returns what git would not answer.
    pub(crate) fn refresh(&self, working_copy: &Path, now: Timestamp) -> Result<Vec<String>> {
        self.with_log(working_copy, |log| match is_known(log)? {
            true => Ok(self
                .look(&Capture { is_unhurried: true, ..Capture::new(self, log, Scope::Everything, now) })?
                .refusals),
            false => Ok(Vec::new()),
        })
    }

    /// Returns the undo's own step, if it has changed a file.
    fn carry_out(&self, log: &Log, part: &mut Part, first: &Step, here: &Path, now: Timestamp) -> Result<Option<i64>> {
        let packs = Packs { db: log.db, objects: &self.objects, config: &self.config };
        for (dropped, skip) in part.refs.iter_mut().filter(|(_, skip)| skip.is_none()) {
            *skip = packs.restore(log.working_copy, dropped)?.err().map(|error| Skip::Failed(error.to_string()));
        }
        let step = self.open_undo(log, part, first, here, now)?;
        restore::apply(&mut part.targets, log.working_copy, &Contents::new(log.working_copy, &self.objects));

        let inventory = Inventory::find_or_begin(log.db, log.working_copy, 0)?;
        let written = || part.targets.iter().filter(|(_, target)| !target.taken.is_empty());
        let unseen: Vec<_> =
            written().map(|(name, _)| name.clone()).filter(|name| !inventory.survey.sees(name)).collect();
        Capture::new(self, log, Scope::After(&unseen), now).run()?;
        Capture::new(self, log, Scope::Everything, now).run()?;
        let transaction = log.db.unchecked_transaction()?;
        for (name, target) in written() {
            let entry = inventory.entry(name)?.filter(|entry| entry.standing != Standing::Clean);
            if let Some((entry, earliest)) = entry.zip(target.taken.last()) {
                inventory.put(name, &Entry { owner: earliest.owner, ..entry })?;
            }
        }
        log.close(step, system_time())?;
        mark_undone(log, part, step, first.author == Author::Undo)?;
        transaction.commit()?;
        Ok(written().next().map(|_| step))
    }

    /// The step names its files before any is written, so that they are still its own after a kill.
    fn open_undo(&self, log: &Log, part: &Part, first: &Step, here: &Path, now: Timestamp) -> Result<i64> {
        let acting = part.targets.iter().filter(|(_, target)| !target.taken.is_empty());
        let files = acting.map(|(name, _)| log.key().join(&name.0)).collect();
        let watch = Watch {
            agent: String::new(),
            project: String::new(),
            reach: Reach::Named,
            phase: Phase::Running,
            began: system_time(),
            names: Names { files, are_literal: true, ..Names::default() },
            beyond: Vec::new(),
            unstashes: false,
        };
        let summary = format!("undo of {}", trace::text::head(&first.summary, 190));
        let turn = &Turn { home: here.to_owned(), ..first.turn.clone() };
        let opening =
            NewStep { author: Author::Undo, turn, summary: &summary, head: None, call: Some(("undo", &watch)) };
        log.open(&opening, now)
    }
}

fn select(log: &Log, request: &Request) -> Result<Selection> {
    let with_leftovers = request.all || request.lost || !request.only.is_empty();
    match &request.snapshot {
        Some(id) => Selection::of_snapshot(log, id, true),
        None => {
            Selection::of_turn(log, Last { session: request.session.as_deref(), with_leftovers, with_files: false })
        }
    }
}

fn forget_leftovers(log: &Log) -> Result<()> {
    let sql = "UPDATE changes SET is_left = false
               WHERE undone_by IS NOT NULL AND is_left AND step IN (SELECT id FROM steps WHERE root = ?1 OR home = ?1)";
    log.db.run(sql, [log.key()])
}

/// What a further try could still take back goes on standing. All else has been dealt with, one way or the other.
fn mark_undone(log: &Log, part: &Part, undo: i64, is_redo: bool) -> Result<()> {
    let may_work_later = |skip: &Option<Skip>| matches!(skip, Some(Skip::Failed(_) | Skip::InUse));
    let has_a_failed_ref = part.refs.iter().any(|(_, skip)| may_work_later(skip));
    let left = part.changes.iter().filter(|(logged, is_wanted)| !is_wanted && logged.change.is_unsure());
    let left: HashSet<_> = left.map(|(logged, _)| &logged.change.name).collect();
    let mut steps = HashSet::new();
    for (logged, is_wanted) in &part.changes {
        let target = part.targets.get(&logged.change.name);
        if !target.map_or(has_a_failed_ref, |target| may_work_later(&target.skip)) {
            // An unsure change that is left keeps the agent's earlier ones to that file from going back.
            let is_held_up = target.is_some_and(|target| target.skip.is_some()) && left.contains(&logged.change.name);
            let is_taken = target.is_some_and(|target| target.taken.iter().any(|it| std::ptr::eq(*it, &logged.change)));
            let is_left = if *is_wanted { is_held_up && !is_taken } else { logged.change.is_unsure() };
            log.db
                .run("UPDATE changes SET undone_by = ?, is_left = ? WHERE id = ?", params![undo, is_left, logged.id])?;
            steps.insert(logged.step);
        }
    }
    // What the undone undos had taken back stands again.
    let stand_again = "UPDATE changes SET undone_by = NULL, is_left = false WHERE undone_by = ?";
    steps.iter().filter(|_| is_redo).try_for_each(|step| log.db.run(stand_again, [step]))
}

fn describe(parts: &[Part], first: &Step, here: &Path) -> Plan {
    let mut plan = Plan {
        prompt: first.turn.prompt.clone(),
        before: first.summary.clone(),
        commits_since: commits_since(first),
        snapshot: first.id.to_string(),
        session: first.turn.session.clone(),
        is_redo: first.author == Author::Undo,
        ..Plan::default()
    };
    parts.iter().for_each(|part| part.describe(&mut plan, here));
    let has_nothing_else = !plan.acts() && plan.skipped.is_empty() && plan.unsure.is_empty();
    let mut seen = HashSet::new();
    plan.skipped.extend(
        parts.iter().flat_map(|part| part.beyond(has_nothing_else)).filter(|(path, _)| seen.insert(path.clone())),
    );
    plan
}

fn commits_since(step: &Step) -> Option<u32> {
    let (then, git) = (step.head.as_deref()?, Repository::at(step.working_copy.clone(), Instant::now() + PATIENCE));
    let has_moved = git.text("rev-parse --verify HEAD").ok()?.trim() != then;
    has_moved.then(|| git.commits_since(then).unwrap_or(0))
}
