//! What a shell command would do, read without running it.
//!
//! `bash` and `powershell` each walk their own syntax tree, and hand simple commands to one `Reader`, which follows
//! variables, `cd` and pipes. `wrappers` looks through the likes of `sudo`, `xargs` and `sh -c` to the command that
//! really runs. The result is a flat list of [`Command`]s, each of which can tell its [`Effect`]s on files.

mod bash;
mod changes;
mod check;
mod command;
mod effect;
mod find;
mod inline;
mod powershell;
mod programs;
mod reader;
mod remotes;
mod runners;
mod script;
mod syntax;
mod tasks;
mod values;
mod wrappers;

pub use check::Check;
pub use command::{Command, Link, Place};
pub use effect::Effect;
pub use reader::{MAX_COMMAND_BYTES, temporary_name};
pub use script::Script;
pub use syntax::Dialect;
pub(crate) use tasks::kind_of_task;
pub use wrappers::program_name;
