//! The hosts. Tool names, result markers and log formats are known here, and nowhere else.
//!
//! Each host is one module with its abilities, a decoder that turns its events into [`Input`]s, and an encoder for
//! the engine's actions. [`runs`] is the format for sessions that were recorded by anything else.

mod conversation;
pub mod dsh;
mod input;
mod lines;
pub mod offer;
mod recorded;
pub mod runs;
mod tools;
mod transcript;
pub mod web;

pub use input::{Input, ToolCall, Who};
pub use recorded::{Reader, Transcripts, log_folders, logs_below, read};
pub use transcript::{Error, Origin, Transcript};
