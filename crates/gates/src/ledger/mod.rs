//! What a session and its subagents have really done, to hold a final message against.
//!
//! `changes` follows the files, `runs` the checks with the `scope` of each, `commands` what a required check needs, and
//! `tampering` what was done to a test while it was red. The `book` feeds them, and `contradictions` and the receipt
//! read them. Each command gets the next tick of one clock, so a run is fresh if no change has a later tick.

mod book;
mod changes;
mod commands;
mod contradictions;
mod milestones;
mod reverts;
mod runs;
mod scope;
mod tampering;

pub use book::Ledger;
pub use changes::Seen;
pub use commands::CheckState;
pub use contradictions::Contradiction;
pub use milestones::Milestone;
pub(crate) use runs::{Run, name_of};
pub(crate) use tampering::{Means, Tampered};
