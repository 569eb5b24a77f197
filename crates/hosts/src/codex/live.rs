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
        ("UserPromptSubmit", Some(text)) => return vec![payload.turn("turn_id"), payload.prompt(text)],
        ("PreToolUse", _) => Vec::from_iter(call(payload).map(Event::Call)),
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
    let call = results::call(shell_call.or(payload.text("tool_use_id"))?, name, payload.field("tool_input").clone());
    // A hook gets the command or the patch alone. Its folder and its rights are in the transcript.
    let file = transcript(payload).filter(|_| command(&call).is_some() || shell_call.is_some());
    let Some(arguments) = file.and_then(|file| rollout::arguments(file, &call.id)) else { return Some(call) };
    let whole = results::call(&call.id, "Bash", arguments);
    let folder = match shell_call.and(command(&whole)).and_then(patch_folder) {
        Some(below) => Path::new(&whole.folder).join(below).to_string_lossy().into_owned(),
        None => whole.folder,
    };
    Some(Invocation { folder, widens_rights: whole.widens_rights, ..call })
}

/// The one step that Codex allows before a patch in the shell is `cd FOLDER &&`.
fn patch_folder(command: &str) -> Option<&str> {
    let (folder, _) = command.trim_start().strip_prefix("cd ")?.split_once("&&")?;
    Some(folder.trim().trim_matches(QUOTES))
}

fn returned(call: Invocation, payload: &Payload) -> Vec<Input> {
    let item = transcript(payload).filter(|_| command(&call).is_some()).and_then(|file| rollout::item(file, &call.id));
    let recorded = item.and_then(|item| results::execution(&item));
    let report = recorded.unwrap_or_else(|| results::result(&call, payload.field("tool_response")));
    let skills = skills_read(&call, payload.text("cwd").unwrap_or_default());
    // Nothing tells of a model request, and one follows most results.
    [Event::Result(call, report), Payload::request()].into_iter().map(Input::Event).chain(skills).collect()
}

/// Codex has no tool for loading a skill. The model reads the file.
fn skills_read(call: &Invocation, cwd: &str) -> Vec<Input> {
    let words = command(call).unwrap_or_default().split_whitespace();
    let folders = words.filter_map(|word| word.trim_end_matches(';').trim_matches(QUOTES).strip_suffix("/SKILL.md"));
    let skill = |folder| {
        let folder = path::resolve(&path::resolve(cwd, &call.folder), folder);
        Input::SkillLoaded { name: path::name(&folder).to_owned(), folder }
    };
    folders.map(skill).collect()
}

fn command(call: &Invocation) -> Option<&str> {
    if let Intent::Shell { command, .. } = &call.intent { Some(command) } else { None }
}

fn transcript(payload: &Payload) -> Option<&Path> {
    payload.text("transcript_path").map(Path::new)
}
