//! Codex's hook events.

use std::path::Path;

use engine::Event;
use trace::{Intent, Invocation, path};

use super::{results, rollout};
use crate::Input;
use crate::hook::Payload;

const QUOTES: [char; 2] = ['\'', '"'];

pub(super) fn decode(payload: &Payload) -> Vec<Input> {
    let events = match (payload.event(), payload.text("prompt")) {
        ("UserPromptSubmit", Some(text)) if results::is_injected(text) => vec![Payload::request()],
        ("UserPromptSubmit", Some(text)) => {
            return [payload.turn("turn_id")].into_iter().chain(payload.prompt(text)).collect();
        }
        ("PreToolUse", _) => Vec::from_iter(call(payload).map(|call| Event::Call(with_rights(call, payload)))),
        ("PermissionRequest", _) => vec![Event::Asking],
        ("PostToolUse", _) => return call(payload).map_or_else(Vec::new, |call| returned(call, payload)),
        ("Interrupt", _) => vec![Event::TurnEnd],
        _ => payload.lifecycle(&["AGENTS.md"]),
    };
    events.into_iter().map(Input::Event).collect()
}

fn call(payload: &Payload) -> Option<Invocation> {
    let name = payload.text("tool_name")?;
    // A patch that is sent through the shell is announced twice and returns once. Under one id, it is one call.
    let shell_call = payload.text("parent_tool_use_id").filter(|_| name == results::PATCH_TOOL);
    Some(results::call(shell_call.or(payload.text("tool_use_id"))?, name, payload.field("tool_input").clone()))
}

/// Only the transcript has the rights that a command asks for.
fn with_rights(call: Invocation, payload: &Payload) -> Invocation {
    let has_returned = payload.event() == "PostToolUse";
    let arguments = transcript(&call, payload).and_then(|file| rollout::arguments(file, &call.id, has_returned));
    let as_asked = arguments.map(|arguments| results::call(&call.id, &call.tool, arguments));
    Invocation { widens_rights: call.widens_rights || as_asked.is_some_and(|asked| asked.widens_rights), ..call }
}

fn transcript<'a>(call: &Invocation, payload: &'a Payload) -> Option<&'a Path> {
    command(call).and(payload.text("transcript_path")).map(Path::new)
}

fn returned(call: Invocation, payload: &Payload) -> Vec<Input> {
    let call = with_rights(call, payload);
    // Nor does anything else have a command's status, or how long it ran.
    let transcript = transcript(&call, payload);
    let item = transcript.and_then(|file| rollout::item(file, &call.id));
    let ran_for = item.as_ref().and_then(results::ran_for).map(|time| Event::RanFor(call.id.clone(), time));
    let recorded = item.and_then(|item| results::execution(&item));
    let report = recorded.unwrap_or_else(|| results::result(&call, payload.field("tool_response")));
    let skills = skills_read(&call, payload.text("cwd").unwrap_or_default());
    // Nothing tells of a model request, and one follows most results.
    ran_for
        .into_iter()
        .chain([Event::Result(call, report), Payload::request()])
        .map(Input::Event)
        .chain(skills)
        .collect()
}

/// Codex has no tool for loading a skill. The model reads the file.
fn skills_read(call: &Invocation, cwd: &str) -> Vec<Input> {
    let words = command(call).unwrap_or_default().split_whitespace();
    let folders = words.filter_map(|word| word.trim_end_matches(';').trim_matches(QUOTES).strip_suffix("/SKILL.md"));
    let skill = |folder| {
        let folder = path::resolve(cwd, folder);
        Input::SkillLoaded { name: path::name(&folder).to_owned(), folder }
    };
    folders.map(skill).collect()
}

fn command(call: &Invocation) -> Option<&str> {
    if let Intent::Shell { command, .. } = &call.intent { Some(command) } else { None }
}
