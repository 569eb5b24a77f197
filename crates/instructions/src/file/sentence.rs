//! A sentence of an instruction file, with its code set apart from its words.

use std::ops::Range;

use trace::{Phrases, listed, phrases};

use super::triggers::NAMED_BARE;

phrases! {
    /// Between two pieces of code of one series.
    AND leading {
        "English or Chinese": r" ?(?:,? ?(?:or|and|nor)|[,/、，]|或者?|和|及) ?§" => ", or §",
    }
}

trace::patterns! {
    SPEAKS_OF = r"^ (?:is|does|will|works|handles|instead)(?-u:\b)";
    /// A program that is named in plain text, with the subcommand that may follow it.
    BARE_NAME = r"[a-z0-9_./-]*[a-z0-9](?: (?:install|add|publish|test)(?-u:\b))?";
}

/// A sentence, ready for the tables.
pub(super) struct Sentence {
    /// In lower case, with `§` for each piece of code.
    pub(super) words: String,
    code: Vec<String>,
}

impl Sentence {
    pub(super) fn new(text: &str) -> Self {
        let (mut words, mut code) = (String::new(), Vec::new());
        for (at, piece) in text.split('`').enumerate() {
            if at % 2 == 0 {
                let prose = piece.to_lowercase().replace('’', "'").replace('§', "");
                push_prose(&prose, &mut words, &mut code);
            } else if listed("main master", piece) {
                words += piece;
            } else {
                words.push('§');
                code.push(piece.to_owned());
            }
        }
        Self { words, code }
    }

    /// Each series of code that a phrase leads up to, and where it ends.
    pub(super) fn series_after<'a>(&'a self, phrases: &'a Phrases) -> impl Iterator<Item = (&'a [String], usize)> {
        phrases.find_iter(&self.words).map(|found| {
            let (series, end) = self.series_from(found.end());
            (&self.code[series], end)
        })
    }

    fn series_from(&self, mut end: usize) -> (Range<usize>, usize) {
        let first = self.words[..end].matches('§').count() - 1;
        let mut last = first;
        while let Some(and) = AND.find(&self.words[end..]) {
            // In "never run `a`, `b` is faster", the second begins a clause.
            if !and.as_str().contains(char::is_alphabetic) && SPEAKS_OF.is_match(&self.words[end + and.end()..]) {
                break;
            }
            (end, last) = (end + and.end(), last + 1);
        }
        (first..last + 1, end)
    }
}

fn push_prose(prose: &str, words: &mut String, code: &mut Vec<String>) {
    let is_named = |name: &str| name.split('/').all(|name| listed(NAMED_BARE, name.split(' ').next().unwrap_or(name)));
    let mut at = 0;
    for found in BARE_NAME.find_iter(prose).filter(|found| is_named(found.as_str())) {
        let names: Vec<_> = found.as_str().split('/').map(String::from).collect();
        *words += &format!("{}{}", &prose[at..found.start()], vec!["§"; names.len()].join("/"));
        code.extend(names);
        at = found.end();
    }
    *words += &prose[at..];
}
