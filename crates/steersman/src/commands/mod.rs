//! One module for each command, or family of commands: its arguments, and how its result is printed.

pub(crate) mod audit;
pub(crate) mod config;
pub(crate) mod connect;
pub(crate) mod curate;
pub(crate) mod diff;
pub(crate) mod doctor;
pub(crate) mod gates;
pub(crate) mod guard;
pub(crate) mod improve;
pub(crate) mod index;
pub(crate) mod learn;
pub(crate) mod lesson;
mod lesson_edit;
mod lesson_import;
pub(crate) mod migrate;
pub(crate) mod purge;
pub(crate) mod recall;
pub(crate) mod receipt;
pub(crate) mod remember;
pub(crate) mod replay;
pub(crate) mod report;
mod report_effect;
pub(crate) mod rule;
pub(crate) mod skill;
pub(crate) mod status;
pub(crate) mod ui;
pub(crate) mod undo;
