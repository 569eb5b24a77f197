//! What the agent has made itself, which no later session will have.

use std::collections::BTreeSet;

use shell::Command;
use trace::{listed, path};

/// The working copy that a session is in, and the files that it has made.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    /// The top of the working copy.
    pub(crate) top: &'a str,
    pub(crate) made: &'a BTreeSet<String>,
}

impl Site<'_> {
    /// Whether a module is one of the session's own files.
    pub(crate) fn has_made_module(self, name: &str) -> bool {
        let package = name.split('.').next();
        self.made.iter().any(|file| path::name(file).split('.').next() == package)
    }

    /// Whether `file` is a temporary one outside the working copy.
    pub(crate) fn is_scratch(self, file: &str) -> bool {
        let is_temporary = file.split(['/', '\\']).any(|part| listed("tmp Temp", part));
        is_temporary && path::is_rooted(file) && path::below(file, self.top).is_none()
    }

    /// Whether one of `words` points at a temporary file, which makes a command an experiment.
    pub(crate) fn names_scratch(self, words: &[String]) -> bool {
        words.iter().flat_map(|word| word.split('=')).any(|part| self.is_scratch(part))
    }

    /// Whether `command` runs code that the agent made up on the spot.
    pub(crate) fn is_improvised(self, command: &Command) -> bool {
        let is_own = |script: String| self.made.contains(&script) || self.is_scratch(&script);
        command.inline_code().is_some() || command.script().map(|script| command.resolve(script)).is_some_and(is_own)
    }
}
