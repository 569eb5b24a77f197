//! Each module hands one part the events that concern it, and turns its answers into effects.

pub(crate) mod approval;
pub(crate) mod control;
pub(crate) mod corrections;
pub(crate) mod gates;
pub(crate) mod guard;
pub(crate) mod holdout;
pub(crate) mod learning;
pub(crate) mod recall;
pub(crate) mod rules;
pub(crate) mod snapshots;
