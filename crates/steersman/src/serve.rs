//! The child of the adapter. It answers requests until its standard input closes, so it never outlives the host.

use std::collections::{HashMap, VecDeque};
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use anyhow::{Context, Result};
use dashboard::Dashboard;
use engine::protocol::{Hello, Request, Response};
use engine::{Action, Engine, Event};
use jiff::Timestamp;
use parking_lot::{Condvar, Mutex};
use serde::{Deserialize, Serialize};
use store::Home;

use crate::{Exit, batch, launcher};

/// How long a session's thread waits for its next event before it ends.
const LINGER: Duration = Duration::from_secs(5);

const FIRST_CURATION: Duration = Duration::from_secs(30);
/// How often to look whether the curator is due.
const CURATION_LOOK: Duration = Duration::from_secs(60);

pub(crate) fn run(home: &Home) -> Result<Exit> {
    let mut lines = batch::lines(io::stdin().lock());
    let hello: Hello = serde_json::from_str(&lines.next().context("the adapter sent no greeting")??)?;
    let (engine, offer) = Engine::start(home, &hello, Timestamp::now())?;
    let engine = Arc::new(engine);
    engine.start_background(home);
    send(&offer);

    let lanes = Lanes::default();
    let (running, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(|| curate_until(ended, &engine));
        scope.spawn(|| launcher::keep_current(home));
        for line in lines.flatten() {
            match serde_json::from_str::<Request>(&line) {
                Ok(request) => {
                    if let Some(session) = lanes.push(request) {
                        let (engine, lanes) = (&engine, &lanes);
                        scope.spawn(move || {
                            std::iter::from_fn(|| lanes.next(&session)).for_each(|request| answer(engine, request))
                        });
                    }
                }
                Err(error) => reject(&line, &error),
            }
        }
        lanes.close();
        drop(running);
    });
    Ok(Exit::Success)
}

/// The end of each turn looks for a due pass too. This is for a host that sits idle.
fn curate_until(ended: mpsc::Receiver<()>, engine: &Engine) {
    let mut wait = FIRST_CURATION;
    while ended.recv_timeout(wait) == Err(mpsc::RecvTimeoutError::Timeout) {
        engine.curate_if_due(Timestamp::now());
        wait = CURATION_LOOK;
    }
}

fn answer(engine: &Engine, Request { id, session, event }: Request) {
    // A bug in one part ends one request, and the turn goes on.
    let actions = catch_unwind(AssertUnwindSafe(|| match event {
        Event::Page { request } => {
            let dashboard = Dashboard { book: engine.scorebook(), config: engine.config(), now: Timestamp::now() };
            vec![Action::Page { response: dashboard.respond(&request) }]
        }
        event => engine.handle(&session, event, Timestamp::now()).actions,
    }));
    send(&Response { id, actions: actions.ok() });
}

fn reject(line: &str, error: &serde_json::Error) {
    #[derive(Deserialize)]
    struct Numbered {
        id: u32,
    }
    eprintln!("unreadable request: {error}");
    if let Ok(Numbered { id }) = serde_json::from_str(line) {
        send(&Response { id, actions: None });
    }
}

fn send(message: &impl Serialize) {
    let line = serde_json::to_string(message).expect("protocol types serialise") + "\n";
    // If the adapter has gone, standard input closes too and ends the loop.
    let _ = io::stdout().lock().write_all(line.as_bytes());
}

/// A queue and a thread for each busy session: its events stay in order, and it waits for no other session.
#[derive(Default)]
struct Lanes {
    state: Mutex<Queues>,
    arrival: Condvar,
}

#[derive(Default)]
struct Queues {
    by_session: HashMap<String, VecDeque<Request>>,
    closed: bool,
}

impl Lanes {
    /// Queues a request. If its session has no thread yet, returns the session for the caller to start one.
    fn push(&self, request: Request) -> Option<String> {
        let session = request.session.id.clone();
        let mut state = self.state.lock();
        let is_new = !state.by_session.contains_key(&session);
        state.by_session.entry(session.clone()).or_default().push_back(request);
        self.arrival.notify_all();
        is_new.then_some(session)
    }

    /// The session's next request, or `None` when its thread should end.
    fn next(&self, session: &str) -> Option<Request> {
        let mut state = self.state.lock();
        self.arrival.wait_while_for(&mut state, |state| !state.closed && state.by_session[session].is_empty(), LINGER);
        let request = state.by_session.get_mut(session)?.pop_front();
        if request.is_none() {
            state.by_session.remove(session);
        }
        request
    }

    fn close(&self) {
        self.state.lock().closed = true;
        self.arrival.notify_all();
    }
}
