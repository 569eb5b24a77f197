//! Searching the archive, which has no index.

use std::cmp::Reverse;
use std::collections::HashSet;

use terms::Tokenizer;

use crate::{Entry, Library};

impl Library {
    /// The archived lessons whose name, title, tags or text share a term with `query`. Those with the most come first.
    pub fn search_archive(&self, query: &str) -> Vec<Entry> {
        let mut tokenizer = Tokenizer::default();
        let sought: HashSet<_> = tokenizer.terms(query).into_iter().collect();
        let mut hits = Vec::new();
        for lesson in self.archived().iter().filter_map(|id| self.read_version(id, None).ok()) {
            let shared = sought.intersection(&lesson.terms(&mut tokenizer).into_iter().collect()).count();
            hits.extend((shared > 0).then(|| (shared, Entry { title: lesson.title(), id: lesson.id })));
        }
        hits.sort_by_key(|(shared, _)| Reverse(*shared));
        hits.into_iter().map(|(_, entry)| entry).collect()
    }
}
