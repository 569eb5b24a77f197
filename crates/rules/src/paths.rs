//! Whether a file is one that a rule names. Letter case is ignored, as many disks do.

use std::sync::OnceLock;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use trace::path;

use crate::RuleError;

/// A rule's patterns for files. Compiling one takes longer than judging a call, so that waits for a likely file.
#[derive(Debug)]
pub(crate) struct Patterns {
    lines: Vec<String>,
    /// Every match holds one of these texts.
    needles: Vec<String>,
    /// Every match of a pattern that starts at the root lies at or below one of these. They keep their letter case.
    homes: Vec<String>,
    compiled: OnceLock<Result<Gitignore, RuleError>>,
}

impl Patterns {
    pub(crate) fn new(patterns: &[String]) -> Self {
        let tidy = |pattern: &String| {
            let slashed = pattern.replace('\\', "/");
            match slashed.split_once("./") {
                Some((mark @ ("" | "!"), rest)) => format!("{mark}/{rest}"),
                _ => slashed,
            }
        };
        let lines: Vec<_> = patterns.iter().map(tidy).collect();
        let naming = lines.iter().filter(|line| !line.starts_with('!'));
        let needles = naming.clone().map(|line| needle(line).to_lowercase()).collect();
        Self { needles, homes: naming.filter_map(|line| home(line)).collect(), lines, compiled: OnceLock::new() }
    }

    /// As [`Self::new`], where an exception for a folder takes in all that it holds. In a `.gitignore`, `*.py` and
    /// `!tests/` would still name `tests/a.py`.
    pub(crate) fn with_whole_exceptions(patterns: &[String]) -> Self {
        Self::new(
            &patterns.iter().flat_map(|it| [Some(it.clone()), excepted_contents(it)]).flatten().collect::<Vec<_>>(),
        )
    }

    /// The files that a search with these `globs` looks at.
    pub(crate) fn of_a_search(globs: &[String]) -> Self {
        let all = globs.iter().all(|glob| glob.starts_with('!')).then(|| "**".to_owned());
        Self::with_whole_exceptions(&all.into_iter().chain(globs.iter().cloned()).collect::<Vec<_>>())
    }

    pub(crate) fn needles(&self) -> impl Iterator<Item = &str> {
        self.needles.iter().map(String::as_str)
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
        self.homes_in(folder).next().is_some()
    }

    /// The places at or below `folder`, which is in lower case, where what they name lies.
    pub(crate) fn homes_in(&self, folder: &str) -> impl Iterator<Item = &str> {
        let is_in_it = move |home: &&str| folder.is_empty() || path::below(&home.to_lowercase(), folder).is_some();
        self.homes.iter().map(String::as_str).filter(is_in_it)
    }

    /// Whether they name any file that may be in `folder`.
    pub(crate) fn cover_folder(&self, folder: &str) -> bool {
        !folder.is_empty() && self.matches(&format!("{folder}/{}", path::UNKNOWN))
    }

    fn compiled(&self) -> &Result<Gitignore, RuleError> {
        self.compiled.get_or_init(|| {
            let mut globs = GitignoreBuilder::new(".");
            for line in &self.lines {
                if line.is_empty() || line.starts_with(['~', '#']) || line.split('/').any(|part| part == "..") {
                    return Err(RuleError::bad_pattern(line, "it names nothing inside the project"));
                }
                let added = globs.case_insensitive(true).and_then(|globs| globs.add_line(None, line));
                added.map_err(|error| RuleError::bad_pattern(line, error))?;
            }
            globs.build().map_err(|error| RuleError::bad_pattern(&self.lines.join(", "), error))
        })
    }
}

/// For an exception that may be a folder, the one for all that the folder holds.
pub(crate) fn excepted_contents(pattern: &str) -> Option<String> {
    let folder = pattern.strip_prefix('!')?.trim_end_matches('/');
    let anywhere = if folder.contains('/') { "" } else { "**/" };
    (!folder.ends_with('*')).then(|| format!("!{anywhere}{folder}/**"))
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
