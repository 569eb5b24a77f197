//! Reading what is typed after a slash command.

use crate::visit::{Reply, Visit};

pub(crate) const VERBS: &str = "/steersman [undo [list | preview] [ID] [--all | --lost | --only PATH…] | receipt | rule | details | off | on | allow ID | forget NAME]";

pub(super) fn usage(visit: &Visit, form: &str) -> Reply {
    Err(format!("{}{form}", visit.language().pick("Usage: ", "用法：")).into())
}

/// The first word of `input`, and the rest.
pub(super) fn first_word(input: &str) -> (&str, &str) {
    input.split_once(char::is_whitespace).map_or((input, ""), |(word, rest)| (word, rest.trim_start()))
}
