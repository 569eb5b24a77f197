//! The user's rules: lessons that speak when a command is run, a file is written or read, or a turn ends.
//!
//! A [`Rule`] has [`Terms`]: triggers, conditions and an action. A [`Rulebook`] holds those that are in force in one
//! working copy. It gives a [`Ruling`] on a call, finds each [`Breach`] in what a call has really changed, and says what
//! stands against the end of a turn. Pure, given a [`Scene`]. A rule can only tighten, so no rule hides another, and
//! the strictest one that fires decides.

mod accesses;
mod book;
mod branches;
mod commands;
mod cues;
mod deeds;
mod error;
mod examples;
mod excuses;
mod expressions;
mod fields;
mod firing;
mod hindsight;
mod lines;
mod matcher;
mod paths;
mod rule;
mod scene;
mod searches;
mod tampering;
mod terms;
mod validity;
pub mod wording;

pub use book::Rulebook;
pub use error::RuleError;
pub use examples::{example_read, example_write};
pub use firing::{Firing, Objection, Reason, Ruling};
pub use hindsight::{Aftermath, Breach, TurnEnd};
pub use rule::Rule;
pub use scene::{Checkout, Scene};
pub use terms::{Action, Terms};
