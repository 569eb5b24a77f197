//! What the model may ask of a shelf. It can be checked first, so that no one is asked to approve what would fail.

use jiff::Timestamp;

use crate::{Change, Draft, Error, Result, Shelf};

/// Something that writes to a shelf.
#[derive(Clone, Debug)]
pub enum Request {
    /// Write a new skill.
    Create(Draft),
    /// Change one.
    Change(Change),
    /// Take one out of use.
    Archive,
    /// Bring one back, or go back to an earlier version of it.
    Restore(Option<u32>),
}

impl Shelf {
    /// Fails as `request` would, and changes no skill.
    pub(crate) fn check(&self, name: &str, request: &Request, now: Timestamp) -> Result<()> {
        match request {
            Request::Create(draft) => self.preview_new(name, draft, now).map(drop),
            Request::Change(change) => self.plan(name, &self.owned(name)?, change, now).map(drop),
            Request::Archive if self.owned(name)?.is_pinned() => Err(Error::Pinned(name.to_owned())),
            Request::Archive => Ok(()),
            Request::Restore(number) => self.check_restore(name, *number, now),
        }
    }

    fn check_restore(&self, name: &str, number: Option<u32>, now: Timestamp) -> Result<()> {
        // This makes a version of an edit by hand, which may be the one to go back from.
        self.versions(name, now)?;
        let is_archived = matches!(self.owned(name), Err(Error::Archived(_)));
        if is_archived {
            self.vacant_folder(name)?;
        }
        if !is_archived || number.is_some() {
            self.earlier(name, number)?;
        }
        Ok(())
    }
}
