//! Codex's calls, results and messages, whether they come from a hook or from a log.

use std::time::Duration;

use serde_json::Value;
use shell::Dialect;
use trace::{Ending, Intent, Invocation, Report};

use super::patch;
use super::tools::TOOLS;
use crate::tools;

pub(super) const PATCH_TOOL: &str = "apply_patch";
/// Codex waits this long to see whether a command ends at once, and only then starts its clock.
const UNTIMED_START: Duration = Duration::from_millis(150);
/// How the messages start that Codex itself puts in the user's place.
const INJECTED: [&str; 6] = [
    "<environment_context>",
    "<subagent_notification>",
    "<turn_aborted>",
    "<user_shell_command>",
    "<hook_prompt",
    "# AGENTS.md instructions",
];

/// A call of the tool named `name`. A patch comes as a bare text in a log, and as `command` in a hook.
pub(super) fn call(id: &str, name: &str, input: Value) -> Invocation {
    let patch = input.as_str().or(input["command"].as_str()).filter(|_| name == PATCH_TOOL).map(patch::changes);
    let mut call = tools::invocation(&[TOOLS], id.to_owned(), name.to_owned(), input);
    if let Some(changes) = patch.filter(|changes| !changes.is_empty()) {
        let mut files: Vec<_> = changes.iter().map(|change| change.effect.path()).collect();
        files.dedup();
        call.subject = files.join(" ");
        call.intent = Intent::Patch(changes);
    }
    // Hooks are told `Bash` whichever shell it is.
    if let Intent::Shell { dialect, .. } = &mut call.intent
        && cfg!(windows)
    {
        *dialect = Dialect::PowerShell;
    }
    call
}

/// What a hook is told of a call that has returned. For a shell call that is the output alone.
pub(super) fn result(call: &Invocation, response: &Value) -> Report {
    let output = tools::text_of(response);
    let status = output.lines().next().and_then(|first| first.strip_prefix("Exit code: ")?.parse().ok());
    let (ending, output) = match (&call.intent, status, output.split_once("\nOutput:\n")) {
        (Intent::Patch(_), Some(status), Some((_, message))) => (Ending::Exited { status }, message),
        _ if response["isError"] == true => (tools::error_ending(None, &output), &*output),
        (Intent::Shell { .. }, ..) => (Ending::Unreported, &*output),
        _ => (Ending::Exited { status: 0 }, &*output),
    };
    Report { ending, output: output.to_owned(), job: None }
}

/// What came of a command, from the item that Codex records for it. That has all of the output, however often the
/// model has polled for a part.
pub(super) fn execution(item: &Value) -> Option<Report> {
    let ending = match item["exit_code"].as_i64() {
        _ if item["status"] == "declined" => Ending::Stopped,
        // Codex makes this up for a process that has no status of its own.
        Some(-1) => Ending::Unreported,
        status => Ending::Exited { status: status? as i32 },
    };
    Some(Report { ending, output: item["aggregated_output"].as_str()?.to_owned(), job: None })
}

/// How long the command of that item ran. Unlike the item's own start, this leaves out any wait for the user's answer.
pub(super) fn ran_for(item: &Value) -> Option<Duration> {
    let (seconds, nanoseconds) = (item["duration"]["secs"].as_u64()?, item["duration"]["nanos"].as_u64()?);
    let timed = Duration::from_secs(u32::try_from(seconds).ok()?.into()) + Duration::from_nanos(nanoseconds);
    Some(timed + UNTIMED_START)
}

/// Whether a prompt was written by Codex and not by the user.
pub(super) fn is_injected(prompt: &str) -> bool {
    INJECTED.iter().any(|start| prompt.trim_start().starts_with(start))
}
