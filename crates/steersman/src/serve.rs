//! The child of the adapter. It answers requests until its standard input closes, so it never outlives the host.

use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use anyhow::{Context, Result};
use dashboard::Dashboard;
use hosts::dsh;
use hosts::dsh::wire::{Answer, Event, Hello, Request, Response};
use jiff::Timestamp;
use runtime::{Runtime, Start};
use serde::{Deserialize, Serialize};
use store::Home;

use crate::exit::Exit;
use crate::queues::SessionQueues;
use crate::{batch, launcher};

/// How long the page, and the end of the process, wait for the latest evidence to be stored.
const SETTLING: Duration = Duration::from_secs(1);

pub(crate) fn run(home: &Home) -> Result<Exit> {
    let mut lines = batch::lines(io::stdin().lock());
    let greeting = lines.next().context("the adapter sent no greeting")??;
    let Hello { row, plugins, restarted } = serde_json::from_str(&greeting)?;
    let mut runtime = Runtime::start(home, dsh::ABILITIES, &Start { row, plugins, restarted }, Timestamp::now())?;
    runtime.start_background();
    send(&runtime.offer(&dsh::SHELL_TOOLS, Timestamp::now()));

    let queues = SessionQueues::default();
    std::thread::scope(|scope| {
        // The plugin works without the launcher, and `doctor` says when it is missing.
        scope.spawn(|| launcher::keep_current(home));
        for line in lines.flatten() {
            match serde_json::from_str::<Request>(&line) {
                Ok(request) => {
                    if let Some(requests) = queues.push(request) {
                        scope.spawn(|| requests.for_each(|request| answer(home, &runtime, request)));
                    }
                }
                Err(error) => reject(&line, &error),
            }
        }
        queues.close();
    });
    runtime.settle(SETTLING);
    Ok(Exit::Success)
}

fn answer(home: &Home, runtime: &Runtime, Request { id, session, event }: Request) {
    let now = Timestamp::now();
    // A bug in one part ends one request, and the turn goes on.
    let answer = catch_unwind(AssertUnwindSafe(|| match event {
        Event::Page { request } => {
            runtime.settle(SETTLING);
            let dashboard = Dashboard {
                home,
                book: runtime.scorebook(),
                snapshots: runtime.snapshots(),
                config: runtime.config(),
                here: None,
                language: runtime.config().language(None),
                now,
            };
            Answer { page: Some(dashboard.respond(&request)), ..Answer::default() }
        }
        event => {
            runtime.note_hook(dsh::hook_name(&event), now);
            dsh::encode(runtime.handle(&session, dsh::decode(event), now))
        }
    }));
    send(&Response { id, answer: answer.ok() });
}

fn reject(line: &str, error: &serde_json::Error) {
    #[derive(Deserialize)]
    struct Numbered {
        id: u32,
    }
    eprintln!("unreadable request: {error}");
    if let Ok(Numbered { id }) = serde_json::from_str(line) {
        send(&Response { id, answer: None });
    }
}

fn send(message: &impl Serialize) {
    let line = serde_json::to_string(message).expect("protocol types serialise") + "\n";
    // If the adapter has gone, standard input closes too and ends the loop.
    let _ = io::stdout().lock().write_all(line.as_bytes());
}
