//! The files that a session has changed, and the state of the code that follows.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use shell::Effect;
use trace::{Bilingual, path};

use super::source;
use crate::Files;

const MAX_PATHS: usize = 2000;
const MAX_IN_TURN: usize = 200;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Changes {
    /// Goes up with every change to the code. A check is fresh while it stays the same.
    pub(crate) revision: u32,
    /// The source file that was changed last.
    pub(crate) latest: String,
    /// What this turn has changed, from the top of the working copy.
    pub(crate) in_turn: BTreeSet<String>,
    touched: BTreeSet<String>,
    /// Paths whose write failed, with the error.
    unwritten: BTreeMap<String, String>,
}

/// How much a change can matter to the checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Weight {
    /// It is outside the working copy, prose, or only comments and layout.
    Nothing,
    /// It is a setting or data, which a check may or may not read.
    Setting,
    Source,
}

impl Changes {
    /// Notes an effect that took place. One that `is_cosmetic` is a changed file, and no new state of the code.
    pub(crate) fn note(&mut self, effect: &Effect, is_cosmetic: bool, workspace: &str) -> Weight {
        if self.touched.len() < MAX_PATHS {
            self.touched.extend(effect.paths().into_iter().map(String::from));
        }
        let inside = effect.paths().into_iter().filter_map(|file| path::below(file, workspace));
        let is_known =
            |file: &&str| !file.is_empty() && !file.contains(path::UNKNOWN) && !matches!(effect, Effect::Create(_));
        let is_gone = matches!(effect, Effect::Delete { .. });
        let mut weight = Weight::Nothing;
        for file in inside.filter(is_known) {
            weight = weight.max(self.note_file(file, is_cosmetic, is_gone));
        }
        weight
    }

    fn note_file(&mut self, file: &str, is_cosmetic: bool, is_gone: bool) -> Weight {
        // What is removed in the turn that wrote it was scratch, and removing it takes nothing from the tested code.
        if is_gone && self.in_turn.remove(file) {
            return Weight::Nothing;
        }
        if self.in_turn.len() < MAX_IN_TURN {
            self.in_turn.insert(file.to_owned());
        }
        if is_cosmetic || !source::is_code(file) {
            return Weight::Nothing;
        }
        if !path::is_source(file) {
            return Weight::Setting;
        }
        self.revision += 1;
        self.latest = file.to_owned();
        Weight::Source
    }

    pub(crate) fn note_unwritten(&mut self, effect: &Effect, error: &str) {
        if self.unwritten.len() < MAX_IN_TURN {
            self.unwritten.extend(effect.paths().into_iter().map(|path| (path.to_owned(), error.to_owned())));
        }
    }

    /// The evidence against saying that a file of this name was written. Without `files`, only a failed write is any.
    pub(crate) fn against(&self, name: &str, files: Option<&dyn Files>) -> Option<Bilingual> {
        if self.touched.len() >= MAX_PATHS || self.touched.iter().any(|file| path::ends_in(file, name)) {
            return None;
        }
        let error = self.unwritten.iter().find(|(file, _)| path::ends_in(file, name)).map(|(_, error)| error);
        match (files, error) {
            (Some(files), _) if files.may_hold(name) => None,
            (_, Some(error)) => Some(Bilingual::new(
                format!("the only write of {name} failed: {error}"),
                format!("对 {name} 的唯一一次写入失败了：{error}"),
            )),
            (Some(_), None) => Some(Bilingual::new(
                format!("no call wrote {name}, and the workspace has no such file"),
                format!("没有调用写入过 {name}，工作区里也没有这个文件"),
            )),
            (None, None) => None,
        }
    }
}
