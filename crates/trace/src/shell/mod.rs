//! What a shell command would do, read without running it.
//!
//! `bash` and `powershell` each walk their own syntax tree, and hand simple commands to one `Reader`, which follows
//! variables, `cd` and pipes. `wrappers` looks through the likes of `sudo`, `xargs` and `sh -c` to the command that
//! really runs. The result is a flat list of [`Command`]s, each of which can tell its [`Effect`]s on files.

mod bash;
mod changes;
mod command;
mod effect;
mod find;
mod inline;
mod powershell;
mod programs;
mod reader;
mod script;
mod syntax;
mod values;
mod wrappers;

pub use command::{Command, Place};
pub use effect::Effect;
pub use programs::Check;
pub use reader::MAX_COMMAND_BYTES;
pub use script::Script;
pub use syntax::Dialect;
