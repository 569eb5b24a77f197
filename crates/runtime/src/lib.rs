//! Everything around the engine that touches the clock, the disk or a thread.
//!
//! For each event a [`Runtime`] locks the session, loads it, has the engine decide, carries out the effects and saves
//! it. Evidence is written on a thread of its own, so that no reply waits for it. A [`Replay`] gives recorded sessions
//! to the same engine, with no disk to look at.

mod audit;
mod background;
mod checkout;
mod commands;
mod inputs;
mod judge;
mod locked;
mod offer;
mod places;
mod problems;
mod recorder;
mod replay;
mod resume;
mod rule_list;
mod runtime;
mod scorebook;
mod services;
mod sessions;
mod sites;
mod suggestions;
mod tally;
mod tools;
mod trial;
mod undoing;
mod world;

pub use audit::{Audit, Incident};
pub use checkout::DiskCheckout;
pub use engine::Action;
pub use judge::{Judge, Judgement, Stance};
pub use places::disk;
pub use replay::{Replay, Replayed};
pub use runtime::{Runtime, Start};
pub use scorebook::{Regression, Report, Scorebook, Scored};
pub use sessions::Sessions;
pub use sites::Sites;
pub use suggestions::{Habits, Suggestion};
pub use tally::CountedRule;
pub use trial::{PastFiring, Trial};
pub use undoing::entry_of_undo;
