//! The user's rules: lessons that speak when a command is run or a path is touched.
//!
//! A [`Rule`] has [`Terms`], which say what it fires on and whether it blocks, asks or reminds. A [`Rulebook`] holds
//! all that are in force in one working copy, and gives a [`Ruling`] on a call. Pure, given a view of the disk. A rule
//! can only tighten, so no rule hides another, and the strictest one that fires decides.

mod accesses;
mod book;
mod commands;
mod error;
mod excuses;
mod paths;
mod rule;
mod tampering;
pub mod wording;

pub use accesses::Roots;
pub use book::{Firing, Objection, Rulebook, Ruling};
pub use error::RuleError;
pub use rule::{Action, Rule, Terms};
