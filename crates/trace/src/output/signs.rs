//! Looking lines up in the tables.

use std::sync::{LazyLock, OnceLock};

use regex::bytes::{Regex, RegexBuilder, RegexSet, RegexSetBuilder};

use super::errors::ERRORS;
use super::lines::{Line, is_harmless};
use super::row::{Count, Meaning, Row};
use super::tallies::TALLIES;
use crate::{Tally, listed};
use shell::{Check, kind_of_task};

const PASSED: &str = "pass passed passing succeeded";
const FAILED: &str = "fail failed failing failure failures error errors issue issues offense offenses cancelled";
const SKIPPED: &str = "skip skipped ignored pending todo incomplete excluded deselected filtered";
const TOTAL: &str = "test tests run runs example examples spec specs total";

/// One pass finds a line's row. A row's own pattern is compiled only when its captures are needed.
static ANY_ROW: LazyLock<RegexSet> = LazyLock::new(|| {
    RegexSetBuilder::new(rows().map(|row| row.pattern)).unicode(false).build().expect("built-in patterns are valid")
});
static EACH_ROW: [OnceLock<Regex>; TALLIES.len() + ERRORS.len()] =
    [const { OnceLock::new() }; TALLIES.len() + ERRORS.len()];

fn rows() -> impl Iterator<Item = &'static Row> {
    TALLIES.iter().chain(ERRORS)
}

/// A line that says something about a run.
#[derive(Clone, Debug)]
pub(crate) struct Sign {
    /// The index of the line.
    pub(crate) at: usize,
    pub(crate) meaning: Meaning,
    pub(crate) kind: Option<Check>,
    pub(crate) format: Option<&'static str>,
    pub(crate) task: Option<String>,
    pub(crate) tally: Option<Tally>,
    /// The test that failed, and its file.
    pub(crate) names: Vec<String>,
    count: Count,
}

impl Sign {
    /// Whether it shows beyond doubt that the run failed.
    pub(crate) fn is_red(&self) -> bool {
        matches!(self.meaning, Meaning::FailedTest | Meaning::Failed | Meaning::Diagnostic | Meaning::GaveUp)
            || self.tally.is_some_and(|tally| tally.failed > 0)
    }

    /// Whether it shows that a run, or a part of one, ended well.
    pub(crate) fn is_green(&self) -> bool {
        matches!(self.meaning, Meaning::Suite | Meaning::Summary | Meaning::Passed | Meaning::Compiled)
            && !self.is_red()
    }

    /// Whether it is an error that a run may have got over.
    pub(crate) fn is_error(&self) -> bool {
        matches!(self.meaning, Meaning::Error | Meaning::Exception)
    }

    /// Whether it is the last word of a run or of a suite.
    pub(crate) fn closes(&self) -> bool {
        matches!(self.meaning, Meaning::Suite | Meaning::Summary | Meaning::Compiled)
            || (self.meaning == Meaning::Failed && self.format == Some("go"))
    }
}

/// The lines that say something, in order.
pub(crate) fn signs(lines: &[Line]) -> Vec<Sign> {
    let mut signs: Vec<_> = (0..lines.len()).filter_map(|at| sign(lines, at)).collect();
    // Anything may print `OK`. It is a verdict only after unittest's count.
    let has_total = lines.iter().any(|line| line.text.starts_with("Ran "));
    signs.retain(|sign| has_total || lines[sign.at].text != "OK");
    let last_running = signs.iter().rfind(|sign| sign.count == Count::Running).map(|sign| sign.at);
    signs.retain(|sign| sign.count != Count::Running || Some(sign.at) == last_running);
    let is_a_fallback = |sign: &Sign| matches!(sign.count, Count::Fallback(_));
    if signs.iter().any(|sign| sign.tally.is_some() && !is_a_fallback(sign)) {
        signs.iter_mut().filter(|sign| is_a_fallback(sign)).for_each(|sign| sign.tally = None);
    }
    let counts_a_failure = |sign: &Sign| sign.tally.is_some_and(|tally| tally.failed > 0);
    if signs.iter().any(|sign| sign.meaning == Meaning::Retried) && !signs.iter().any(counts_a_failure) {
        signs.retain(|sign| sign.meaning != Meaning::FailedTest);
    }
    signs
}

fn row_of(text: &str) -> Option<(usize, &'static Row)> {
    let number = ANY_ROW.matches(text.as_bytes()).into_iter().next()?;
    Some((number, rows().nth(number)?))
}

fn sign(lines: &[Line], at: usize) -> Option<Sign> {
    let line = Some(&lines[at]).filter(|line| !line.text.is_empty())?;
    let (number, row) = row_of(&line.text)?;
    let captured = |name: &str| {
        let compile = || RegexBuilder::new(row.pattern).unicode(false).build().expect("a built-in pattern is valid");
        let pattern = row.pattern.contains("(?<").then(|| EACH_ROW[number].get_or_init(compile))?;
        Some(String::from_utf8_lossy(pattern.captures(line.text.as_bytes())?.name(name)?.as_bytes()).into_owned())
    };
    // rustc gives some errors no code, and then the place on the next line sets them apart from any other.
    let has_place = lines.get(at + 1).is_some_and(|next| next.text.trim_start().starts_with("--> "));
    let (meaning, format) = match row.meaning {
        Meaning::Error if has_place => (Meaning::Diagnostic, Some("cargo")),
        Meaning::Error | Meaning::Exception if is_harmless(&line.text) => (Meaning::Nothing, None),
        // One task of several has ended, and the rest may yet fail.
        Meaning::Suite if row.format == Some("mise") && line.task.is_some() => return None,
        meaning => (meaning, row.format),
    };
    let task = line.task.clone().or_else(|| captured("task"));
    let is_about_tests = number < TALLIES.len();
    let kind = if is_about_tests { Some(Check::Tests) } else { task.as_deref().and_then(kind_of_task).or(row.kind) };
    let names = ["test", "file"].into_iter().filter_map(captured).collect();
    let counted = |name| captured(name).and_then(|number| number.parse().ok()).unwrap_or(0);
    let tally = match row.count {
        Count::Captured => {
            Some(Tally { passed: counted("passed"), failed: counted("failed"), skipped: counted("skipped") })
        }
        Count::Fallback(tally) => Some(tally),
        how => count(&line.text, how),
    };
    Some(Sign { at, meaning, kind, format, task, tally, names, count: row.count })
}

fn count(text: &str, how: Count) -> Option<Tally> {
    let text = text.to_lowercase().replace("expected failures", "");
    let words: Vec<_> =
        text.split(|c: char| !c.is_ascii_alphanumeric() && c != '%').filter(|word| !word.is_empty()).collect();
    let word = |at: usize| words.get(at).copied().unwrap_or_default();
    let is_result = |word: &str| [PASSED, FAILED, SKIPPED].iter().any(|list| listed(list, word));
    let label = |at: usize| match how {
        Count::WordFirst | Count::Running | Count::OutOfTotal => word(at.wrapping_sub(1)),
        _ if word(at.wrapping_sub(1)) == "of" => "total",
        // `3 tests passed`
        _ if listed("test tests checks specs", word(at + 1)) && is_result(word(at + 2)) => word(at + 2),
        _ => word(at + 1),
    };
    let counted: Vec<(&str, u32)> = match how {
        Count::Not => return None,
        Count::One => vec![(word(0), 1)],
        _ => (0..words.len()).filter_map(|at| Some((label(at), word(at).parse().ok()?))).collect(),
    };
    let sum = |list: &str| {
        let numbers = counted.iter().filter(|(label, _)| listed(list, label)).map(|(_, number)| *number);
        numbers.reduce(u32::saturating_add)
    };
    let (failed, skipped) = (sum(FAILED).unwrap_or(0), sum(SKIPPED).unwrap_or(0));
    let rest = || sum(TOTAL).unwrap_or(0).saturating_sub(failed).saturating_sub(skipped);
    Some(Tally { passed: sum(PASSED).unwrap_or_else(rest), failed, skipped })
}

/// The sum of what `signs` count, if any does.
pub(crate) fn total<'s>(signs: impl IntoIterator<Item = &'s Sign>) -> Option<Tally> {
    let mut total = None;
    for sign in signs {
        let Some(tally) = sign.tally else { continue };
        let sum: &mut Tally = total.get_or_insert_default();
        sum.passed = match sign.count {
            Count::OutOfTotal => sum.passed.saturating_sub(tally.failed).saturating_sub(tally.skipped),
            _ => sum.passed.saturating_add(tally.passed),
        };
        sum.failed = sum.failed.saturating_add(tally.failed);
        sum.skipped = sum.skipped.saturating_add(tally.skipped);
    }
    total
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_is_the_first_to_fit_its_example() {
        for row in rows() {
            assert_eq!(row_of(row.example).map(|(_, found)| found.name), Some(row.name), "{}", row.example);
        }
    }

    #[test]
    fn each_failed_test_is_named() {
        for row in rows().filter(|row| row.meaning == Meaning::FailedTest) {
            let line = Line { text: row.example.to_owned(), task: None };
            assert!(!signs(&[line])[0].names.is_empty(), "{}", row.name);
        }
    }
}
