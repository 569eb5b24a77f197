//! The control loop: it observes every call, and speaks only when the agent is stuck. Pure.
//!
//! A [`Monitor`] follows one session. `estimate` holds the failure estimate and the mode, `gauges` the quantities
//! that are only reported, and `detectors` the patterns that earn a [`Notice`]. [`wording`] holds every text.

mod config;
mod detectors;
mod estimate;
mod gauges;
mod mode;
mod monitor;
mod sandbox;
mod seen;
pub mod wording;

pub use config::Config;
pub use estimate::{Estimate, Switch};
pub use gauges::Gauges;
pub use mode::Mode;
pub use monitor::{Monitor, Notice, Reaction};
pub use sandbox::{Sandbox, SandboxChange};
