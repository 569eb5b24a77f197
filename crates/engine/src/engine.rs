use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use evidence::{CallRecord, Decision, Evidence, Journal};
use jiff::{SignedDuration, Timestamp};
use lessons::Library;
use parking_lot::Mutex;
use store::Home;
use workspace::Project;

use crate::exchange::Exchange;
use crate::protocol::{Hello, Offer};
use crate::session::{Families, Session, Sessions};
use crate::{Action, Config, Event, SessionRef, Settings, offer};

/// A hook's time is stored at most this often, to keep a write off every call.
const HOOK_PRECISION: SignedDuration = SignedDuration::from_secs(30);
const MAX_PROBLEMS: usize = 20;

/// The parts, and the sessions that use them. It may be shared between threads.
pub struct Engine {
    pub(crate) config: Config,
    pub(crate) library: Arc<Library>,
    pub(crate) shelf: skills::Shelf,
    /// In a replay it is in memory, and holds only which errors have recurred.
    pub(crate) evidence: Arc<Evidence>,
    /// Absent in a replay, which leaves no record and has no view of the disk.
    pub(crate) live: Option<Live>,
    pub(crate) problems: Mutex<Vec<String>>,
    /// Ends when the model is ready. The first prompt takes it.
    pub(crate) model_ready: Mutex<Option<std::sync::mpsc::Receiver<()>>>,
    /// Problems that arose between events, and that the next answer carries to the user.
    untold: Mutex<Vec<String>>,
    sessions: Sessions,
    families: Families,
}

/// What only an engine that serves a host has.
pub(crate) struct Live {
    pub(crate) evidence: Arc<Evidence>,
    pub(crate) journal: Journal,
    /// The projects that have had a session since the host started, if this child has been there all that time.
    pub(crate) projects_seen: Option<Mutex<HashSet<String>>>,
    hooks_noted: Mutex<HashMap<&'static str, Timestamp>>,
}

/// What came of an event.
#[derive(Debug, Default)]
pub struct Answer {
    /// What the host is to do.
    pub actions: Vec<Action>,
    /// The decisions behind those actions.
    pub decisions: Vec<Decision>,
    /// The calls whose outcome it told.
    pub calls: Vec<CallRecord>,
}

impl Engine {
    /// Starts the engine for a host. Bad settings and unusable files become problems in the offer, not errors.
    pub fn start(home: &Home, hello: &Hello, now: Timestamp) -> lessons::Result<(Self, Offer)> {
        let Settings { mut config, errors, warnings, .. } = Settings::load(home, &hello.row);
        let mut problems: Vec<_> = errors.iter().map(|error| format!("{error} (ignored)")).chain(warnings).collect();
        problems.extend(config.make_way_for(&hello.plugins).into_iter().chain(hello.restarted.clone()));
        let evidence = Evidence::open(home, now).or_else(|error| {
            problems.push(format!("no evidence is being kept: {error}"));
            Evidence::in_memory()
        })?;
        if hello.restarted.is_none() {
            let _ = evidence.note_start(now);
        }
        let evidence = Arc::new(evidence);
        let live = Live {
            evidence: Arc::clone(&evidence),
            journal: Journal::new(home, &config.control.state_log),
            projects_seen: hello.restarted.is_none().then(Mutex::default),
            hooks_noted: Mutex::default(),
        };
        let engine = Self { live: Some(live), ..Self::recorded(home, config, evidence)? };
        engine.library.watch();
        problems.retain(|problem| engine.note_problem(problem, now));
        let offer = Offer { problems, ..offer::offer(&engine.config) };
        Ok((engine, offer))
    }

    /// An engine for sessions that are over.
    pub(crate) fn recorded(home: &Home, config: Config, evidence: Arc<Evidence>) -> lessons::Result<Self> {
        let library = Arc::new(Library::open(home, &config.lessons)?);
        Ok(Self {
            shelf: skills::Shelf::new(home, &config.skills),
            config,
            library,
            evidence,
            live: None,
            problems: Mutex::default(),
            model_ready: Mutex::default(),
            untold: Mutex::default(),
            sessions: Sessions::default(),
            families: Families::default(),
        })
    }

    /// The settings in force.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The lessons and skills, with their records.
    pub fn scorebook(&self) -> crate::Scorebook<'_> {
        crate::Scorebook { library: &self.library, shelf: &self.shelf, evidence: &self.evidence }
    }

    /// Decides what to do about one event. The events of one session must be handled in order.
    pub fn handle(&self, who: &SessionRef, event: Event, now: Timestamp) -> Answer {
        let slot = self.sessions.slot(&who.id, now);
        let mut slot = slot.lock();
        let session = slot.get_or_insert_with(|| self.begin(who, Project::of(Path::new(&who.cwd))));
        self.exchange(who, session, event, now)
    }

    /// The state that a session starts with: new, or resumed from what is stored.
    pub(crate) fn begin(&self, who: &SessionRef, project: Project) -> Session {
        let last_call = self.live.as_ref().and_then(|live| live.evidence.calls(&who.id, 1).ok()?.pop());
        let estimate = self.live.as_ref().and_then(|live| live.restore_estimate(who, &project, last_call.as_ref()));
        Session::new(
            project,
            &who.cwd,
            estimate.unwrap_or_default(),
            last_call.map_or(0, |call| call.number + 1),
            self.families.of(who),
        )
    }

    pub(crate) fn exchange(&self, who: &SessionRef, session: &mut Session, event: Event, now: Timestamp) -> Answer {
        let mut exchange = Exchange { engine: self, who, session, now, call: None, answer: Answer::default() };
        exchange.record(|live| live.note_hook(event.hook(), now));
        exchange.dispatch(event);
        self.library.take_trouble().inspect(|problem| self.tell(problem, now));
        exchange.answer.actions.extend(self.untold.lock().drain(..).map(|text| Action::Tell { text }));
        exchange.answer
    }

    /// Tells the user of a problem, once, with the next answer.
    pub(crate) fn tell(&self, problem: &str, now: Timestamp) {
        let text = trace::redact(problem);
        if self.note_problem(&text, now) {
            self.untold.lock().push(text);
        }
    }

    /// Keeps a problem for `/steersman` and `doctor`, and says whether it is news.
    pub(crate) fn note_problem(&self, problem: &str, now: Timestamp) -> bool {
        let mut problems = self.problems.lock();
        if problems.len() >= MAX_PROBLEMS || problems.iter().any(|known| known == problem) {
            return false;
        }
        problems.push(problem.to_owned());
        // The database may be the very problem, and then there is nowhere further to report to.
        let _ = self.live.as_ref().map(|live| live.evidence.note_problem(problem, now));
        true
    }
}

impl Live {
    fn note_hook(&self, hook: &'static str, now: Timestamp) -> store::Result<()> {
        let mut noted = self.hooks_noted.lock();
        if noted.get(hook).is_some_and(|then| now.duration_since(*then) < HOOK_PRECISION) {
            return Ok(());
        }
        noted.insert(hook, now);
        drop(noted);
        self.evidence.note_hook(hook, now)
    }
}
