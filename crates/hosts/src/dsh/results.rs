//! DSH's calls, results and messages, whether they come from the adapter or from a log.

use trace::text::tail;
use trace::{Ending, Intent, Invocation, Report};

use super::wire::{Entering, Execution, ToolResult};
use crate::tools;

/// The tools that run a command line.
pub const SHELL_TOOLS: [&str; 2] = ["bash", "pwsh"];
/// In code mode the model calls only this.
const CODE_TOOL: &str = "run_code";
/// Markers are looked for only this near the end, which bounds the search whatever the output holds.
const MARKER_REACH: usize = 1000;

trace::patterns! {
    MARKERS = r"(?:\n?\[(?:exit code|timed out|killed by signal|sandbox|status|still running)[^\n]*\])+(?:\nThe command keeps running.*)?\s*\z";
    EXIT = r"exit code: (-?[0-9]+)";
    JOB = r"(?:\Astarted background job|\Abackground job|moved to background job) ([A-Za-z0-9_-]+)";
    SKILL_FOLDER = r"(?m)^Base directory for this skill: (.*)$";
}

pub(super) fn call(Execution { call_id, within, name, arguments }: Execution) -> Invocation {
    let call = Invocation { within, ..tools::invocation(call_id, name, arguments) };
    if call.tool == CODE_TOOL { Invocation { intent: Intent::Delegate, ..call } } else { call }
}

pub(super) fn result(call: &Invocation, ToolResult { is_error, code, text }: ToolResult) -> Report {
    if is_error {
        return Report { ending: tools::error_ending(code, &text), output: text, job: None };
    }
    if !SHELL_TOOLS.contains(&call.tool.as_str()) && call.tool != "job_output" {
        return Report { ending: Ending::Exited { status: 0 }, output: text, job: None };
    }
    let markers = MARKERS.find(tail(&text, MARKER_REACH)).map_or("", |markers| markers.as_str());
    let started = job_in(if call.arguments["run_in_background"] == true { &text } else { markers });
    Report {
        ending: if started.is_some() { Ending::Running } else { ending(markers) },
        output: text[..text.len() - markers.len()].to_owned(),
        job: call.arguments["job_id"].as_str().map(String::from).or(started),
    }
}

fn job_in(text: &str) -> Option<String> {
    JOB.captures(text).map(|job| job[1].to_owned())
}

fn ending(markers: &str) -> Ending {
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| markers.contains(phrase));
    match () {
        () if says(&["access denied", ": killed", ": stopping"]) => Ending::Stopped,
        () if says(&["[timed out"]) => Ending::TimedOut,
        () if says(&[": running"]) => Ending::Running,
        () if says(&["[killed by signal", ": failed"]) => exited(None),
        () => exited(EXIT.captures(markers).map_or(Some(0), |exit| exit[1].parse().ok())),
    }
}

/// A process that was killed has no status. Windows reports one as unsigned, which the cast brings into range.
pub(super) fn exited(status: Option<i64>) -> Ending {
    Ending::Exited { status: status.map_or(-1, |status| status as i32) }
}

/// What the user has typed in these messages, if anything.
pub(super) fn prompt(messages: &[Entering]) -> Option<String> {
    let typed = messages.iter().filter(|message| message.source["kind"] == "user");
    let texts: Vec<_> = typed.map(|message| message.text.as_str()).collect();
    (!texts.is_empty()).then(|| texts.join("\n"))
}

/// The end of a background job, if this message is DSH's word of one.
pub(super) fn job_end(Entering { source, text }: &Entering) -> Option<Report> {
    let is_about_a_job = source["kind"] == "tool-jobs" || source["plugin"] == "tool-jobs";
    let status = text.rsplit("[status").next().filter(|_| is_about_a_job)?;
    Some(Report { ending: ending(status), output: String::new(), job: job_in(text) })
}

/// The folder of the skill that DSH has loaded as `text`.
pub(super) fn skill_folder(text: &str) -> Option<String> {
    Some(SKILL_FOLDER.captures(text)?[1].replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"))
}
