//! One event of a live session, from the lock to the save.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use engine::{Abilities, Action, Agent, Event, Family, Session};
use evidence::{Entry, Evidence, Journal, Note};
use hosts::offer::Offer;
use hosts::{Input, Who};
use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;
use serde_json::Value;
use settings::{Config, Settings};
use store::{Home, Lock};
use workspace::Project;

use crate::background::{self, Background};
use crate::locked::LockedSession;
use crate::problems::Problems;
use crate::recorder::Recorder;
use crate::resume::Resumer;
use crate::services::{Live, Stores, project_at};
use crate::sessions::{Loaded, States};
use crate::{Scorebook, Sessions, inputs, offer};

/// How long a reply may wait to open the evidence. Once that is open, reading it waits for no one.
const GLANCE: Duration = Duration::from_millis(100);
const PATIENCE: Duration = Duration::from_secs(10);
/// A hook's time is stored at most this often, to keep a write off every call.
const HOOK_PRECISION: SignedDuration = SignedDuration::from_secs(30);

/// What a host says when it starts us.
#[derive(Clone, Debug, Default)]
pub struct Start {
    /// The settings that it was given for us.
    pub row: Value,
    /// The other plugins that it loads.
    pub plugins: Vec<String>,
    /// Why the previous process ended, if the host has been running for longer than we have.
    pub restarted: Option<String>,
}

/// How long the process lives.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lifetime {
    /// As long as its host, with threads in the background.
    Host,
    /// For one event. It does what is due before it ends, and remembers only what the session does.
    Event,
}

impl Lifetime {
    /// Room for them is made at the start, which takes time.
    fn max_waiting_notes(self) -> usize {
        match self {
            Self::Host => 20_000,
            Self::Event => 500,
        }
    }
}

/// What the database held for a session's two states when they were loaded.
struct Stored {
    agent: Option<String>,
    family_id: String,
    family: Option<String>,
}

/// Serves the live sessions of one host. It may be shared between threads, and its home between processes.
pub struct Runtime {
    home: Home,
    lifetime: Lifetime,
    start: Start,
    /// Whether they were read without an error. If not, no one knows what the user wants kept.
    has_sound_settings: bool,
    stores: Arc<Stores>,
    live: Live,
    /// The evidence for those who can wait for it, such as the dashboard.
    patient_evidence: Evidence,
    agents: States<Agent>,
    families: States<Family>,
    resumer: Resumer,
    background: Background,
    hooks_noted: Mutex<HashMap<&'static str, Timestamp>>,
}

impl Runtime {
    /// Starts for a host. Bad settings and unusable files become problems for the user, not errors.
    pub fn start(home: &Home, abilities: Abilities, start: &Start, now: Timestamp) -> lessons::Result<Self> {
        let runtime = Self::open(home, abilities, start, Lifetime::Host)?;
        // It is opened before the recorder's own connection can get in its way. The recorder reports any failure.
        let _ = runtime.stores.evidence.connect();
        if start.restarted.is_none() {
            runtime.note(Note::FreshStart, now);
            runtime.note(Note::Hook("start"), now);
        }
        Ok(runtime)
    }

    /// Starts for one event of a host that runs a new process for each. It must end with [`Self::finish`].
    pub fn for_one_event(home: &Home, abilities: Abilities) -> lessons::Result<Self> {
        store::database::leave_short_logs();
        Self::open(home, abilities, &Start::default(), Lifetime::Event)
    }

    fn open(home: &Home, abilities: Abilities, start: &Start, lifetime: Lifetime) -> lessons::Result<Self> {
        let settings = Settings::load(home, &start.row);
        let errors = settings.errors_with_outcome();
        let Settings { mut config, warnings, .. } = settings;
        let made_way = config.make_way_for(&start.plugins);
        let stores = Stores::open(home, config, abilities, Evidence::when_needed(home, GLANCE))?;
        let problems = &stores.problems;
        let has_sound_settings = errors.is_empty();
        for problem in errors.into_iter().chain(warnings).chain(made_way).chain(start.restarted.clone()) {
            problems.tell(problem);
        }
        let live = Live {
            sessions: open_sessions(home, problems)?,
            journal: Journal::new(home, &stores.config.control.state_log),
            recorder: Recorder::start(Evidence::when_needed(home, PATIENCE), lifetime.max_waiting_notes(), problems),
            model_ready: Mutex::default(),
        };
        Ok(Self {
            home: home.clone(),
            lifetime,
            start: start.clone(),
            has_sound_settings,
            live,
            stores: stores.into(),
            patient_evidence: Evidence::when_needed(home, PATIENCE),
            agents: States::new("agents"),
            families: States::new("families"),
            resumer: Resumer::new(lifetime == Lifetime::Host && start.restarted.is_none()),
            background: Background::default(),
            hooks_noted: Mutex::default(),
        })
    }

    /// Starts the work of a long-lived process: following the lessons' files, the curator, the model and the server.
    pub fn start_background(&mut self) {
        let (home, Start { row, plugins, .. }) = (self.home.clone(), self.start.clone());
        let sound_config = move || {
            let Settings { mut config, errors, .. } = Settings::load(&home, &row);
            config.make_way_for(&plugins);
            errors.is_empty().then_some(config)
        };
        self.background = Background::start(&self.home, &self.stores, &self.live, sound_config);
    }

    /// What the host is to register. `shell_tools` are its names for the tools that the guard must not miss.
    pub fn offer(&self, shell_tools: &[&'static str], now: Timestamp) -> Offer {
        let problems = self.stores.problems.take_untold();
        self.note_problems(&problems, now);
        Offer { problems, ..offer::offer(self.config(), shell_tools) }
    }

    /// The settings in force.
    pub fn config(&self) -> &Config {
        &self.stores.config
    }

    /// The lessons and skills, with their records.
    pub fn scorebook(&self) -> Scorebook<'_> {
        self.stores.scorebook(&self.patient_evidence)
    }

    /// The snapshots of every working copy.
    pub fn snapshots(&self) -> &snapshots::Snapshots {
        &self.stores.snapshots
    }

    /// Waits until the evidence so far is stored, for at most `patience`.
    pub fn settle(&self, patience: Duration) {
        self.live.recorder.settle(patience);
    }

    /// Stores the evidence and closes the databases, waiting at most `patience` for another process.
    pub fn finish(self, patience: Duration) {
        self.live.recorder.finish(patience);
    }

    /// Notes for `doctor` that the host's hook of this name has fired.
    pub fn note_hook(&self, hook: &'static str, now: Timestamp) {
        let mut noted = self.hooks_noted.lock();
        if noted.get(hook).is_none_or(|then| now.duration_since(*then) >= HOOK_PRECISION) {
            noted.insert(hook, now);
            self.note(Note::Hook(hook), now);
        }
    }

    /// Decides what the host is to do about one of its events. The session is saved before this returns.
    pub fn handle(&self, who: &Who, inputs: Vec<Input>, now: Timestamp) -> Vec<Action> {
        let root = self.root_of(who);
        let _lock = self.stores.problems.check(self.lock(root.as_ref().unwrap_or(&who.id)));
        let (session, stored) = self.load(who, root);
        if self.lifetime == Lifetime::Event {
            self.catch_up(&stored, &inputs, now);
        }

        let opens = inputs.iter().any(|input| matches!(input, Input::Event(Event::Opened)));
        let turn_before = session.family.turn;
        let mut locked = LockedSession { stores: &self.stores, live: &self.live, session, now, actions: Vec::new() };
        for input in inputs {
            inputs::take(&mut locked, input);
        }
        let LockedSession { mut session, mut actions, .. } = locked;
        let turn_ended_in = (session.family.turn != turn_before).then(|| project_at(&session.agent.place));

        let mut news = match self.lifetime {
            Lifetime::Host => Vec::new(),
            Lifetime::Event => self.finish_event(&mut session.family, turn_ended_in.as_ref(), now),
        };
        let is_saved = self.save(session, stored, now);
        if let Some(project) = turn_ended_in {
            self.stores.problems.check(self.live.sessions.expire(now));
            self.background.look_for_due_work(project);
        }
        news.extend(self.stores.problems.take_untold());
        if self.lifetime == Lifetime::Event && !is_saved {
            // With no count of either, the turn would be held for ever and the user told at every event.
            actions.retain(|action| !matches!(action, Action::Hold(_)));
            if !opens {
                news.clear();
            }
        }
        self.note_problems(&news, now);
        actions.extend(news.into_iter().map(|text| Action::Tell { text }));
        actions
    }

    /// For a subagent, the session that the user talks to.
    fn root_of(&self, who: &Who) -> Option<String> {
        let parent = who.parent.as_ref()?;
        let root = self.stores.problems.check(self.live.sessions.root_of(&who.id, parent));
        Some(root.unwrap_or_else(|| parent.clone()))
    }

    /// Families share 256 locks, so that no lock file ever has to be removed.
    fn lock(&self, family: &str) -> store::Result<Lock> {
        Lock::acquire(&self.home.lock(&format!("sessions/{}", &trace::text::digest(family)[..2])))
    }

    fn load(&self, who: &Who, root: Option<String>) -> (Session, Stored) {
        let (db, problems) = (&self.live.sessions, &self.stores.problems);
        let family_id = root.clone().unwrap_or_else(|| who.id.clone());
        let begin = || self.resumer.agent(who, root, &self.stores.evidence, &self.live.journal);
        let agent = self.agents.load(&who.id, db, problems, begin);
        let family = self.families.load(&family_id, db, problems, Family::default);
        let session = Session { id: who.id.clone(), cwd: who.cwd.clone(), agent: agent.state, family: family.state };
        (session, Stored { agent: agent.stored, family_id, family: family.stored })
    }

    /// Says whether both states will outlive this process.
    fn save(&self, session: Session, stored: Stored, now: Timestamp) -> bool {
        let (db, problems) = (&self.live.sessions, &self.stores.problems);
        let agent = Loaded { state: session.agent, stored: stored.agent };
        let family = Loaded { state: session.family, stored: stored.family };
        let agent_lasts = self.agents.save(&session.id, agent, db, problems, now);
        let family_lasts = self.families.save(&stored.family_id, family, db, problems, now);
        agent_lasts && family_lasts
    }

    /// Does for a process of one event what a long-lived one does at its start, and by watching the lessons' files.
    fn catch_up(&self, stored: &Stored, inputs: &[Input], now: Timestamp) {
        if stored.family.is_none() {
            self.note(Note::FreshStart, now);
        }
        if stored.agent.is_none() || inputs.iter().any(inputs::is_from_the_user) {
            self.stores.problems.check(self.stores.library.refresh(|_, _| ()));
        }
    }

    /// Does the background's work for a process of one event, and returns the problems that are new to the session.
    /// Only the `family` remembers which were told, so this comes before it is saved.
    fn finish_event(&self, family: &mut Family, turn_ended_in: Option<&Project>, now: Timestamp) -> Vec<String> {
        if let Some(project) = turn_ended_in.filter(|_| self.has_sound_settings) {
            background::do_due_work(&self.home, &self.stores, project.clone(), now);
        }
        let mut problems = self.stores.problems.take_untold();
        problems.retain(|problem| family.is_news(problem));
        problems
    }

    /// Keeps the problems that the user is about to be told of for `doctor`.
    fn note_problems(&self, problems: &[String], now: Timestamp) {
        for problem in problems {
            self.note(Note::Problem(problem.clone()), now);
        }
    }

    fn note(&self, note: Note, at: Timestamp) {
        self.live.recorder.add(Entry { session: String::new(), at, note });
    }
}

/// A home that cannot be written costs the saving of sessions, and not the sessions themselves.
fn open_sessions(home: &Home, problems: &Problems) -> store::Result<Sessions> {
    match Sessions::open(home) {
        Ok((sessions, set_aside)) => {
            if let Some(file) = set_aside {
                problems.tell(format!("the saved sessions were damaged, and are now {}", file.display()));
            }
            Ok(sessions)
        }
        Err(error) => {
            problems.tell(format!("sessions are not being saved: {error}"));
            Sessions::in_memory()
        }
    }
}
