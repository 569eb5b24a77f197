//! What the agent has made itself, which no later session will have.

use std::collections::BTreeSet;

use shell::{Command, Kind};
use trace::path;

trace::patterns! {
    /// The names that agents give to what they make for the moment.
    SCRATCH = r"(?i)repro|^(?:test|check|tmp|temp|debug|my|dummy|fake|demo|scratch)_|^(?:my|test|tmp)_?app|_(?:app|test|tmp)$";
}

/// The files that the session has made.
#[derive(Clone, Copy)]
pub(crate) struct OwnFiles<'a>(pub(crate) &'a BTreeSet<String>);

impl OwnFiles<'_> {
    /// Whether a module is one of them, or is named like one.
    pub(crate) fn has_module(&self, name: &str) -> bool {
        let top = name.split('.').next().unwrap_or(name);
        SCRATCH.is_match(top) || self.0.iter().any(|file| path::name(file).split('.').next() == Some(top))
    }

    /// Whether `command` runs code that the agent made up on the spot.
    pub(crate) fn is_improvised(&self, command: &Command) -> bool {
        let runs_files = command.is_a(Kind::Interpreter);
        let script =
            if runs_files { command.operands().first().copied() } else { command.words.first().map(String::as_str) };
        command.inline_code().is_some() || script.is_some_and(|script| self.0.contains(&command.resolve(script)))
    }
}
