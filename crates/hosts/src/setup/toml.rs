//! Servers in TOML.
//!
//! A document that is printed anew has its dotted keys regrouped and its last comments moved. So our own table is added
//! and cut out as text, and only a server in some other shape is edited through the document.

use std::ops::Range;

use toml_edit::{Array, Document, Item, Table, value};

const SERVERS: &str = "mcp_servers";
/// Codex would keep the tools and their guidance from the model until it thought of searching for them.
const IN_PLAIN_SIGHT: (&str, &str) = ("omit_tools_from", "deferred");

/// Has the server `name` run `program` with one argument. Its other keys, such as `env`, stay.
pub(super) fn set_server(text: &str, name: &str, program: &str, argument: &str) -> Result<String, String> {
    let mut document = parse(text)?.into_mut();
    let (command, args) = (value(program), value(Array::from_iter([argument])));
    let (omit, omitted) = (IN_PLAIN_SIGHT.0, value(Array::from_iter([IN_PLAIN_SIGHT.1])));
    let servers = document.get(SERVERS);
    match servers.and_then(|servers| servers.get(name)) {
        Some(server) if runs(server, program, argument) => return Ok(text.to_owned()),
        Some(server) if !server.is_table_like() => return Err(format!("`{SERVERS}.{name}` is not a table")),
        None if servers.is_none_or(Item::is_table) => {
            let gap = if text.is_empty() { "" } else { "\n" };
            // The new table ends as the file did, with a line end or without.
            let end = if text.is_empty() || text.ends_with('\n') { "\n" } else { "" };
            let table = format!("[{SERVERS}.{name}]\ncommand = {command}\nargs = {args}\n{omit} = {omitted}");
            return Ok(format!("{text}{gap}{table}{end}"));
        }
        _ => {}
    }
    document[SERVERS][name]["command"] = command;
    document[SERVERS][name]["args"] = args;
    document[SERVERS][name][omit].or_insert(omitted);
    Ok(document.to_string())
}

pub(super) fn remove_server(text: &str, name: &str) -> Result<String, String> {
    let document = parse(text)?;
    let Some(server) = document.get(SERVERS).and_then(|servers| servers.get(name)) else { return Ok(text.to_owned()) };
    let Some(table) = server.as_table().filter(|table| !table.is_dotted()) else {
        let mut document = document.into_mut();
        if let Some(servers) = document[SERVERS].as_table_like_mut() {
            servers.remove(name);
        }
        return Ok(document.to_string());
    };
    let mut sections = sections(table);
    sections.sort_by_key(|section| section.start);
    let mut text = text.to_owned();
    // From the back, so that a cut moves none of those that are still to be made.
    for section in sections.into_iter().rev() {
        cut(&mut text, section);
    }
    Ok(text)
}

/// Whether a plugin whose name `is_ours` is installed and enabled.
pub(super) fn has_plugin(text: &str, is_ours: fn(&str) -> bool) -> bool {
    let Ok(document) = parse(text) else { return false };
    let plugins = document.get("plugins").and_then(Item::as_table_like);
    let is_enabled = |plugin: &Item| plugin.get("enabled").and_then(Item::as_bool) != Some(false);
    plugins.is_some_and(|plugins| plugins.iter().any(|(name, plugin)| is_ours(name) && is_enabled(plugin)))
}

fn parse(text: &str) -> Result<Document<&str>, String> {
    // The error's own text quotes the line, which may hold a key.
    let document = Document::parse(text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        format!("{} on line {}", error.message(), before.matches('\n').count() + 1)
    })?;
    if document.get(SERVERS).is_some_and(|servers| !servers.is_table_like()) {
        return Err(format!("`{SERVERS}` is not a table"));
    }
    Ok(document)
}

fn runs(server: &Item, program: &str, argument: &str) -> bool {
    let args = server.get("args").and_then(Item::as_array);
    server.get("command").and_then(Item::as_str) == Some(program)
        && args.is_some_and(|args| args.iter().map(|word| word.as_str()).eq([Some(argument)]))
}

/// From header to last value, for `table` and each table below it.
fn sections(table: &Table) -> Vec<Range<usize>> {
    let header = table.span().filter(|_| !table.is_implicit() && !table.is_dotted());
    let ends = table.get_values().into_iter().filter_map(|(_, value)| Some(value.span()?.end));
    let own = header.map(|header| header.start..ends.fold(header.end, usize::max));
    own.into_iter().chain(table.iter().filter_map(|(_, item)| item.as_table()).flat_map(sections)).collect()
}

/// Cuts out the lines of `section`, with the line end that was put before them.
fn cut(text: &mut String, section: Range<usize>) {
    let start = text[..section.start].rfind('\n').map_or(0, |index| index + 1);
    let end = text[section.end..].find('\n').map(|index| section.end + index + 1);
    let has_gap = text[..start].ends_with("\n\n") || (end.is_none() && start > 0);
    text.replace_range(start - usize::from(has_gap)..end.unwrap_or(text.len()), "");
}
