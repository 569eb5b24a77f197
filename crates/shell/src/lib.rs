//! What a shell command would do, read without running it.
//!
//! `bash` and `powershell` each walk their own syntax tree, and hand simple commands to one `Reader`, which follows
//! variables, `cd` and pipes. `wrappers` looks through the likes of `sudo`, `xargs` and `sh -c` to the command that
//! really runs. The result is a flat list of [`Command`]s.
//!
//! All that is known of a program stands in its entry in the `catalogue`. From that, a command tells its verb and
//! operands, its [`Kind`]s, its [`Scope`] if it is a check, and its [`Effect`]s on files. A program without an entry
//! may do anything.

mod arguments;
mod bash;
mod branches;
mod catalogue;
mod changes;
mod checks;
mod command;
mod effect;
mod find;
mod git;
mod inline;
mod kind;
mod nested;
pub mod path;
mod powershell;
mod programs;
mod reader;
mod remotes;
mod scope;
mod script;
mod shown;
mod syntax;
mod values;
mod words;
mod wrappers;

pub use arguments::Operand;
pub use branches::{Destination, Switch};
pub use catalogue::{is_known, program_name, runner_names};
pub use checks::kind_of_task;
pub use command::{Command, Link, Place};
pub use effect::Effect;
pub use kind::{Check, Kind};
pub use reader::{MAX_COMMAND_BYTES, temporary_name};
pub use scope::Scope;
pub use script::Script;
pub use shown::{Search, Shown};
pub use syntax::Dialect;
pub use words::{is_flag, listed, space_humps};
