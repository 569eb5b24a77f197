//! The one record of a working copy: what git could not give back, and whose change each is.
//!
//! Around each call that may write there is a `capture`. Its `look` compares the disk with the `inventory`, its `scan`
//! puts new contents into `objects`, and `authorship` and `filing` enter the changes in the `log` under the call that
//! `blame` puts them down to. The guard asks the [`Record`] what is at stake, the gate gets each call's [`CallChanges`],
//! and an undo is a `plan` over the log. None of a repository's programs ever run, and only an undo that brings back a
//! branch or a stash writes to a `.git`.

mod authorship;
mod blame;
mod browse;
mod calls;
mod capture;
mod change;
mod config;
mod contents;
mod diff;
mod edits;
mod entry;
mod error;
mod fates;
mod filing;
mod footprint;
mod git;
mod given_up;
mod in_use;
mod inventory;
mod keeper;
mod log;
mod look;
mod losses;
mod name;
mod naming;
mod news;
mod objects;
mod packs;
mod painter;
mod places;
mod plan;
mod record;
mod refs;
mod restore;
mod room;
mod scan;
mod secrets;
mod selection;
mod spans;
mod sql;
mod standings;
mod survey;
mod targets;
mod undo;
mod upkeep;
mod version;
mod versioning;
mod walk;
pub mod wording;
mod work;

pub use browse::{Account, Listing, Snapshot, Touched};
pub use calls::{Boundary, Call, CallChanges, Continuation, Return};
pub use capture::Gaps;
pub use change::Author;
pub use config::Config;
pub use diff::{Diff, Difference, FileDiff};
pub use error::{Error, Result};
pub use fates::Fate;
pub use footprint::Footprint;
pub use keeper::Snapshots;
pub use log::Turn;
pub use news::Lost;
pub use painter::{Painter, Tone};
pub use plan::{Plan, Request};
pub use record::Record;
pub use spans::Span;
pub use targets::Skip;
