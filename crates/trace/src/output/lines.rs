//! An output as plain lines.

use regex::Regex;

use crate::listed;
use crate::text::head;
use shell::kind_of_task;

/// What a line meaning, it says within this many characters.
const MAX_LINE: usize = 800;
const LOG_LEVELS: &str = "error warn warning debug fatal";

crate::patterns! {
    COLOURS = r"\x1b\[[0-9;?]*[A-Za-z]";
    /// `[test] `, from mise and concurrently.
    BRACKETED = r"(?-u)^\[(?<task>[a-z/][\w:./-]*)\](?: |$)";
    /// `api:test: ` from turbo, and `api test: ` from pnpm and bun.
    PACKAGED = r"(?-u)^[@a-z][\w./-]*[: ](?<task>[a-z][\w:-]*):(?: |$)";
    /// `api-1  | ` from Compose, and `#7 0.52 ` from BuildKit.
    CONTAINED = r"(?-u)^(?:[a-z][\w.-]*[-_]\d+ +\| ?|#\d+ \d+\.\d+ )";
    TROUBLE = r"(?i-u:error|fail|cannot|can't|could not|couldn't|unable|denied|refused|not found|no such|invalid|illegal|unknown|unrecognized|unexpected|missing|is required|not permitted|not allowed|did not match|are ignored by|no matches found|does not exist|is a directory|not a directory)|错误|失败|无法|找不到|没有那个|不存在|拒绝|权限";
    /// Programs report these, and go on all the same.
    HARMLESS = r"dependency resolver does not currently|^(?:WARNING|[Ww]arning|npm (?:warn|WARN)|hint:)|[Ww]arning: ";
}

/// A line without its colours and its prefix.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) text: String,
    /// The task that its prefix named.
    pub(crate) task: Option<String>,
}

/// Splits an output. Only one that comes `from_tasks` has prefixes: elsewhere the like is part of the message.
pub(crate) fn lines(output: &str, from_tasks: bool) -> Vec<Line> {
    let plain = if output.contains('\x1b') { COLOURS.replace_all(output, "") } else { output.into() };
    let read = |text: &str| {
        let text = head(text.trim_end(), MAX_LINE);
        let (task, text) = if from_tasks { split_prefix(text) } else { (None, text) };
        Line { text: text.to_owned(), task: task.map(String::from) }
    };
    plain.lines().flat_map(|line| line.split('\r')).map(read).collect()
}

fn split_prefix(text: &str) -> (Option<&str>, &str) {
    let text = CONTAINED.find(text).map_or(text, |prefix| &text[prefix.end()..]);
    let bracketed = BRACKETED.captures(text).filter(|found| !listed(LOG_LEVELS, &found["task"]));
    let packaged =
        || PACKAGED.captures(text).filter(|found| text.starts_with('@') || kind_of_task(&found["task"]).is_some());
    match bracketed.or_else(packaged) {
        Some(found) => (found.name("task").map(|task| task.as_str()), &text[found.get_match().end()..]),
        None => (None, text),
    }
}

/// What `pattern` captures in `text`, where each of its alternatives has a group of its own.
pub(super) fn first_capture<'t>(pattern: &Regex, text: &'t str) -> Option<&'t str> {
    let found = pattern.captures(text)?;
    found.iter().skip(1).flatten().next().map(|group| group.as_str())
}

pub(super) fn is_harmless(text: &str) -> bool {
    HARMLESS.is_match(text)
}

/// Whether a line has a word that goes with failure. That alone proves nothing.
pub(crate) fn is_trouble(text: &str) -> bool {
    TROUBLE.is_match(text) && !is_harmless(text)
}
