//! A few words by which most calls are told to be no concern of a rule's, without reading the rule.
//!
//! A hook is a new process for each call. A rule is stored as one line of cues and one of JSON, so that a thousand
//! rules cost such a process little more than fetching them.

use trace::path;

use crate::Rule;
use crate::accesses::{Access, AccessKind};
use crate::commands::{Run, Words};
use crate::deeds::Deeds;
use crate::paths::Patterns;

/// A program that is run.
const PROGRAM: char = 'c';
/// A part of a path that is written.
pub(crate) const WRITTEN: char = 'w';
/// A part of a path that is looked at.
const LOOKED_AT: char = 'l';
/// A part of a path that is shown.
const SHOWN: char = 's';
/// A place that a search may come to.
const SEARCHED: char = 'f';
/// The name of the rule's own file.
pub(crate) const OWN_FILE: char = 'o';
/// The rule requires a check.
pub(crate) const REQUIRES: char = 'r';
/// It speaks at the end of a turn.
pub(crate) const TURN_END: char = 'e';
/// Any call may concern it.
pub(crate) const ANY: char = 'a';

/// Each cue of a stored rule, as its kind and its text.
pub(crate) fn of(stored: &str) -> impl Iterator<Item = (char, &str)> {
    let line = stored.split_once('\n').map_or(stored, |(line, _)| line);
    line.split('\t').filter_map(|cue| Some((cue.chars().next()?, cue.get(1..)?)))
}

/// Whether the cue is the program of one of `runs`.
pub(crate) fn is_run(kind: char, cue: &str, runs: &[Run]) -> bool {
    kind == PROGRAM && runs.iter().any(|run| run.program() == cue)
}

impl Rule {
    /// The text from which a [`crate::Rulebook`] is made.
    pub fn to_stored(&self) -> String {
        let terms = &self.terms;
        let (paths, reads) = (Patterns::new(&terms.paths), Patterns::new(&terms.reads));
        let programs = Words::all(&terms.commands, false);
        let cues = (programs.iter().map(|words| (PROGRAM, words.program())))
            .chain(paths.needles().map(|needle| (WRITTEN, needle)))
            .chain(paths.needles().filter(|_| terms.reminds_readers()).map(|needle| (LOOKED_AT, needle)))
            .chain(reads.needles().map(|needle| (SHOWN, needle)))
            .chain(reads.homes_in("").map(|home| (SEARCHED, home)))
            .chain((!self.file.is_empty()).then(|| (OWN_FILE, path::name(&self.file))))
            .chain((!terms.require.is_empty()).then_some((REQUIRES, "")))
            .chain(terms.speaks_at_turn_end().then_some((TURN_END, "")));
        // The start of a text is as good a cue, where the rest would break the line.
        let cues: Vec<_> =
            cues.map(|(kind, text)| format!("{kind}{}", text.split(['\t', '\n']).next().unwrap_or(text))).collect();
        format!("{}\n{}", cues.join("\t"), serde_json::json!(self))
    }

    /// The rule that [`Self::to_stored`] has made this text of.
    pub fn from_stored(stored: &str) -> Option<Self> {
        serde_json::from_str(stored.split_once('\n')?.1).ok()
    }
}

impl Deeds<'_> {
    /// Whether the call may fire a rule that has this cue.
    pub(crate) fn answer_to(&self, kind: char, cue: &str) -> bool {
        let holds_it = |access: &Access| access.key.as_ref().is_some_and(|key| key.contains(cue));
        let reaches_it = |(folder, search): &(Access, Option<_>)| {
            let is_above = |key: &String| key.is_empty() || path::below(&cue.to_lowercase(), key).is_some();
            search.is_some() && folder.key.as_ref().is_some_and(is_above)
        };
        match kind {
            PROGRAM => is_run(kind, cue, &self.runs),
            WRITTEN => {
                self.writes.iter().any(|it| holds_it(it) || (it.kind == AccessKind::Removes && it.key.is_some()))
            }
            LOOKED_AT => self.looks().iter().any(holds_it),
            SHOWN => {
                self.shown().iter().any(|(it, _)| holds_it(it))
                    || self.searched_names().iter().any(|it| it.to_lowercase().contains(cue))
            }
            SEARCHED => {
                self.shown().iter().any(reaches_it)
                    && self.scene.has(&format!("{}/{cue}", self.scene.root)) == Some(true)
            }
            _ => kind == ANY,
        }
    }
}
