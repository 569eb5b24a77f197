//! A rule's regular expressions. They have no look-around and no back-references, and so take linear time.

use std::sync::OnceLock;

use regex::{Regex, RegexBuilder};
use trace::text::one_line;

use crate::RuleError;

/// Compiling one takes longer than judging a call, so that waits for a text.
#[derive(Debug)]
pub(crate) struct Expressions {
    sources: Vec<String>,
    compiled: OnceLock<Vec<Regex>>,
}

impl Expressions {
    pub(crate) fn new(sources: &[String]) -> Self {
        Self { sources: sources.to_vec(), compiled: OnceLock::new() }
    }

    /// Refuses a `source` that is none, or with which the condition `key` could never hold.
    pub(crate) fn check(key: &'static str, source: &str) -> Result<(), RuleError> {
        let refuse = |problem: &str| Err(RuleError::bad_value(key, source, problem));
        let regex = match compile(source) {
            Ok(regex) => regex,
            Err(error) => {
                let report = error.to_string();
                let cause = report.lines().last().unwrap_or_default().trim_start_matches("error: ");
                return refuse(&format!("it is no regular expression: {}", one_line(cause, 200)));
            }
        };
        let spans_lines =
            source.contains('\n') || (source.replace(r"\\", "").contains(r"\n") && !source.contains(['[', '|']));
        match guard::repaired(source) {
            _ if source.is_empty() => refuse("it is empty"),
            _ if source.starts_with('/')
                && source.contains('\\')
                && source.trim_end_matches(['i', 'g']).ends_with('/') =>
            {
                refuse("write it without the slashes around it, and a slash that is meant as `[/]`")
            }
            _ if source.contains('\u{8}') => {
                refuse(r"a `\b` in double quotes has become a backspace; use single quotes")
            }
            Some(meant) => refuse(&format!("it looks for literal backslashes; write it as '{meant}'")),
            None if key == "adds" && spans_lines => refuse("it is tried on one line at a time"),
            None if key == "message" && ["", "x", "\u{1} 0\n中"].iter().all(|any| regex.is_match(any)) => {
                refuse("every message matches it")
            }
            None => Ok(()),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.sources.is_empty()
    }

    /// The first text in `text` that one of them matches.
    pub(crate) fn find<'t>(&self, text: &'t str) -> Option<&'t str> {
        let compiled = self.compiled.get_or_init(|| self.sources.iter().flat_map(|source| compile(source)).collect());
        compiled.iter().find_map(|regex| regex.find(text)).map(|found| found.as_str())
    }
}

/// Time grows with the size of the compiled pattern too, so that is bounded.
pub(crate) fn compile(source: &str) -> Result<Regex, regex::Error> {
    RegexBuilder::new(source).size_limit(4 << 20).build()
}
