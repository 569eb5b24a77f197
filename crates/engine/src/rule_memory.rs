//! What a session remembers for its rules.

use std::collections::BTreeMap;

use gates::ChangedFile;
use serde::{Deserialize, Serialize};

const MAX_LINES: usize = 200;
const MAX_NAMED: usize = 500;
const MAX_MARKS: usize = 16;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct RuleMemory {
    /// Stand for the lines that this turn's scripts have added against a rule.
    forbidden_lines: Vec<u64>,
    /// The rules that have held this turn.
    spoken: Vec<String>,
    /// Where there are no snapshots, the files that calls have named, each with the latest turn that did.
    named: BTreeMap<String, u32>,
    /// For each working copy, how far the ledger has heard of the changes that others made.
    marks: BTreeMap<String, i64>,
}

impl RuleMemory {
    pub(crate) fn forbidden_lines(&self) -> &[u64] {
        &self.forbidden_lines
    }

    pub(crate) fn note_forbidden_lines(&mut self, marks: impl Iterator<Item = u64>) {
        self.forbidden_lines.extend(marks.take(MAX_LINES - self.forbidden_lines.len()));
    }

    pub(crate) fn has_spoken(&self, rule: &str) -> bool {
        self.spoken.iter().any(|name| name == rule)
    }

    pub(crate) fn note_spoken(&mut self, rule: &str) {
        self.spoken.push(rule.to_owned());
    }

    pub(crate) fn note_named(&mut self, files: Vec<String>, turn: u32) {
        for file in files.iter().map(|file| trace::redact(file)) {
            if self.named.len() < MAX_NAMED || self.named.contains_key(&file) {
                self.named.insert(file, turn);
            }
        }
    }

    /// The files that were named in this turn, or in any.
    pub(crate) fn named_in(&self, turn: Option<u32>) -> Vec<ChangedFile> {
        let named = self.named.iter().filter(|(_, latest)| turn.is_none_or(|turn| turn == **latest));
        named.map(|(path, _)| ChangedFile { path: path.clone(), ..ChangedFile::default() }).collect()
    }

    pub(crate) fn mark_of(&self, root: &str) -> Option<i64> {
        self.marks.get(root).copied()
    }

    pub(crate) fn set_mark(&mut self, root: &str, mark: i64) {
        if self.marks.len() < MAX_MARKS || self.marks.contains_key(root) {
            self.marks.insert(root.to_owned(), mark);
        }
    }

    pub(crate) fn end_turn(&mut self) {
        self.forbidden_lines.clear();
        self.spoken.clear();
    }
}
