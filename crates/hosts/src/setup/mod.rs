//! Entering Steersman in a host's settings, and taking it out again.
//!
//! These files are the user's. Nothing here writes one: [`Setup`] works out each [`Edit`], so that all of them can be
//! shown or refused before any is made.

mod command;
mod edit;
mod host;
mod json;
mod plugin;
mod slash;
mod toml;

pub use edit::{Edit, Error};
pub use host::{Host, Setup, own_folders};
pub use plugin::files as plugin_files;
