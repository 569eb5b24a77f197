use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use evidence::{Decision, Evidence};
use jiff::{SignedDuration, Timestamp};
use lessons::Library;
use parking_lot::Mutex;
use store::Home;
use workspace::Project;

use crate::exchange::Exchange;
use crate::protocol::{Hello, Offer};
use crate::session::{Session, Sessions};
use crate::{Action, Config, Event, SessionRef, Settings, offer};

/// A hook's time is stored at most this often, to keep a write off every call.
const HOOK_PRECISION: SignedDuration = SignedDuration::from_secs(30);
const MAX_PROBLEMS: usize = 20;

/// The parts, and the sessions that use them. It may be shared between threads.
pub struct Engine {
    pub(crate) config: Config,
    pub(crate) library: Arc<Library>,
    pub(crate) evidence: Evidence,
    pub(crate) problems: Mutex<Vec<String>>,
    hooks_noted: Mutex<HashMap<&'static str, Timestamp>>,
    sessions: Sessions,
}

/// What came of an event.
#[derive(Debug, Default)]
pub struct Answer {
    /// What the host is to do.
    pub actions: Vec<Action>,
    /// The decisions behind those actions.
    pub decisions: Vec<Decision>,
}

impl Engine {
    /// Starts the engine for a host. Bad settings and unusable files become problems in the offer, not errors.
    pub fn start(home: &Home, hello: &Hello, now: Timestamp) -> lessons::Result<(Self, Offer)> {
        let Settings { config, errors, warnings, .. } = Settings::load(home, &hello.row);
        let mut problems: Vec<_> = errors.iter().map(|error| format!("{error} (ignored)")).chain(warnings).collect();
        problems.extend(hello.restarted.clone());
        let evidence = Evidence::open(home, now).or_else(|error| {
            problems.push(format!("no evidence is being kept: {error}"));
            Evidence::in_memory()
        })?;
        if hello.restarted.is_none() {
            let _ = evidence.note_start(now);
        }
        let library = Arc::new(Library::open(home, &config.lessons)?);
        library.watch();
        let engine = Self {
            config,
            library,
            evidence,
            problems: Mutex::default(),
            hooks_noted: Mutex::default(),
            sessions: Sessions::default(),
        };
        problems.retain(|problem| engine.note_problem(problem, now));
        let offer = Offer { problems, ..offer::offer(&engine.config) };
        Ok((engine, offer))
    }

    /// Decides what to do about one event. The events of one session must be handled in order.
    pub fn handle(&self, who: &SessionRef, event: Event, now: Timestamp) -> Answer {
        let slot = self.sessions.slot(&who.id, now);
        let mut slot = slot.lock();
        let session = slot.get_or_insert_with(|| Session::new(Project::of(Path::new(&who.cwd))));
        let mut exchange = Exchange { engine: self, who, session, now, answer: Answer::default() };
        exchange.check(self.note_hook(event.hook(), now));
        exchange.dispatch(event);
        exchange.answer
    }

    fn note_hook(&self, hook: &'static str, now: Timestamp) -> store::Result<()> {
        let mut noted = self.hooks_noted.lock();
        if noted.get(hook).is_some_and(|then| now.duration_since(*then) < HOOK_PRECISION) {
            return Ok(());
        }
        noted.insert(hook, now);
        drop(noted);
        self.evidence.note_hook(hook, now)
    }

    /// Keeps a problem for `/steersman` and `doctor`, and says whether it is news.
    pub(crate) fn note_problem(&self, problem: &str, now: Timestamp) -> bool {
        let mut problems = self.problems.lock();
        if problems.len() >= MAX_PROBLEMS || problems.iter().any(|known| known == problem) {
            return false;
        }
        problems.push(problem.to_owned());
        // The database may be the very problem, and then there is nowhere further to report to.
        let _ = self.evidence.note_problem(problem, now);
        true
    }
}
