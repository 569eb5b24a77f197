//! Skills: procedures that the agent has written down, as the SKILL.md folders that every host loads.
//!
//! A [`Shelf`] is the folder of skills. Anyone's skills may lie there, and only those with our stamp are ever changed.
//! Every [`Change`] passes that one gate and keeps the version before it. The curator retires what is not used.
//!
//! There is one shelf in the home and one in each working copy. [`Shelves`] are the two that an agent sees. Hosts that
//! look elsewhere are [`HostFolders`], and get a link to each of our skills.

mod archive;
mod authorship;
mod change;
mod config;
mod curator;
mod error;
mod host_folders;
mod links;
mod lint;
mod patch;
mod proposals;
mod request;
mod shelf;
mod shelves;
mod skill;
mod usage;
mod versions;
pub mod wording;
mod working_copy;

pub use change::{Change, Draft};
pub use config::{Config, Llm, Rollouts};
pub use curator::{Curated, CuratorAction};
pub use error::{Error, Result};
pub use host_folders::{HostFolder, HostFolders};
pub use links::LinkChange;
pub use lint::{Lint, lint};
pub use proposals::{Proposal, State, Suggestion};
pub use request::Request;
pub use shelf::{Entry, Scope, Shelf, Status};
pub use shelves::Shelves;
pub use skill::Skill;
pub use versions::diff;
