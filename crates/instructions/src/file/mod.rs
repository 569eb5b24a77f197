//! Instruction files, such as an AGENTS.md or a CLAUDE.md.

mod blocks;
mod demands;
mod loaded;
mod proposal;
mod triggers;

pub use loaded::Loaded;
pub use proposal::{Proposal, proposals};
