//! DeepSeek Harness, from 0.1.0 to 0.2.
//!
//! A log keeps a result only as the text that the model saw, so `results` reads live results from that text too, and a
//! replay sees what the session saw.

mod encode;
mod live;
pub(crate) mod log;
mod markers;
mod results;
mod settings;
pub(crate) mod tools;
pub mod wire;

pub use encode::encode;
use engine::Abilities;
pub use live::{decode, hook_name};
pub use results::SHELL_TOOLS;
pub use settings::model_settings;

/// What DSH can do. The adapter does not wait for the answer to a result, so messages go with the next request.
pub const ABILITIES: Abilities =
    Abilities { title: "DSH", asks: true, speaks_any_time: false, runs_checks: true, returns_refusals: true };
