//! Naming a few of many files.

use crate::redact::redact;
use crate::text::one_line;

/// The first few of `names`, free of secrets, and how many more there are.
pub fn some_of(names: &[String]) -> String {
    at_most(names, 5)
}

/// As [`some_of`], with up to `limit` of them.
pub fn at_most(names: &[String], limit: usize) -> String {
    let shown: Vec<_> = names.iter().take(limit).map(|name| one_line(&redact(name), 100)).collect();
    match names.len().saturating_sub(limit) {
        0 => shown.join(", "),
        more => format!("{} (+{more})", shown.join(", ")),
    }
}
