//! What a call asks for, by its host's table of tools and by the names and arguments that MCP servers commonly use.

use serde_json::Value;
use shell::{Dialect, Effect, Search, Shown};
use trace::text::head;
use trace::{Edit, Ending, FileChange, Intent, Invocation};

use crate::shell_argument;

/// What a tool is for.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Shell(Dialect),
    Read,
    Write,
    Delete,
    Move,
    Copy,
    /// Waits for a job or a terminal, or reads its output.
    Wait,
    /// Gives work to a subagent.
    HandOver,
    AwaitAgent,
    /// Neither runs nor changes code.
    Bookkeeping,
}

/// Kinds of tool, each with names that are separated by spaces and match in any letter case.
pub(crate) type Table = &'static [(Kind, &'static str)];

/// The tools that may turn up in any host: those of MCP servers, and last our own.
const COMMON: Table = &[
    (Kind::Shell(Dialect::Bash), "bash sh shell exec_command shell_command"),
    (Kind::Shell(Dialect::PowerShell), "pwsh powershell"),
    (Kind::Read, "read read_file glob grep ls"),
    (Kind::Write, "write edit multi_edit write_file edit_file create_file append_file save_file write_to_file"),
    (Kind::Write, "replace_in_file str_replace str_replace_editor notebook_edit apply_patch"),
    (Kind::Delete, "delete remove rm unlink delete_file delete_files remove_file remove_files delete_path remove_path"),
    (Kind::Delete, "delete_directory remove_directory delete_dir remove_dir delete_folder remove_folder"),
    (Kind::Move, "move rename mv move_file rename_file move_path rename_path move_directory move_folder"),
    (Kind::Copy, "copy cp copy_file copy_path"),
    (Kind::Wait, "wait sleep"),
    (Kind::Bookkeeping, "web_fetch web_search lessons rules skill_manage"),
    (Kind::Bookkeeping, "cybernetics_snap cybernetics_status cybernetics_check cybernetics_sandbox_mode"),
];
/// What our MCP server puts before the name of a tool, as hooks hear of it.
pub(crate) const PREFIX: &str = "mcp__steersman__";
/// The same, where Claude Code has that server from our plugin.
pub(crate) const PLUGIN_PREFIX: &str = "mcp__plugin_steersman_steersman__";
/// Our tools that save what the user should hear of.
pub(crate) const SAVING_TOOLS: [&str; 2] = ["lessons", "rules"];
/// A tool whose name starts with one of these only fetches something.
const FETCHING: [&str; 6] = ["get", "list", "search", "read", "query", "fetch"];
const PATH_ARGUMENTS: [&str; 9] =
    ["file_path", "notebook_path", "path", "filePath", "filepath", "filename", "file", "target_file", "target"];
const PATH_LIST_ARGUMENTS: [&str; 4] = ["paths", "file_paths", "filePaths", "files"];
const SOURCE_ARGUMENTS: [&str; 8] =
    ["source", "source_path", "sourcePath", "src", "from", "old_path", "oldPath", "path"];
const DESTINATION_ARGUMENTS: [&str; 9] =
    ["destination", "destination_path", "destinationPath", "dest", "dst", "to", "new_path", "newPath", "target_path"];
/// Where the shell of an MCP server starts, if it has no `workdir`.
const FOLDER_ARGUMENTS: [&str; 3] = ["cwd", "working_directory", "directory"];
/// Arguments that the model rewords freely, and that do not change what a call does.
const COMMENTARY: [&str; 3] = ["description", "justification", "timeoutMs"];

trace::patterns! {
    REFUSAL = [
        r"(?i)user (?:rejected|denied|declined)|用户(?:拒绝|取消)",
        r"was cancelled|no approval channel|Steersman stopped this",
        r"SANDBOX_(?:DENIED|UNAVAILABLE)|APPROVAL_(?:REJECTED|CANCELLED|UNAVAILABLE)|^ABORTED",
    ].join("|");
}

/// Reads a call of the tool named `tool`, in a host whose own tools are in `tables`.
pub(crate) fn invocation(tables: &[Table], id: String, tool: String, mut arguments: Value) -> Invocation {
    if let Some(fields) = arguments.as_object_mut() {
        fields.retain(|name, _| !COMMENTARY.contains(&name.as_str()));
    }
    let text = |name: &str| arguments[name].as_str();
    let subject = PATH_ARGUMENTS.iter().chain(&["pattern", "name", "query"]).find_map(|name| text(name));
    let intent = intent(tables, &tool, &arguments);
    let is_mcp_shell = tool.contains("__") && matches!(intent, Intent::Shell { .. });
    let folder = text("workdir").or(FOLDER_ARGUMENTS.into_iter().find_map(text).filter(|_| is_mcp_shell));
    Invocation {
        id,
        within: None,
        lasting_shell: None,
        shown: shown(&tool, &intent, &arguments),
        intent,
        subject: subject.unwrap_or_default().to_owned(),
        folder: folder.unwrap_or_default().to_owned(),
        widens_rights: tool.contains("sandbox") || !arguments["sandbox_permissions"].is_null(),
        tool,
        arguments,
    }
}

fn intent(tables: &[Table], tool: &str, arguments: &Value) -> Intent {
    // An MCP tool is named after its server, as in `mcp__files__write_file`.
    let name = tool.rsplit("__").next().unwrap_or_default().to_lowercase();
    let is_its_name = |listed: &str| listed.eq_ignore_ascii_case(&name) || listed.eq_ignore_ascii_case(tool);
    let mut rows = tables.iter().copied().chain([COMMON]).flatten();
    let listed = rows.find(|(_, names)| names.split(' ').any(is_its_name)).map(|(kind, _)| *kind);
    let kind = listed.or(FETCHING.iter().any(|verb| name.starts_with(verb)).then_some(Kind::Bookkeeping));
    let shell = |command, dialect| Intent::Shell { command, dialect, abridged: false };
    match (kind, shell_argument::command_line(arguments)) {
        (Some(Kind::Shell(dialect)), Some(command)) => shell(command, dialect),
        // To a tool that is known to be something else, one word is a choice among its actions, such as `view`.
        (Some(kind), Some(command)) if !command.contains(char::is_whitespace) => by_kind(kind, &name, arguments),
        (_, Some(command)) if shell_argument::is_for_a_shell(&command) => shell(command, Dialect::Bash),
        (Some(kind), _) => by_kind(kind, &name, arguments),
        (None, _) => Intent::Other,
    }
}

/// The files whose text a tool that only looks gives the model. One that lists names gives none.
fn shown(tool: &str, intent: &Intent, arguments: &Value) -> Vec<Shown> {
    let name = tool.rsplit("__").next().unwrap_or_default().to_lowercase();
    let paths = match intent {
        Intent::Read if name == "grep" => {
            let path = file(arguments).unwrap_or(".").to_owned();
            return vec![Shown { path, search: search(tool, arguments) }];
        }
        Intent::Read if !trace::listed("glob ls", &name) => files(arguments),
        Intent::Bookkeeping if name.starts_with("read") || name == "view_image" => files(arguments),
        _ => None,
    };
    paths.into_iter().flatten().map(|path| Shown { path, search: None }).collect()
}

/// Claude Code's `Grep` gives only the names of files unless it is asked for their lines.
fn search(tool: &str, arguments: &Value) -> Option<Search> {
    let shows_lines = arguments["output_mode"].as_str().map_or(tool != "Grep", |mode| mode == "content");
    let case = if arguments["-i"] == true { "(?i)" } else { "" };
    let globs = Vec::from_iter(arguments["glob"].as_str().or(arguments["include"].as_str()).map(String::from));
    let patterns = Vec::from_iter(arguments["pattern"].as_str().map(|pattern| format!("{case}{pattern}")));
    shows_lines.then_some(Search { patterns, globs, skips_hidden: false, skips_ignored: true })
}

/// What a call asks for that runs no command. One that lacks the arguments of its kind may do anything.
fn by_kind(kind: Kind, name: &str, arguments: &Value) -> Intent {
    let action = arguments["command"].as_str();
    match kind {
        Kind::Read => Intent::Read,
        Kind::Write if name == "str_replace_editor" && action == Some("view") => Intent::Read,
        Kind::Write if let Some(path) = file(arguments) => Intent::Write {
            path: path.to_owned(),
            whole: ["write", "create", "save"].iter().any(|verb| name.contains(verb)) || action == Some("create"),
            edits: edits(arguments),
        },
        // Whatever its name, a tool that is handed a folder may well remove it.
        Kind::Delete if let Some(paths) = files(arguments) => {
            Intent::Delete { paths, recursive: arguments["recursive"] != false }
        }
        Kind::Move if let Some((from, to)) = source_and_destination(arguments) => {
            let effects = [Effect::Move { from, to: to.clone() }, Effect::Replace(to)];
            Intent::Patch(effects.map(|effect| FileChange { effect, edits: Vec::new() }).into())
        }
        Kind::Copy if let Some((_, path)) = source_and_destination(arguments) => {
            Intent::Write { path, whole: true, edits: Vec::new() }
        }
        Kind::Wait => Intent::Wait,
        Kind::HandOver => Intent::Subagent { waits: false },
        Kind::AwaitAgent => Intent::Subagent { waits: true },
        Kind::Bookkeeping => Intent::Bookkeeping,
        Kind::Shell(_) | Kind::Write | Kind::Delete | Kind::Move | Kind::Copy => Intent::Other,
    }
}

fn file(arguments: &Value) -> Option<&str> {
    PATH_ARGUMENTS.into_iter().find_map(|name| {
        let text = as_path(&arguments[name])?;
        // Under a name as vague as `target`, only a separator or an extension tells a path from an element's id.
        (name != "target" || text.contains(['/', '\\', '.'])).then_some(text)
    })
}

fn files(arguments: &Value) -> Option<Vec<String>> {
    let list = PATH_LIST_ARGUMENTS.into_iter().filter_map(|name| arguments[name].as_array()).flatten();
    let paths: Vec<_> = file(arguments).into_iter().chain(list.filter_map(as_path)).map(String::from).collect();
    (!paths.is_empty()).then_some(paths)
}

fn source_and_destination(arguments: &Value) -> Option<(String, String)> {
    let first = |names: &[&str]| names.iter().find_map(|name| as_path(&arguments[name])).map(String::from);
    first(&SOURCE_ARGUMENTS).zip(first(&DESTINATION_ARGUMENTS))
}

fn as_path(argument: &Value) -> Option<&str> {
    let is_plausible =
        |text: &&str| !text.trim().is_empty() && text.len() < 4096 && !text.contains('\n') && !text.contains("://");
    argument.as_str().filter(is_plausible)
}

fn edits(arguments: &Value) -> Vec<Edit> {
    let edit = |fields: &Value| {
        let either = |a: &str, b: &str| fields[a].as_str().or(fields[b].as_str()).map(String::from);
        match either("old_string", "old_str").zip(either("new_string", "new_str")) {
            Some((from, to)) => Some(Edit { from: Some(from), to }),
            None => either("content", "file_text").map(|to| Edit { from: None, to }),
        }
    };
    arguments["edits"]
        .as_array()
        .map_or(std::slice::from_ref(arguments), Vec::as_slice)
        .iter()
        .filter_map(edit)
        .collect()
}

/// How a call ended that its tool calls an error. One that was not allowed to run has not failed.
pub(crate) fn error_ending(code: Option<String>, message: &str) -> Ending {
    let is_refusal = code.as_deref().into_iter().chain([head(message, 300)]).any(|text| REFUSAL.is_match(text));
    if is_refusal { Ending::Stopped } else { Ending::Error { code } }
}

/// An output that a host has stored in `file`, or the end of one that is huge.
pub(crate) fn stored_output(file: &str) -> Option<String> {
    const MAX_BYTES: u64 = 4 << 20;
    Some(String::from_utf8_lossy(&store::read_tail(file.as_ref(), MAX_BYTES)?).into_owned())
}

/// The text of a result that is a string, MCP's blocks of content, or a tool's own structure.
pub(crate) fn text_of(result: &Value) -> String {
    match result {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(blocks) => blocks.iter().filter_map(|block| block["text"].as_str()).collect::<Vec<_>>().join("\n"),
        _ if result["content"].is_array() => text_of(&result["content"]),
        _ => result.to_string(),
    }
}

/// Our own name for a tool of our MCP server.
pub(crate) fn ours(name: &str) -> Option<&str> {
    [PREFIX, PLUGIN_PREFIX].into_iter().find_map(|prefix| name.strip_prefix(prefix))
}
