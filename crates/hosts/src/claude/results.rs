//! Claude Code's calls, results and messages, whether they come from a hook or from a log.

use serde_json::Value;
use trace::{Ending, Intent, Invocation, Report};

use super::tools::TOOLS;
use crate::tools;

pub(super) const INTERRUPTED: &str = "[Request interrupted by user";
/// How the messages start that Claude Code itself puts in the user's place.
const INJECTED: [&str; 7] = [
    "<task-notification>",
    "<system-reminder>",
    "<local-command-",
    "<bash-",
    "<teammate-message",
    "<channel",
    INTERRUPTED,
];
/// How an error starts if the call was not let run, or was cut off by the user.
const STOPPED: [&str; 6] = [
    "The user doesn't want to",
    "Claude requested permissions to",
    "Permission to use",
    INTERRUPTED,
    "Cancelled: parallel tool call",
    "Sibling tool call errored",
];
const REJECTION: (&str, &str) = ("<tool_use_error>", "</tool_use_error>");

/// A call of the tool named `name`.
pub(super) fn call(id: &str, name: &str, mut input: Value) -> Invocation {
    // A permit is for the command, however long the model gives it at the next try.
    if let Some(fields) = input.as_object_mut() {
        fields.remove("timeout");
    }
    let leaves_the_sandbox = input["dangerouslyDisableSandbox"] == true;
    let call = tools::invocation(&[TOOLS], id.to_owned(), name.to_owned(), input);
    Invocation { widens_rights: call.widens_rights || leaves_the_sandbox, ..call }
}

/// The result of a call that Claude Code does not count as an error. A log has `response` as `toolUseResult`.
pub(super) fn success(call: &Invocation, response: &Value) -> Report {
    if !matches!(call.intent, Intent::Shell { .. }) {
        return Report { ending: Ending::Exited { status: 0 }, output: tools::text_of(response), job: None };
    }
    let streams: Vec<_> = ["stdout", "stderr"].iter().filter_map(|name| response[name].as_str()).collect();
    let job = response["backgroundTaskId"].as_str().map(String::from);
    // The shell of an MCP server has no streams, and tells no status.
    if streams.is_empty() {
        return Report { ending: Ending::Unreported, output: tools::text_of(response), job };
    }
    let ending = if job.is_some() {
        Ending::Running
    } else if response["interrupted"] == true {
        Ending::Stopped
    } else if response["returnCodeInterpretation"].is_string() {
        // It says what the status 1 means for a program such as grep or diff.
        Ending::Exited { status: 1 }
    } else {
        Ending::Exited { status: 0 }
    };
    Report { ending, output: streams.join("\n").trim_end().to_owned(), job }
}

/// The result of a call that has ended with this error.
pub(super) fn failure(error: &str) -> Report {
    let error = error.trim_start_matches(REJECTION.0).trim_end_matches(REJECTION.1);
    let (first, rest) = error.split_once('\n').unwrap_or((error, ""));
    let status = first.strip_prefix("Exit code ").and_then(|status| status.trim().parse().ok());
    let output = if status.is_some() { rest } else { error };
    let ending = match status {
        _ if output.starts_with("Command timed out") => Ending::TimedOut,
        Some(_) if output.starts_with(INTERRUPTED) => Ending::Stopped,
        Some(status) => Ending::Exited { status },
        None if STOPPED.iter().any(|start| error.starts_with(start)) => Ending::Stopped,
        None => tools::error_ending(None, error),
    };
    Report { ending, output: output.to_owned(), job: None }
}

/// Whether a result says that the call's arguments were rejected.
pub(super) fn is_rejection(result: &str) -> bool {
    result.starts_with(REJECTION.0)
}

/// Whether a prompt was written by Claude Code and not by the user.
pub(super) fn is_injected(prompt: &str) -> bool {
    INJECTED.iter().any(|start| prompt.trim_start().starts_with(start))
}

/// Claude Code's word that a background job has ended.
pub(super) struct Notification<'a> {
    /// How it ended, without its output.
    pub(super) report: Report,
    pub(super) output_file: Option<&'a str>,
}

/// The notifications in an injected prompt.
pub(super) fn notifications(prompt: &str) -> impl Iterator<Item = Notification<'_>> {
    prompt.split("<task-notification>").skip(1).filter_map(|text| {
        let tag = |name: &str| Some(text.split_once(&format!("<{name}>"))?.1.split_once(&format!("</{name}>"))?.0);
        let summary = tag("summary").filter(|summary| summary.starts_with("Background command"))?;
        let status = summary.rsplit_once("exit code ").and_then(|(_, end)| end.trim_end_matches(')').parse().ok());
        let ending = match (tag("status")?, status) {
            ("completed" | "failed", Some(status)) => Ending::Exited { status },
            ("completed" | "failed", None) => Ending::Unreported,
            ("killed" | "stopped", _) => Ending::Stopped,
            _ => return None,
        };
        let report = Report { ending, output: String::new(), job: Some(tag("task-id")?.to_owned()) };
        Some(Notification { report, output_file: tag("output-file") })
    })
}
