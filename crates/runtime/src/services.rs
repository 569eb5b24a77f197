//! The stores that sessions work with.

use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use engine::{Abilities, Effects, Place};
use evidence::{Evidence, Journal};
use jiff::Timestamp;
use lessons::Library;
use parking_lot::Mutex;
use settings::Config;
use skills::{Shelf, Shelves};
use snapshots::Snapshots;
use store::Home;
use workspace::Project;

use crate::problems::Problems;
use crate::recorder::Recorder;
use crate::{Scorebook, Sessions};

/// The first prompt waits this long for the model.
const FIRST_PROMPT: Duration = Duration::from_secs(3);

/// What live sessions and replays both have.
pub(crate) struct Stores {
    pub(crate) home: Home,
    pub(crate) config: Config,
    pub(crate) abilities: Abilities,
    pub(crate) library: Arc<Library>,
    pub(crate) shelf: Shelf,
    pub(crate) snapshots: Snapshots,
    pub(crate) evidence: Evidence,
    pub(crate) problems: Arc<Problems>,
}

/// What only live sessions have.
pub(crate) struct Live {
    pub(crate) sessions: Sessions,
    pub(crate) journal: Journal,
    pub(crate) recorder: Recorder,
    /// Ends when the embedding model is ready. The first prompt takes it.
    pub(crate) model_ready: Mutex<Option<Receiver<()>>>,
}

impl Stores {
    pub(crate) fn open(home: &Home, config: Config, abilities: Abilities, evidence: Evidence) -> lessons::Result<Self> {
        let library = Arc::new(Library::open(home, &config.lessons)?);
        let shelf = Shelf::new(home, &config.skills);
        let snapshots = Snapshots::new(home, &config.snapshots);
        Ok(Self {
            home: home.clone(),
            config,
            abilities,
            library,
            shelf,
            snapshots,
            evidence,
            problems: Arc::default(),
        })
    }

    pub(crate) fn scorebook<'a>(&'a self, evidence: &'a Evidence) -> Scorebook<'a> {
        Scorebook { library: &self.library, shelf: &self.shelf, evidence }
    }

    /// The skills that an agent at `place` sees.
    pub(crate) fn shelves(&self, place: &Place) -> Shelves<'_> {
        Shelves::new(&self.shelf, &project_at(place))
    }

    /// Carries out the effects that a replay has too.
    pub(crate) fn apply(&self, effects: &Effects, now: Timestamp) {
        for lesson in &effects.lessons {
            self.problems.check(self.library.learn(lesson, now));
        }
        for problem in effects.problems.iter().chain(&self.library.take_warning()) {
            self.problems.tell(problem);
        }
    }
}

pub(crate) fn project_at(place: &Place) -> Project {
    Project { identity: place.identity.clone(), working_copy: (&place.root).into() }
}

impl Live {
    /// Waits a bounded time for the model, the first time that it is called.
    pub(crate) fn await_model(&self) {
        let ready = self.model_ready.lock().take();
        if let Some(ready) = ready {
            let _ = ready.recv_timeout(FIRST_PROMPT);
        }
    }
}
