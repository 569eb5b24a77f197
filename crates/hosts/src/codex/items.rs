//! Calls and results as a rollout has them, in each of the shapes that Codex has used.

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};
use trace::{Ending, Intent, Invocation, Report, path};

use super::results::{self, PATCH_TOOL};
use crate::tools;

/// In code mode the model calls this, with a script that calls the other tools.
const SCRIPT_TOOL: &str = "exec";
const POLL_TOOL: &str = "write_stdin";

trace::patterns! {
    /// A line of the header above a command's output.
    STATUS = r"(?m)^(?:Exit code: |Process exited with code )(-?[0-9]+)$";
    JOB = r"(?m)^Process running with session ID ([0-9]+)$";
    /// A result without a header, of a call that was not let run or was cut off.
    STOPPED = r"^(?:aborted|failed in sandbox)|^[^\n]*(?:blocked by PreToolUse hook|[Rr]ejected)";
}

/// The call in an item of the model's.
pub(super) fn call(item: &Value) -> Invocation {
    let (id, name) = (item["call_id"].as_str().unwrap_or_default(), item["name"].as_str().unwrap_or("shell"));
    let written = item["arguments"].as_str().and_then(|arguments| serde_json::from_str(arguments).ok());
    let input: Value = written.or(item.get("input").or(item.get("action")).cloned()).unwrap_or_default();
    let folder = ["workdir", "working_directory"].iter().find_map(|key| input[key].as_str()).map(String::from);
    let escalates = input["with_escalated_permissions"] == true;
    let server = item["namespace"].as_str().filter(|namespace| namespace.starts_with("mcp__"));
    let mut call = match (server, name) {
        (Some(server), _) => results::call(id, &format!("{}__{name}", server.trim_end_matches('_')), input),
        (None, PATCH_TOOL) => results::call(id, name, input.get("input").unwrap_or(&input).clone()),
        (None, "shell" | "container.exec") if let Some(call) = command(id, &input["command"]) => call,
        (None, _) if let Some(patch) = patch_in(&input) => results::call(id, PATCH_TOOL, patch.into()),
        (None, _) => results::call(id, name, input),
    };
    if call.tool == SCRIPT_TOOL {
        call.intent = Intent::Delegate;
    } else if call.tool == POLL_TOOL && call.arguments["chars"].as_str().is_none_or(str::is_empty) {
        call.intent = Intent::Wait;
    }
    Invocation { folder: folder.unwrap_or_default(), widens_rights: call.widens_rights || escalates, ..call }
}

/// Codex does not run a command that is a patch, but applies it.
fn patch_in(arguments: &Value) -> Option<&str> {
    arguments["cmd"].as_str().or(arguments["command"].as_str()).filter(|line| line.starts_with(PATCH_TOOL))
}

/// A command that is given as a program and its arguments. Nearly always that is a shell, with one line to run.
fn command(id: &str, words: &Value) -> Option<Invocation> {
    let words: Vec<_> = words.as_array()?.iter().filter_map(Value::as_str).collect();
    let program = words.first()?.replace('\\', "/").to_lowercase();
    let (tool, line) = match (path::name(&program).trim_end_matches(".exe"), &words[1..]) {
        (PATCH_TOOL, [patch]) => (PATCH_TOOL, (*patch).to_owned()),
        ("bash" | "zsh" | "sh", ["-lc" | "-c", line]) if line.starts_with(PATCH_TOOL) => {
            (PATCH_TOOL, (*line).to_owned())
        }
        ("bash" | "zsh" | "sh", ["-lc" | "-c", line]) => ("shell", (*line).to_owned()),
        ("pwsh" | "powershell", [.., "-Command" | "-c", line]) => ("pwsh", (*line).to_owned()),
        _ => ("shell", shell_words::join(&words)),
    };
    Some(results::call(id, tool, json!({ "command": line })))
}

/// What came of `call`, from the `output` that the model was given.
pub(super) fn report(call: &Invocation, output: &Value) -> Report {
    let text = output["content"].as_str().map_or_else(|| tools::text_of(output), String::from);
    let polled = (call.tool == POLL_TOOL).then(|| call.arguments["session_id"].to_string());
    let runs = polled.is_some() || matches!(call.intent, Intent::Shell { .. } | Intent::Patch(_));
    if runs && let Some(report) = with_json_status(&text).or_else(|| with_header(&text)) {
        let timed_out = report.output.starts_with("command timed out");
        let ending = if timed_out { Ending::TimedOut } else { report.ending };
        return Report { ending, output: report.output, job: polled.or(report.job) };
    }
    let ending = match call.intent {
        _ if STOPPED.is_match(&text) => Ending::Stopped,
        Intent::Patch(_) if call.tool == PATCH_TOOL && !text.starts_with("Success") => tools::error_ending(None, &text),
        _ => return results::result(call, &text.into()),
    };
    Report { ending, output: text, job: None }
}

fn with_json_status(text: &str) -> Option<Report> {
    let fields: Value = serde_json::from_str(text).ok()?;
    let status = fields["metadata"]["exit_code"].as_i64().and_then(|status| status.try_into().ok());
    Some(Report { ending: exited(status), output: fields["output"].as_str()?.to_owned(), job: None })
}

fn with_header(text: &str) -> Option<Report> {
    let (header, output) = text.split_once("\nOutput:")?;
    let job = JOB.captures(header).map(|found| found[1].to_owned());
    let status = STATUS.captures(header).and_then(|found| found[1].parse().ok());
    let ending = if job.is_some() { Ending::Running } else { exited(status) };
    Some(Report { ending, output: output.trim_start_matches('\n').to_owned(), job })
}

/// Codex makes up -1 for a process that has no status of its own.
fn exited(status: Option<i32>) -> Ending {
    status.filter(|status| *status != -1).map_or(Ending::Unreported, |status| Ending::Exited { status })
}

/// A command or a patch that a script has made. Of those the rollout has only Codex's record that they are complete.
pub(super) fn made_by_a_script(item: &Value) -> Option<(Invocation, Report)> {
    let id = item["id"].as_str()?;
    match item["type"].as_str()? {
        "CommandExecution" if item["source"] != "user_shell" => {
            let folder = item["cwd"].as_str().map(folder_of).unwrap_or_default();
            Some((Invocation { folder, ..command(id, &item["command"])? }, results::execution(item)?))
        }
        "FileChange" => {
            let patch: String =
                item["changes"].as_object()?.iter().map(|(file, change)| as_patch(file, change)).collect();
            let ending = match item["status"].as_str()? {
                "completed" => Ending::Exited { status: 0 },
                "declined" => Ending::Stopped,
                _ => Ending::Error { code: None },
            };
            let output = ["stdout", "stderr"].iter().filter_map(|stream| item[stream].as_str()).collect();
            Some((results::call(id, PATCH_TOOL, patch.into()), Report { ending, output, job: None }))
        }
        _ => None,
    }
}

fn folder_of(url: &str) -> String {
    let Some(encoded) = url.strip_prefix("file://") else { return url.to_owned() };
    let folder = percent_decode_str(encoded).decode_utf8_lossy();
    // A URL has a slash before a drive, as in `/C:/app`.
    let on_a_drive = folder.strip_prefix('/').filter(|rest| rest.get(1..2) == Some(":"));
    on_a_drive.unwrap_or(&folder).to_owned()
}

/// The part of a patch that makes this change.
fn as_patch(file: &str, change: &Value) -> String {
    let text = |key: &str| change[key].as_str().unwrap_or_default();
    match text("type") {
        "add" => {
            let lines: String = text("content").lines().flat_map(|line| ["+", line, "\n"]).collect();
            format!("*** Add File: {file}\n{lines}")
        }
        "delete" => format!("*** Delete File: {file}\n"),
        _ => {
            let moved = change["move_path"].as_str().map(|to| format!("*** Move to: {to}\n")).unwrap_or_default();
            format!("*** Update File: {file}\n{moved}{}\n", text("unified_diff"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_slash_before_a_drive_is_taken_off_a_folder() {
        for (url, folder) in
            [("file:///my%20app", "/my app"), ("file:///C:/app", "C:/app"), ("file://é:/app", "é:/app")]
        {
            assert_eq!(folder_of(url), folder);
        }
    }
}
