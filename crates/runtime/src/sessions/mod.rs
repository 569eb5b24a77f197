//! `sessions.db`: each session's state between two events, and the calls that a person may let run.

mod database;
mod permits;
mod states;

pub use database::Sessions;
pub(crate) use states::{Loaded, States};
