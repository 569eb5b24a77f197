//! What a tool does, by the names and arguments that hosts and MCP servers commonly give it.

use serde_json::Value;
use trace::shell::{Dialect, Effect};
use trace::text::head;
use trace::{Edit, Ending, FileChange, Intent, Invocation, listed};

const LOOKING: &str = "read read_file glob grep ls";
const WAITING: &str = "job_output job_list bash_background_output bash_list_background bashoutput wait sleep \
    list_agents terminal_read terminal_list read_thread_terminal";
const HANDING_OVER: &str = "subagent subagent_fork task agent spawn_agent send_message sendmessage send_input \
    followup_task resume_agent ralph workflow";
const AWAITING_AN_AGENT: &str = "wait_agent taskoutput task_output agentoutput";
const DELETING: &str = "delete remove rm unlink delete_file delete_files remove_file remove_files delete_path remove_path \
    delete_directory remove_directory delete_dir remove_dir delete_folder remove_folder";
const MOVING: &str = "move rename mv move_file rename_file move_path rename_path move_directory move_folder";
const COPYING: &str = "copy cp copy_file copy_path";
/// Tools that neither run nor change code.
const BOOKKEEPING: &str = "todo todo_write todowrite todoread update_plan enterplanmode exitplanmode exit_plan_mode \
    taskcreate taskupdate tasklist taskget taskstop create_goal update_goal \
    web_fetch web_search webfetch websearch web__run askuserquestion ask_user_question request_user_input \
    skill toolsearch lsp view_image job_kill killshell interrupt_agent close_agent working_directory \
    listagents schedulewakeup reportfindings list_agent_models \
    terminal_open terminal_close terminal_signal";
/// Our own tools, which keep lessons, skills and the state of the control loop.
const OURS: &str =
    "lessons skill_manage cybernetics_snap cybernetics_status cybernetics_check cybernetics_sandbox_mode";
/// A tool whose name starts with one of these only fetches something.
const FETCHING: [&str; 6] = ["get", "list", "search", "read", "query", "fetch"];
const WRITING: &str = "write edit multi_edit multiedit write_file edit_file create_file append_file write_to_file \
    replace_in_file str_replace str_replace_editor notebook_edit notebookedit save_file apply_patch";
const PATH_ARGUMENTS: [&str; 9] =
    ["file_path", "notebook_path", "path", "filePath", "filepath", "filename", "file", "target_file", "target"];
const PATH_LIST_ARGUMENTS: [&str; 4] = ["paths", "file_paths", "filePaths", "files"];
const SOURCE_ARGUMENTS: [&str; 8] =
    ["source", "source_path", "sourcePath", "src", "from", "old_path", "oldPath", "path"];
const DESTINATION_ARGUMENTS: [&str; 9] =
    ["destination", "destination_path", "destinationPath", "dest", "dst", "to", "new_path", "newPath", "target_path"];
/// Arguments that the model rewords freely, and that do not change what a call does.
const COMMENTARY: [&str; 3] = ["description", "justification", "timeoutMs"];

trace::patterns! {
    REFUSAL = [
        r"(?i)user (?:rejected|denied|declined)|用户(?:拒绝|取消)",
        r"was cancelled|no approval channel|Steersman stopped this",
        r"SANDBOX_(?:DENIED|UNAVAILABLE)|APPROVAL_(?:REJECTED|CANCELLED|UNAVAILABLE)|^ABORTED",
    ].join("|");
}

/// Reads a call of the tool named `tool`.
pub(crate) fn invocation(id: String, tool: String, mut arguments: Value) -> Invocation {
    if let Some(fields) = arguments.as_object_mut() {
        fields.retain(|name, _| !COMMENTARY.contains(&name.as_str()));
    }
    let text = |name: &str| arguments[name].as_str();
    let subject = PATH_ARGUMENTS.iter().chain(&["pattern", "name", "query"]).find_map(|name| text(name));
    Invocation {
        id,
        within: None,
        lasting_shell: None,
        intent: intent(&tool, &arguments),
        subject: subject.unwrap_or_default().to_owned(),
        folder: text("workdir").unwrap_or_default().to_owned(),
        widens_rights: tool.contains("sandbox") || !arguments["sandbox_permissions"].is_null(),
        tool,
        arguments,
    }
}

fn intent(tool: &str, arguments: &Value) -> Intent {
    // An MCP tool is named after its server, as in `mcp__files__write_file`.
    let name = tool.rsplit("__").next().unwrap_or_default().to_lowercase();
    let shell = |command: &str, dialect| Intent::Shell { command: command.to_owned(), dialect, abridged: false };
    match (name.as_str(), arguments["command"].as_str().or(arguments["cmd"].as_str())) {
        ("bash" | "sh" | "shell" | "exec_command" | "shell_command", Some(command)) => shell(command, Dialect::Bash),
        ("pwsh" | "powershell", Some(command)) => shell(command, Dialect::PowerShell),
        ("str_replace_editor", Some("view")) => Intent::Look,
        (name, _) if listed(LOOKING, name) => Intent::Look,
        (name, _) if listed(WAITING, name) => Intent::Wait,
        (name, command) if let Some(path) = file(arguments).filter(|_| listed(WRITING, name)) => Intent::Write {
            path: path.to_owned(),
            whole: ["write", "create", "save"].iter().any(|verb| name.contains(verb)) || command == Some("create"),
            edits: edits(arguments),
        },
        (name, _)
            if listed(DELETING, name)
                && let Some(paths) = files(arguments) =>
        {
            // Whatever its name, a tool that is handed a folder may well remove it.
            Intent::Delete { paths, recursive: arguments["recursive"] != false }
        }
        (name, _)
            if listed(MOVING, name)
                && let Some((from, to)) = source_and_destination(arguments) =>
        {
            let effects = [Effect::Move { from, to: to.clone() }, Effect::Replace(to)];
            Intent::Patch(effects.map(|effect| FileChange { effect, edits: Vec::new() }).into())
        }
        (name, _)
            if listed(COPYING, name)
                && let Some((_, path)) = source_and_destination(arguments) =>
        {
            Intent::Write { path, whole: true, edits: Vec::new() }
        }
        (name, _) if listed(HANDING_OVER, name) => Intent::Subagent { waits: false },
        (name, _) if listed(AWAITING_AN_AGENT, name) => Intent::Subagent { waits: true },
        (name, _) if listed(BOOKKEEPING, name) || listed(BOOKKEEPING, tool) || listed(OURS, name) => {
            Intent::Bookkeeping
        }
        (name, _) if FETCHING.iter().any(|verb| name.starts_with(verb)) => Intent::Bookkeeping,
        _ => Intent::Other,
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
