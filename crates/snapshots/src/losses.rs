//! Which changes have destroyed work of the user's.

use std::collections::HashSet;

use crate::authorship::Attributed;
use crate::blame::{Blame, Phase};
use crate::change::{Cause, Loss};
use crate::contents::{Content, Contents};
use crate::entry::{Entry, Owner, Standing};
use crate::name::Name;
use crate::version::Version;
use crate::versioning::Versioning;

/// An install rewrites these from top to bottom, and is meant to.
const LOCK_FILE_ENDINGS: [&str; 3] = [".lock", "-lock.json", "-lock.yaml"];

pub(crate) struct Assessment<'a> {
    pub(crate) contents: &'a Contents<'a>,
    pub(crate) versioning: &'a Versioning,
    /// The files that have only been moved.
    pub(crate) origins: HashSet<Name>,
}

impl Assessment<'_> {
    /// How a call has destroyed what may be the user's work, unless git has that or it has only moved.
    pub(crate) fn loss(&self, Attributed { change, before, after, blame }: &Attributed) -> Option<Loss> {
        let (name, before, blame) = (&change.name, before.as_ref()?, (*blame)?);
        let may_be_users = before.is_users() || (before.owner == Owner::Script && was_at_work(blame));
        let is_safe = self.origins.contains(name) || self.versioning.put_away.contains(name);
        // A database folds its journal in whenever it likes.
        let is_a_journal = name.database() != *name && name.is_private();
        let has_content = before.stamp.size > 0 || before.version.content().is_some();
        if !may_be_users || is_safe || is_a_journal || !has_content || matches!(before.version, Version::Link(_)) {
            return None;
        }
        let is_committed = self.versioning.committed.contains(name);
        match after {
            None => (!is_committed).then_some(Loss::Wiped),
            Some(after) if after.stamp.size == 0 => Some(Loss::Wiped),
            Some(after) if after.standing == Standing::Clean && !is_committed => Some(Loss::Wiped),
            Some(after) => (was_at_work(blame) && self.is_replaced(name, before, after)).then_some(Loss::Replaced),
        }
    }

    /// Whether it is more than an edit.
    fn is_replaced(&self, name: &Name, before: &Entry, after: &Entry) -> bool {
        if before.standing == Standing::Output {
            return false;
        }
        match [before, after].map(|entry| self.contents.one(name, &entry.version)) {
            [Some(Content::File { bytes: old, .. }), Some(Content::File { bytes: new, .. })] => {
                has_lost_content(name, &old, &new)
            }
            [_, Some(Content::Link(_))] => true,
            _ => after.stamp.size * 2 < before.stamp.size,
        }
    }
}

/// While a job runs or a question waits, the user rewrites their files all the time.
fn was_at_work(blame: Blame) -> bool {
    blame.cause == Cause::Call || blame.open_call.watch.phase == Phase::Running && blame.open_call.ended.is_none()
}

fn has_lost_content(name: &Name, old: &[u8], new: &[u8]) -> bool {
    let (old, new) = match (str::from_utf8(old), str::from_utf8(new)) {
        (Ok(old), Ok(new)) if !old.contains('\0') => (old, new),
        // A database changes whenever its program runs. Only one that has shrunk by half was begun anew.
        _ => return new.len() * 2 < old.len(),
    };
    if LOCK_FILE_ENDINGS.iter().any(|ending| name.0.ends_with(ending.as_bytes())) {
        return false;
    }
    // A formatter moves words about and loses none.
    let words = |text| str::split(text, |c: char| !c.is_alphanumeric()).filter(|word: &&str| !word.is_empty());
    let (had, has): (HashSet<_>, HashSet<_>) = (words(old).collect(), words(new).collect());
    let gone = had.difference(&has).count();
    // Settings share most of their words with their example, and the few that differ are all that matters.
    let is_settings = trace::path::name(&name.to_string()).starts_with(".env");
    if is_settings { gone > 0 } else { gone * 2 > had.len() }
}
