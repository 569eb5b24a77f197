//! Each module joins one part to the events that concern it.

pub(crate) mod commands;
mod control;
pub(crate) mod control_tools;
pub(crate) mod gates;
pub(crate) mod guard;
pub(crate) mod learning;
pub(crate) mod lesson_tool;
pub(crate) mod recall;
pub(crate) mod skill_tool;
