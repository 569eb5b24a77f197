//! Reading what is typed after a slash command.

use words::say;

use crate::locked::{LockedSession, Reply};

pub(crate) const VERBS: &str = "/steersman [undo [list | preview] [ID] [--all | --lost | --only PATH…] | diff [ID] [--stat] [PATH…] | receipt | rule | details | off | on | allow ID | forget NAME]";

pub(super) fn usage(locked: &LockedSession, form: &str) -> Reply {
    Err(say!(locked.language(), "chat-usage", form).into())
}

/// The first word of `input`, and the rest.
pub(super) fn first_word(input: &str) -> (&str, &str) {
    input.split_once(char::is_whitespace).map_or((input, ""), |(word, rest)| (word, rest.trim_start()))
}

/// Names that hold spaces are set apart by commas.
pub(super) fn paths(list: &str) -> Vec<String> {
    let separator = if list.contains(',') { ',' } else { ' ' };
    let paths = list.split(separator).map(str::trim).filter(|path| !path.is_empty());
    paths.map(|path| path.trim_start_matches("./").trim_end_matches('/').to_owned()).collect()
}
