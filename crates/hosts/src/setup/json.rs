//! Hooks and servers in JSON, with its comments and layout kept.

use jsonc_parser::cst::{CstArray, CstNode, CstObject, CstRootNode};
use jsonc_parser::{ParseOptions, json};

use crate::hook::Hook;

/// Leaves each of the `wanted` hooks running `command`, and no other hook that `is_ours`. One that is there already
/// keeps its place and what the user has added to it, since Codex would want it approved again.
pub(super) fn set_hooks(
    text: &str,
    wanted: &[Hook],
    command: &str,
    is_ours: &dyn Fn(&str) -> bool,
) -> Result<String, String> {
    let root = parse(text)?;
    let mut missing = wanted.to_vec();
    let mut unwanted = Vec::new();
    for (event, hook) in hooks(&root) {
        let Some(runs) = text_at(&hook, "command").filter(|runs| is_ours(runs)) else { continue };
        match missing.iter().position(|hook| hook.event == event && runs == command) {
            Some(index) => _ = missing.remove(index),
            None => unwanted.push(hook),
        }
    }
    for Hook { event, matcher, timeout_seconds } in missing {
        let groups = section(&root, "hooks")?.array_value_or_create(event);
        let groups = groups.ok_or_else(|| format!("`hooks.{event}` is not a list"))?;
        let hooks = json!([{ "type": "command", "command": command, "timeout": timeout_seconds }]);
        groups.append(match matcher {
            Some(tools) => json!({ "matcher": tools, "hooks": hooks }),
            None => json!({ "hooks": hooks }),
        });
    }
    unwanted.into_iter().for_each(remove_hook);
    Ok(root.to_string())
}

/// Has the server `name` run `program` with one argument. Its other keys, such as `env`, stay.
pub(super) fn set_server(text: &str, name: &str, program: &str, argument: &str) -> Result<String, String> {
    let root = parse(text)?;
    let server = section(&root, "mcpServers")?.object_value_or_create(name);
    let server = server.ok_or_else(|| format!("`mcpServers.{name}` is not an object"))?;
    let now = server.to_serde_value().unwrap_or_default();
    for (key, is_right, value) in [
        ("type", now["type"] == "stdio", json!("stdio")),
        ("command", now["command"] == program, json!(program)),
        ("args", now["args"] == serde_json::json!([argument]), json!([argument])),
    ] {
        match server.get(key) {
            Some(_) if is_right => {}
            Some(property) => property.set_value(value),
            None => _ = server.append(key, value),
        }
    }
    Ok(root.to_string())
}

pub(super) fn remove_server(text: &str, name: &str) -> Result<String, String> {
    let root = parse(text)?;
    let servers = root.object_value().and_then(|top| top.object_value("mcpServers"));
    if let Some((server, servers)) = servers.as_ref().and_then(|servers| Some((servers.get(name)?, servers))) {
        server.remove();
        remove_if_bare(servers.clone().into());
    }
    Ok(root.to_string())
}

/// JSON with comments and trailing commas. What only a looser reader would take is more likely a slip.
fn parse(text: &str) -> Result<CstRootNode, String> {
    let options = ParseOptions {
        allow_loose_object_property_names: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        ..ParseOptions::default()
    };
    let root = CstRootNode::parse(text, &options).map_err(|error| error.to_string())?;
    if root.value().is_some_and(|value| value.as_object().is_none()) {
        return Err("it is not a JSON object".into());
    }
    // A host reads the last of two such keys, and we would edit the first.
    let keys = root.object_value().into_iter().flat_map(|top| top.properties()).filter_map(|key| key.decoded_name());
    let keys: Vec<_> = keys.collect();
    match ["hooks", "mcpServers"].into_iter().find(|name| keys.iter().filter(|key| key == name).count() > 1) {
        Some(name) => Err(format!("`{name}` is there twice")),
        None => Ok(root),
    }
}

fn section(root: &CstRootNode, name: &str) -> Result<CstObject, String> {
    root.object_value_or_set().object_value_or_create(name).ok_or_else(|| format!("`{name}` is not an object"))
}

/// Every hook in the file, with the name of its event.
fn hooks(root: &CstRootNode) -> Vec<(String, CstObject)> {
    let objects = |list: Option<CstArray>| {
        list.into_iter().flat_map(|list| list.elements()).filter_map(|element| element.as_object())
    };
    let events = root.object_value().and_then(|top| top.object_value("hooks"));
    let mut found = Vec::new();
    for event in events.iter().flat_map(CstObject::properties) {
        let hooks = objects(event.array_value()).flat_map(|group| objects(group.array_value("hooks")));
        found.extend(hooks.map(|hook| (event.decoded_name().unwrap_or_default(), hook)));
    }
    found
}

fn text_at(object: &CstObject, key: &str) -> Option<String> {
    object.get(key)?.value()?.as_string_lit()?.decoded_value().ok()
}

/// Removes a hook, and then its group, its event and `hooks` itself, as far as each held nothing else.
fn remove_hook(hook: CstObject) {
    let around = hook.ancestors().filter(|node| node.is_array() || node.is_object());
    let around: Vec<CstNode> = around.map(Into::into).collect();
    hook.remove();
    let [hooks, group, groups, events, ..] = &around[..] else { return };
    if is_bare(hooks) {
        group.clone().remove();
        remove_if_bare(groups.clone());
        remove_if_bare(events.clone());
    }
}

/// Removes the property whose value is `container`, if that is bare.
fn remove_if_bare(container: CstNode) {
    if let Some(property) = container.parent().filter(|_| is_bare(&container)) {
        property.remove();
    }
}

/// Whether a list or an object holds neither a value nor a comment.
fn is_bare(container: &CstNode) -> bool {
    container.children().iter().all(|child| child.is_token() || child.is_whitespace() || child.is_newline())
}
