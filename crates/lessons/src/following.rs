//! Keeping the index in step with the lessons of each working copy.

use crate::repository::{Folders, Survey, survey};
use crate::{Library, Result, Scope};

const MAX_FOLLOWED: usize = 64;

impl Library {
    /// Brings the lessons of the working copy `place` up to date, by a look at each of their files.
    pub fn enter(&self, place: &Scope) -> Result<()> {
        if place.root().is_none() {
            return Ok(());
        }
        let Survey { lessons, folders } = survey(place);
        let changed = self.changed(lessons.into_iter(), self.ask(|index| index.stamps(&place.prefix()))?);
        if !changed.is_empty() {
            self.reindex(&changed);
        }
        // Another process may have indexed the same change first.
        self.rulebooks.lock().remove(place);
        let mut followed = self.followed.lock();
        if followed.len() >= MAX_FOLLOWED {
            followed.clear();
        }
        followed.insert(place.clone(), folders);
        Ok(())
    }

    /// As [`Self::enter`], and cheap enough for every call. It misses only a file that was edited in place.
    pub fn follow(&self, place: &Scope) -> Result<()> {
        let is_current = self.followed.lock().get(place).is_some_and(Folders::are_unchanged);
        if is_current { Ok(()) } else { self.enter(place) }
    }
}
