//! Whether one run of a check repeats what went wrong in another.

use shell::{Check, Scope};
use trace::{listed, path};

/// Suites that a project's plain test command usually leaves out.
const SEPARATE_SUITES: &str = "e2e integration system acceptance smoke browser functional ui";

/// Whether a run of `later` repeats what went wrong in a run of `red`, whose `failing` tests may be known.
pub(crate) fn covers(later: &Scope, red: &Scope, failing: &[String], kind: Check) -> bool {
    let keeps_the_failures = |exclusion: &String| red.exclusions.contains(exclusion) || spares(exclusion, failing);
    is_same_check(later, red, kind)
        && later.exclusions.iter().all(keeps_the_failures)
        && picks_the_names(later, red, failing)
        && picks_the_places(later, red, failing)
}

/// Whether a run of `later` is known not to repeat it. Most runs neither cover a failure nor leave it out for sure.
pub(crate) fn leaves_out(later: &Scope, red: &Scope, failing: &[String], kind: Check) -> bool {
    let is_new = |exclusion: &&String| !red.exclusions.contains(exclusion);
    let excludes_a_failure =
        later.exclusions.iter().filter(is_new).any(|exclusion| failing.iter().any(|name| selects(exclusion, name)));
    let knows_the_names = failing.iter().any(|entry| !is_a_place(entry));
    is_another_tool(later, red, kind)
        || excludes_a_failure
        || (knows_the_names && !picks_the_names(later, red, failing))
        || looks_elsewhere(later, red, failing)
}

fn looks_elsewhere(later: &Scope, red: &Scope, failing: &[String]) -> bool {
    let overlaps = |one: &String| {
        later.targets.iter().any(|other| path::below(one, other).is_some() || path::below(other, one).is_some())
    };
    let is_apart = !red.targets.is_empty() && !red.targets.iter().any(overlaps);
    // A task may print its paths from any package's folder, so only a file is known to be another.
    let can_compare = failing.iter().any(|entry| entry.contains('/') || is_a_place(entry))
        && (!red.is_a_task() || later.targets.iter().all(|target| path::is_source(target)));
    (is_apart || can_compare) && !picks_the_places(later, red, failing)
}

fn is_another_tool(later: &Scope, red: &Scope, kind: Check) -> bool {
    let differ = |one: &Option<String>, other: &Option<String>| one.is_some() && other.is_some() && one != other;
    differ(&later.ecosystem, &red.ecosystem) || (kind == Check::Lint && differ(&later.tool, &red.tool))
}

/// Whether both are runs of one suite or one linter, however much of it each selects.
pub(crate) fn is_same_check(later: &Scope, red: &Scope, kind: Check) -> bool {
    !is_another_tool(later, red, kind) && is_same_suite(later, red, kind)
}

fn is_same_suite(later: &Scope, red: &Scope, kind: Check) -> bool {
    match (later.suite.as_deref(), red.suite.as_deref()) {
        // A task for every suite fails in one of them, and there is no telling which.
        _ if later.has_all_suites() || red.has_all_suites() => true,
        (None, Some(red_suite)) => kind != Check::Tests || !listed(SEPARATE_SUITES, red_suite),
        (Some(suite), None) if red.names(suite) || later.is_narrowed() => true,
        (Some(suite), None) => red.is_narrowed() && !listed(SEPARATE_SUITES, suite),
        (suite, red_suite) => suite == red_suite,
    }
}

fn picks_the_names(later: &Scope, red: &Scope, failing: &[String]) -> bool {
    let picks = |name: &String| later.filters.iter().any(|filter| selects(filter, name));
    let picks_each_failure = is_true_of_all(failing.iter().filter(|entry| !is_a_place(entry)), picks);
    let repeats_each_filter =
        is_true_of_all(red.filters.iter(), |filter| later.filters.contains(filter) || picks(filter));
    later.filters.is_empty() || picks_each_failure || repeats_each_filter
}

fn picks_the_places(later: &Scope, red: &Scope, failing: &[String]) -> bool {
    // A run that picks the failing tests by name, and ran some, has found them.
    let picks_by_name = !later.filters.is_empty() && !failing.is_empty();
    let holds = |place: &String| later.targets.iter().any(|target| path::below(place, target).is_some());
    if later.targets.is_empty() || picks_by_name || is_true_of_all(red.targets.iter(), holds) {
        return true;
    }
    let is_named = |entry: &String| later.targets.iter().any(|target| mentions(entry, target));
    let mut files = failing.iter().filter(|entry| entry.contains('/') && entry.contains('.')).peekable();
    if files.peek().is_some() { files.all(is_named) } else { failing.iter().any(is_named) }
}

/// As `all`, but false if there are none.
fn is_true_of_all<'i>(items: impl Iterator<Item = &'i String>, test: impl Fn(&String) -> bool) -> bool {
    let mut items = items.peekable();
    items.peek().is_some() && items.all(test)
}

/// The plain words of a filter, whatever its runner's syntax for patterns.
fn alternatives(filter: &str) -> impl Iterator<Item = String> {
    let words =
        filter.split(['|', '*', '^', '$', '(', ')', '~', '=', '!', ',', '#']).flat_map(|part| part.split(" or "));
    words
        .map(|word| word.trim().trim_start_matches("not ").trim_matches('.').to_lowercase())
        .filter(|word| !word.is_empty())
}

fn selects(filter: &str, name: &str) -> bool {
    let name = name.to_lowercase();
    alternatives(filter).any(|word| name.contains(&word) || word.split('/').next() == Some(&name))
}

/// Whether an exclusion is known to leave all the failing tests in. One by a mark may hit any of them.
fn spares(exclusion: &str, failing: &[String]) -> bool {
    exclusion.contains('/') && !failing.is_empty() && !failing.iter().any(|name| selects(exclusion, name))
}

/// A file or a package, as against the name of a test.
pub(crate) fn is_a_place(entry: &str) -> bool {
    let file = entry.split(':').next().unwrap_or(entry);
    !entry.contains("::")
        && !entry.contains(' ')
        && (path::is_source(file) || (file.contains('/') && file.contains('.')))
}

/// Runners print a place from their own folder, or as a package's full name.
fn mentions(entry: &str, target: &str) -> bool {
    let file = entry.split(':').next().unwrap_or(entry);
    entry.contains(target) || (!file.is_empty() && path::ends_in(target, file))
}

#[cfg(test)]
mod tests {
    use shell::{Dialect, Script};

    use super::*;

    fn covers(green: &str, red: &str, failing: &str) -> bool {
        let scope = |line| Scope::of(Script::parse(line, Dialect::Bash, "/app").commands.last().unwrap(), "/app");
        let failing: Vec<_> = failing.split_whitespace().map(String::from).collect();
        super::covers(&scope(green), &scope(red), &failing, Check::Tests)
    }

    #[test]
    fn a_run_covers_a_failure_that_it_repeats() {
        for (green, red, failing) in [
            ("pytest -q tests/", "pytest tests/api/test_a.py -k login", ""),
            ("pytest tests/test_a.py", "pytest", "tests/test_a.py::test_b"),
            ("go test -count 1 -run 'TestA|TestB' ./db", "make test", "TestA TestB db_test.go"),
            ("go test ./db/...", "go test ./...", "TestA example.org/shop/db"),
            ("make check", "cargo test -p core parser", ""),
            ("npm test", "cd web && npx vitest run a.test.ts", ""),
            ("just test-all", "npx playwright test", ""),
            ("mise run test:integration", "go test -tags=integration ./db", ""),
        ] {
            assert!(covers(green, red, failing), "{green} after {red}");
        }
    }

    #[test]
    fn a_narrower_run_or_another_suite_does_not() {
        for (green, red, failing) in [
            ("pytest -k 'not slow'", "pytest", "tests/test_a.py::test_slow"),
            ("pytest --deselect tests/test_a.py::test_b", "pytest", "tests/test_a.py::test_b"),
            ("pytest tests/test_b.py", "pytest", "tests/test_a.py::test_b"),
            ("go test -run TestA ./...", "go test ./...", "TestA TestB"),
            ("cargo test --test cli", "cargo test", "parser::reads"),
            ("cargo test lexer", "cargo test", "parser::reads"),
            ("npm run test:unit", "npm test", ""),
            ("npm test", "npm run test:e2e", ""),
            ("pnpm --filter web test", "pnpm -r test", ""),
            ("cd web && npm test", "cd api && npm test", ""),
            ("npm test", "pytest", ""),
            ("mix test", "npm test", ""),
        ] {
            assert!(!covers(green, red, failing), "{green} after {red}");
        }
    }
}
