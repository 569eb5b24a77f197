use std::collections::HashSet;

use crate::{Tokenizer, lone_word};

/// The share of their terms that two texts have in common when one merely rewords the other.
const NEAR_DUPLICATE: f64 = 0.75;

/// The distinct terms of a text.
#[derive(Clone, Debug)]
pub struct Vocabulary(HashSet<String>);

impl Vocabulary {
    /// The vocabulary of `text`.
    pub fn of(text: &str) -> Self {
        Self(Tokenizer::default().terms(text).into_iter().filter(|term| lone_word(term).is_none()).collect())
    }

    /// How many terms it has.
    pub fn size(&self) -> usize {
        self.0.len()
    }

    /// Whether one text merely rewords the other.
    pub fn repeats(&self, other: &Self) -> bool {
        let shared = self.0.intersection(&other.0).count();
        shared > 0 && shared as f64 >= NEAR_DUPLICATE * self.0.union(&other.0).count() as f64
    }

    /// The share of these terms that `other` has too.
    pub fn share_in(&self, other: &Self) -> f64 {
        self.0.intersection(&other.0).count() as f64 / self.0.len().max(1) as f64
    }
}
