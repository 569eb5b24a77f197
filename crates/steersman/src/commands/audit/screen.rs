//! The findings as one screen.

use jiff::Timestamp;
use runtime::Incident;
use trace::text::{length, one_line};

use super::findings::{Findings, Fix, TriedRule};
use crate::app::{counted, local};

/// How many examples each finding gets.
const EXAMPLES: usize = 2;
const RULES_SHOWN: usize = 3;
const WIDTH: usize = 110;

const FROM_NOW_ON: &str = "\
From now on, in each host that `steersman connect` has connected:
  - when a command fails and the agent gets it to work, the fix is kept for the next session;
  - a command that would destroy work waits for your approval;
  - \"the tests pass\" is checked against what really ran;
  - `steersman undo` takes back the last turn.

Run `steersman audit` again after a few sessions, and it suggests rules from what happened in them.";

pub(super) fn lines(findings: &Findings) -> Vec<String> {
    let Findings { project, days, sessions, subagents, calls, .. } = *findings;
    let period = days.map(|days| format!(" in the last {}", counted(days as usize, "day"))).unwrap_or_default();
    if sessions == 0 {
        let none = format!("Steersman found no session of {project}{period} in DSH, Claude Code or Codex.");
        return vec![none, String::new(), FROM_NOW_ON.to_owned()];
    }
    let of_subagents = if subagents > 0 { format!(", {}", counted(subagents, "subagent")) } else { String::new() };
    let (sessions, calls) = (counted(sessions - subagents, "session"), counted(calls, "call"));
    let title = format!("Steersman read {sessions} of {project}{period} ({calls}{of_subagents}), and changed nothing.");
    let parts =
        [vec![title], fixes(findings), commits(findings), risks(findings), rules(findings), suggestions(findings)];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(&String::new())
}

fn fixes(Findings { fixes, new_fixes, .. }: &Findings) -> Vec<String> {
    let heading = match (*fixes, new_fixes.len()) {
        (0, _) => "No failed command had a fix worth keeping.".to_owned(),
        (all, 0) => {
            format!("The agent found {} for failed commands, and there is no new one to keep.", counted(all, "fix"))
        }
        (_, 1) => "1 fix is worth keeping. `steersman learn` saves it for the next session.".to_owned(),
        (_, new) => format!("{new} fixes are worth keeping. `steersman learn` saves them for the next session."),
    };
    let lines = |Fix { text, .. }: &Fix| {
        let indented = |(indent, line)| format!("{indent}{}", shown(line));
        ["  ", "    "].into_iter().zip(text.lines()).map(indented).collect::<Vec<_>>()
    };
    let mut examples: Vec<_> = new_fixes.iter().collect();
    examples.sort_by_key(|fix| (fix.text.lines().any(is_cut), !fix.proven));
    std::iter::once(heading).chain(examples.into_iter().take(EXAMPLES).flat_map(lines)).collect()
}

fn commits(Findings { commits, untested, .. }: &Findings) -> Vec<String> {
    let all = counted(*commits, "commit");
    let heading = match (commits, untested.len()) {
        (0, _) => "The agent made no commit.".to_owned(),
        (_, 0) => format!("The agent made {all}, and none is known to hold untested code."),
        (_, count) => format!("{count} of {all} held untested code: the agent ran no test after its last edit."),
    };
    with_examples(heading, untested)
}

/// A log does not show what was on the disk, so the guard has had to assume the worst.
fn risks(Findings { risks, .. }: &Findings) -> Vec<String> {
    const REMEDY: &str = "Steersman looks at what such a call would lose, and asks you first.";
    let heading = match risks.len() {
        0 => "No call put work at risk.".to_owned(),
        count => format!("{} may have put work at risk. {REMEDY}", counted(count, "call")),
    };
    with_examples(heading, risks)
}

fn rules(Findings { rules, .. }: &Findings) -> Vec<String> {
    let heading = match (rules.len(), rules.iter().map(|rule| rule.fired).sum()) {
        (0, _) => return Vec::new(),
        (count, 0) => format!("Your {} would never have fired.", counted(count, "rule")),
        (count, times) => format!("Your {} would have fired {}.", counted(count, "rule"), counted(times, "time")),
    };
    let line = |TriedRule { name, fired, latest }: &TriedRule| {
        let latest = (*latest)?;
        let moment = latest.call.as_deref().unwrap_or("the end of a turn");
        let line = format!("{name}: {}, last on {} at {moment}", counted(*fired, "time"), day(latest.at));
        Some(format!("  {}", shown(&line)))
    };
    std::iter::once(heading).chain(rules.iter().filter_map(line).take(RULES_SHOWN)).collect()
}

fn suggestions(Findings { suggestions, .. }: &Findings) -> Vec<String> {
    let heading =
        (!suggestions.is_empty()).then(|| "Rules that fit this project. Paste a command to add one.".to_owned());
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
