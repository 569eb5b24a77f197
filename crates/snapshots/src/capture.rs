//! One look at a working copy, from the disk to the log.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use store::Mark;
use trace::FileChange;
use workspace::GitError;

use crate::authorship::Authorship;
use crate::blame::{OpenCall, OpenCalls, Phase, Returned};
use crate::change::Author;
use crate::contents::Contents;
use crate::entry::{Entry, Standing};
use crate::filing::Filing;
use crate::inventory::{Folder, Inventory};
use crate::log::{Log, Watched};
use crate::look::{Look, Sight};
use crate::name::Name;
use crate::scan::{Scan, Update};
use crate::survey::{Survey, Unseen};
use crate::version::system_time;
use crate::{Result, Snapshots};

/// How long keeping may take around a call. What there is no time for is kept by the next snapshot.
const KEEP_TIME: Duration = Duration::from_secs(2);
/// How long git, and keeping, may take when the user has asked and no call is held up.
const UNHURRIED: Duration = Duration::from_secs(10);
const GIT_TIME: Duration = Duration::from_secs(4);
/// Git is not asked again for this long once it has been too slow. Until then its files are kept like any other.
const PAUSE: Duration = Duration::from_secs(600);
/// A call that has not been heard of for this long was cut off with its host, unless it returns after all.
const LONGEST_CALL: SignedDuration = SignedDuration::from_hours(1);
const LONGEST_JOB: SignedDuration = SignedDuration::from_hours(24);

/// What to look at.
#[derive(Clone, Copy)]
pub(crate) enum Scope<'a> {
    Everything,
    /// These files, which are about to be written.
    Before(&'a [Name]),
    /// These files, which have been.
    After(&'a [Name]),
}

pub(crate) struct Capture<'a> {
    pub(crate) snapshots: &'a Snapshots,
    pub(crate) log: &'a Log<'a>,
    pub(crate) scope: Scope<'a>,
    pub(crate) returned: Option<Returned>,
    /// What the returning file tool was asked to do.
    pub(crate) asked: &'a [FileChange],
    pub(crate) is_unhurried: bool,
    pub(crate) now: Timestamp,
}

/// Where the protection falls short.
#[derive(Debug, Default)]
pub struct Gaps {
    /// Work of the user's that is past a limit, and was not before.
    pub uncovered: Vec<String>,
    /// What git has said where it would not answer.
    pub refusals: Vec<String>,
}

impl Gaps {
    pub(crate) fn add(&mut self, other: Self) {
        self.uncovered.extend(other.uncovered);
        self.refusals.extend(other.refusals);
    }
}

impl<'a> Capture<'a> {
    pub(crate) fn new(snapshots: &'a Snapshots, log: &'a Log, scope: Scope<'a>, now: Timestamp) -> Self {
        Self { snapshots, log, scope, returned: None, asked: &[], is_unhurried: false, now }
    }

    pub(crate) fn run(&self) -> Result<Gaps> {
        let Snapshots { home, config, objects, .. } = self.snapshots;
        let (working_copy, started) = (self.log.working_copy, system_time());
        let mut inventory = Inventory::find_or_begin(self.log.db, working_copy, started)?;
        let open_calls = self.open_calls(inventory.found)?;
        let too_slow = Mark::new(home, &format!("snapshots/slow-{}", trace::text::digest(self.log.key().0)));
        let (git_time, keep_time) = match self.is_unhurried {
            true => (UNHURRIED, UNHURRIED),
            false if too_slow.is_within(PAUSE) => (Duration::ZERO, KEEP_TIME),
            false => (GIT_TIME, KEEP_TIME),
        };

        let look = Look { working_copy, home: home.root(), config, inventory: &inventory, git_time };
        let mut sight = match self.scope {
            Scope::Everything => look.at_everything()?,
            Scope::Before(names) => look.at_files(names, true)?,
            Scope::After(names) => look.at_files(names, false)?,
        };
        let is_named = !matches!(self.scope, Scope::Everything);
        let follows_a_check = open_calls.follow_a_check();
        let scan = Scan {
            working_copy,
            config,
            objects,
            inventory: &inventory,
            started,
            is_named,
            follows_a_check,
            git_time,
            keep_time,
        };
        let mut updates = scan.run(&mut sight)?;
        if !git_time.is_zero() && sight.failures.iter().any(|(_, error)| matches!(error, GitError::TooSlow)) {
            too_slow.set()?;
        }

        let (log, contents) = (self.log, &Contents::new(working_copy, objects));
        let (versioning, open_calls) = (&sight.versioning, &open_calls);
        let authorship = Authorship {
            working_copy,
            log,
            inventory: &inventory,
            contents,
            versioning,
            open_calls,
            asked: self.asked,
        };
        let changes = authorship.changes(&updates)?;
        let owned: HashMap<_, _> = changes.iter().map(|it| (&it.change.name, &it.after)).collect();
        for update in &mut updates {
            if let Some(after) = owned.get(&update.name) {
                update.after.clone_from(after);
            }
        }
        let moved: HashSet<_> =
            changes.iter().filter(|it| it.change.origin.is_some()).map(|it| &it.change.name).collect();
        let gaps = self.gaps(&inventory.survey, &sight, updates.iter().filter(|update| !moved.contains(&update.name)));
        let is_all_as_it_was = updates.is_empty() && sight.listed.is_empty() && sight.vanished.is_empty();
        if is_all_as_it_was && (is_named || sight.survey == inventory.survey) && !open_calls.any_has_ended() {
            return Ok(gaps);
        }

        let filing =
            Filing { log, objects, config, inventory: &inventory, contents, sight: &sight, open_calls, now: self.now };
        let besides = if is_named { Vec::new() } else { filing.besides_files(&changes)? };
        let transaction = log.db.unchecked_transaction()?;
        self.store(&inventory, &sight, &updates)?;
        filing.file(changes, besides)?;
        if !is_named {
            inventory.set_survey(sight.survey, started)?;
        }
        transaction.commit()?;
        Ok(gaps)
    }

    fn open_calls(&self, last_look: i64) -> Result<OpenCalls> {
        let working_copy = self.log.key();
        let open_call = |Watched { step, watch, ended, .. }| {
            let there = Name::of(&step.working_copy);
            let longest = if watch.phase == Phase::Job { LONGEST_JOB } else { LONGEST_CALL };
            let is_alive =
                self.now.duration_since(step.at) < longest || self.returned.is_some_and(|it| it.step == step.id);
            let overlaps = there.below(&working_copy).or(working_copy.below(&there)).is_some();
            let is_over_here = step.author == Author::Undo && ended.is_some() && there == working_copy;
            (overlaps && (is_alive || ended.is_some()) && !is_over_here).then_some(OpenCall {
                step: step.id,
                is_undo: step.author == Author::Undo,
                working_copy: there,
                session: step.turn.session,
                watch,
                ended,
            })
        };
        // A look at a few files leaves the rest of what ended calls have seen to the next look at everything.
        let since = if matches!(self.scope, Scope::Everything) { last_look } else { i64::MAX };
        let all = self.log.watched(since)?.into_iter().filter_map(open_call).collect();
        Ok(OpenCalls { working_copy, all, returned: self.returned })
    }

    fn store(&self, inventory: &Inventory, sight: &Sight, updates: &[Update]) -> Result<()> {
        let mut unsettled = HashSet::new();
        for Update { name, after, .. } in updates {
            // What a tool is about to make must be known to be missing, even where nothing else has been looked at.
            let absent = matches!(self.scope, Scope::Before(_)).then(Entry::absent);
            match after.as_ref().or(absent.as_ref()) {
                Some(entry) => inventory.put(name, entry)?,
                None => inventory.remove(name)?,
            }
            if !matches!(self.scope, Scope::Everything) || after.as_ref().is_some_and(|after| !after.is_settled) {
                unsettled.insert(name.parent());
            }
        }
        sight.vanished.keys().try_for_each(|folder| inventory.remove_folder(folder))?;
        sight.listed.iter().try_for_each(|(name, folder)| inventory.put_folder(name, *folder))?;
        unsettled.iter().try_for_each(|name| inventory.put_folder(name, Folder::default()))
    }

    fn gaps<'u>(&self, earlier: &Survey, sight: &Sight, updates: impl Iterator<Item = &'u Update>) -> Gaps {
        let is_uncovered = |entry: &Option<Entry>| {
            entry.as_ref().is_some_and(|it| it.is_users() && it.standing != Standing::Output && it.version.is_unkept())
        };
        let files = updates.filter(|update| is_uncovered(&update.after) && !is_uncovered(&update.before));
        let is_news = |(folder, why): &(&Name, &Unseen)| {
            let is_output = guard::is_named_like_output(&folder.to_string());
            **why == Unseen::Unlisted && !earlier.unseen.contains_key(folder) && !is_output
        };
        let folders = sight.survey.unseen.iter().filter(is_news).map(|(folder, _)| folder);
        let refusal =
            |(folder, error): &(Name, GitError)| format!("{}: {error}", folder.at(self.log.working_copy).display());
        Gaps {
            uncovered: files.map(|update| &update.name).chain(folders).map(Name::to_string).collect(),
            refusals: sight.failures.iter().map(refusal).collect(),
        }
    }
}
