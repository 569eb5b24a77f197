//! The child of the adapter. It answers requests until its standard input closes, so it never outlives the host.

use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use anyhow::{Context, Result};
use dashboard::Dashboard;
use engine::protocol::{Hello, Request, Response};
use engine::{Action, Engine, Event};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use store::Home;

use crate::lanes::Lanes;
use crate::{Exit, batch, launcher};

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
                    if let Some(requests) = lanes.push(request) {
                        scope.spawn(|| requests.for_each(|request| answer(&engine, request)));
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
