//! The guard: it asks before an irreversible loss, says what would be lost, and otherwise stays out of the way.
//!
//! It prevents accidents, and is not a security boundary. It is pure, given a [`View`] of the disk. `rules` holds a
//! table for each family of programs, `losses` works out which files are really at stake, and a [`Provenance`]
//! remembers which of them the session made itself. `failure_paths` foresees a step that fails, and `feedforward`
//! reads the setting of that name.

mod approval;
mod config;
mod disposable;
mod failure_paths;
mod feedforward;
mod follow;
mod git;
mod history;
mod judge;
mod losses;
mod provenance;
mod rules;
mod stakes;
mod verdict;
mod view;
pub mod wording;

pub use approval::{Question, Resolution, could_need_approval};
pub use config::Config;
pub use disposable::{
    is_generated, is_history, is_ignored_output, is_marked_as_recreated, is_named_like_output, is_private,
    is_recreated, is_temporary,
};
pub use feedforward::{SettingsRule, repaired};
pub use git::folders_of;
pub use judge::Guard;
pub use provenance::Provenance;
pub use verdict::{Advice, Risk, Verdict};
pub use view::{Commit, Entry, GitState, Listing, Record, Stake, View};
