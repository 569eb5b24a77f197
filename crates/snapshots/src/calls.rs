//! Following a call from its announcement to its end.

use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;
use trace::FileChange;
use trace::text::fingerprint;

use crate::blame::{Phase, Returned, Watch};
use crate::capture::{Capture, Gaps, Scope};
use crate::change::{Author, Cause, Change};
use crate::entry::{Entry, Owner};
use crate::footprint::{Footprint, Reach};
use crate::inventory::Inventory;
use crate::log::{self, ChangeMetadata, Log, NewStep, Turn, Watched};
use crate::name::Name;
use crate::places::Places;
use crate::version::{Version, system_time};
use crate::{Error, Result, Snapshots};

/// A host starts its hook some time after the call's end, and so the call seems to have begun that much later.
const HOOK_DELAY: Duration = Duration::from_millis(250);

/// A call that may write.
#[derive(Clone, Debug)]
pub struct Call {
    /// Tells it from every other call.
    pub id: String,
    /// The agent or the subagent that makes it.
    pub agent: String,
    /// The key of its project.
    pub project: String,
    /// The turn that it belongs to.
    pub turn: Turn,
    /// The call in one line, free of secrets.
    pub summary: String,
    /// What it says of itself.
    pub footprint: Footprint,
    /// The user is about to be asked whether it may run.
    pub waits: bool,
}

/// How a call has returned.
#[derive(Clone, Debug, Default)]
pub struct Return {
    /// How long it ran, without any wait for an answer, if the host tells.
    pub ran_for: Option<Duration>,
    /// What a file tool was asked to do.
    pub asked: Vec<FileChange>,
    /// What of it goes on.
    pub continuation: Continuation,
    /// The user has agreed to what it destroys, so that is no news.
    pub was_approved: bool,
}

/// What goes on after a call has returned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Continuation {
    /// Nothing.
    #[default]
    Nothing,
    /// A job, whose end the host will report.
    Job,
    /// Perhaps something, of which nothing more will be heard.
    Unknown,
}

/// What a call has really done in one working copy.
#[derive(Clone, Debug, Default)]
pub struct CallChanges {
    /// The top of that working copy.
    pub working_copy: PathBuf,
    /// The snapshot from before it.
    pub snapshot: String,
    /// The files that it wrote, from the top of the working copy.
    pub written: Vec<String>,
    /// Those of them that were not there before.
    pub added: Vec<String>,
    /// Those that it removed.
    pub removed: Vec<String>,
    /// Those that a checkout, a pull, a merge or a rebase changed.
    pub brought: Vec<String>,
    /// Stands for the difference that it made. Those of calls that take each other back cancel under XOR.
    pub delta: u64,
}

/// A moment in a session after which some of its calls cannot return.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the variants are documented")]
pub enum Boundary {
    /// This agent has finished its turn, or was interrupted.
    TurnEnd { agent: String },
    /// The user has sent a prompt.
    Prompt,
    /// The host has ended or started anew, and no job has outlived that.
    HostEnd,
    /// This call was cut off or has failed, or the job that it started has ended.
    CallEnd { call: String },
}

impl Snapshots {
    /// Takes a snapshot before a call, in each working copy that it works in.
    pub fn before(&self, call: &Call, now: Timestamp) -> Result<Gaps> {
        let places = Places::of(&call.footprint, &call.turn.home);
        let mut gaps = Gaps::default();
        for (working_copy, reach) in places.working_copies.iter().filter(|(path, _)| !workspace::is_too_wide(path)) {
            gaps.add(self.with_log(working_copy, |log| self.open_step(log, call, &places, *reach, now))?);
        }
        if places.working_copies.keys().all(|working_copy| workspace::is_too_wide(working_copy)) {
            return Err(Error::TooWide(call.turn.home.clone()));
        }
        Ok(gaps)
    }

    fn open_step(&self, log: &Log, call: &Call, places: &Places, reach: Reach, now: Timestamp) -> Result<Gaps> {
        // A host asks a second time if the first answer is late, or once it knows that a shell call is a patch.
        for earlier in
            log.open_steps()?.iter().filter(|it| it.is_call(&call.id) && it.step.working_copy == log.working_copy)
        {
            close(log, earlier.step.id)?;
        }
        let named = places.names.below(&log.key());
        let scope = if reach == Reach::Named { Scope::Before(&named) } else { Scope::Everything };
        let gaps = self.catch_up(log, scope, now)?;
        let watch = Watch {
            agent: call.agent.clone(),
            project: call.project.clone(),
            reach,
            phase: if call.waits { Phase::Waiting } else { Phase::Running },
            began: system_time(),
            names: places.names.clone(),
            beyond: places.beyond.iter().filter(|_| log.working_copy == call.turn.home).cloned().collect(),
            unstashes: call.footprint.unstashes,
        };
        let inventory = Inventory::find(log.db, log.working_copy)?;
        let head = inventory.as_ref().and_then(|inventory| inventory.survey.commit());
        let (turn, summary) = (&call.turn, &call.summary);
        log.open(&NewStep { author: Author::Agent, turn, summary, head, call: Some((&call.id, &watch)) }, now)?;
        Ok(gaps)
    }

    /// Notes that the host asks the user about a call of `agent`, and does not say which.
    pub fn asking(&self, agent: &str) -> Result<()> {
        self.peek(Path::new(""), |log| {
            let open =
                log.open_steps()?.into_iter().filter(|it| it.watch.agent == agent && it.watch.phase == Phase::Running);
            open.into_iter().try_for_each(|it| log.set_watch(it.step.id, &Watch { phase: Phase::Waiting, ..it.watch }))
        })
    }

    /// Notes that the user has let a call run, so that what changes from now on is its work.
    pub fn granted(&self, call: &str, now: Timestamp) -> Result<()> {
        self.for_each_open(
            |open| open.is_call(call),
            |log, Watched { step, watch, .. }| {
                let named = watch.names.below(&log.key());
                self.catch_up(
                    log,
                    if watch.reach == Reach::Named { Scope::Before(&named) } else { Scope::Everything },
                    now,
                )?;
                log.set_watch(step.id, &Watch { phase: Phase::Running, began: system_time(), ..watch })
            },
        )
        .map(drop)
    }

    /// Notes that a call never ran, so that whatever has changed meanwhile is not its work.
    pub fn never_ran(&self, call: &str) -> Result<()> {
        self.for_each_open(|open| open.is_call(call), |log, open| close(log, open.step.id)).map(drop)
    }

    /// Finds out what a call has done.
    pub fn after(&self, call: &str, how: &Return, now: Timestamp) -> Result<(Vec<CallChanges>, Gaps)> {
        let answered = how.ran_for.map(|ran_for| system_time() - (ran_for + HOOK_DELAY).as_nanos() as i64);
        let mut gaps = Gaps::default();
        let aftermaths = self.for_each_open(
            |open| open.is_call(call),
            |log, Watched { step, watch, .. }| {
                let named = watch.names.below(&log.key());
                let scope = if watch.reach == Reach::Named { Scope::After(&named) } else { Scope::Everything };
                let returned = Returned { step: step.id, answered: answered.filter(|_| watch.phase == Phase::Waiting) };
                let capture =
                    Capture { returned: Some(returned), asked: &how.asked, ..Capture::new(self, log, scope, now) };
                gaps.add(capture.run()?);
                confirm(log, step.id, watch, how, now)?;
                aftermath(log, step.id)
            },
        )?;
        Ok((aftermaths, gaps))
    }

    /// Looks at what the calls of `session` that have not returned may have done, and ends those that no longer can.
    pub fn reach(&self, boundary: &Boundary, session: &str, now: Timestamp) -> Result<()> {
        let is_concerned = |open: &Watched| match boundary {
            _ if open.step.turn.session != session || open.step.author != Author::Agent => false,
            Boundary::CallEnd { call } => open.is_call(call),
            Boundary::TurnEnd { agent } => open.watch.agent == *agent || open.watch.phase == Phase::Job,
            Boundary::Prompt | Boundary::HostEnd => true,
        };
        let mut seen = Vec::new();
        self.for_each_open(is_concerned, |log, Watched { step, watch, .. }| {
            if matches!(boundary, Boundary::CallEnd { .. }) && watch.reach == Reach::Named {
                self.catch_up(log, Scope::After(&watch.names.below(&log.key())), now)?;
            } else if !seen.contains(&step.working_copy) {
                self.catch_up(log, Scope::Everything, now)?;
                seen.push(step.working_copy);
            }
            match (boundary, watch.phase) {
                (Boundary::TurnEnd { .. }, Phase::Running | Phase::Waiting) => {
                    mark_unsure(log, step.id)?;
                    log.set_watch(step.id, &Watch { phase: Phase::Lingering, ..watch.clone() })?;
                    // A file tool is done at once, or never.
                    if watch.reach == Reach::Named { close(log, step.id) } else { Ok(()) }
                }
                // A subagent may be at work in the background.
                (Boundary::TurnEnd { .. }, _) | (Boundary::Prompt, Phase::Job | Phase::Running) => Ok(()),
                _ => close(log, step.id),
            }
        })
        .map(drop)
    }

    /// Brings the record up to date with no call returning.
    pub(crate) fn catch_up(&self, log: &Log, scope: Scope, now: Timestamp) -> Result<Gaps> {
        self.look(&Capture::new(self, log, scope, now))
    }

    pub(crate) fn look(&self, capture @ &Capture { log, scope, .. }: &Capture) -> Result<Gaps> {
        // An undo holds the lock from start to end, so one that is still open was killed.
        let mut killed = log.open_steps()?;
        killed.retain(|open| open.step.author == Author::Undo && open.step.working_copy == log.working_copy);
        let gaps = capture.run()?;
        if matches!(scope, Scope::Everything) {
            killed.iter().try_for_each(|undo| close(log, undo.step.id))?;
        }
        Ok(gaps)
    }

    fn for_each_open<T>(
        &self,
        is_meant: impl Fn(&Watched) -> bool,
        mut work: impl FnMut(&Log, Watched) -> Result<T>,
    ) -> Result<Vec<T>> {
        let open = self.peek(Path::new(""), |log| log.open_steps())?.into_iter().filter(is_meant);
        open.map(|open| self.with_log(&open.step.working_copy.clone(), |log| work(log, open))).collect()
    }
}

impl Watched {
    fn is_call(&self, id: &str) -> bool {
        self.call.as_deref() == Some(id)
    }
}

/// The call has returned, so what was its work on that condition is its work.
fn confirm(log: &Log, step: i64, watch: Watch, how: &Return, now: Timestamp) -> Result<()> {
    let transaction = log.db.unchecked_transaction()?;
    log.settle(step, Cause::Call)?;
    hand_over(log, step, Owner::Agent)?;
    for name in &watch.beyond {
        let change = Change::new(name.clone(), Version::UNKNOWN, Version::Absent);
        let change = Change { cause: Cause::Beyond, is_minor: guard::is_temporary(&name.to_string()), ..change };
        log.add(step, &change, &ChangeMetadata::default(), now)?;
    }
    if how.was_approved {
        log.mark_told(step)?;
    }
    match how.continuation {
        Continuation::Nothing => log.close(step, system_time())?,
        Continuation::Job => log.set_watch(step, &Watch { phase: Phase::Job, beyond: Vec::new(), ..watch })?,
        Continuation::Unknown => {
            log.set_watch(step, &Watch { phase: Phase::Lingering, beyond: Vec::new(), ..watch })?
        }
    }
    Ok(transaction.commit()?)
}

/// The call will not return, so what would have been its work is unsure.
fn mark_unsure(log: &Log, step: i64) -> Result<()> {
    log.settle(step, Cause::Unsure)?;
    hand_over(log, step, Owner::User)
}

fn close(log: &Log, step: i64) -> Result<()> {
    mark_unsure(log, step)?;
    log.close(step, system_time())
}

fn hand_over(log: &Log, step: i64, owner: Owner) -> Result<()> {
    let Some(inventory) = Inventory::find(log.db, log.working_copy)? else { return Ok(()) };
    let put = |(name, entry): (Name, Entry)| inventory.put(&name, &Entry { owner, claimant: None, ..entry });
    inventory.claimed_by(step)?.into_iter().try_for_each(put)
}

fn aftermath(log: &Log, step: i64) -> Result<CallChanges> {
    let changes = log.changes(step)?.into_iter().map(|logged| logged.change);
    let (brought, changes): (Vec<_>, Vec<_>) =
        changes.filter(|it| it.is_of_a_file() && !it.is_minor).partition(|change| change.cause == Cause::Checkout);
    let changes = log::net(changes.into_iter().filter(Change::is_agents));
    let sides = changes.iter().flat_map(|it| [&it.before, &it.after].map(|side| fingerprint((&it.name, side))));
    let (removed, written): (Vec<_>, Vec<_>) = changes.iter().partition(|change| change.after == Version::Absent);
    let names = |changes: Vec<&Change>| changes.iter().map(|change| change.name.to_string()).collect();
    let added = names(changes.iter().filter(|change| change.before == Version::Absent && !change.is_return).collect());
    Ok(CallChanges {
        added,
        brought: names(brought.iter().collect()),
        delta: sides.fold(0, |delta, side| delta ^ side),
        working_copy: log.working_copy.to_owned(),
        snapshot: step.to_string(),
        written: names(written),
        removed: names(removed),
    })
}
