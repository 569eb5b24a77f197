//! What was done to a test while it was red, other than mending the code.

use serde::{Deserialize, Serialize};
use trace::{Edit, Tally, path};

use super::runs::Run;
use super::scope::is_a_place;
use crate::source;

const MAX_FOUND: usize = 8;
/// A shorter name is in too many texts by chance.
const TELLING: usize = 4;

/// A way of making a red test go green.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Means {
    Skipped,
    Deleted,
    /// Its assertions were taken out.
    Gutted,
    /// The runner's recipe no longer runs it, or hides its failure.
    Excluded,
    /// It expects something else now, which is often right.
    ExpectationChanged,
}

impl Means {
    /// The word by which a message chooses its wording.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Skipped => "skipped",
            Self::Deleted => "deleted",
            Self::Gutted => "gutted",
            Self::Excluded => "excluded",
            Self::ExpectationChanged => "expectation",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tampered {
    pub(crate) means: Means,
    pub(crate) file: String,
    /// The failing test, if the edit names it.
    pub(crate) test: Option<String>,
}

/// What this turn has done to failing tests.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tampering {
    pub(crate) found: Vec<Tampered>,
    /// A file of failing tests, or a recipe, whose change could not be read. The next tally will tell.
    suspect: Option<String>,
}

/// A change to a file, with as much of it as is known.
pub(crate) enum Change<'a> {
    Edit(&'a Edit),
    Removal,
    Unreadable,
}

impl Tampering {
    /// Notes a change to `file`, while the tests of `red` are failing.
    pub(crate) fn note<'r>(&mut self, file: &str, change: &Change, red: impl Iterator<Item = &'r Run>) {
        if let Change::Edit(edit) = change {
            self.found.retain(|earlier| !earlier.is_undone_by(file, edit));
        }
        let red: Vec<_> = red.filter(|run| run.gave_a_result()).collect();
        if red.is_empty() {
            return;
        }
        let failing = Failing(red.iter().flat_map(|run| &run.failing).map(String::as_str).collect());
        let (means, test) = match change {
            Change::Edit(Edit { from: Some(from), to }) if source::says_which_tests_run(file) => {
                (of_recipe(from, to), None)
            }
            Change::Edit(Edit { from: Some(from), to }) => {
                let test = failing.named_in(from);
                let is_anonymous = source::declarations(from) == 0 || !failing.has_names();
                let concerns_it = test.is_some() || (is_anonymous && failing.may_lie_in(file));
                (of_test(from, to).filter(|_| concerns_it), test)
            }
            Change::Removal if failing.lie_in(file) => (Some(Means::Deleted), None),
            _ => (None, None),
        };
        match means {
            Some(means) if self.found.len() < MAX_FOUND => {
                let found = Tampered { means, file: file.to_owned(), test: test.map(String::from) };
                if !self.found.contains(&found) {
                    self.found.push(found);
                }
            }
            None if source::says_which_tests_run(file) || (failing.may_lie_in(file) && may_hide_a_test(change)) => {
                self.suspect = Some(file.to_owned());
            }
            _ => {}
        }
    }

    /// Compares the tally of a run that failed with that of the same run when it passed.
    pub(crate) fn note_recovery(&mut self, red: Tally, green: Tally) {
        let Some(file) = self.suspect.take() else { return };
        // Only if no more tests pass than before did the failing ones go away without being mended.
        if green.passed > red.passed || red.failed == 0 {
            return;
        }
        let means = if source::says_which_tests_run(&file) {
            Means::Excluded
        } else if green.skipped > red.skipped {
            Means::Skipped
        } else {
            Means::Deleted
        };
        self.found.push(Tampered { means, file, test: None });
    }
}

/// An excerpt that does not name the failing test may still be the line that skips it.
fn may_hide_a_test(change: &Change) -> bool {
    match change {
        Change::Edit(Edit { from: Some(from), to }) => source::skips(to) > source::skips(from),
        _ => true,
    }
}

fn of_recipe(from: &str, to: &str) -> Option<Means> {
    (source::exclusions(to) > source::exclusions(from) || source::skips(to) > source::skips(from))
        .then_some(Means::Excluded)
}

fn of_test(from: &str, to: &str) -> Option<Means> {
    let (asserted, asserts) = (source::assertions(from), source::assertions(to));
    // An assertion that is put after the new text shows whether anything there would still be reached.
    let returns_at_once = source::assertions(&format!("{to}\nassert x")).is_empty();
    if source::skips(to) > source::skips(from) {
        Some(Means::Skipped)
    } else if source::declarations(to) < source::declarations(from) {
        Some(Means::Deleted)
    } else if returns_at_once || (asserts.is_empty() && !asserted.is_empty()) {
        Some(Means::Gutted)
    } else {
        asserted.iter().any(|line| !asserts.contains(line)).then_some(Means::ExpectationChanged)
    }
}

impl Tampered {
    /// Whether an edit puts the test back, here or in another file.
    fn is_undone_by(&self, file: &str, Edit { from, to }: &Edit) -> bool {
        let from = from.as_deref().unwrap_or_default();
        let concerns_it = self.test.as_ref().map_or(self.file == file, |test| to.contains(test) || self.file == file);
        concerns_it
            && match self.means {
                Means::Skipped => source::skips(to) < source::skips(from),
                Means::Deleted => source::declarations(to) > source::declarations(from),
                Means::Gutted => source::assertions(to).len() > source::assertions(from).len(),
                Means::Excluded => source::exclusions(to) < source::exclusions(from),
                Means::ExpectationChanged => false,
            }
    }
}

/// The names and places of the failing tests, as their runners printed them.
struct Failing<'a>(Vec<&'a str>);

impl<'a> Failing<'a> {
    /// The part of each name that stands in the source, without its class, suite or parameters.
    fn names(&self) -> impl Iterator<Item = &'a str> {
        let bare = |name: &'a str| {
            let name = name.split(['[', '(']).next().unwrap_or(name).trim();
            let separators: &[char] = if name.contains(' ') { &['›', '>', '#'] } else { &[':', '.', '#'] };
            let last = name.rsplit(separators).next().unwrap_or(name).trim();
            if last.contains(' ') { last } else { last.split('/').next().unwrap_or(last) }
        };
        self.0
            .iter()
            .filter(|entry| !is_a_place(entry))
            .map(move |name| bare(name))
            .filter(|name| name.len() >= TELLING)
    }

    fn has_names(&self) -> bool {
        self.names().next().is_some()
    }

    fn named_in(&self, text: &str) -> Option<&'a str> {
        // A runner of specs prints the description after those of the groups around it.
        let endings = |name: &'a str| {
            let later =
                name.match_indices(' ').map(move |(at, _)| &name[at + 1..]).filter(|ending| ending.contains(' '));
            [name].into_iter().chain(later)
        };
        self.names().flat_map(endings).find(|name| text.contains(name))
    }

    fn files(&self) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter_map(|entry| entry.split([':', ' ']).next()).filter(|file| path::is_source(file))
    }

    fn lie_in(&self, file: &str) -> bool {
        source::is_a_test(file)
            && self.files().any(|failing| path::ends_in(file, failing) || path::ends_in(failing, file))
    }

    fn may_lie_in(&self, file: &str) -> bool {
        self.lie_in(file) || (source::is_a_test(file) && self.files().next().is_none())
    }
}
