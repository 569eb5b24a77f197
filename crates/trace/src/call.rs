use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;

use crate::shell::{Command, Dialect, Effect, Script};
use crate::text::{fingerprint, one_line};
use crate::{listed, path, redact};

const WAITING_TOOLS: &str =
    "job_output job_list bash_background_output bash_list_background wait wait_agent sleep list_agents";
const WRITING_TOOLS: &str = "write edit multi_edit multiedit write_file edit_file create_file append_file write_to_file \
    replace_in_file str_replace str_replace_editor notebook_edit save_file apply_patch";
const PATH_ARGUMENTS: [&str; 8] =
    ["file_path", "path", "filePath", "filepath", "filename", "file", "target_file", "target"];
/// Arguments that the model rewords freely, and that do not change what a call does.
const COMMENTARY: [&str; 3] = ["description", "justification", "timeoutMs"];

/// A tool call as a host reports it.
#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct Invocation {
    /// Pairs the call with its result.
    pub id: String,
    /// The tool's name.
    pub tool: String,
    /// Its arguments.
    #[ts(type = "unknown")]
    pub arguments: Value,
    /// A recording kept only the start of the command. That it breaks off is then no fault of the command's.
    #[serde(skip)]
    pub abridged: bool,
}

/// A tool call, read.
#[derive(Clone, Debug)]
pub struct Call {
    /// The tool's name.
    pub tool: String,
    /// Its arguments.
    pub arguments: Value,
    /// The folder it starts in.
    pub cwd: String,
    /// What it does.
    pub act: Act,
    /// Equal for calls that do the same.
    pub identity: u64,
}

/// What a call does, whichever tool it uses.
#[derive(Clone, Debug)]
pub enum Act {
    /// It runs a shell command.
    Shell(Script),
    /// It writes a file.
    Write(Effect),
    /// It reads or searches.
    Look,
    /// It waits for a job, or asks after one.
    Wait,
    /// Something that we know nothing about.
    Other,
}

impl Call {
    /// Reads a call that is made in the folder `cwd`.
    pub fn read(Invocation { tool, arguments, abridged, .. }: Invocation, cwd: &str) -> Self {
        let text = |name: &str| arguments[name].as_str();
        let cwd = path::resolve(cwd, text("workdir").unwrap_or_default());
        // An MCP tool is named after its server, as in `mcp__files__write_file`.
        let name = tool.rsplit("__").next().unwrap_or_default().to_lowercase();
        let file = PATH_ARGUMENTS
            .iter()
            .filter_map(|name| text(name))
            .find(|file| looks_like_a_path(file, text("target") != Some(file)));
        let shell = |command, dialect| {
            let script = Script::parse(command, dialect, &cwd);
            Act::Shell(Script { complete: script.complete || abridged, ..script })
        };
        let act = match (name.as_str(), text("command")) {
            ("bash" | "sh" | "shell", Some(command)) => shell(command, Dialect::Bash),
            ("pwsh" | "powershell", Some(command)) => shell(command, Dialect::PowerShell),
            ("read" | "read_file" | "glob" | "grep" | "ls", _) | ("str_replace_editor", Some("view")) => Act::Look,
            (name, _) if listed(WAITING_TOOLS, name) => Act::Wait,
            (name, command) if let Some(file) = file.filter(|_| listed(WRITING_TOOLS, name)) => {
                let is_whole = name.contains("write") || name.contains("create") || command == Some("create");
                Act::Write(if is_whole { Effect::Replace } else { Effect::Change }(path::resolve(&cwd, file)))
            }
            _ => Act::Other,
        };
        let essential =
            arguments.as_object().into_iter().flatten().filter(|(name, _)| !COMMENTARY.contains(&name.as_str()));
        let identity = essential.fold(fingerprint(&tool), |sum, argument| sum.wrapping_add(fingerprint(argument)));
        Self { tool, arguments, cwd, act, identity }
    }

    /// The script, if this is a shell call.
    pub fn script(&self) -> Option<&Script> {
        if let Act::Shell(script) = &self.act { Some(script) } else { None }
    }

    /// The simple commands, of which any other tool has none.
    pub fn commands(&self) -> &[Command] {
        self.script().map_or(&[], |script| &script.commands)
    }

    /// What it is known to do to this machine's files.
    pub fn effects(&self) -> Vec<&Effect> {
        match &self.act {
            Act::Shell(script) => script.effects().filter(|effect| !effect.is_void()).collect(),
            Act::Write(effect) => vec![effect],
            _ => Vec::new(),
        }
    }

    /// Whether it is known to change nothing.
    pub fn only_looks(&self) -> bool {
        match &self.act {
            Act::Shell(script) => script.commands.iter().all(Command::only_looks),
            act => matches!(act, Act::Look | Act::Wait),
        }
    }

    /// Whether it waits or polls, which is right to do again and again.
    pub fn waits(&self) -> bool {
        let commands = self.commands();
        // A pause before the tests does not make running them a poll.
        let polls = commands.iter().any(Command::waits) && commands.iter().all(|command| command.check().is_none());
        polls || matches!(self.act, Act::Wait)
    }

    /// The text that an edit takes out and the text that it puts in.
    pub fn edit(&self) -> Option<(&str, &str)> {
        let either = |a: &str, b: &str| self.arguments[a].as_str().or(self.arguments[b].as_str());
        either("old_string", "old_str").zip(either("new_string", "new_str"))
    }

    /// The whole text that it writes to a file.
    pub fn content(&self) -> Option<&str> {
        self.arguments["content"].as_str().or(self.arguments["file_text"].as_str())
    }

    /// The text of the arguments as the tool gets it, with a line for each, leaving out the model's commentary.
    pub fn argument_text(&self) -> String {
        fn collect<'v>(value: &'v Value, texts: &mut Vec<&'v str>) {
            match value {
                Value::String(text) => texts.push(text),
                Value::Array(items) => items.iter().for_each(|item| collect(item, texts)),
                Value::Object(fields) => fields
                    .iter()
                    .filter(|(name, _)| !COMMENTARY.contains(&name.as_str()))
                    .for_each(|(_, field)| collect(field, texts)),
                _ => {}
            }
        }
        let mut texts = Vec::new();
        collect(&self.arguments, &mut texts);
        texts.join("\n")
    }

    /// The call in one line of at most `limit` characters, free of secrets.
    pub fn summary(&self, limit: usize) -> String {
        let subject =
            PATH_ARGUMENTS.iter().chain(&["pattern", "name", "query"]).find_map(|name| self.arguments[name].as_str());
        let text = match self.script() {
            Some(script) => crate::text::head(&script.source, 4 * limit).to_owned(),
            None => format!("{} {}", self.tool, crate::text::head(subject.unwrap_or_default(), 4 * limit)),
        };
        one_line(&redact(&text), limit)
    }
}

/// Under a name as vague as `target`, only a separator or an extension tells a path from, say, an element's id.
fn looks_like_a_path(text: &str, is_named_as_one: bool) -> bool {
    let is_plausible = !text.trim().is_empty() && text.len() < 4096 && !text.contains('\n') && !text.contains("://");
    is_plausible && (is_named_as_one || text.contains(['/', '\\', '.']))
}
