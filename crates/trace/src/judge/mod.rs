//! How each command of a call came out.
//!
//! `attribution` decides which command printed each sign. `evidence` reads a command's signs, `verdicts` sets that beside
//! the exit status and the way the commands are joined, and `checks` draws up the runs of tests, linters and builds.

mod attribution;
mod checks;
mod evidence;
mod judgement;
mod verdicts;

pub(crate) use evidence::Status;
pub(crate) use judgement::{Judgement, judge};
