//! What the model has been given from instruction files.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use trace::text::{fingerprint, head};

use super::blocks::{Block, blocks};
use crate::sentences::sentences;

/// This is saved with the session at every event. What does not fit is at worst said twice.
const MAX_MARKS: usize = 1000;
const MAX_CHARS: usize = 100_000;

/// Fingerprints of the files' sentences and pieces of code, whatever their wrapping, emphasis and letter case.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Loaded(BTreeSet<u32>);

impl Loaded {
    /// Notes a text that the model has been given.
    pub fn add(&mut self, markdown: &str) {
        let blocks = blocks(head(markdown, MAX_CHARS));
        // A single word of code is mostly a name, and only commands are looked for.
        let commands = blocks.iter().flat_map(Block::code).filter(|code| code.contains([' ', '/']));
        for mark in commands.chain(blocks.iter().flat_map(statements)).filter_map(mark) {
            if self.0.len() < MAX_MARKS {
                self.0.insert(mark);
            }
        }
    }

    /// Whether the files hold every sentence of `markdown`.
    pub fn says(&self, markdown: &str) -> bool {
        if self.0.is_empty() {
            return false;
        }
        let marks: Vec<_> = blocks(markdown).iter().flat_map(statements).filter_map(mark).collect();
        !marks.is_empty() && marks.iter().all(|mark| self.0.contains(mark))
    }

    /// Whether the files show this very command.
    pub fn shows(&self, command: &str) -> bool {
        mark(command).is_some_and(|mark| self.0.contains(&mark))
    }
}

/// A label counts apart from what follows it, since a list's lead and its item make one sentence in a rule.
fn statements(block: &Block) -> Vec<&str> {
    match block.is_code {
        true => block.code(),
        false => sentences(&block.text).into_iter().flat_map(|text| text.split([':', '：'])).collect(),
    }
}

fn mark(text: &str) -> Option<u32> {
    let bare = text.trim_end_matches(['.', '!', '。', '！']).to_lowercase().replace([' ', '`'], "");
    bare.contains(char::is_alphanumeric).then(|| fingerprint(bare) as u32)
}
