//! Pairing a failure with its fix, and judging a lesson by what has followed it. Pure.
//!
//! A [`Learner`] follows one session. Each failure opens an episode, which a success at the same goal closes. Only if
//! what lay between is known to have made the difference does the episode become a [`Case`] with a fix: a wrong lesson
//! is worse than none. [`Trials`] notes what follows each lesson that is given, and a [`Record`] adds that up.

mod case;
mod config;
mod episode;
mod fix;
mod learner;
mod record;
mod safety;
mod trials;
pub mod wording;

pub use case::{Case, Fix, Origin, name, name_prefix};
pub use config::Config;
pub use learner::{Finding, Learner};
pub use record::{Record, Standing, Verdict};
pub use trials::{Concern, Trials};
