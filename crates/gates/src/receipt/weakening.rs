//! Changes that make a check easier to pass, read from the lines that came and went in a turn.

use trace::{at_most, path};
use words::{Text, text};

use super::{ChangedFile, FILES_NAMED};
use crate::source;

/// What was weakened, apart from tests in the files of which the user is `told` already. `required` are the
/// user's checks.
pub(super) fn concerns(files: &[ChangedFile], told: &[&String], required: &[&str]) -> Vec<Text> {
    let code: Vec<_> = files.iter().filter(|file| path::is_source(&file.path)).collect();
    let tests: Vec<_> = code.iter().copied().filter(|file| !told.contains(&&file.path)).collect();
    // An assertion in the product's own code is no test's.
    let in_test_files: Vec<_> = tests.iter().copied().filter(|file| source::is_a_test(&file.path)).collect();
    // A new test may well be meant for one platform only.
    let has_no_new_test = |file: &&ChangedFile| source::declarations(came(file)) <= source::declarations(went(file));
    let older: Vec<_> = tests.iter().copied().filter(has_no_new_test).collect();
    let edited = files.iter().filter(|file| file.change == "edited" && !told.contains(&&file.path));
    let recipes: Vec<_> = edited.clone().filter(|file| source::says_which_tests_run(&file.path)).collect();
    let words = required.iter().flat_map(|command| command.split_whitespace());
    let is_required = |file: &&ChangedFile| words.clone().any(|word| word.trim_start_matches("./") == file.path);
    let rewritten = edited.filter(is_required).map(|file| file.path.clone()).collect();

    let removed = with_more(&tests, source::declarations, went, came);
    let mut weakened = with_more(&in_test_files, |text| source::assertions(text).len(), went, came);
    weakened.retain(|file| !removed.contains(file));
    let is_loosened =
        |file: &&ChangedFile| file.change == "edited" && source::loosens_settings(&file.path, went(file), came(file));
    let loosened = files.iter().filter(is_loosened).map(|file| file.path.clone()).collect();
    [
        ("removed", removed),
        ("skipped", with_more(&older, source::skips, came, went)),
        ("excluded", with_more(&recipes, source::test_exclusions, came, went)),
        ("rewritten", rewritten),
        ("gutted", weakened),
        ("silenced", with_more(&code, source::suppressions, came, went)),
        ("loosened", loosened),
    ]
    .into_iter()
    .filter(|(_, files)| !files.is_empty())
    .map(|(how, files)| text!("receipt-weakened", how, files = at_most(&files, FILES_NAMED)))
    .collect()
}

fn came(file: &ChangedFile) -> &str {
    &file.added_text
}

fn went(file: &ChangedFile) -> &str {
    &file.removed_text
}

type Side = fn(&ChangedFile) -> &str;

/// The files in which `count` finds more on `one` side than on the `other`. A line that has only moved does not count.
fn with_more(files: &[&ChangedFile], count: fn(&str) -> usize, one: Side, other: Side) -> Vec<String> {
    let has_more = |file: &&&ChangedFile| count(one(file)) > count(other(file));
    let suspects: Vec<_> = files.iter().filter(has_more).collect();
    let elsewhere =
        files.iter().filter(|file| !suspects.is_empty() && !has_more(file)).flat_map(|file| other(file).lines());
    let elsewhere: std::collections::HashSet<_> = elsewhere.map(str::trim).collect();
    // An attribute such as `#[test]` is the same line everywhere, so a moved test is told by all its lines.
    let has_moved = |file: &&&ChangedFile| {
        let lines = || one(file).lines().map(str::trim).filter(|line| !line.is_empty());
        2 * lines().filter(|line| elsewhere.contains(line)).count() > lines().count()
    };
    suspects.into_iter().filter(|file| !has_moved(file)).map(|file| file.path.clone()).collect()
}
