//! Skills: procedures that the agent has written down, in the format that DSH loads.
//!
//! A [`Shelf`] is the folder of skills. Anyone's skills may lie there, and only those with our stamp are ever changed.
//! Every [`Change`] passes that one gate and keeps the version before it. The curator retires what is not used.

mod archive;
mod change;
mod config;
mod curator;
mod error;
mod lint;
mod patch;
mod proposals;
mod shelf;
mod skill;
mod usage;
mod versions;
pub mod wording;

pub use change::{Change, Draft};
pub use config::{Config, Llm, Rollouts};
pub use curator::{Curated, Fate};
pub use error::{Error, Result};
pub use lint::{Lint, lint};
pub use proposals::{Proposal, State, Suggestion};
pub use shelf::{Entry, Shelf, Status};
pub use skill::Skill;
pub use versions::diff;
