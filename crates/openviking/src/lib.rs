//! Lessons on an OpenViking server: a private copy of the user's own, and those that a team shares.
//!
//! The Markdown files stay the truth. [`Server::sync`] sends whatever the server has not confirmed yet, and as a
//! [`lessons::Remote`] the server adds its hits to a search, within a deadline.

mod client;
mod config;
mod find;
mod outbox;
mod uri;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use store::Home;

pub use client::Error;
pub use config::Config;

/// One server, as one user sees it.
pub struct Server {
    client: client::Client,
    /// How long a search may take.
    patience: Duration,
    /// Until when a server that has failed is left out of searches.
    resting: Mutex<Option<Instant>>,
    outbox: PathBuf,
    lock: PathBuf,
}

impl Server {
    /// The server that the settings name, if they name one. Nothing is sent yet.
    pub fn new(home: &Home, config: &Config, patience: Duration) -> Option<Self> {
        let client = client::Client::new(config.url()?, &config.openviking_peer, net::api_key("OPENVIKING_API_KEY"));
        Some(Self {
            client,
            patience,
            resting: Mutex::default(),
            outbox: home.own("openviking.db"),
            lock: home.lock("openviking"),
        })
    }

    /// Checks the address and the key, and says who the server takes us for.
    pub fn describe(&self) -> Result<String, Error> {
        self.client.find("steersman", &self.client.own_root()?)?;
        Ok(format!("{} as {}", trace::redact(self.client.url()), self.client.user()?))
    }
}
