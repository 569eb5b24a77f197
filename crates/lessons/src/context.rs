//! What the model has been told by us and can still see.

use std::collections::VecDeque;

use instructions::Loaded;
use serde::{Deserialize, Serialize};
use trace::text::{fingerprint, length};

use crate::wording;

/// The most characters in one message of lessons, wrapper included.
const MESSAGE_BUDGET: usize = 2000;
/// The most characters of lessons in one context. Compaction frees it.
const CONTEXT_BUDGET: usize = 12_000;
const MAX_MARKS: usize = 512;

/// Our messages in the model's context. It is saved with a session, so it keeps fingerprints and no text.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Context {
    /// One for each message, and one for each lesson in a message.
    marks: VecDeque<u64>,
    /// The characters spent on lessons.
    spent: usize,
    /// What the host has given the model from instruction files, which we need not repeat.
    #[serde(default)]
    pub(crate) loaded: Loaded,
}

impl Context {
    /// Notes that of our messages it holds these, and no others.
    pub fn reset_to(&mut self, messages: &[String]) {
        *self = Self { loaded: std::mem::take(&mut self.loaded), ..Self::default() };
        for message in messages {
            self.push(message);
        }
    }

    /// Notes the text of instruction files. Once some of the earlier text is replaced, none of it is relied on.
    pub fn load(&mut self, text: &str, replaces: bool) {
        if replaces {
            self.loaded = Loaded::default();
        }
        self.loaded.add(text);
    }

    /// Notes one more message.
    pub fn push(&mut self, message: &str) {
        self.marks.push_back(fingerprint(message));
        if wording::is_recall(message) {
            self.marks.extend(wording::opening_tags(message).map(fingerprint));
            self.spent += length(message);
        }
        self.marks.drain(..self.marks.len().saturating_sub(MAX_MARKS));
    }

    /// Whether it holds this very message.
    pub fn holds(&self, message: &str) -> bool {
        self.holds_mark(fingerprint(message))
    }

    /// Whether it holds the message with this fingerprint.
    pub(crate) fn holds_mark(&self, mark: u64) -> bool {
        self.marks.contains(&mark)
    }

    pub(crate) fn room(&self) -> usize {
        CONTEXT_BUDGET.saturating_sub(self.spent).min(MESSAGE_BUDGET)
    }
}
