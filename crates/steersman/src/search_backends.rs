//! The embedding model and the OpenViking server on the command line, which waits for them.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use lessons::Library;
use openviking::Server;

use crate::app::{App, download_progress, progress, warn_of};

const SERVER_PATIENCE: Duration = Duration::from_secs(5);

impl App {
    pub(crate) fn server(&self) -> Option<Server> {
        Server::new(&self.home, &self.settings.config.openviking, SERVER_PATIENCE)
    }

    pub(crate) fn required_server(&self) -> Result<Server> {
        self.server().context("this needs an OpenViking server; set `openvikingUrl` or OPENVIKING_URL")
    }

    /// Loads the model, if one is configured, and gives every lesson its vector.
    pub(crate) fn embed(&self, library: &Library) -> Result<()> {
        let config = &self.settings.config.embeddings;
        if !config.model.is_empty() {
            library.use_model(Box::new(config.load(&self.home, download_progress())?))?;
            library.embed(progress("Embedding"))?;
        }
        Ok(())
    }

    /// Makes `library` search as it does in DSH.
    pub(crate) fn widen_search(&self, library: &Library) {
        if let Err(error) = self.embed(library) {
            eprintln!("steersman: going on by words alone: {error:#}");
        }
        self.use_server(library);
    }

    /// Lets `library` find lessons on the server too, if there is one.
    pub(crate) fn use_server(&self, library: &Library) {
        if let Some(server) = self.server() {
            library.use_remote(Arc::new(server));
        }
    }

    /// Sends what has just been changed to the server. The change is safe on the disk, so a failure is only reported.
    pub(crate) fn send_changes(&self, library: &Library) {
        let Some(server) = self.server() else { return };
        match server.sync(library, Some(Instant::now() + SERVER_PATIENCE), |_, _| ()) {
            Ok(0) => {}
            Ok(waiting) => eprintln!(
                "steersman: {waiting} changes are still queued; the next session or `steersman index` sends them"
            ),
            Err(error) => eprintln!("steersman: the change is queued: {error}"),
        }
    }
}

/// Passes on a search's result, after saying what the search had to do without.
pub(crate) fn with_warning<T>(library: &Library, result: T) -> T {
    warn_of(library.take_warning());
    result
}
