//! The model and the server, which work on threads of their own so that no event waits for them.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use openviking::Server;
use store::Home;

use crate::Engine;

/// The first prompt waits this long for the model.
const FIRST_PROMPT: Duration = Duration::from_secs(3);
/// A search on the server may take this long, which leaves a turn's cost under half a second.
const SERVER_PATIENCE: Duration = Duration::from_millis(450);
/// The queue's lock is given up this often, so that a command can get its turn.
const SYNC_SLICE: Duration = Duration::from_secs(2);
const SYNC_REST: Duration = Duration::from_secs(20);

impl Engine {
    /// Starts what the settings ask for. The threads end with the process.
    pub fn start_background(self: &Arc<Self>, home: &Home) {
        if !self.config.embeddings.model.is_empty() {
            let (loading, ready) = mpsc::channel();
            *self.model_ready.lock() = Some(ready);
            let (engine, home) = (Arc::clone(self), home.clone());
            thread::spawn(move || {
                if let Err(error) = engine.keep_embedding(&home, loading) {
                    engine.tell(&format!("recall goes on by words alone: {error:#}"), Timestamp::now());
                }
            });
        }
        if let Some(server) = Server::new(home, &self.config.openviking, SERVER_PATIENCE).map(Arc::new) {
            self.library.use_remote(Arc::clone(&server) as _);
            let (engine, changes) = (Arc::clone(self), self.library.changes());
            thread::spawn(move || engine.keep_syncing(&server, &changes));
        }
    }

    /// `loading` is dropped once the lessons have their vectors, or if they never will.
    fn keep_embedding(&self, home: &Home, loading: mpsc::Sender<()>) -> anyhow::Result<()> {
        let changes = self.library.changes();
        self.library.use_model(Box::new(self.config.embeddings.load(home, |_, _| ())?))?;
        self.library.embed(|_, _| ())?;
        drop(loading);
        Ok(changes.iter().try_for_each(|()| self.library.embed(|_, _| ()))?)
    }

    fn keep_syncing(&self, server: &Server, changes: &Receiver<()>) {
        loop {
            let deadline = Some(Instant::now() + SYNC_SLICE);
            match server.warm_up().and_then(|()| server.sync(&self.library, deadline, |_, _| ())) {
                Ok(0) if changes.recv().is_err() => return,
                Ok(_) => thread::sleep(Duration::from_millis(50)),
                Err(error) => {
                    self.tell(&format!("changes to lessons are queued: {error}"), Timestamp::now());
                    thread::sleep(SYNC_REST);
                }
            }
        }
    }

    /// Waits a bounded time for the model, the first time that it is called.
    pub(crate) fn await_model(&self) {
        let ready = self.model_ready.lock().take();
        let _ = ready.map(|ready| ready.recv_timeout(FIRST_PROMPT));
    }
}
