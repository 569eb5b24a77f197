//! The terms of a fixed list of words.

use std::collections::HashSet;
use std::sync::OnceLock;

use crate::Tokenizer;

/// The words in ASCII and the others are worked out apart, each when first needed. A hook's process starts from
/// nothing at each prompt, and most prompts need only the first.
pub(crate) struct TermSet {
    lists: &'static [&'static [&'static str]],
    ascii: OnceLock<HashSet<String>>,
    others: OnceLock<HashSet<String>>,
}

impl TermSet {
    /// Latin words must be written without accents, as their terms are.
    pub(crate) const fn of(lists: &'static [&'static [&'static str]]) -> Self {
        Self { lists, ascii: OnceLock::new(), others: OnceLock::new() }
    }

    pub(crate) fn contains(&self, term: &str) -> bool {
        let is_ascii = term.is_ascii();
        let terms = if is_ascii { &self.ascii } else { &self.others };
        let work_out = || {
            let words = self.lists.iter().copied().flatten().flat_map(|line| line.split_whitespace());
            let words: Vec<_> = words.filter(|word| word.is_ascii() == is_ascii).collect();
            Tokenizer::default().terms(&words.join(" ")).into_iter().collect()
        };
        terms.get_or_init(work_out).contains(term)
    }
}
