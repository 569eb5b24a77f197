//! Pairing a failure with its fix, and judging a lesson by what has followed it. Pure.
//!
//! A [`Learner`] follows one session. Each failure opens an episode, which a success at the same goal closes. Only if
//! what lay between is known to have made the difference does the episode become a [`Case`] with a fix: a wrong lesson
//! is worse than none. [`Trials`] notes what follows each lesson that is given, and a [`Record`] adds that up.

mod case;
mod config;
mod credit;
mod episode;
mod fix;
mod goal;
mod learner;
mod likeness;
mod own;
mod record;
mod refusal;
mod safety;
mod spelling;
mod step;
mod trials;
mod trouble;
pub mod wording;

pub use case::{Case, Fix, Origin, literal_name_prefix, name, name_prefix};
pub use config::Config;
pub use goal::{Job, goal_keys};
pub use learner::{Finding, Learner};
pub use record::{Record, Standing, Verdict};
pub use refusal::refusal;
pub use trials::{Concern, Trials};
