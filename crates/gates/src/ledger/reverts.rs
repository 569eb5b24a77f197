//! Noticing that the code is as it was before, as when an agent breaks it on purpose to see a test fail.

use serde::{Deserialize, Serialize};

const MAX_STATES: usize = 16;

/// The latest states of the code, each the XOR of all changes so far.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct States(Vec<u64>);

impl States {
    /// Takes in a change, and says whether it leads back to an earlier state.
    pub(super) fn returns_with(&mut self, delta: u64) -> bool {
        if delta == 0 {
            return false;
        }
        if self.0.is_empty() {
            self.0.push(0);
        }
        let state = self.0[self.0.len() - 1] ^ delta;
        let is_known = self.0.contains(&state);
        self.0.drain(..self.0.len().saturating_sub(MAX_STATES));
        self.0.push(state);
        is_known
    }
}
