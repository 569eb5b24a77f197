//! `sessions.db`: each session's state between two events, its last receipt, and the calls that a person may let run.

mod database;
mod permits;
mod receipts;
mod states;
mod whereabouts;

pub use database::Sessions;
pub(crate) use states::{Loaded, States};
