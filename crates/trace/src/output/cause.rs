//! The line that a person would quote to say what went wrong.

use super::lines::{Line, first_capture, is_trouble};
use super::missing::{missing_command, missing_module};
use super::row::Meaning;
use super::signs::{Sign, total};
use crate::text::{digest, one_line};
use crate::{Class, Failure, redact};
use shell::Check;

const MAX_FAILING: usize = 10;
const MAX_NAME: usize = 200;

crate::patterns! {
    /// Go and bun print the file of a failing test on a line apart from its name.
    TEST_FILE = r"(?-u)^\s+(\w+_test\.go):\d+: |^\s+at [ -~]*?([\w.-]+\.(?:test|spec)\.[cm]?[jt]sx?):\d+";
    SOURCE_FILE = r"\.(?:py|[cm]?[jt]sx?)$";
    /// Lines that are about the run, or quote code, and so name no cause.
    CHATTER = r"^\s*(?:Finished in |Done in |Failed$|Compiling |Checking |Download|at |[|=+$>•✓✔]|[0-9]+ +\||note:|help:|Time:|Cached:|For more information|\W*$)";
}

/// Why a run failed, if its output says. `signs` are those of the run.
pub(crate) fn cause(lines: &[Line], signs: &[Sign]) -> Option<Failure> {
    missing_command(lines)
        .or_else(|| missing_module(lines))
        .or_else(|| failed_tests(lines, signs))
        .or_else(|| telling_line(lines, signs).map(|line| Failure::from_line(&line)))
}

/// The line that says it best, from the surest source to the least sure.
fn telling_line(lines: &[Line], signs: &[Sign]) -> Option<String> {
    let own_word = || signs.iter().find(|sign| sign.is_red() && sign.meaning != Meaning::GaveUp);
    gradle_cause(lines)
        .map(String::from)
        .or_else(|| error(lines, signs))
        .or_else(|| own_word().map(|sign| lines[sign.at].text.clone()))
        .or_else(|| guess(lines, signs).map(String::from))
}

/// A traceback ends with its cause. A compiler or an installer starts with it.
fn error(lines: &[Line], signs: &[Sign]) -> Option<String> {
    let first = |meaning: Meaning| signs.iter().find(|sign| sign.meaning == meaning);
    let last_exception = || signs.iter().rfind(|sign| sign.meaning == Meaning::Exception);
    let has_traceback = lines.iter().any(|line| line.text.contains("Traceback") || line.text.starts_with("    at "));
    first(Meaning::Diagnostic)
        .or_else(|| last_exception().filter(|_| has_traceback))
        .or_else(|| first(Meaning::Error))
        .or_else(last_exception)
        .map(|sign| message(lines, sign.at))
}

/// The names of the first few tests that failed, and then their files.
pub(crate) fn failing(lines: &[Line], signs: &[Sign]) -> Vec<String> {
    let mut names = distinct(signs.iter().flat_map(|sign| &sign.names).map(String::as_str));
    // With `-v`, Go prints what passing tests log in the same way, so only the lines beside a failure count.
    let beside = signs.iter().filter(|sign| sign.meaning == Meaning::FailedTest).flat_map(|sign| {
        let near = lines[sign.at.saturating_sub(1)..].iter().take(3);
        near.filter_map(|line| first_capture(&TEST_FILE, &line.text))
    });
    let files = distinct(beside);
    names.truncate(MAX_FAILING - files.len().min(MAX_FAILING / 2));
    distinct(names.into_iter().chain(files)).into_iter().map(|name| one_line(&redact(name), MAX_NAME)).collect()
}

fn distinct<'n>(names: impl Iterator<Item = &'n str>) -> Vec<&'n str> {
    let mut seen = std::collections::BTreeSet::new();
    names.filter(|name| seen.insert(*name)).take(MAX_FAILING).collect()
}

fn failed_tests(lines: &[Line], signs: &[Sign]) -> Option<Failure> {
    let of_tests = || signs.iter().filter(|sign| sign.kind == Some(Check::Tests));
    let named = of_tests().find(|sign| sign.meaning == Meaning::FailedTest);
    let counted = || of_tests().rfind(|sign| sign.tally.is_some_and(|tally| tally.failed > 0));
    let report = &lines[named.or_else(counted)?.at].text;
    // A count, or a file that would not even load, says less than the error itself.
    let names_a_test = of_tests().flat_map(|sign| &sign.names).any(|name| !SOURCE_FILE.is_match(name));
    let error = if names_a_test { None } else { error(lines, signs) };
    let failure = Failure::from_line(error.as_ref().unwrap_or(report));
    // Fewer failing tests is progress, and other failing tests are another failure.
    let mut signature = failure.signature.clone();
    if let Some(tally) = total(of_tests()) {
        signature += &format!(" {} failed", tally.failed);
    }
    let mut names: Vec<_> = of_tests().filter_map(|sign| sign.names.first()).map(String::as_str).collect();
    names.sort_unstable();
    names.dedup();
    if names.iter().any(|name| !signature.contains(name)) {
        signature += &format!(" {}", digest(names.join("\n")));
    }
    Some(Failure { signature, class: Class::Tests, ..failure })
}

/// The line `at`, or the next if that holds the message: a panic's own line gives only the place.
fn message(lines: &[Line], at: usize) -> String {
    let text = &lines[at].text;
    let next = lines[at + 1..].iter().map(|line| line.text.trim()).find(|text| !text.is_empty());
    match next.filter(|_| text.ends_with(':')) {
        Some(next) if text.contains("panicked at") => next.to_owned(),
        Some(next) if !text.contains(' ') => format!("{text} {next}"),
        _ => text.clone(),
    }
}

/// Gradle ends every failure with the same words, and gives the cause above them, the root of it last.
fn gradle_cause(lines: &[Line]) -> Option<&str> {
    let section = lines.iter().map(|line| line.text.as_str()).skip_while(|text| *text != "* What went wrong:").skip(1);
    let section: Vec<_> = section.take_while(|text| !text.is_empty()).collect();
    let root = section.iter().rev().find_map(|text| text.trim_start().strip_prefix("> "));
    root.or(section.first().copied()).filter(|cause| !cause.starts_with("Compilation "))
}

/// With no line of a known shape: the last that speaks of trouble, or the last words before a wrapper gave up.
fn guess<'l>(lines: &'l [Line], signs: &[Sign]) -> Option<&'l str> {
    let is_plain = |at: &usize| {
        let is_known =
            signs.binary_search_by_key(at, |sign| sign.at).is_ok_and(|found| signs[found].meaning != Meaning::NoTests);
        !is_known && !CHATTER.is_match(&lines[*at].text)
    };
    let troubled = (0..lines.len()).rev().filter(|at| is_trouble(&lines[*at].text)).find(is_plain);
    let last_words = || {
        let gave_up = signs.iter().find(|sign| sign.meaning == Meaning::GaveUp)?;
        (0..gave_up.at).rev().chain(gave_up.at..lines.len()).find(is_plain)
    };
    let no_tests =
        || signs.iter().find(|sign| sign.meaning == Meaning::NoTests && sign.format.is_none()).map(|sign| sign.at);
    troubled.or_else(no_tests).or_else(last_words).map(|at| lines[at].text.as_str())
}
