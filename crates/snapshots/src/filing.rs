//! Entering the changes of one look in the log, each under its step and with the loss that it is.

use std::collections::HashSet;

use jiff::Timestamp;

use crate::authorship::Attributed;
use crate::blame::{Blame, ObservedChange, OpenCalls};
use crate::change::{Author, Cause, Change, Loss};
use crate::contents::Contents;
use crate::entry::{Entry, Owner, Standing};
use crate::inventory::Inventory;
use crate::log::{ChangeMetadata, Log, NewStep, Turn};
use crate::look::Sight;
use crate::losses::Assessment;
use crate::name::Name;
use crate::objects::Objects;
use crate::packs::Packs;
use crate::survey::Unseen;
use crate::version::Version;
use crate::{Config, Result, given_up};

pub(crate) struct Filing<'a> {
    pub(crate) log: &'a Log<'a>,
    pub(crate) objects: &'a Objects,
    pub(crate) config: &'a Config,
    /// Its survey is still the earlier one.
    pub(crate) inventory: &'a Inventory<'a>,
    pub(crate) contents: &'a Contents<'a>,
    pub(crate) sight: &'a Sight,
    pub(crate) open_calls: &'a OpenCalls,
    pub(crate) now: Timestamp,
}

/// A change of a call's to something other than a file.
pub(crate) struct NonFileChange {
    step: i64,
    change: Change,
    is_news: bool,
}

impl Filing<'_> {
    /// The inventory must have the files as they are now.
    pub(crate) fn file(&self, changes: Vec<Attributed>, besides: Vec<NonFileChange>) -> Result<()> {
        let origins = changes.iter().filter_map(|it| it.change.origin.clone()).collect();
        let assessment = Assessment { contents: self.contents, versioning: &self.sight.versioning, origins };
        let mut outside = None;
        for mut attributed in changes {
            if let Some(loss) = assessment.loss(&attributed)
                && !self.passes_to_a_copy(&attributed)?
            {
                attributed.change.loss = Some(loss);
            }
            if !self.is_worth_a_line(&attributed) {
                continue;
            }
            attributed.change.folders = self.private_folders(&attributed.change.name);
            let step = match (attributed.blame, outside) {
                (Some(blame), _) => blame.open_call.step,
                (None, Some(step)) => step,
                (None, None) => *outside.insert(self.open_outside()?),
            };
            self.log.add(step, &attributed.change, &self.remarks(&attributed)?, self.now)?;
        }
        for NonFileChange { step, change, is_news } in besides {
            self.log.add(step, &change, &ChangeMetadata { is_news, departed: None }, self.now)?;
        }
        Ok(())
    }

    fn open_outside(&self) -> Result<i64> {
        let (turn, head) =
            (&Turn { home: self.log.working_copy.to_owned(), ..Turn::default() }, self.inventory.survey.commit());
        let summary = "changes outside the agent's calls";
        self.log.open(&NewStep { author: Author::Outside, turn, summary, head, call: None }, self.now)
    }

    /// If another file still has what was lost, that one is now the user's, and nothing is lost yet.
    fn passes_to_a_copy(&self, Attributed { change, .. }: &Attributed) -> Result<bool> {
        let Some(content) = change.before.content() else { return Ok(false) };
        let mut copies = self.inventory.copies_of(content)?.into_iter();
        let is_a_backup = |(_, copy): &(Name, Entry)| matches!(copy.owner, Owner::Agent | Owner::Script);
        let Some((name, copy)) = copies.find(is_a_backup) else { return Ok(false) };
        self.inventory.put(&name, &Entry { owner: change.owner, ..copy })?;
        Ok(true)
    }

    /// What builds, checks and the user's own checkouts write would drown the rest.
    fn is_worth_a_line(&self, Attributed { change, after, blame, .. }: &Attributed) -> bool {
        let is_by_product = after.as_ref().is_some_and(|after| after.owner == Owner::Tool);
        let is_checked_out = self.sight.versioning.has_brought(&change.name);
        match blame {
            _ if change.loss.is_some() => true,
            _ if is_by_product || (change.owner == Owner::Tool && change.before.is_unkept()) => false,
            None => !change.is_minor && !is_checked_out,
            Some(Blame { cause: Cause::Unsure, .. }) => !change.is_minor,
            Some(Blame { cause: Cause::Checkout, .. }) => !self.sight.versioning.has_brought_whole(&change.name),
            Some(_) => true,
        }
    }

    fn remarks(&self, Attributed { change, before, after, blame }: &Attributed) -> Result<ChangeMetadata> {
        let blame = blame.filter(|blame| !blame.open_call.is_undo);
        let (Some(before), Some(blame)) = (before, blame) else { return Ok(ChangeMetadata::default()) };
        let has_left = after.as_ref().is_none_or(|after| after.standing == Standing::Clean) || change.loss.is_some();
        let is_output = before.standing == Standing::Output;
        let is_news = change.loss.is_some()
            && before.is_users()
            && !(is_output && (!before.version.is_unkept() || self.is_given_up(blame, &change.name)?));
        let is_known = before.is_users() || before.owner == Owner::Agent;
        Ok(ChangeMetadata { is_news, departed: (has_left && is_known && !is_output).then(|| before.is_users()) })
    }

    fn is_given_up(&self, blame: Blame, name: &Name) -> Result<bool> {
        given_up::covers(self.log.db, &blame.open_call.watch.project, &name.to_string())
    }

    fn private_folders(&self, name: &Name) -> Vec<(Name, u32)> {
        let with_mode = |folder| self.sight.vanished.get(&folder)?.mode.map(|mode| (folder, mode));
        name.folders().filter_map(with_mode).filter(|(_, mode)| mode & 0o055 != 0o055).collect()
    }

    /// What the open calls have done to refs, and to folders that were not looked into. It keeps stranded commits.
    pub(crate) fn besides_files(&self, changes: &[Attributed]) -> Result<Vec<NonFileChange>> {
        let mut besides = self.vanished_folders()?;
        let versioning = &self.sight.versioning;
        let arrived = changes.iter().filter(|it| it.change.after != Version::Absent);
        let arrived: HashSet<_> = arrived.map(|it| &it.change.name).collect();
        let packs = Packs { db: self.log.db, objects: self.objects, config: self.config };
        for (dropped, files) in &versioning.dropped {
            let was_popped = !files.is_empty() && files.iter().all(|file| arrived.contains(file));
            if let Some(blame) = self.blame(&dropped.name()).filter(|_| !was_popped) {
                packs.keep(&dropped.repository.at(self.log.working_copy), &dropped.commit)?;
                let change = Change::new(dropped.name(), Version::Ref(dropped.clone()), Version::Absent);
                let change = Change { cause: blame.cause, loss: Some(Loss::Wiped), ..change };
                besides.push(NonFileChange { step: blame.open_call.step, change, is_news: false });
            }
        }
        let heads = versioning.moved.iter().map(|folder| folder.join(b".git/HEAD"));
        for name in heads.chain(versioning.brought_whole.iter().map(|folder| folder.join(b".git"))) {
            if let Some(call) = self.open_calls.returning() {
                let change = Change::new(name, Version::UNKNOWN, Version::Absent);
                let change = Change { cause: Cause::Beyond, is_minor: true, ..change };
                besides.push(NonFileChange { step: call.step, change, is_news: false });
            }
        }
        Ok(besides)
    }

    fn vanished_folders(&self) -> Result<Vec<NonFileChange>> {
        let mut besides = Vec::new();
        for (name, why) in &self.inventory.survey.unseen {
            if *why != Unseen::Recreated
                && name.at(self.log.working_copy).symlink_metadata().is_err()
                && let Some(blame) = self.blame(name)
            {
                let change = Change::new(name.clone(), Version::UNKNOWN, Version::Absent);
                let change = Change { cause: blame.cause, loss: Some(Loss::Wiped), ..change };
                // The guard has had its say on what a call names.
                let is_news = !blame.is_named && !self.is_given_up(blame, name)?;
                besides.push(NonFileChange { step: blame.open_call.step, change, is_news });
            }
        }
        Ok(besides)
    }

    fn blame(&self, gone: &Name) -> Option<Blame<'_>> {
        let path = &self.open_calls.working_copy.join(&gone.0);
        self.open_calls.blame(&ObservedChange {
            path,
            time: None,
            is_new: false,
            is_gone: true,
            is_as_asked: &|| false,
        })
    }
}
