use tree_sitter::Node;

use crate::reader::{Reader, Stream};
use crate::{Command, Dialect, Effect, Place, bash, powershell};

/// One shell call.
#[derive(Clone, Debug)]
pub struct Script {
    /// As it was written.
    pub source: String,
    /// Its simple commands, in the order they would start.
    pub commands: Vec<Command>,
    /// False if some of it has a syntax error or is past the limits, so that `commands` may be missing some.
    pub complete: bool,
    /// The folder that it leaves its shell in, if every `cd` in it runs and works.
    pub ends_in: String,
}

impl Script {
    /// Reads `source` as it would run in the folder `cwd`.
    pub fn parse(source: &str, dialect: Dialect, cwd: &str) -> Self {
        let mut reader = Reader::new(cwd, walk);
        reader.script(source, dialect);
        Self {
            source: source.to_owned(),
            commands: reader.commands,
            complete: reader.complete,
            ends_in: reader.shell.cwd,
        }
    }

    /// Its effects on this machine's files, in order.
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.commands.iter().filter(|command| command.place == Place::Here).flat_map(|command| &command.effects)
    }
}

fn walk(reader: &mut Reader, dialect: Dialect, root: Node, source: &str) -> Stream {
    match dialect {
        Dialect::Bash => bash::read(reader, root, source),
        Dialect::PowerShell => powershell::read(reader, root, source),
    }
}
