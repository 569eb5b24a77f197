//! Whether a prompt states a lasting preference or prohibition.

mod lasting;
mod own_words;

use serde::{Deserialize, Serialize};
use trace::text::{fingerprint, length};

use crate::sentences::sentences;

/// Longer prose is the brief for a task, whose every "always" and "never" is about that task.
const MAX_REMARK_CHARS: usize = 900;
const MAX_HEARD: usize = 32;

/// The corrections that a session has heard, as fingerprints.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Corrections(Vec<u64>);

impl Corrections {
    /// Whether `prompt` holds a correction that has not been heard before.
    pub fn note_if_new(&mut self, prompt: &str) -> bool {
        if !lasting::has_a_cue(prompt) {
            return false;
        }
        let lines = own_words::of(prompt);
        let is_a_brief = lines.iter().map(|line| length(line)).sum::<usize>() > MAX_REMARK_CHARS;
        let states_a_rule = if is_a_brief { lasting::says_so } else { lasting::is_lasting };
        let heard_before = self.0.len();
        for sentence in lines.iter().flat_map(|line| sentences(line)).filter(|sentence| states_a_rule(sentence)) {
            let mark = fingerprint(sentence.chars().filter(|c| c.is_alphanumeric()).collect::<String>());
            if !self.0.contains(&mark) {
                self.0.push(mark);
            }
        }
        let is_new = self.0.len() > heard_before;
        self.0.drain(..self.0.len().saturating_sub(MAX_HEARD));
        is_new
    }
}
