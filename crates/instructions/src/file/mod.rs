//! Instruction files, such as an AGENTS.md or a CLAUDE.md.

mod blocks;
mod git_actions;
mod loaded;
mod phrasing;
mod proposal;
mod requirements;
mod sentence;
mod triggers;

pub use loaded::Loaded;
pub use proposal::{Left, Proposal, Reading};
