//! Making changes of what a scan has found: whose each is, and whose the file is afterwards.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use trace::FileChange;

use crate::blame::{Blame, ObservedChange, OpenCalls, Phase};
use crate::change::{Cause, Change};
use crate::contents::Contents;
use crate::entry::{Entry, Owner, Standing};
use crate::footprint::Reach;
use crate::inventory::Inventory;
use crate::log::Log;
use crate::name::Name;
use crate::scan::Update;
use crate::version::{Stamp, Version, is_before, nanoseconds};
use crate::versioning::Versioning;
use crate::{Result, edits};

pub(crate) struct Authorship<'a> {
    pub(crate) working_copy: &'a Path,
    pub(crate) log: &'a Log<'a>,
    /// As it was before the scan.
    pub(crate) inventory: &'a Inventory<'a>,
    pub(crate) contents: &'a Contents<'a>,
    pub(crate) versioning: &'a Versioning,
    pub(crate) open_calls: &'a OpenCalls,
    /// What the returning file tool was asked to do.
    pub(crate) asked: &'a [FileChange],
}

/// A real change, with the entries on both of its sides.
pub(crate) struct Attributed<'a> {
    pub(crate) change: Change,
    pub(crate) before: Option<Entry>,
    pub(crate) after: Option<Entry>,
    /// Absent for a change of the user's.
    pub(crate) blame: Option<Blame<'a>>,
}

/// What has left its place in this very scan, by each mark that it can be known again by.
#[derive(Default)]
struct RemovedContents<'u> {
    by_content: HashMap<&'u str, &'u Update>,
    by_stamp: HashMap<(u64, i64), &'u Update>,
    by_name: HashMap<&'u Name, &'u Update>,
}

/// Where the new content of a file has been before.
enum Provenance {
    Nowhere,
    /// It is the agent's own work, or git's.
    Of(Owner),
    /// It is the user's, and comes from this file if that is known.
    Users(Option<Name>),
    /// Another file of the user's has it too.
    Copy,
    /// It is older than the script, which has either unpacked it or moved it in from another disk.
    Doubtful,
}

pub(crate) fn version(entry: &Option<Entry>) -> &Version {
    entry.as_ref().map_or(&Version::Absent, |entry| &entry.version)
}

fn present(entry: &Option<Entry>) -> Option<&Entry> {
    entry.as_ref().filter(|entry| entry.version != Version::Absent)
}

impl<'a> Authorship<'a> {
    pub(crate) fn changes(&self, updates: &[Update]) -> Result<Vec<Attributed<'a>>> {
        let touched = || updates.iter().filter(|update| !update.is_untouched());
        self.contents.prepare(touched().map(|it| (&it.name, version(&it.before), version(&it.after))));
        let real: Vec<_> = touched().filter(|update| self.is_real(update)).collect();
        let mut departures = RemovedContents::default();
        for update in &real {
            let Some(before) = present(&update.before) else { continue };
            departures.by_content.extend(before.version.content().map(|content| (content, *update)));
            departures.by_stamp.insert(before.stamp.mark(), update);
            departures.by_name.insert(&update.name, update);
        }
        let popped: HashSet<_> = self.versioning.dropped.iter().flat_map(|(_, files)| files).collect();
        real.into_iter().map(|update| self.attribute(update, &departures, &popped)).collect()
    }

    /// A commit or a limit changes how a file is known, and so does the first sight of it.
    fn is_real(&self, Update { name, before, after }: &Update) -> bool {
        match (present(before), present(after)) {
            (None, None) => false,
            (None, Some(_)) => before.is_some() || self.inventory.survey.sees(name),
            (Some(_), None) => true,
            (Some(old), Some(new)) if old.version.is_unkept() || new.version.is_unkept() => {
                old.stamp.mark() != new.stamp.mark()
            }
            (Some(old), Some(new)) => !self.contents.are_same(name, &old.version, &new.version),
        }
    }

    fn attribute(
        &self,
        update: &Update,
        departures: &RemovedContents,
        popped: &HashSet<&Name>,
    ) -> Result<Attributed<'a>> {
        let Update { name, before, after } = update;
        let (old, new) = (present(before), present(after));
        let mut blame = self.blame(update);
        let past = match new {
            Some(new) if new.standing != Standing::Clean && new.owner != Owner::Tool => {
                self.past(update, new, blame, departures, popped)?
            }
            _ => Provenance::Nowhere,
        };
        if let Some(blame) = &mut blame {
            if self.versioning.has_brought(name) {
                (blame.cause, blame.is_named) = (Cause::Checkout, false);
            } else if matches!(past, Provenance::Doubtful) {
                blame.cause = Cause::Unsure;
            }
        }
        let after = new.map(|new| {
            let (owner, claimant) = owner(old, new, blame, &past);
            Entry { owner, claimant, ..new.clone() }
        });
        let change = Change {
            owner: old.map_or(Owner::User, |old| old.owner),
            is_return: matches!(past, Provenance::Users(_) | Provenance::Copy),
            origin: if let Provenance::Users(origin) = past { origin } else { None },
            is_minor: old.or(new).is_some_and(|it| it.standing == Standing::Output || it.owner == Owner::Tool),
            cause: blame.map_or(Cause::Call, |blame| blame.cause),
            ..Change::new(name.clone(), version(before).clone(), version(&after).clone())
        };
        Ok(Attributed { change, before: old.cloned(), after, blame })
    }

    fn blame(&self, Update { name, before, after }: &Update) -> Option<Blame<'a>> {
        let path = self.open_calls.working_copy.join(&name.0);
        let is_as_asked = || {
            let [old, new] = [before, after].map(|entry| self.contents.one(name, version(entry)));
            old.zip(new).is_some_and(|(old, new)| edits::is_as_asked(self.asked, &path, &old, &new))
        };
        self.open_calls.blame(&ObservedChange {
            path: &path,
            time: present(after).map(|after| after.stamp.touched).or_else(|| self.time_of_removal(name)),
            is_new: present(before).is_none(),
            is_gone: present(after).is_none(),
            is_as_asked: &is_as_asked,
        })
    }

    /// No later than the last change to the folder that is left of it. Only a call that has waited needs to know.
    fn time_of_removal(&self, name: &Name) -> Option<i64> {
        self.open_calls.returned?.answered?;
        let folder = name.parent().ancestors().find_map(|folder| folder.at(self.working_copy).metadata().ok())?;
        Some(Stamp::of(&folder).modified)
    }

    fn past(
        &self,
        update: &Update,
        new: &Entry,
        blame: Option<Blame>,
        departures: &RemovedContents,
        popped: &HashSet<&Name>,
    ) -> Result<Provenance> {
        let Some(Blame { open_call, is_named, .. }) = blame.filter(|blame| !blame.open_call.is_undo) else {
            return Ok(Provenance::Nowhere);
        };
        let (name, names) = (&update.name, &open_call.watch.names);
        let path = self.open_calls.working_copy.join(&name.0);
        let has_only_a_new_mode =
            |old: &Entry| old.stamp.mark() == new.stamp.mark() && old.stamp.mode != new.stamp.mode;
        if present(&update.before).is_some_and(has_only_a_new_mode) && !names.carries(&path) {
            return Ok(Provenance::Nowhere);
        }
        let named_source = || departures.by_name.get(&names.source_of(&path)?.below(&self.open_calls.working_copy)?);
        let sources = [
            named_source(),
            new.version.content().and_then(|content| departures.by_content.get(content)),
            departures.by_stamp.get(&new.stamp.mark()),
        ];
        if let Some(Update { name, before: Some(source), .. }) =
            sources.into_iter().flatten().find(|it| it.name != *name)
        {
            return Ok(match source.owner {
                _ if source.is_users() => Provenance::Users(Some(name.clone())),
                Owner::User => Provenance::Of(Owner::Agent),
                // No build would write it again under its new name.
                Owner::Tool if new.standing != Standing::Output => Provenance::Of(Owner::Script),
                owner => Provenance::Of(owner),
            });
        }
        if names.carries(&path) {
            return Ok(Provenance::Users(None));
        }
        // An edit of the user's file leaves it theirs, also when it happens to give what was there once.
        let is_an_edit =
            present(&update.before).is_some_and(|old| old.is_users() || old.version.content() == new.version.content());
        if let Some(content) = new.version.content().filter(|_| !is_an_edit) {
            match self.log.was_users(content)? {
                Some(true) => return Ok(Provenance::Users(None)),
                Some(false) if !is_named => return Ok(Provenance::Of(Owner::Agent)),
                _ if self.inventory.copies_of(content)?.iter().any(|(_, copy)| copy.is_users()) => {
                    return Ok(Provenance::Copy);
                }
                _ => {}
            }
        }
        Ok(if popped.contains(name) || (open_call.watch.unstashes && !is_named) {
            Provenance::Users(None)
        } else if is_named || !is_before(new.stamp.modified, open_call.watch.began) {
            Provenance::Nowhere
        } else if self.was_born_before(name, open_call.watch.began) {
            Provenance::Users(None)
        } else if open_call.watch.reach == Reach::Script {
            Provenance::Doubtful
        } else {
            Provenance::Nowhere
        })
    }

    fn was_born_before(&self, name: &Name, time: i64) -> bool {
        let born = name.at(self.working_copy).symlink_metadata().and_then(|file| file.created());
        born.is_ok_and(|born| is_before(nanoseconds(born), time))
    }
}

/// Whose the file is after a change, and the call that it goes to if that returns.
fn owner(old: Option<&Entry>, new: &Entry, blame: Option<Blame>, past: &Provenance) -> (Owner, Option<i64>) {
    let step = blame.map(|blame| blame.open_call.step);
    let is_same_content =
        |old: &&Entry| old.version.content().is_some() && old.version.content() == new.version.content();
    let held = old.filter(|old| old.standing != Standing::Clean && (old.claimant.is_none() || old.claimant != step));
    let owner = match (blame, past, held.map(|old| old.owner)) {
        _ if new.standing == Standing::Clean => Owner::User,
        _ if new.owner == Owner::Tool => Owner::Tool,
        _ if let Some(old) = held.filter(is_same_content) => old.owner,
        (Some(blame), ..) if blame.open_call.is_undo => Owner::User,
        (None, ..) | (_, Provenance::Users(_), _) | (_, _, Some(Owner::User)) => Owner::User,
        (_, Provenance::Of(owner), _) => *owner,
        (Some(Blame { cause: Cause::Pending, is_named: true, .. }), _, None | Some(Owner::Agent)) => {
            return (Owner::User, step);
        }
        (Some(Blame { cause: Cause::Call, is_named: true, .. }), _, None | Some(Owner::Agent | Owner::Tool)) => {
            Owner::Agent
        }
        // A command that has waited may have changed what the user saved meanwhile.
        (Some(Blame { cause: Cause::Call, open_call, .. }), ..)
            if old.is_none() || open_call.watch.phase == Phase::Running =>
        {
            Owner::Script
        }
        _ => Owner::User,
    };
    (owner, None)
}
