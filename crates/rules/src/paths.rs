//! Whether a file is one that a rule names. Letter case is ignored, as many disks do.

use std::sync::OnceLock;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use trace::path;

use crate::RuleError;

/// A rule's `path` patterns. Compiling one takes longer than judging a call, so that waits for a likely file.
#[derive(Debug)]
pub(crate) struct Patterns {
    lines: Vec<String>,
    /// Every match holds one of these texts.
    needles: Vec<String>,
    /// Every match of a pattern that starts at the root lies at or below one of these.
    homes: Vec<String>,
    compiled: OnceLock<Result<Gitignore, RuleError>>,
}

impl Patterns {
    pub(crate) fn new(patterns: &[String]) -> Self {
        let tidy = |pattern: &String| {
            let slashed = pattern.replace('\\', "/");
            slashed.strip_prefix("./").map_or(slashed.clone(), |rest| format!("/{rest}"))
        };
        let lines: Vec<_> = patterns.iter().map(tidy).collect();
        let naming = lines.iter().filter(|line| !line.starts_with('!')).map(|line| line.to_lowercase());
        let needles = naming.clone().map(|line| needle(&line).to_owned()).collect();
        Self { needles, homes: naming.filter_map(|line| home(&line)).collect(), lines, compiled: OnceLock::new() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub(crate) fn check(&self) -> Result<(), RuleError> {
        self.compiled().as_ref().map(drop).map_err(RuleError::clone)
    }

    /// Whether they name `file`, which is in lower case and below the root.
    pub(crate) fn matches(&self, file: &str) -> bool {
        let matches = |globs: &Gitignore| globs.matched_path_or_any_parents(file, false).is_ignore();
        self.needles.iter().any(|needle| file.contains(needle.as_str())) && self.compiled().as_ref().is_ok_and(matches)
    }

    /// Whether what they name is known to lie in `folder`.
    pub(crate) fn lie_in(&self, folder: &str) -> bool {
        self.homes.iter().any(|home| folder.is_empty() || path::below(home, folder).is_some())
    }

    fn compiled(&self) -> &Result<Gitignore, RuleError> {
        self.compiled.get_or_init(|| {
            let invalid =
                |pattern: &str, problem: String| RuleError::BadPattern { pattern: pattern.to_owned(), problem };
            let mut globs = GitignoreBuilder::new(".");
            for line in &self.lines {
                if line.is_empty() || line.starts_with(['~', '#']) || line.split('/').any(|part| part == "..") {
                    return Err(invalid(line, "it names nothing inside the project".to_owned()));
                }
                let added = globs.case_insensitive(true).and_then(|globs| globs.add_line(None, line));
                added.map_err(|error| invalid(line, error.to_string()))?;
            }
            globs.build().map_err(|error| invalid(&self.lines.join(", "), error.to_string()))
        })
    }
}

/// The longest plain text in a pattern, short of any choice.
fn needle(pattern: &str) -> &str {
    let certain = pattern.split(['[', '{']).next().unwrap_or_default();
    certain.split(['*', '?', '/']).max_by_key(|text| text.len()).unwrap_or_default()
}

/// The plain start of a pattern, if it has one and is tied to the root by a slash.
fn home(pattern: &str) -> Option<String> {
    let is_anchored = pattern.trim_end_matches('/').contains('/');
    let parts = pattern.split('/').filter(|part| !part.is_empty());
    let plain: Vec<_> = parts.take_while(|part| !part.contains(['*', '?', '[', '{'])).collect();
    (is_anchored && !plain.is_empty()).then(|| plain.join("/"))
}
