//! Hooks and servers in JSON, with its comments and layout kept.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstArray, CstInputValue, CstNode, CstObject, CstRootNode};
use serde_json::{Value, json};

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
    unwanted.into_iter().for_each(remove_hook);
    missing.into_iter().try_fold(root.to_string(), |text, hook| add_hook(&text, hook, command))
}

/// The entry under a hook's event.
pub(super) fn group(Hook { matcher, timeout_seconds, .. }: Hook, command: &str) -> Value {
    let hooks = json!([{ "type": "command", "command": command, "timeout": timeout_seconds }]);
    matcher.map_or(json!({ "hooks": hooks }), |tools| json!({ "matcher": tools, "hooks": hooks }))
}

fn add_hook(text: &str, hook: Hook, command: &str) -> Result<String, String> {
    let (event, group) = (hook.event, group(hook, command));
    let root = parse(text)?;
    let top = root.object_value_or_set();
    match section(&top, "hooks")? {
        None => add(&top, "hooks", json!({ event: [group] })),
        Some(events) if events.get(event).is_none() => add(&events, event, json!([group])),
        Some(events) => {
            let groups = events.array_value(event).ok_or_else(|| format!("`hooks.{event}` is not a list"))?;
            push(&groups, &group);
        }
    }
    Ok(root.to_string())
}

/// Has the server `name` run `program` with one argument. Its other keys, such as `env`, stay.
pub(super) fn set_server(text: &str, name: &str, program: &str, argument: &str) -> Result<String, String> {
    let root = parse(text)?;
    let top = root.object_value_or_set();
    let wanted = json!({ "type": "stdio", "command": program, "args": [argument] });
    match section(&top, "mcpServers")? {
        None => add(&top, "mcpServers", json!({ name: wanted })),
        Some(servers) => match section(&servers, name)? {
            None => add(&servers, name, wanted),
            Some(server) => update(&server, &wanted),
        },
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

fn section(object: &CstObject, name: &str) -> Result<Option<CstObject>, String> {
    object.get(name).map(|key| key.object_value().ok_or_else(|| format!("`{name}` is not an object"))).transpose()
}

/// Gives `object` each key of `wanted`.
fn update(object: &CstObject, wanted: &Value) {
    for (key, value) in wanted.as_object().into_iter().flatten() {
        match object.get(key) {
            Some(property) if property.to_serde_value().as_ref() == Some(value) => {}
            Some(property) => property.set_value(input(value)),
            None => _ = object.append(key, input(value)),
        }
    }
}

/// The library would spread an object that is on one line over several. So there the new key goes in as text, before the
/// first one, and the tree is fit for nothing more but to be printed.
fn add(object: &CstObject, key: &str, value: Value) {
    let first = object.properties().first().and_then(|property| property.name()?.as_string_lit());
    match first.filter(|_| is_on_one_line(&object.children())) {
        Some(name) => name.set_raw_value(format!("{}:{value},{}", json!(key), name.raw_value())),
        None => _ = object.append(key, input(&value)),
    }
}

/// As [`add`], for a list. A string does not spread one, and is then given the value's text.
fn push(list: &CstArray, value: &Value) {
    if list.elements().is_empty() || !is_on_one_line(&list.children()) {
        list.append(input(value));
    } else if let Some(placeholder) = list.append("".into()).as_string_lit() {
        placeholder.set_raw_value(value.to_string());
    }
}

fn is_on_one_line(children: &[CstNode]) -> bool {
    !children.iter().any(CstNode::is_newline)
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => text.into(),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(fields) => {
            CstInputValue::Object(fields.iter().map(|(key, it)| (key.clone(), input(it))).collect())
        }
    }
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
