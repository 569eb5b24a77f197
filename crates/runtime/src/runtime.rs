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

use crate::background::{self, Background};
use crate::recorder::Recorder;
use crate::resume::Beginnings;
use crate::services::{Live, Stores, project_at};
use crate::sessions::{Loaded, States};
use crate::visit::Visit;
use crate::{Scorebook, Sessions, commands, offer, tools};

/// How long a reply may wait to open the evidence. Once that is open, reading it waits for no one.
const GLANCE: Duration = Duration::from_millis(100);
const PATIENCE: Duration = Duration::from_secs(10);
/// A hook's time is stored at most this often, to keep a write off every call.
const HOOK_PRECISION: SignedDuration = SignedDuration::from_secs(30);

/// What a host says when it starts us.
#[derive(Debug, Default)]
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

/// Serves the live sessions of one host. It may be shared between threads, and its home between processes.
pub struct Runtime {
    home: Home,
    lifetime: Lifetime,
    stores: Arc<Stores>,
    live: Live,
    /// The evidence for those who can wait for it, such as the dashboard.
    patient_evidence: Evidence,
    agents: States<Agent>,
    families: States<Family>,
    beginnings: Beginnings,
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
        let Settings { mut config, errors, warnings, .. } = Settings::load(home, &start.row);
        let made_way = config.make_way_for(&start.plugins);
        let stores = Stores::open(home, config, abilities, Evidence::when_needed(home, GLANCE))?;
        let problems = &stores.problems;
        let ignored = errors.iter().map(|error| format!("{error} (ignored)"));
        ignored.chain(warnings).chain(made_way).chain(start.restarted.clone()).for_each(|text| problems.tell(text));

        let sessions = match Sessions::open(home) {
            Ok((sessions, aside)) => {
                aside.inspect(|file| {
                    problems.tell(format!("the saved sessions were damaged, and are now {}", file.display()))
                });
                sessions
            }
            Err(error) => {
                problems.tell(format!("sessions are not being saved: {error}"));
                Sessions::in_memory()?
            }
        };
        Ok(Self {
            home: home.clone(),
            lifetime,
            live: Live {
                sessions,
                journal: Journal::new(home, &stores.config.control.state_log),
                recorder: Recorder::start(
                    Evidence::when_needed(home, PATIENCE),
                    lifetime.max_waiting_notes(),
                    problems,
                ),
                model_ready: Mutex::default(),
            },
            stores: stores.into(),
            patient_evidence: Evidence::when_needed(home, PATIENCE),
            agents: States::new("agents"),
            families: States::new("families"),
            beginnings: Beginnings::new(lifetime == Lifetime::Host && start.restarted.is_none()),
            background: Background::default(),
            hooks_noted: Mutex::default(),
        })
    }

    /// Starts the work of a long-lived process: following the lessons' files, the curator, the model and the server.
    pub fn start_background(&mut self) {
        self.background = Background::start(&self.home, &self.stores, &self.live);
    }

    /// What the host is to register. `shell_tools` are its names for the tools that the guard must not miss.
    pub fn offer(&self, shell_tools: &[&'static str], now: Timestamp) -> Offer {
        Offer {
            problems: self.noted(self.stores.problems.take_untold(), now),
            ..offer::offer(self.config(), shell_tools)
        }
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
        let Self { stores, live, .. } = self;
        let (db, problems) = (&live.sessions, &*stores.problems);
        let root =
            who.parent.as_ref().map(|parent| problems.check(db.root_of(&who.id, parent)).unwrap_or(parent.clone()));
        let family_id = root.clone().unwrap_or_else(|| who.id.clone());
        let _lock = problems.check(self.lock(&family_id));

        let begin = || self.beginnings.agent(who, root, &stores.evidence, &live.journal);
        let agent = self.agents.load(&who.id, db, problems, begin);
        let family = self.families.load(&family_id, db, problems, Family::default);
        let session = Session { id: who.id.clone(), cwd: who.cwd.clone(), agent: agent.state, family: family.state };
        let mut visit = Visit { stores, live, session, now, actions: Vec::new() };
        let (is_brief, turn) = (self.lifetime == Lifetime::Event, visit.session.family.turn);
        let opens = inputs.iter().any(|input| matches!(input, Input::Event(Event::Opened)));
        if is_brief && family.stored.is_none() {
            self.note(Note::FreshStart, now);
        }
        // No watcher follows the lessons' files.
        if is_brief && (agent.stored.is_none() || inputs.iter().any(is_from_the_user)) {
            problems.check(stores.library.refresh(|_, _| ()));
        }
        inputs.into_iter().for_each(|input| take(&mut visit, input));

        let Visit { mut session, mut actions, .. } = visit;
        let ended_in = (session.family.turn != turn).then(|| project_at(&session.agent.place));
        let mut news = Vec::new();
        if is_brief {
            ended_in.iter().for_each(|project| background::do_due_work(&self.home, stores, project.clone(), now));
            news.extend(problems.take_untold().into_iter().filter(|problem| session.family.is_news(problem)));
        }
        let is_saved =
            self.agents.save(&who.id, Loaded { state: session.agent, stored: agent.stored }, db, problems, now)
                & self.families.save(
                    &family_id,
                    Loaded { state: session.family, stored: family.stored },
                    db,
                    problems,
                    now,
                );
        if let Some(project) = ended_in {
            problems.check(db.expire(now));
            self.background.look_for_due_work(project);
        }
        news.extend(problems.take_untold());
        if is_brief && !is_saved {
            // With no count of either, the turn would be held for ever and the user told at every event.
            actions.retain(|action| !matches!(action, Action::Hold(_)));
            news.retain(|_| opens);
        }
        actions.extend(self.noted(news, now).into_iter().map(|text| Action::Tell { text }));
        actions
    }

    /// Families share 256 locks, so that no lock file ever has to be removed.
    fn lock(&self, family: &str) -> store::Result<Lock> {
        Lock::acquire(&self.home.lock(&format!("sessions/{}", &trace::text::digest(family)[..2])))
    }

    /// Keeps the problems that the user is about to be told of for `doctor`.
    fn noted(&self, news: Vec<String>, now: Timestamp) -> Vec<String> {
        news.iter().for_each(|problem| self.note(Note::Problem(problem.clone()), now));
        news
    }

    fn note(&self, note: Note, at: Timestamp) {
        self.live.recorder.add(Entry { session: String::new(), at, note });
    }
}

fn is_from_the_user(input: &Input) -> bool {
    matches!(input, Input::Event(Event::Step { prompt: Some(_), .. }) | Input::Command { .. })
}

fn take(visit: &mut Visit, input: Input) {
    look_at_the_repository(visit, &input);
    match input {
        Input::Event(event) => visit.handle(event),
        Input::SkillLoaded { name, folder } => tools::skill_loaded(visit, &name, &folder),
        Input::Tool(call) => tools::call(visit, call),
        Input::Command { name, input } => commands::run(visit, &name, input.trim()),
    }
}

/// Keeps up with the lessons that the working copy carries. A result is judged by the rules that its call began under,
/// or a call could escape a rule by removing it.
fn look_at_the_repository(visit: &Visit, input: &Input) {
    let Stores { library, problems, .. } = visit.stores;
    match input {
        input if is_from_the_user(input) => _ = problems.check(library.enter(&visit.place())),
        Input::Event(Event::Call(_)) | Input::Tool(_) => _ = problems.check(library.follow(&visit.place())),
        _ => {}
    }
}
