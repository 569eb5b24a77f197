//! The hosts. Tool names, result markers and log formats are known here, and nowhere else.
//!
//! Each host is one module with its abilities, a decoder that turns its events into [`Input`]s, and an encoder for
//! the engine's actions. [`runs`] is the format for sessions that were recorded by anything else.

pub mod claude;
pub mod codex;
mod conversation;
pub mod dsh;
pub mod hook;
mod input;
mod json;
mod lines;
pub mod mcp;
pub mod offer;
mod recorded;
pub mod runs;
pub mod setup;
mod shell_argument;
mod tools;
mod transcript;
pub mod web;

pub use input::{Input, ToolCall, Who};
pub use recorded::{Listing, Log, Reader, Transcripts, log_folders, logs_below, read};
pub use transcript::{Error, Origin, Site, Transcript};

/// The hosts that reach us through `steersman hook`.
pub const WITH_HOOKS: [&hook::Host; 2] = [&claude::HOST, &codex::HOST];
