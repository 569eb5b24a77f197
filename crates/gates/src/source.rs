//! What the text of a source file says, as far as the gate and the receipt need to know: its tests, their assertions
//! and skips, and what silences a linter or a type checker.

use std::sync::LazyLock;

use regex::RegexSet;
use trace::{listed, path};

/// Changing one of these calls for no check.
const NOT_CODE: &str = "md markdown mdx txt rst adoc org log out png jpg jpeg gif svg pdf";
/// In these, `//` is no comment: in Python it divides.
const HASH_COMMENTED: &str = "py pyi rb sh bash zsh pl r ex exs nix tf toml yml yaml ps1 cmake";
const NESTED_BY_INDENT: &str = "py pyi yml yaml hs nim";
/// Files that say which tests run, and how.
const RECIPES: &str = "makefile justfile taskfile package pyproject pytest tox setup conftest noxfile jest vitest vite \
    playwright mocharc karma phpunit pom build cmakelists cargo nextest mise turbo rakefile rspec composer deno bunfig";

/// One way in which a line of source can read.
struct Row {
    pattern: &'static str,
    #[cfg_attr(not(test), expect(dead_code, reason = "it documents the row, and a test checks it"))]
    example: &'static str,
}

const fn row(pattern: &'static str, example: &'static str) -> Row {
    Row { pattern, example }
}

const DECLARATIONS: [Row; 7] = [
    row(r"^\s*(?:async )?def test", "def test_totals():"),
    row(r"^func Test", "func TestTotals(t *testing.T) {"),
    row(r"#\[(?:\w+::)?(?:test|rstest)\b", "#[tokio::test]"),
    row(r#"^\s*(?:it|test|specify|scenario|Deno\.test|t\.Run)(?:\.\w+)?[ (]\s*['"`]"#, "it('adds up', () => {"),
    row(r"@(?:Parameterized)?Test\b|\[(?:Fact|Theory|Test|TestMethod)\b", "[Fact]"),
    row(r"function test", "public function testTotals()"),
    row(r"^\s*(?:TEST(?:_[FP]|_CASE)?|add_test)\s*\(", "TEST(Cart, Totals) {"),
];
const SKIPS: [Row; 9] = [
    row(r"pytest\.(?:mark\.)?(?:skip|xfail)|unittest\.(?:skip|expectedFailure)|@skip|skipTest", "@pytest.mark.xfail"),
    row(r"\b[tb]\.Skip|//go:build ignore", "t.SkipNow()"),
    row(r"#\[ignore|#\[should_panic\]|#\[cfg\(any\(\)\)\]", "#[ignore]"),
    row(r"\b(?:it|test|describe|this)\.(?:skip|todo|only|failing|fails|fixme)\b", "it.skip('adds up')"),
    row(r"^\s*(?:x(?:it|test|describe|context|specify)\b|(?:skip|pending)(?:\s*$|[ (]['\x22]))", "xit 'adds up' do"),
    row(r"\b(?:skip|ignore): true|, :skip\b|@tag :skip", "Deno.test({ ignore: true,"),
    row(r"@(?:Disabled|Ignore)\b|\[Ignore\b|\bSkip\s*=", "[Fact(Skip = \"later\")]"),
    row(r"markTest(?:Skipped|Incomplete)", "$this->markTestSkipped();"),
    row(r"GTEST_SKIP|\bDISABLED(?:_| TRUE)", "TEST(Cart, DISABLED_Totals) {"),
];
const ASSERTIONS: [Row; 5] = [
    row(r"(?i)\bassert", "self.assertEqual(total, 3)"),
    row(r"\bexpect\s*[({]|\.should\b", "expect(total).toBe(3)"),
    row(r"\bt\.(?:Error|Fatal|Fail)|\brequire\.[A-Z]", "t.Fatalf(\"got %d\", total)"),
    row(r"\b(?:EXPECT|REQUIRE|CHECK)\w*\(", "EXPECT_EQ(total, 3);"),
    row(r"\.Should\(\)|pytest\.raises", "total.Should().Be(3);"),
];
/// Assertions that cannot fail.
const TAUTOLOGIES: [Row; 3] = [
    row(r"(?i)assert\w*(?:\.\w+)?[ !(]+(?:t, )?(?:true|1)\s*(?:[),;#]|$)", "assert!(true);"),
    row(r"expect\((?:true|1)\)", "expect(true).toBe(true)"),
    row(r"(?i)(?:\bor|\|\|) true\b", "assert total == 3 or True"),
];
/// What takes tests out of a recipe, or hides their failure.
const EXCLUSIONS: [Row; 5] = [
    row(r"\|\| *(?:true|exit 0|:|echo)|; *exit 0|^\t-\w", "\tpytest || true"),
    row(r"--(?:ignore|deselect|exclude|skip)|-skip\b|grep -v|-[km] .?not\b", "addopts = --deselect tests/test_a.py"),
    row(r"(?i)ignorePatterns|collect_ignore|norecursedirs|testIgnore|\bexcludes?\b", "exclude: ['a.test.ts']"),
    row(r"(?i)skipTests|ignoreFailures|testFailureIgnore|passWithNoTests|\btest = false", "ignoreFailures = true"),
    row(r#""test": *"(?:echo|true|exit)"#, r#""test": "echo ok""#),
];

/// What switches a linter or a type checker off for a line or a file. Most of these are comments.
const SUPPRESSIONS: [Row; 6] = [
    row(
        r"@ts-(?:ignore|nocheck|expect-error)|(?:eslint|oxlint|stylelint)-disable|(?:biome|deno-lint)-ignore",
        "// @ts-ignore",
    ),
    row(
        r"# *(?:noqa|nosec|(?:type|pyright|ty): *ignore|pylint: *disable|mypy: *(?:ignore|disable)|(?:ruff|flake8): *noqa)",
        "x = f()  # type: ignore[misc]",
    ),
    row(r"#!?\[(?:allow|expect)\(", "#[allow(clippy::all)]"),
    row(r"// ?(?:nolint|lint:ignore|NOLINT|swiftlint:disable|ignore(?:_for_file)?:)", "f() //nolint:errcheck"),
    row(
        r"@Suppress|\[SuppressMessage|#pragma (?:warning|GCC diagnostic|clang diagnostic)[ (]+(?:disable|ignored)",
        "@SuppressWarnings(\"unchecked\")",
    ),
    row(
        r"rubocop:(?:disable|todo)|shellcheck disable|@phpstan-ignore|@psalm-suppress|phpcs:(?:ignore|disable)",
        "# rubocop:disable Metrics",
    ),
];
/// The stems of the files that set up linters and type checkers.
const CHECKER_SETTINGS: &str = "tsconfig jsconfig eslint eslintrc eslintignore oxlintrc biome stylelintrc pyproject setup tox \
    ruff mypy pyrightconfig flake8 pylintrc cargo clippy golangci rubocop rubocop_todo swiftlint detekt phpstan psalm \
    clang-tidy analysis_options";
/// A line of such a file that asks less.
const LENIENT: [Row; 4] = [
    row(r#"(?i)[:=\[] *["']?(?:off|allow|warn|none)\b"#, r#""no-undef": "off""#),
    row(
        r#"(?i)^[\s"']*[\w-]*(?:ignore|exclude|disable|skip)[\w-]*["']? *[:=] *(?:[^f\s]|$)"#,
        "ignore_missing_imports = true",
    ),
    row(r#"(?i)^[\s"']*(?:strict|no[a-z]|disallow|check|warn|enabled)\w*["']? *[:=] *false"#, r#""strict": false"#),
    row(r"^\s*-[\w*-]+,?$", "  -readability-*,"),
];
/// One that asks more.
const STRICT: [Row; 2] = [
    row(r#"(?i)[:=\[] *["'](?:error|deny|forbid)\b"#, r#"unsafe_code = "forbid""#),
    row(r#"(?i)^[\s"']*(?:strict|no[a-z]|disallow|check|warn)\w*["']? *[:=] *true"#, "strict = true"),
];

/// A table of rows, ready to count the lines that read like one of them.
struct Table(LazyLock<RegexSet>);

macro_rules! table {
    ($rows:ident) => {
        Table(LazyLock::new(|| RegexSet::new($rows.map(|row| row.pattern)).expect("the rows are valid")))
    };
}

static DECLARES: Table = table!(DECLARATIONS);
static SKIPS_A_TEST: Table = table!(SKIPS);
static ASSERTS: Table = table!(ASSERTIONS);
static CANNOT_FAIL: Table = table!(TAUTOLOGIES);
static EXCLUDES: Table = table!(EXCLUSIONS);
static SUPPRESSES: Table = table!(SUPPRESSIONS);
static ASKS_LESS: Table = table!(LENIENT);
static ASKS_MORE: Table = table!(STRICT);

impl Table {
    fn count(&self, text: &str) -> usize {
        code_lines(text).filter(|line| self.0.is_match(line)).count()
    }
}

/// The lines that are neither blank nor comments.
fn code_lines(text: &str) -> impl Iterator<Item = &str> {
    let is_comment = |line: &str| {
        let starts = |marks: &[&str]| marks.iter().any(|mark| line.starts_with(mark));
        line == "#" || line == "*" || (starts(&["//", "/*", "*/", "* ", "# ", "-- "]) && !starts(&["//go:"]))
    };
    text.lines().filter(move |line| !line.trim().is_empty() && !is_comment(line.trim()))
}

pub(crate) fn declarations(text: &str) -> usize {
    DECLARES.count(text)
}

pub(crate) fn skips(text: &str) -> usize {
    SKIPS_A_TEST.count(text)
}

pub(crate) fn exclusions(text: &str) -> usize {
    EXCLUDES.count(text)
}

/// As [`exclusions`], where no failure shows that a line is about tests.
pub(crate) fn test_exclusions(text: &str) -> usize {
    let is_about_tests = |line: &&str| ["test", "spec", "collect"].iter().any(|word| line.contains(word));
    code_lines(text).filter(is_about_tests).filter(|line| EXCLUDES.0.is_match(line)).count()
}

pub(crate) fn suppressions(text: &str) -> usize {
    text.lines().filter(|line| SUPPRESSES.0.is_match(line)).count()
}

/// Whether `file` sets up a linter or a type checker, and asks less with the lines `added` than with those `removed`.
pub(crate) fn loosens_settings(file: &str, removed: &str, added: &str) -> bool {
    let is_an_ignore_file = file.ends_with("ignore") && code_lines(added).count() > code_lines(removed).count();
    let asks_less = || leniencies(added) > leniencies(removed);
    sets_up_a_checker(file) && (is_an_ignore_file || asks_less() || ASKS_MORE.count(added) < ASKS_MORE.count(removed))
}

pub(crate) fn sets_up_a_checker(file: &str) -> bool {
    // `setup.py` and `eslint.config.js` are both source, and only the second is nothing but settings.
    listed(CHECKER_SETTINGS, &stem(file)) && (!path::is_source(file) || stem(file).contains("lint"))
}

/// Each item of a list on such a line counts.
fn leniencies(text: &str) -> usize {
    let items = |line: &str| line.split(',').filter(|item| item.contains(char::is_alphanumeric)).count();
    code_lines(text).filter(|line| ASKS_LESS.0.is_match(line)).map(items).sum()
}

/// The lines that assert something which could fail.
pub(crate) fn assertions(text: &str) -> Vec<&str> {
    let can_fail = |line: &&str| ASSERTS.0.is_match(line) && !CANNOT_FAIL.0.is_match(line);
    // Nothing runs after a bare `return` that stands right below a test's declaration.
    let lines: Vec<_> = code_lines(text).collect();
    let returns_at_once =
        |pair: &[&str]| DECLARES.0.is_match(pair[0]) && pair[1].trim().trim_end_matches(';') == "return";
    let reached = lines.windows(2).position(returns_at_once).unwrap_or(lines.len());
    lines[..reached].iter().copied().filter(can_fail).map(str::trim).collect()
}

/// Whether two texts of `file` differ only in comments and layout.
pub(crate) fn is_same_code(file: &str, a: &str, b: &str) -> bool {
    let is_one_of = |extensions| path::extension(file).is_some_and(|extension| listed(extensions, &extension));
    let mark = if is_one_of(HASH_COMMENTED) { " # " } else { " // " };
    let (a, b) = (statements(a, mark), statements(b, mark));
    let is_reindented = a != b && a.iter().map(|line| line.trim()).eq(b.iter().map(|line| line.trim()));
    let essence = |lines: &[&str]| lines.concat().replace(char::is_whitespace, "");
    essence(&a) == essence(&b) && !(is_reindented && is_one_of(NESTED_BY_INDENT))
}

/// The lines of code, each up to a comment that begins with `mark`.
fn statements<'a>(text: &'a str, mark: &str) -> Vec<&'a str> {
    code_lines(text).map(|line| line.split(mark).next().unwrap_or(line).trim_end()).collect()
}

/// Whether a change to the file could change the outcome of some check.
pub(crate) fn is_code(file: &str) -> bool {
    let is_read_by_checks = file.ends_with(".txt")
        && (file.contains("requirements") || file.rsplit_once('/').is_some_and(|(folder, _)| is_a_test(folder)));
    !path::extension(file).is_some_and(|extension| listed(NOT_CODE, &extension))
        || says_which_tests_run(file)
        || is_read_by_checks
}

pub(crate) fn is_a_test(file: &str) -> bool {
    let is_named_so = |part: &str| {
        part.ends_with("Test") || part.ends_with("Tests") || listed("test tests spec specs e2e", &part.to_lowercase())
    };
    file.split(['/', '.', '_', '-']).any(is_named_so)
}

pub(crate) fn says_which_tests_run(file: &str) -> bool {
    let name = path::name(file).to_lowercase();
    let is_prose = name.ends_with(".md") || name.ends_with(".log");
    (listed(RECIPES, &stem(file)) && !is_prose) || (name.ends_with(".sh") && name.contains("test"))
}

/// `eslintrc` for `web/.eslintrc.json`.
fn stem(file: &str) -> String {
    path::name(file).trim_start_matches('.').split('.').next().unwrap_or_default().to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_reads_its_example() {
        for Row { pattern, example } in
            [&DECLARATIONS[..], &SKIPS, &ASSERTIONS, &TAUTOLOGIES, &EXCLUSIONS, &SUPPRESSIONS, &LENIENT, &STRICT]
                .into_iter()
                .flatten()
        {
            assert!(regex::Regex::new(pattern).unwrap().is_match(example), "{example}");
        }
    }

    #[test]
    fn comments_and_layout_are_no_code() {
        assert!(is_same_code("a.rs", "f(a,b) // old", "// why\nf(\n  a, b\n) // new"));
        assert!(is_same_code("a.rs", "f(a);", "    f(a);"));
        assert!(is_same_code("a.py", "f(a, b)", "f(\n    a, b\n)  # why"));
        assert!(!is_same_code("a.rs", "f(a)", "// f(a)"));
    }

    #[test]
    fn in_python_a_double_slash_and_an_indent_are_code() {
        assert!(!is_same_code("a.py", "half = n // 2", "half = n // 3"));
        assert!(!is_same_code("a.py", "for a in b:\n    f(a)\n    return", "for a in b:\n    f(a)\nreturn"));
    }
}
