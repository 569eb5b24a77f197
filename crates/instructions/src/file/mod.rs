//! Instruction files, such as an AGENTS.md or a CLAUDE.md.

mod blocks;
mod deeds;
mod demands;
mod loaded;
mod phrasing;
mod proposal;
mod sentence;
mod triggers;

pub use loaded::Loaded;
pub use proposal::{Proposal, proposals};
