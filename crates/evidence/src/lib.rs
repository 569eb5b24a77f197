//! The record of what was decided in live sessions, and why.
//!
//! Each decision is stored once, with the exact text that was shown. `doctor` and the reports read it from here.

mod decision;
mod figures;
mod health;
mod help;
mod helps;
mod holdout;
mod journal;
mod lesson_uses;
mod listing;
mod moment;
mod note;
mod purge;
mod record;
mod sightings;
mod timeline;
mod trials;

pub use decision::{Decision, Kind};
pub use figures::{Day, Recoveries};
pub use health::Stamped;
pub use help::Help;
pub use helps::{Helped, Occasion};
pub use journal::Journal;
pub use lesson_uses::LessonUse;
pub use listing::{Filter, Place, Selection, Summary};
pub use moment::{Answer, Files, Moment};
pub use note::{Entry, Note};
pub use record::{CallRecord, Evidence};
pub use sightings::{Recurring, Sighting};
pub use timeline::{Firing, Mark, Placed};
pub use trials::{Subject, Trial};
