//! What git could not give back, kept before each call that may write.
//!
//! A working copy's state is its commit, and a version of each file that differs from that. `scan` finds the state and
//! puts new contents into `objects`; `compare` says what has changed since the state before; and the `log` files those
//! changes under the call that was running. So the log accounts for every change, and `undo` can take back one step
//! without touching what others have changed since. Nothing is ever written to a `.git`, and none of its programs run.

mod browse;
mod compare;
mod config;
mod error;
mod git;
mod keeper;
mod log;
mod losses;
mod name;
mod objects;
mod restore;
mod scan;
mod secrets;
mod state;
mod targets;
mod undo;
mod upkeep;
pub mod wording;

pub use browse::{Account, Difference, Touched};
pub use config::Config;
pub use error::{Error, Result};
pub use keeper::{Aftermath, Call, Snapshots};
pub use log::Snapshot;
pub use targets::Skip;
pub use undo::{Plan, Request};
