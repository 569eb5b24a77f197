//! Improving skills with a model, offline. Nothing here changes a skill: the result is a proposal for a person.
//!
//! [`review`] has the model vote on each skill. [`evolve`] searches for a better text by trying candidates on tasks,
//! after GEPA (Agrawal et al., 2025).

mod completion;
mod dialect;
mod model;
mod pool;
mod review;
mod rollout;
mod search;
mod state;
mod tasks;
mod wording;

pub use review::{Reviewed, review};
pub use search::{Evolved, Stop, evolve, forget};
