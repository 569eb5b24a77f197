use std::collections::VecDeque;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{Claim, Config, Files, Grade};

/// The files that one agent's tools say they wrote, and that have not been seen on the disk yet.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct ClaimedWrites(VecDeque<(Claim, Timestamp)>);

impl ClaimedWrites {
    /// Notes a reported write.
    pub fn track(&mut self, path: &str, config: &Config, now: Timestamp) {
        self.0.retain(|(claim, _)| claim.path != path);
        self.0.push_back((Claim::exists(path), now));
        self.0.drain(..self.0.len().saturating_sub(config.max_claims_per_agent));
    }

    /// The claims that have not expired, oldest first.
    pub fn pending(&mut self, config: &Config, now: Timestamp) -> Vec<Claim> {
        self.0.retain(|(_, then)| now.duration_since(*then) < config.claims_ttl());
        self.0.iter().map(|(claim, _)| claim.clone()).collect()
    }

    /// Drops the claims that hold.
    pub fn verify(&mut self, files: &dyn Files) {
        self.0.retain(|(claim, _)| claim.verify(files).grade != Grade::Passed);
    }

    /// Notes a reported write, and says whether the disk belies it.
    pub fn is_contradicted(&mut self, path: &str, files: &dyn Files, config: &Config, now: Timestamp) -> bool {
        self.track(path, config, now);
        if config.auto_verify {
            self.verify(files);
        }
        config.auto_verify && self.doubts(path)
    }

    /// Whether the write of `path` is still unverified.
    pub fn doubts(&self, path: &str) -> bool {
        self.0.iter().any(|(claim, _)| claim.path == path)
    }
}
