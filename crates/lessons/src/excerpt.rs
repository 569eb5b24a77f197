//! The part of a long lesson that is worth its room. Pure.

use std::ops::Range;

use trace::text::{head, length};

const GAP: &str = "\n…\n";
/// What a section, a paragraph and a line begin with. Each is tried if the one before is still too long.
const BREAKS: [&str; 3] = ["\n#", "\n\n", "\n"];

/// At most `limit` characters of `text`: its title, and then on from the section that holds `terms`, weightiest first.
pub(crate) fn excerpt(text: &str, terms: &[String], limit: usize) -> String {
    let (start, title) = (head(text, limit), text.lines().next().unwrap_or_default());
    let room = limit.saturating_sub(length(title) + length(GAP));
    let mut best = title.len()..text.len();
    for mark in BREAKS {
        if length(&text[best.clone()]) > room {
            best = best_part(text, best, mark, terms);
        }
    }
    if room == 0 || best.end <= start.len() || text[title.len()..best.start].trim().is_empty() {
        return start.to_owned();
    }
    format!("{title}{GAP}{}", head(text[best.start..].trim_start(), room))
}

/// The first of the parts of `whole` that hold the most.
fn best_part(text: &str, whole: Range<usize>, mark: &str, terms: &[String]) -> Range<usize> {
    // A `#` in a block of code begins a comment, and a command is no use without the rest of its block.
    let is_in_code = |at: usize| text[..at].matches("```").count() % 2 == 1;
    let breaks = text[whole.clone()].match_indices(mark).map(|(at, _)| whole.start + at).filter(|at| !is_in_code(*at));
    let bounds: Vec<_> = [whole.start].into_iter().chain(breaks).chain([whole.end]).collect();
    let parts = bounds.windows(2).map(|pair| pair[0]..pair[1]);
    parts.rev().max_by_key(|part| weight(&text[part.clone()], terms)).unwrap_or(whole)
}

fn weight(part: &str, terms: &[String]) -> usize {
    let part = part.to_lowercase();
    // A stem is the start of its word, except that `retry` becomes `retri`.
    let is_held = |term: &str| part.contains(term.strip_suffix('i').filter(|stem| stem.len() > 3).unwrap_or(term));
    terms.iter().rev().zip(terms.len()..).filter(|(term, _)| is_held(term)).map(|(_, weight)| weight).sum()
}
