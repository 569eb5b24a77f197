//! The curator's schedule in a running host.

use jiff::Timestamp;
use skills::Fate;

use crate::Engine;

impl Engine {
    /// Runs the curator if a pass is due.
    pub fn curate_if_due(&self, now: Timestamp) {
        if let Err(error) = self.due_pass(now) {
            self.tell(&format!("curator: {error}"), now);
        }
    }

    fn due_pass(&self, now: Timestamp) -> Result<(), Box<dyn std::error::Error>> {
        if self.live.is_none() || !self.shelf.claim_due_pass(now)? {
            return Ok(());
        }
        self.scorebook().curate_lessons(false, now)?;
        if !self.config.skills.skills.enabled {
            return Ok(());
        }
        self.scorebook().regressions()?.iter().for_each(|regression| self.tell(&regression.to_string(), now));
        for curated in self.shelf.curate(false, now)? {
            if let Fate::Failed(problem) = curated.fate {
                self.tell(&format!("curator: {problem}"), now);
            }
        }
        Ok(())
    }
}
