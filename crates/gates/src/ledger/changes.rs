//! The files that a session has changed, and the state of the code that follows.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use shell::Effect;
use trace::path;
use words::{Text, text};

use crate::{Files, source};

const MAX_PATHS: usize = 2000;
const MAX_IN_TURN: usize = 200;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Changes {
    clock: u32,
    #[serde(flatten)]
    pub(crate) code: Code,
    /// What this turn's calls say that they have changed, from the top of the working copy.
    pub(crate) in_turn: BTreeSet<String>,
    /// Those of them that were not there before.
    created: BTreeSet<String>,
    touched: BTreeSet<String>,
    /// Paths whose write failed, with the error.
    unwritten: BTreeMap<String, String>,
    pub(super) latest_call: LatestCall,
}

/// When the code last changed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Code {
    /// The tick of the last change to source.
    pub(crate) revision: u32,
    /// The file of that change.
    pub(crate) latest: String,
    /// The tick of the last such change that was no repair for a linter, a type checker or a compiler.
    pub(super) last_rework: u32,
    /// The tick and the file of the last change to source, settings or data.
    pub(crate) last_change: (u32, String),
    /// The tick of the last change to anything but prose.
    pub(crate) edition: u32,
    /// The weightiest change of this turn.
    pub(crate) in_this_turn: Weight,
}

/// How much a change can matter to the checks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Weight {
    /// It is prose, or removes a scratch file.
    #[default]
    Nothing,
    /// It is only comments and layout.
    Cosmetic,
    /// It is a setting or data, which a check may or may not read.
    Setting,
    /// It is source, changed while a linter, a type checker or a compiler was red.
    Repair,
    Source,
}

/// What a call seemed to do, until a snapshot shows what it did.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct LatestCall {
    index: u32,
    code_before: Code,
    named: Vec<Change>,
    /// The files that it wrote whole, and that the turn had not touched before.
    seemed_new: Vec<String>,
    /// The tick of its last command that may write files which it does not name.
    pub(super) writer: Option<u32>,
    /// The same for a command that only reformats.
    pub(super) formatter: Option<u32>,
    /// It runs a check or moves the stash, so a file that no command accounts for is no edit.
    pub(super) has_by_products: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Change {
    file: String,
    tick: u32,
    weight: Weight,
}

/// What a snapshot shows that a call has done, from the top of the working copy.
#[derive(Clone, Copy, Debug)]
pub struct Seen<'a> {
    /// The call's index.
    pub call: u32,
    /// The files that it wrote.
    pub written: &'a [String],
    /// Those of them that are new.
    pub added: &'a [String],
    /// The files that it removed.
    pub removed: &'a [String],
    /// Those that a checkout, a pull, a merge or a rebase changed.
    pub brought: &'a [String],
    /// Stands for the difference that it made. Those of calls that take each other back cancel under XOR.
    pub delta: u64,
}

impl Code {
    fn take_in(&mut self, Change { file, tick, weight }: &Change) {
        self.in_this_turn = self.in_this_turn.max(*weight);
        if *weight >= Weight::Cosmetic {
            self.edition = self.edition.max(*tick);
        }
        if *weight >= Weight::Setting && *tick >= self.last_change.0 {
            self.last_change = (*tick, file.clone());
        }
        if *weight >= Weight::Repair && *tick >= self.revision {
            (self.revision, self.latest) = (*tick, file.clone());
        }
        if *weight == Weight::Source {
            self.last_rework = self.last_rework.max(*tick);
        }
    }
}

impl Changes {
    /// The next tick.
    pub(super) fn tick(&mut self) -> u32 {
        self.clock = self.clock.max(self.code.revision).saturating_add(1);
        self.clock
    }

    pub(super) fn begin_call(&mut self, index: u32) {
        self.latest_call = LatestCall { index, code_before: self.code.clone(), ..LatestCall::default() };
    }

    /// Notes an effect that a call names. It weighs `at_most` this much.
    pub(super) fn note(&mut self, effect: &Effect, at_most: Weight, workspace: &str) {
        if self.touched.len() < MAX_PATHS {
            self.touched.extend(effect.paths().into_iter().map(String::from));
        }
        let inside = effect.paths().into_iter().filter_map(|file| path::below(file, workspace));
        let is_known =
            |file: &&str| !file.is_empty() && !file.contains(path::UNKNOWN) && !matches!(effect, Effect::Create(_));
        for file in inside.filter(is_known) {
            let is_first = self.in_turn.len() < MAX_IN_TURN && self.in_turn.insert(file.to_owned());
            if is_first && matches!(effect, Effect::Replace(_) | Effect::Truncate(_)) {
                self.created.insert(file.to_owned());
                self.latest_call.seemed_new.push(file.to_owned());
            }
            let weight = self.weigh(file, matches!(effect, Effect::Delete { .. })).min(at_most);
            let change = Change { file: file.to_owned(), tick: self.clock, weight };
            self.code.take_in(&change);
            if self.latest_call.named.len() < MAX_IN_TURN {
                self.latest_call.named.push(change);
            }
        }
    }

    fn weigh(&mut self, file: &str, is_gone: bool) -> Weight {
        // What is removed in the turn that made it was scratch, and removing it takes nothing from the tested code.
        if is_gone && self.created.remove(file) {
            self.in_turn.remove(file);
            return Weight::Nothing;
        }
        match (source::is_code(file), path::is_source(file) && !source::sets_up_a_checker(file)) {
            (false, _) => Weight::Nothing,
            (true, false) => Weight::Setting,
            (true, true) => Weight::Source,
        }
    }

    /// Replaces what a call named by what it did. Returns the files that it edited without naming them, each with
    /// whether it is gone.
    pub(super) fn correct<'s>(&mut self, seen: Seen<'s>) -> Vec<(&'s String, bool)> {
        let mut call = std::mem::take(&mut self.latest_call);
        if call.index != seen.call {
            call = LatestCall { code_before: self.code.clone(), ..LatestCall::default() };
        }
        let changed: BTreeSet<_> = seen.written.iter().chain(seen.removed).collect();
        self.code = call.code_before;
        for change in call.named.iter().filter(|change| changed.contains(&change.file)) {
            self.code.take_in(change);
        }
        self.created.retain(|file| !call.seemed_new.contains(file));
        self.created.extend(seen.added.iter().take(MAX_IN_TURN.saturating_sub(self.created.len())).cloned());

        let writer = call.writer.or((call.formatter.is_none() && !call.has_by_products).then(|| self.tick()));
        let removed: BTreeSet<_> = seen.removed.iter().collect();
        let unnamed = changed.into_iter().filter(|file| call.named.iter().all(|change| change.file != **file));
        let unnamed: Vec<_> = unnamed.map(|file| (file, removed.contains(file))).collect();
        for &(file, is_gone) in &unnamed {
            let weight = self.weigh(file, is_gone);
            let by_writer = writer.map(|tick| Change { file: file.clone(), tick, weight });
            let weight = weight.min(Weight::Cosmetic);
            let by_formatter = call.formatter.map(|tick| Change { file: file.clone(), tick, weight });
            by_writer.iter().chain(&by_formatter).for_each(|change| self.code.take_in(change));
        }
        if let Some(file) = seen.brought.iter().find(|file| source::is_code(file)) {
            let tick = writer.unwrap_or(self.clock);
            (self.code.last_change, self.code.edition) = ((tick, file.clone()), tick.max(self.code.edition));
        }
        if writer.is_some() { unnamed } else { Vec::new() }
    }

    /// Whether the latest call ran a check, and put back a file that it had changed, as a snapshot shows.
    pub(super) fn was_an_experiment(&self, seen: Seen) -> bool {
        let LatestCall { named, has_by_products, .. } = &self.latest_call;
        let is_changed_twice = |first: &Change| named.iter().any(|it| it.file == first.file && it.tick > first.tick);
        *has_by_products && named.iter().any(|it| is_changed_twice(it) && !seen.written.contains(&it.file))
    }

    /// Notes that the code has changed in a way that is no edit of this turn's.
    pub(super) fn note_replaced(&mut self) {
        let tick = self.tick();
        (self.code.revision, self.code.last_change.0, self.code.edition) = (tick, tick, tick);
    }

    pub(super) fn end_turn(&mut self) {
        self.code.in_this_turn = Weight::Nothing;
        self.in_turn.clear();
        self.created.clear();
        self.latest_call = LatestCall { code_before: self.code.clone(), ..LatestCall::default() };
    }

    pub(super) fn note_unwritten(&mut self, effect: &Effect, error: &str) {
        if self.unwritten.len() < MAX_IN_TURN {
            self.unwritten.extend(effect.paths().into_iter().map(|path| (path.to_owned(), error.to_owned())));
        }
    }

    /// The evidence against saying that a file of this name was written. Without `files`, only a failed write is any.
    pub(super) fn against(&self, name: &str, files: Option<&dyn Files>) -> Option<Text> {
        if self.touched.len() >= MAX_PATHS || self.touched.iter().any(|file| path::ends_in(file, name)) {
            return None;
        }
        let error = self.unwritten.iter().find(|(file, _)| path::ends_in(file, name)).map(|(_, error)| error);
        match (files, error) {
            (Some(files), _) if files.may_hold(name) => None,
            (_, Some(error)) => Some(text!("gates-write-failed", file = name, error)),
            (Some(_), None) => Some(text!("gates-never-written", file = name)),
            (None, None) => None,
        }
    }
}
