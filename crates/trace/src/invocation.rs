//! A tool call in terms that every host shares. Which tool does what is for a host's decoder to say.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::redact::redact;
use crate::text::head;
use shell::{Dialect, Effect, Shown};

/// Only this much of a command is saved while its background job runs.
const KEPT_CHARS: usize = 2000;

/// A tool call as a host's decoder reports it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Invocation {
    /// Pairs the call with its result.
    pub id: String,
    /// The id of the [`Intent::Delegate`] call that made this one.
    pub within: Option<String>,
    /// The tool's name, which is only shown and compared.
    pub tool: String,
    /// Its arguments, without those that the model rewords freely.
    pub arguments: Value,
    /// The file, pattern or name that it is about.
    pub subject: String,
    /// The files whose text a tool shows the model, as it spells them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shown: Vec<Shown>,
    /// Where it starts, seen from the session's folder.
    pub folder: String,
    /// The shell or terminal that it runs in, if that outlives the call, so that a `cd` holds for the next.
    #[serde(default)]
    pub lasting_shell: Option<String>,
    /// What it asks for.
    pub intent: Intent,
    /// It asks for wider rights than the session has.
    pub widens_rights: bool,
}

/// What a tool call asks for.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub enum Intent {
    /// To run a shell command.
    Shell {
        /// The command.
        command: String,
        /// Its language.
        dialect: Dialect,
        /// Only its start was kept. That it breaks off is then no fault of the command's.
        abridged: bool,
    },
    /// To write a file.
    Write {
        /// The file.
        path: String,
        /// All of it is replaced.
        whole: bool,
        /// The texts that go in, as far as the host tells.
        edits: Vec<Edit>,
    },
    /// To delete files or folders.
    Delete {
        /// What is deleted.
        paths: Vec<String>,
        /// A folder may go with all that it holds.
        recursive: bool,
    },
    /// To change or move any number of files at once. Their paths are as the patch spells them.
    Patch(Vec<FileChange>),
    /// To read or search.
    Read,
    /// To wait for a job, or ask after one.
    Wait,
    /// To run a program that makes other tool calls. Those are the ones that count.
    Delegate,
    /// To hand work to another agent, or to get its report.
    Subagent {
        /// It only waits for the report.
        waits: bool,
    },
    /// To plan, ask or look something up, which neither runs nor changes code.
    Bookkeeping,
    /// Something that we know nothing about.
    #[default]
    Other,
}

/// What a file tool does to one file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FileChange {
    /// The file, and what becomes of it.
    pub effect: Effect,
    /// The texts that go in, as far as the host tells.
    pub edits: Vec<Edit>,
}

/// A text that goes into a file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Edit {
    /// The text that it replaces, unless it is the whole file.
    pub from: Option<String>,
    /// The new text.
    pub to: String,
}

/// What came of asking the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Approval {
    /// They agreed.
    Granted,
    /// They did not.
    Rejected,
    /// No one could be asked.
    Unavailable,
}

impl Invocation {
    /// A shell command that comes from no host.
    pub fn shell(command: &str, dialect: Dialect) -> Self {
        let intent = Intent::Shell { command: command.to_owned(), dialect, abridged: false };
        Self { tool: "shell".to_owned(), arguments: command.into(), intent, ..Self::default() }
    }

    /// What may be saved of a shell call: the start of its command, free of secrets.
    pub fn kept(&self) -> Option<Self> {
        let Intent::Shell { command, dialect, abridged } = &self.intent else { return None };
        let start = head(command, KEPT_CHARS);
        let abridged = *abridged || start.len() < command.len();
        Some(Self {
            tool: self.tool.clone(),
            folder: self.folder.clone(),
            intent: Intent::Shell { command: redact(start), dialect: *dialect, abridged },
            widens_rights: self.widens_rights,
            ..Self::default()
        })
    }
}
