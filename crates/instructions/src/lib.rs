//! What people tell an agent to keep to, in English or Chinese. Pure.
//!
//! [`Corrections`] notices a lasting preference in a prompt. Of an instruction file such as an AGENTS.md,
//! a [`Reading`] finds what a rule could enforce, and [`Loaded`] remembers what the model has been given already.
//! All of it goes by wording, which is kept in tables, and stays silent when in doubt.

mod file;
mod prompt;
mod sentences;
pub mod wording;

pub use file::{Left, Loaded, Proposal, Reading};
pub use prompt::Corrections;
