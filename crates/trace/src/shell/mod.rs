//! What a shell command would do, read without running it.
//!
//! `bash` and `powershell` each walk their own syntax tree, and hand simple commands to one `Reader`, which follows
//! variables, `cd` and pipes. `wrappers` looks through the likes of `sudo`, `xargs` and `sh -c` to the command that
//! really runs. The result is a flat list of [`Command`]s, each of which can tell its [`Effect`]s on files.

mod bash;
mod command;
mod effects;
mod find;
mod inline;
mod powershell;
mod programs;
mod reader;
mod wrappers;

pub use command::{Command, Place};
pub use effects::Effect;
pub use programs::Check;
use serde::{Deserialize, Serialize};

/// A longer command is not parsed.
pub const MAX_COMMAND_BYTES: usize = 256 * 1024;

/// The language of a shell command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    /// Bash, and the shells like it.
    #[default]
    #[serde(alias = "sh", alias = "zsh")]
    Bash,
    /// PowerShell.
    #[serde(alias = "pwsh")]
    PowerShell,
}

/// One shell call.
#[derive(Clone, Debug)]
pub struct Script {
    /// As it was written.
    pub source: String,
    /// Its simple commands, in the order they would start.
    pub commands: Vec<Command>,
    /// False if some of it has a syntax error or is past the limits, so that `commands` may be missing some.
    pub complete: bool,
}

impl Script {
    /// Reads `source` as it would run in the folder `cwd`.
    pub fn parse(source: &str, dialect: Dialect, cwd: &str) -> Self {
        let mut reader = reader::Reader::new(cwd);
        reader.script(source, dialect);
        Self { source: source.to_owned(), commands: reader.commands, complete: reader.complete }
    }

    /// Its effects on this machine's files, in order.
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.commands.iter().filter(|command| command.place == Place::Here).flat_map(|command| &command.effects)
    }
}
