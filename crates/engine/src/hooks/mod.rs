//! Each module joins one part to the events that concern it.

mod commands;
pub(crate) mod lesson_tool;
pub(crate) mod recall;
