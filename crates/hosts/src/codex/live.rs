//! Codex's hook events.

use std::path::Path;

use engine::Event;
use trace::{Intent, Invocation, Report};

use super::{results, rollout};
use crate::Input;
use crate::hook::Payload;

pub(super) fn decode(payload: &Payload) -> Vec<Input> {
    let events = match (payload.event(), payload.text("prompt")) {
        ("UserPromptSubmit", Some(text)) if results::is_injected(text) => vec![Payload::request()],
        ("UserPromptSubmit", Some(text)) => return vec![payload.turn("turn_id"), payload.prompt(text)],
        ("PreToolUse", _) => Vec::from_iter(call(payload).map(|call| Event::Call(placed(call, payload)))),
        // Nothing tells of a model request, and one follows most results.
        ("PostToolUse", _) => call(payload).map_or_else(Vec::new, |call| {
            let report = report(&call, payload);
            vec![Event::Result(placed(call, payload), report), Payload::request()]
        }),
        ("Interrupt", _) => vec![Event::TurnEnd],
        _ => payload.lifecycle(),
    };
    events.into_iter().map(Input::Event).collect()
}

fn call(payload: &Payload) -> Option<Invocation> {
    let name = payload.text("tool_name")?;
    // A patch that is sent through the shell is announced twice and returns once. Under one id, it is one call.
    let shell_call = payload.text("parent_tool_use_id").filter(|_| name == results::PATCH_TOOL);
    Some(results::call(shell_call.or(payload.text("tool_use_id"))?, name, payload.field("tool_input").clone()))
}

/// A hook gets a shell call's command alone. Its folder and its rights are in the transcript.
fn placed(call: Invocation, payload: &Payload) -> Invocation {
    if let Some(folder) = payload.text("workspace_cwd") {
        return Invocation { folder: folder.to_owned(), ..call };
    }
    match transcript(&call, payload).and_then(|file| rollout::arguments(file, &call.id)) {
        Some(arguments) => {
            let Invocation { folder, widens_rights, .. } = results::call(&call.id, &call.tool, arguments);
            Invocation { folder, widens_rights, ..call }
        }
        None => call,
    }
}

fn report(call: &Invocation, payload: &Payload) -> Report {
    let execution = transcript(call, payload).and_then(|file| rollout::item(file, &call.id));
    let report = results::result(call, payload.field("tool_response"));
    execution.and_then(|item| results::execution(&item)).unwrap_or(report)
}

fn transcript<'a>(call: &Invocation, payload: &'a Payload) -> Option<&'a Path> {
    payload.text("transcript_path").filter(|_| matches!(call.intent, Intent::Shell { .. })).map(Path::new)
}
