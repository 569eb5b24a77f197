//! Claude Code's hook events.

use std::path::Path;

use engine::Event;
use serde_json::Value;
use trace::{Ending, Invocation, Report};

use super::results::{self, Notification};
use crate::Input;
use crate::hook::Payload;
use crate::tools::stored_output;

const INSTRUCTION_FILES: [&str; 3] = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"];

pub(super) fn decode(payload: &Payload) -> Vec<Input> {
    let call = || call(|name| payload.field(name));
    let events = match payload.event() {
        "UserPromptSubmit" => return payload.text("prompt").map_or_else(Vec::new, |text| prompt(payload, text)),
        "PreToolUse" => Vec::from_iter(call().map(Event::Call)),
        "PermissionRequest" => vec![Event::Asking],
        "PostToolUse" => return call().map_or_else(Vec::new, |call| success(payload, call)),
        "PostToolUseFailure" => {
            payload.ran_for().into_iter().chain(call().map(|call| Event::Result(call, failure(payload)))).collect()
        }
        "PostToolBatch" => {
            let calls = payload.field("tool_calls").as_array().into_iter().flatten();
            calls.filter_map(batched).chain([Payload::request()]).collect()
        }
        // Its task is not told here. An empty one still gets it the runbook.
        "SubagentStart" if payload.text("agent_id").is_some() => {
            vec![Event::Step { prompt: Some(String::new()), context: None }]
        }
        _ => payload.lifecycle(&INSTRUCTION_FILES),
    };
    events.into_iter().map(Input::Event).collect()
}

fn call<'a>(field: impl Fn(&str) -> &'a Value) -> Option<Invocation> {
    Some(results::call(field("tool_use_id").as_str()?, field("tool_name").as_str()?, field("tool_input").clone()))
}

fn success(payload: &Payload, call: Invocation) -> Vec<Input> {
    let skill = loaded_skill(payload, &call);
    let response = payload.field("tool_response");
    let mut report = results::success(&call, response);
    // Of a long output the event holds only the start, and a tally stands at the end.
    if let Some(whole) = response["persistedOutputPath"].as_str().and_then(stored_output) {
        report.output = whole;
    }
    payload.ran_for().into_iter().chain([Event::Result(call, report)]).map(Input::Event).chain(skill).collect()
}

fn loaded_skill(payload: &Payload, call: &Invocation) -> Option<Input> {
    let name = call.arguments["skill"].as_str().filter(|_| call.tool == "Skill")?;
    Some(Input::SkillLoaded { folder: skill_folder(payload, name)?, name: name.to_owned() })
}

/// The user's own skill comes before a project's. A transcript lies in `projects/PROJECT` of the user's own folder.
fn skill_folder(payload: &Payload, name: &str) -> Option<String> {
    let own = payload.text("transcript_path").and_then(|file| Path::new(file).ancestors().nth(3)).map(Path::to_owned);
    let of_projects = Path::new(payload.text("cwd")?).ancestors().map(|folder| folder.join(".claude"));
    let mut candidates = own.into_iter().chain(of_projects).map(|folder| folder.join("skills").join(name));
    candidates.find_map(|folder| folder.canonicalize().ok()).map(|folder| folder.to_string_lossy().into_owned())
}

fn failure(payload: &Payload) -> Report {
    let report = results::failure(payload.text("error").unwrap_or_default());
    if *payload.field("is_interrupt") == true { Report { ending: Ending::Stopped, ..report } } else { report }
}

/// Only the end of a batch tells of a call that was denied, or whose arguments were rejected before it could run.
fn batched(fields: &Value) -> Option<Event> {
    let call = call(|name| &fields[name])?;
    Some(match fields["tool_response"].as_str().filter(|text| results::is_rejection(text)) {
        Some(text) => Event::Result(call, results::failure(text)),
        None => Event::Dropped(call),
    })
}

fn prompt(payload: &Payload, text: &str) -> Vec<Input> {
    let turn = payload.turn("prompt_id");
    if !results::is_injected(text) {
        return [turn].into_iter().chain(payload.prompt(text)).collect();
    }
    let mut inputs = vec![turn];
    for Notification { report, output_file } in results::notifications(text) {
        let output = output_file.and_then(stored_output).unwrap_or_default();
        inputs.push(Input::Event(Event::JobEnded(Report { output, ..report })));
    }
    inputs.push(Input::Event(Payload::request()));
    inputs
}
