//! A change applies once, and to the state that was shown. The page gets a stamp with each state, and sends it back.

use std::fmt;

use anyhow::{Error, Result, ensure};
use store::Lock;

use crate::Dashboard;

/// What a change was meant for is no longer so.
#[derive(Debug)]
pub(crate) struct Outdated;

impl fmt::Display for Outdated {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("this has changed since it was shown")
    }
}

pub(crate) fn is_outdated(error: &Error) -> bool {
    error.is::<Outdated>()
        || matches!(error.downcast_ref(), Some(lessons::Error::Collision(_)))
        || matches!(error.downcast_ref(), Some(skills::Error::Decided(_)))
        || matches!(error.downcast_ref(), Some(snapshots::Error::Outdated))
}

/// Stands for a text and its history, so that a state which has gone and come back is a new one.
pub(crate) fn stamp(text: Option<&str>, versions: &[store::Version]) -> String {
    trace::text::content_key(format!("{text:?} {:?}", versions.last().map(|version| version.number)))
}

pub(crate) fn ensure_as_shown(present: &str, shown: &str) -> Result<()> {
    ensure!(present == shown, Outdated);
    Ok(())
}

impl Dashboard<'_> {
    /// Held from the look at a state to its change, so that two clicks or two tabs cannot both find it as shown.
    pub(crate) fn lock(self) -> Result<Lock> {
        Ok(Lock::acquire(&self.home.lock("dashboard"))?)
    }
}
