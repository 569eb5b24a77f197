use std::path::PathBuf;
use std::time::Duration;

use crate::{Home, Result};

/// When something last happened, for processes that do not live long enough to remember. It is the time of an empty file.
#[derive(Debug)]
pub struct Mark(PathBuf);

impl Mark {
    /// The mark of this name. It lies among the locks, since losing it does as little harm.
    pub fn new(home: &Home, name: &str) -> Self {
        Self(home.lock(name).with_extension("mark"))
    }

    /// Notes that it has happened now.
    pub fn set(&self) -> Result<()> {
        crate::write_private(&self.0, "")
    }

    /// Whether it has happened within the last `span`.
    pub fn is_within(&self, span: Duration) -> bool {
        let time = self.0.metadata().and_then(|file| file.modified());
        time.is_ok_and(|time| time.elapsed().is_ok_and(|age| age < span))
    }
}
