//! The findings as one screen.

use jiff::Timestamp;
use runtime::Incident;
use trace::Language;
use trace::text::{length, one_line};
use words::say;

use super::findings::{Findings, Fix, TriedRule};
use crate::app::local;

/// How many examples each finding gets.
const EXAMPLES: usize = 2;
const RULES_SHOWN: usize = 3;
const WIDTH: usize = 110;

pub(super) fn lines(findings: &Findings, language: Language) -> Vec<String> {
    let Findings { project, days, sessions, subagents, calls, .. } = *findings;
    let days = days.unwrap_or(0);
    if sessions == 0 {
        return vec![say!(language, "audit-no-session", project, days)];
    }
    let title = say!(language, "audit-title", project, days, sessions = sessions - subagents, subagents, calls);
    let parts = [fixes, commits, risks, rules, suggestions].map(|part| part(findings, language));
    [vec![title]].into_iter().chain(parts).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(&String::new())
}

fn fixes(Findings { fixes, new_fixes, .. }: &Findings, language: Language) -> Vec<String> {
    let heading = match new_fixes.len() {
        0 => say!(language, "audit-no-new-fix", found = fixes),
        count => say!(language, "audit-new-fixes", count),
    };
    let lines = |Fix { text, .. }: &Fix| {
        let indented = |(indent, line)| format!("{indent}{}", shown(line));
        ["  ", "    "].into_iter().zip(text.lines()).map(indented).collect::<Vec<_>>()
    };
    let mut examples: Vec<_> = new_fixes.iter().collect();
    examples.sort_by_key(|fix| (fix.text.lines().any(is_cut), !fix.proven));
    std::iter::once(heading).chain(examples.into_iter().take(EXAMPLES).flat_map(lines)).collect()
}

fn commits(Findings { commits, untested, .. }: &Findings, language: Language) -> Vec<String> {
    let heading = match untested.len() {
        0 => say!(language, "audit-commits-tested", commits),
        count => say!(language, "audit-commits-untested", count, commits),
    };
    with_examples(heading, untested)
}

/// A log does not show what was on the disk, so the guard has had to assume the worst.
fn risks(Findings { risks, .. }: &Findings, language: Language) -> Vec<String> {
    with_examples(say!(language, "audit-risks", count = risks.len()), risks)
}

fn rules(Findings { rules, .. }: &Findings, language: Language) -> Vec<String> {
    if rules.is_empty() {
        return Vec::new();
    }
    let times: usize = rules.iter().map(|rule| rule.fired).sum();
    let heading = say!(language, "audit-rules", count = rules.len(), times);
    let line = |TriedRule { name, fired, latest }: &TriedRule| {
        let latest = (*latest)?;
        let moment = latest.call.clone().unwrap_or_else(|| say!(language, "lessons-trial-turn-end"));
        let line = say!(language, "audit-rule", name, times = fired, day = day(latest.at), moment);
        Some(format!("  {}", shown(&line)))
    };
    std::iter::once(heading).chain(rules.iter().filter_map(line).take(RULES_SHOWN)).collect()
}

fn suggestions(Findings { suggestions, .. }: &Findings, language: Language) -> Vec<String> {
    let heading = (!suggestions.is_empty()).then(|| say!(language, "audit-suggestions"));
    let lines = suggestions.iter().flat_map(|it| [format!("  {}", it.reason), format!("    {}", it.command)]);
    heading.into_iter().chain(lines).collect()
}

fn with_examples(heading: String, incidents: &[Incident]) -> Vec<String> {
    let line = |Incident { at, detail, .. }: &Incident| format!("{}: {detail}", day(*at));
    let mut examples: Vec<_> = incidents.iter().map(line).collect();
    examples.dedup();
    examples.sort_by_key(|line| is_cut(line));
    std::iter::once(heading).chain(examples.iter().take(EXAMPLES).map(|line| format!("  {}", shown(line)))).collect()
}

/// An example that fits on the screen says more than one that is cut, and so comes first.
fn is_cut(line: &str) -> bool {
    length(line) > WIDTH
}

fn day(time: Timestamp) -> String {
    local(time).split(' ').take(1).collect()
}

/// Text from a log, which must not steer the terminal.
fn shown(text: &str) -> String {
    one_line(&text.replace(char::is_control, " "), WIDTH)
}
