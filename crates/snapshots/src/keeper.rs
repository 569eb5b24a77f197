//! Taking snapshots around calls.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;
use rusqlite::Connection;
use store::{Home, Lock, Mark, database};

use crate::compare::{Comparison, attribute};
use crate::log::{AGENT, Log, MIGRATIONS, OUTSIDE, Opening, Snapshot, Step, UNDO};
use crate::losses::Assessment;
use crate::name::Name;
use crate::objects::{Objects, create_private, id_of};
use crate::scan::Scan;
use crate::state::{Change, Stamp, State, Version};
use crate::{Config, Error, Result};

/// The most that a snapshot keeps a call waiting.
pub(crate) const TIME: Duration = Duration::from_secs(3);
const PAUSE: Duration = Duration::from_secs(600);
/// A call that has not been heard of for this long was cut off with its host.
const LONGEST_CALL: SignedDuration = SignedDuration::from_hours(1);
const FROM_OUTSIDE: Opening =
    Opening { author: OUTSIDE, session: "", turn: 0, call: None, summary: "changes outside the agent's calls" };

/// The snapshots of every working copy, in one home.
pub struct Snapshots {
    pub(crate) home: Home,
    pub(crate) config: Config,
    pub(crate) objects: Objects,
    /// Connections that are not in use. Each working copy that is being looked at has one of its own.
    idle: Mutex<Vec<Connection>>,
    /// When git last failed in each working copy.
    failures: Mutex<HashMap<PathBuf, Instant>>,
}

/// A call that may write.
#[derive(Clone, Debug)]
pub struct Call<'a> {
    /// The top of its working copy.
    pub root: &'a Path,
    /// The session that the user talks to.
    pub session: &'a str,
    /// Counts that session's turns.
    pub turn: u32,
    /// Tells it from every other call that is running.
    pub id: &'a str,
}

/// What a call has really done.
#[derive(Clone, Debug, Default)]
pub struct Aftermath {
    /// The snapshot from before it.
    pub snapshot: String,
    /// The files that it wrote, from the top of the working copy.
    pub written: Vec<String>,
    /// Those that it removed.
    pub removed: Vec<String>,
    /// Those of either that held work of the user's, which git cannot give back.
    pub lost: Vec<String>,
}

/// The working copy now, and how it came to be so.
pub(crate) struct Capture {
    pub(crate) earlier: State,
    pub(crate) present: State,
    pub(crate) changes: Vec<Change>,
}

impl Snapshots {
    /// Nothing is opened or made until it is needed.
    pub fn new(home: &Home, config: &Config) -> Self {
        let objects = Objects { folder: home.own("snapshots/objects") };
        Self { home: home.clone(), config: config.clone(), objects, idle: Mutex::default(), failures: Mutex::default() }
    }

    /// Takes a snapshot before a call, and returns what it cannot cover that the one before could.
    pub fn before(&self, call: &Call, summary: &str, now: Timestamp) -> Result<Vec<String>> {
        // Where each call has a process of its own, each would wait for git anew.
        let copy = trace::text::digest(call.root.as_os_str().as_encoded_bytes());
        let too_slow = Mark::new(&self.home, &format!("snapshots/slow-{copy}"));
        if too_slow.is_within(PAUSE) {
            return Err(Error::Git(call.root.to_owned()));
        }
        let start = Instant::now();
        let uncovered = self.open_step(call, summary, now);
        if matches!(uncovered, Err(Error::Git(_))) && start.elapsed() >= TIME {
            too_slow.set()?;
        }
        uncovered
    }

    fn open_step(&self, call: &Call, summary: &str, now: Timestamp) -> Result<Vec<String>> {
        self.with_log(call.root, |log| {
            let Capture { earlier, present, .. } = self.catch_up(log, now)?;
            // A host asks a second time if the first answer is late.
            if log.running_call(call.id)?.is_none() {
                let opening =
                    Opening { author: AGENT, session: call.session, turn: call.turn, call: Some(call.id), summary };
                log.open(&opening, present.commit(), now)?;
            }
            Ok(present.uncovered.difference(&earlier.uncovered).map(Name::to_string).collect())
        })
    }

    /// Finds out what a call has done.
    pub fn after(&self, call: &Call, now: Timestamp) -> Result<Aftermath> {
        self.with_log(call.root, |log| {
            let Some(step) = log.running_call(call.id)? else { return Ok(Aftermath::default()) };
            let capture = self.capture(log, Some(&step), now);
            log.close(step.id)?;
            let Capture { earlier, changes, .. } = capture?;
            let assessment = Assessment {
                root: call.root,
                objects: &self.objects,
                earlier: &earlier,
                deadline: Instant::now() + TIME,
            };
            let names = |is_gone: bool| {
                let changes = changes.iter().filter(|change| (change.after == Version::Absent) == is_gone);
                changes.map(|change| change.name.to_string()).collect()
            };
            Ok(Aftermath {
                snapshot: step.id.to_string(),
                written: names(false),
                removed: names(true),
                lost: assessment.lost(&changes),
            })
        })
    }

    /// Notes that a call never ran, so that whatever changed while it waited is not its work.
    pub fn refused(&self, call: &Call) -> Result<()> {
        self.with_log(call.root, |log| log.running_call(call.id)?.map_or(Ok(()), |step| log.close(step.id)))
    }

    /// Ends the calls of a session that never returned, as when the user has interrupted them.
    pub fn end_turn(&self, root: &Path, session: &str, now: Timestamp) -> Result<()> {
        if self.peek(root, |log| running_in(log, session))?.is_empty() {
            return Ok(());
        }
        self.with_log(root, |log| {
            let steps = running_in(log, session)?;
            // The calls are over even if their changes cannot be found.
            let capture = self.capture(log, steps.last(), now);
            for step in &steps {
                log.close(step.id)?;
            }
            capture.map(drop)
        })
    }

    /// As [`Self::refused`], for every call of a session that has not returned.
    pub fn leave_turn(&self, root: &Path, session: &str) -> Result<()> {
        if self.peek(root, |log| running_in(log, session))?.is_empty() {
            return Ok(());
        }
        self.with_log(root, |log| running_in(log, session)?.iter().try_for_each(|step| log.close(step.id)))
    }

    /// The top of the working copy that `folder` lies in. Without git, only the snapshots can tell where that is.
    pub fn working_copy(&self, folder: &Path) -> Result<PathBuf> {
        for candidate in folder.ancestors() {
            if candidate.join(".git").exists() || self.peek(candidate, |log| log.state())?.is_some() {
                return Ok(candidate.to_owned());
            }
        }
        Ok(folder.to_owned())
    }

    /// A working copy's snapshots, newest first.
    pub fn list(&self, root: &Path, now: Timestamp) -> Result<Vec<Snapshot>> {
        self.with_log(root, |log| {
            self.catch_up_if_known(log, now)?;
            let snapshot = |Step { id, at, summary, .. }| {
                Ok(Snapshot { id: id.to_string(), at, before: summary, changed: log.names(id)? })
            };
            log.steps()?.into_iter().rev().map(snapshot).collect()
        })
    }

    /// The files that have been put back or taken away by an undo since `time`.
    pub fn undone_since(&self, root: &Path, time: Timestamp) -> Result<Vec<String>> {
        self.peek(root, |log| {
            let names: Result<Vec<_>> = log.undos_since(time)?.iter().map(|undo| log.names(undo.id)).collect();
            Ok(names?.concat())
        })
    }

    /// A test of whether all that git lacks of a file came from an agent's calls, and is kept.
    pub fn agents_files(&self, root: &Path) -> Result<impl Fn(&Path) -> bool + use<>> {
        let (state, _) = self.peek(root, |log| log.state())?.unwrap_or_default();
        let root = root.to_owned();
        Ok(move |file: &Path| {
            let Ok(name) = file.strip_prefix(&root) else { return false };
            let Some(entry) = state.entries.get(&Name::of(name)) else { return false };
            let Some((object, size)) = entry.version.object() else { return false };
            let stamp = file.symlink_metadata().ok().map(|file| Stamp::of(&file)).filter(|stamp| stamp.size == size);
            let has_its_content = || std::fs::read(file).is_ok_and(|content| id_of(&content) == object);
            !entry.is_users && stamp.is_some() && (stamp == entry.stamp || has_its_content())
        })
    }

    pub(crate) fn catch_up_if_known(&self, log: &Log, now: Timestamp) -> Result<Option<Capture>> {
        log.state()?.map(|_| self.catch_up(log, now)).transpose()
    }

    /// Files what has changed under the latest step that is still running, if there is one.
    fn catch_up(&self, log: &Log, now: Timestamp) -> Result<Capture> {
        let running = log.running()?;
        let capture = self.capture(log, running.last(), now)?;
        // An undo holds the lock from start to end, so one that is still open was killed.
        let is_dead = |step: &&Step| step.author == UNDO || now.duration_since(step.at) > LONGEST_CALL;
        running.iter().filter(is_dead).try_for_each(|step| log.close(step.id))?;
        Ok(capture)
    }

    /// Finds the present state, and files the changes under `step` or else as coming from outside.
    pub(crate) fn capture(&self, log: &Log, step: Option<&Step>, now: Timestamp) -> Result<Capture> {
        let root = log.root;
        let known = log.state()?;
        if self.failures.lock().get(root).is_some_and(|then| then.elapsed() < PAUSE) {
            return Err(Error::Git(root.to_owned()));
        }
        // Files carry the system's time, whatever time the caller goes by.
        let started = Timestamp::now().as_nanosecond() as i64;
        let is_first = known.is_none();
        let (earlier, then) = known.unwrap_or_default();
        let scan = Scan {
            root,
            home: self.home.root(),
            config: &self.config,
            objects: &self.objects,
            earlier: &earlier,
            started,
            deadline: Instant::now() + TIME,
        };
        let scanned = scan.run();
        if let Err(Error::Git(_)) = scanned {
            self.failures.lock().insert(root.to_owned(), Instant::now());
        }
        let mut present = scanned?;
        let comparison =
            Comparison { root, earlier: &earlier, then, present: &present, deadline: Instant::now() + TIME / 3 };
        let changes = if is_first { Vec::new() } else { comparison.changes() };
        attribute(&earlier, &mut present, &changes, step.is_some_and(|step| step.author == AGENT));
        if is_first || present != earlier {
            let transaction = log.db.unchecked_transaction()?;
            if !changes.is_empty() {
                let step = match step {
                    Some(step) => step.id,
                    None => log.open(&FROM_OUTSIDE, earlier.commit(), now)?,
                };
                log.add(step, &changes)?;
            }
            log.set_state(&present, started)?;
            transaction.commit()?;
        }
        Ok(Capture { earlier, present, changes })
    }

    /// Has `work` alone with the log of one working copy.
    pub(crate) fn with_log<T>(&self, root: &Path, work: impl FnOnce(&Log) -> Result<T>) -> Result<T> {
        let holds_the_home = std::env::home_dir()
            .and_then(|home| dunce::canonicalize(home).ok())
            .is_some_and(|home| home.starts_with(root));
        if holds_the_home || root.parent().is_none() {
            return Err(Error::TooWide(root.to_owned()));
        }
        let _no_upkeep = Lock::share_within(&self.home.lock("snapshots"), TIME)?;
        let stripe = &trace::text::digest(root.as_os_str().as_encoded_bytes())[..2];
        let _alone = Lock::acquire_within(&self.home.lock(&format!("snapshots/{stripe}")), 2 * TIME)?;
        self.with_database(|db| work(&Log { db, root }))
    }

    /// Reads the log without a lock, and without making a store where there is none.
    pub(crate) fn peek<T: Default>(&self, root: &Path, work: impl FnOnce(&Log) -> Result<T>) -> Result<T> {
        if self.objects.folder.exists() { self.with_database(|db| work(&Log { db, root })) } else { Ok(T::default()) }
    }

    pub(crate) fn with_database<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let file = self.home.own("snapshots/log.db");
        let idle = self.idle.lock().pop();
        let connection = match idle.filter(|_| self.objects.folder.exists()) {
            Some(connection) => connection,
            None => {
                create_private(&self.home.own("snapshots"))?;
                create_private(&self.objects.folder)?;
                database::open_or_renew_within(&file, &MIGRATIONS, TIME)?.0
            }
        };
        let result = work(&connection);
        match &result {
            Err(Error::Store(error)) if error.is_damage() => database::condemn(&file)?,
            _ => self.idle.lock().push(connection),
        }
        result
    }
}

fn running_in(log: &Log, session: &str) -> Result<Vec<Step>> {
    Ok(log.running()?.into_iter().filter(|step| step.session == session).collect())
}
