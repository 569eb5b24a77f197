use serde_json::Value;

use crate::invocation::{FileChange, Intent, Invocation};
use crate::text::{fingerprint, head, one_line};
use crate::{path, redact};
use shell::{Command, Dialect, Effect, Kind, Script, Shown};

/// A tool call, read.
#[derive(Clone, Debug)]
pub struct Call {
    /// The tool's name.
    pub tool: String,
    /// The folder it starts in.
    pub cwd: String,
    /// What it does.
    pub act: Act,
    /// Equal for calls that do the same.
    pub identity: u64,
    /// It asks for wider rights than the session has.
    pub widens_rights: bool,
    is_opaque: bool,
    /// Only the start of its command is known.
    is_abridged: bool,
    dialect: Dialect,
    arguments: Value,
    subject: String,
    shown: Vec<Shown>,
    /// Its script with the secrets taken out, if it holds any.
    redacted: Option<Script>,
}

/// What a call does, whichever tool it uses.
#[derive(Clone, Debug)]
pub enum Act {
    /// It runs a shell command.
    Shell(Script),
    /// It writes or deletes files.
    Write(Vec<FileChange>),
    /// It reads or searches.
    Read,
    /// It waits for a job, or asks after one.
    Wait,
    /// It hands work to another agent, or gets its report.
    Subagent {
        /// It only waits for the report.
        waits: bool,
    },
    /// Anything else. [`Call::is_opaque`] tells whether it may matter to the code.
    Other,
}

impl Call {
    /// Reads a call that is made in the folder `cwd`.
    pub fn read(invocation: Invocation, cwd: &str) -> Self {
        let Invocation { tool, arguments, subject, shown, folder, intent, widens_rights, .. } = invocation;
        let cwd = path::resolve(cwd, &folder);
        let identity = identity(&tool, &arguments, &intent, &cwd);
        let mut redacted = None;
        let mut language = Dialect::default();
        let resolved = |FileChange { effect, edits }| FileChange { effect: effect.resolved(&cwd), edits };
        let write = |effect, edits| Act::Write(vec![resolved(FileChange { effect, edits })]);
        let is_opaque = matches!(intent, Intent::Delegate | Intent::Other);
        let is_abridged = matches!(intent, Intent::Shell { abridged: true, .. });
        let act = match intent {
            Intent::Shell { command, dialect, abridged } => {
                language = dialect;
                let parse = |source: &str| {
                    let script = Script::parse(source, dialect, &cwd);
                    Script { complete: script.complete || abridged, ..script }
                };
                let without_secrets = redact(&command);
                if without_secrets != command {
                    redacted = Some(parse(&without_secrets));
                }
                Act::Shell(parse(&command))
            }
            Intent::Write { path, whole: true, edits } => write(Effect::Replace(path), edits),
            Intent::Write { path, whole: false, edits } => write(Effect::Change(path), edits),
            Intent::Delete { paths, recursive } => {
                let deletion = |path| FileChange { effect: Effect::Delete { path, recursive }, edits: Vec::new() };
                Act::Write(paths.into_iter().map(deletion).map(resolved).collect())
            }
            Intent::Patch(changes) => Act::Write(changes.into_iter().map(resolved).collect()),
            Intent::Read => Act::Read,
            Intent::Wait => Act::Wait,
            Intent::Subagent { waits } => Act::Subagent { waits },
            Intent::Delegate | Intent::Bookkeeping | Intent::Other => Act::Other,
        };
        Self {
            tool,
            cwd,
            act,
            identity,
            widens_rights,
            is_opaque,
            is_abridged,
            dialect: language,
            arguments,
            subject,
            shown,
            redacted,
        }
    }

    /// The call as those parts see it that remember commands: any secret in its script is gone.
    pub fn without_secrets(mut self) -> Self {
        if let Some(script) = self.redacted.take() {
            self.act = Act::Shell(script);
        }
        self
    }

    /// The script, if this is a shell call.
    pub fn script(&self) -> Option<&Script> {
        if let Act::Shell(script) = &self.act { Some(script) } else { None }
    }

    /// The language of its script.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// The simple commands, of which any other tool has none.
    pub fn commands(&self) -> &[Command] {
        self.script().map_or(&[], |script| &script.commands)
    }

    /// What a file tool does, file by file.
    pub fn file_changes(&self) -> &[FileChange] {
        if let Act::Write(changes) = &self.act { changes } else { &[] }
    }

    /// What it is known to do to this machine's files.
    pub fn effects(&self) -> Vec<&Effect> {
        match &self.act {
            Act::Shell(script) => script.effects().filter(|effect| !effect.is_void()).collect(),
            Act::Write(changes) => changes.iter().map(|change| &change.effect).collect(),
            _ => Vec::new(),
        }
    }

    /// The file or folder that a tool reads or searches.
    pub fn looked_at(&self) -> Option<String> {
        (matches!(self.act, Act::Read) && !self.subject.is_empty()).then(|| path::resolve(&self.cwd, &self.subject))
    }

    /// The files whose text it shows the model, by their absolute paths.
    pub fn shown(&self) -> Vec<Shown> {
        let resolved = |shown: &Shown| Shown { path: path::resolve(&self.cwd, &shown.path), ..shown.clone() };
        self.script().map_or_else(|| self.shown.iter().map(resolved).collect(), Script::shown)
    }

    /// Whether it may change files, so that a snapshot is worth taking.
    pub fn may_write(&self) -> bool {
        self.is_opaque() || (matches!(self.act, Act::Shell(_) | Act::Write(_)) && !self.only_reads())
    }

    /// Whether it is known to change nothing. The part of a script that was not read may do anything.
    pub fn only_reads(&self) -> bool {
        match &self.act {
            Act::Shell(script) => {
                script.complete && !self.is_abridged && script.commands.iter().all(Command::only_reads)
            }
            act => matches!(act, Act::Read | Act::Wait | Act::Subagent { waits: true }),
        }
    }

    /// Whether all of its script is known. A log may hold only the start of a command, or none of it.
    pub fn is_fully_read(&self) -> bool {
        self.script().is_none_or(|script| script.complete && !script.source.is_empty()) && !self.is_abridged
    }

    /// Whether it waits or polls, which is right to do again and again.
    pub fn waits(&self) -> bool {
        let commands = self.commands();
        // A pause before the tests does not make running them a poll.
        let polls = commands.iter().any(|command| command.is_a(Kind::Poll))
            && commands.iter().all(|command| command.check().is_none());
        polls || matches!(self.act, Act::Wait | Act::Subagent { waits: true })
    }

    /// Whether it hands work to another agent, or gets its report.
    pub fn consults_an_agent(&self) -> bool {
        matches!(self.act, Act::Subagent { .. })
    }

    /// Whether it uses a tool that we know nothing about, which may have run or changed code.
    pub fn is_opaque(&self) -> bool {
        self.is_opaque
    }

    /// The whole text that it writes to a file.
    pub fn content(&self) -> Option<&str> {
        let mut edits = self.file_changes().iter().flat_map(|change| &change.edits);
        edits.find(|edit| edit.from.is_none()).map(|edit| edit.to.as_str())
    }

    /// The arguments as the tool gets them.
    pub fn arguments(&self) -> &Value {
        &self.arguments
    }

    /// The text of the arguments as the tool gets it, with a line for each.
    pub fn argument_text(&self) -> String {
        fn collect<'v>(value: &'v Value, texts: &mut Vec<&'v str>) {
            match value {
                Value::String(text) => texts.push(text),
                Value::Array(items) => items.iter().for_each(|item| collect(item, texts)),
                Value::Object(fields) => fields.values().for_each(|field| collect(field, texts)),
                _ => {}
            }
        }
        let mut texts = Vec::new();
        collect(&self.arguments, &mut texts);
        texts.join("\n")
    }

    /// The call in one line of at most `limit` characters, free of secrets.
    pub fn summary(&self, limit: usize) -> String {
        match self.redacted.as_ref().or(self.script()) {
            Some(script) => one_line(&script.source, limit),
            None => one_line(&format!("{} {}", self.tool, redact(head(&self.subject, 4 * limit))), limit),
        }
    }
}

fn identity(tool: &str, arguments: &Value, intent: &Intent, cwd: &str) -> u64 {
    match (intent, arguments.as_object()) {
        (Intent::Shell { command, .. }, _) => fingerprint((command, cwd)),
        // A sum, so that the order of the fields does not matter.
        (_, Some(fields)) => fields.iter().map(fingerprint).fold(fingerprint(tool), u64::wrapping_add),
        (_, None) => fingerprint((tool, arguments)),
    }
}
