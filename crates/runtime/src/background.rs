//! The curator, the model and the server, which work on threads of their own so that no event waits for them.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use evidence::Evidence;
use jiff::Timestamp;
use openviking::Server;
use settings::Config;
use skills::{CuratorAction, Shelf};
use snapshots::Snapshots;
use store::{Home, Mark};
use workspace::Project;

use crate::Scorebook;
use crate::problems::Problems;
use crate::services::{Live, Stores};

const FIRST_CURATION: Duration = Duration::from_secs(30);
/// How often to look whether the curator is due in a host that sits idle. The end of each turn looks too.
const CURATION_LOOK: Duration = Duration::from_secs(60);
const TIDYING: Duration = Duration::from_secs(15 * 60);
/// A search on the server may take this long, which leaves a turn's cost under half a second.
const SERVER_PATIENCE: Duration = Duration::from_millis(450);
/// The queue's lock is given up this often, so that a command can get its turn.
const SYNC_SLICE: Duration = Duration::from_secs(2);
const SYNC_REST: Duration = Duration::from_secs(20);

#[derive(Default)]
pub(crate) struct Background {
    curator: Option<(Sender<Project>, thread::JoinHandle<()>)>,
}

impl Background {
    /// Starts what the settings ask for. The model's and the server's threads end with the process.
    ///
    /// `sound_config` gives the settings as they are by then, unless they have errors. Upkeep asks it each time, since
    /// the user may have chosen to keep more than they did when this process started.
    pub(crate) fn start(
        home: &Home,
        stores: &Arc<Stores>,
        live: &Live,
        sound_config: impl Fn() -> Option<Config> + Send + 'static,
    ) -> Self {
        stores.library.watch();
        if !stores.config.embeddings.model.is_empty() {
            let (loading, ready) = mpsc::channel();
            *live.model_ready.lock() = Some(ready);
            let (stores, home) = (Arc::clone(stores), home.clone());
            thread::spawn(move || {
                if let Err(error) = keep_embedding(&stores, &home, loading) {
                    stores.problems.tell(format!("recall goes on by words alone: {error:#}"));
                }
            });
        }
        if let Some(server) = Server::new(home, &stores.config.openviking, SERVER_PATIENCE).map(Arc::new) {
            stores.library.use_remote(Arc::clone(&server) as _);
            let (stores, changes) = (Arc::clone(stores), stores.library.changes());
            thread::spawn(move || keep_syncing(&stores, &server, &changes));
        }
        let (look, looks) = mpsc::channel();
        let (stores, home) = (Arc::clone(stores), home.clone());
        let curator = thread::spawn(move || keep_curating(&home, &stores, &looks, sound_config));
        Self { curator: Some((look, curator)) }
    }

    /// A turn has ended in `project`. Its skills are curated only then, since in a project at rest all are idle.
    pub(crate) fn look_for_due_work(&self, project: Project) {
        if let Some((look, _)) = &self.curator {
            let _ = look.send(project);
        }
    }
}

impl Drop for Background {
    /// A run of one turn ends at once, and its pass of the curator must not end with it.
    fn drop(&mut self) {
        if let Some((look, curator)) = self.curator.take() {
            drop(look);
            let _ = curator.join();
        }
    }
}

/// `loading` is dropped once the lessons have their vectors, or if they never will.
fn keep_embedding(Stores { config, library, .. }: &Stores, home: &Home, loading: Sender<()>) -> anyhow::Result<()> {
    let changes = library.changes();
    library.use_model(Box::new(config.embeddings.load(home, |_, _| ())?))?;
    library.embed(|_, _| ())?;
    drop(loading);
    for () in changes {
        library.embed(|_, _| ())?;
    }
    Ok(())
}

fn keep_syncing(stores: &Stores, server: &Server, changes: &Receiver<()>) {
    loop {
        let deadline = Some(Instant::now() + SYNC_SLICE);
        match server.warm_up().and_then(|()| server.sync(&stores.library, deadline, |_, _| ())) {
            Ok(0) if changes.recv().is_err() => return,
            Ok(_) => thread::sleep(Duration::from_millis(50)),
            Err(error) => {
                stores.problems.tell(format!("changes to lessons are queued: {error}"));
                thread::sleep(SYNC_REST);
            }
        }
    }
}

fn keep_curating(home: &Home, stores: &Stores, looks: &Receiver<Project>, sound_config: impl Fn() -> Option<Config>) {
    let evidence = &Evidence::when_needed(home, Duration::from_secs(1));
    let mut wait = FIRST_CURATION;
    loop {
        let mut projects: Vec<_> = match looks.recv_timeout(wait) {
            Ok(first) => [first].into_iter().chain(looks.try_iter()).collect(),
            Err(RecvTimeoutError::Timeout) => Vec::new(),
            Err(RecvTimeoutError::Disconnected) => return,
        };
        projects.dedup();
        if let Some(config) = sound_config() {
            let shelf = &Shelf::new(home, &config.skills);
            let book = Scorebook { shelf, ..stores.scorebook(evidence) };
            curate(book, &config, &stores.problems, &projects, Timestamp::now());
            stores.problems.check(Snapshots::new(home, &config.snapshots).tidy(Timestamp::now()));
        }
        wait = CURATION_LOOK;
    }
}

/// The same work for a process that ends with its event. The user waits for it, so the snapshots are tidied seldom.
pub(crate) fn do_due_work(home: &Home, stores: &Stores, project: Project, now: Timestamp) {
    curate(stores.scorebook(&stores.evidence), &stores.config, &stores.problems, &[project], now);
    let tidied = Mark::new(home, "snapshots/tidied");
    if !tidied.is_within(TIDYING) && tidied.set().is_ok() {
        stores.problems.check(stores.snapshots.tidy(now));
    }
}

fn curate(book: Scorebook, config: &Config, problems: &Problems, projects: &[Project], now: Timestamp) {
    if let Err(error) = curate_if_due(book, config, problems, projects, now) {
        problems.tell(format!("curator: {error}"));
    }
}

fn curate_if_due(
    book: Scorebook,
    config: &Config,
    problems: &Problems,
    projects: &[Project],
    now: Timestamp,
) -> anyhow::Result<()> {
    if book.shelf.claim_due_pass(now)? {
        book.curate_lessons(false, now)?;
        curate_skills(book, config, problems, now)?;
    }
    for shelf in projects.iter().filter_map(|project| book.shelf.of_project(project).ok()) {
        if shelf.claim_due_pass(now)? {
            curate_skills(Scorebook { shelf: &shelf, ..book }, config, problems, now)?;
        }
    }
    Ok(())
}

fn curate_skills(book: Scorebook, config: &Config, problems: &Problems, now: Timestamp) -> anyhow::Result<()> {
    if !config.skills.skills.enabled {
        return Ok(());
    }
    for regression in book.regressions()? {
        problems.tell(regression.line(trace::Language::English));
    }
    for curated in book.shelf.curate(false, now)? {
        match curated.fate {
            CuratorAction::Failed(problem) => problems.tell(format!("curator: {problem}")),
            CuratorAction::Kept => problems.tell(skills::wording::left_idle(&curated.name, book.shelf.root())),
            _ => {}
        }
    }
    Ok(())
}
