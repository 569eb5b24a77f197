//! Gates between the agent's work and its word on that work. Pure, given a view of the [`Files`].
//!
//! A [`Gate`] is asked for by name: it verifies claimed files, a plan or an acceptance record. The delivery gate needs
//! no asking: the [`Ledger`] keeps what a session has really done, and finds where a final message contradicts it.
//! The [`Receipt`] states the facts of a turn, whatever the message says.

mod arguments;
mod claim;
mod config;
mod delivery;
mod finding;
mod gate;
mod ledger;
mod message;
mod receipt;
mod source;
mod verifiers;
pub mod wording;
mod writes;

pub use claim::{Claim, Files};
pub use config::{Config, ProjectCheck};
pub use delivery::{Decision, Delivery, RequiredCheck, Stop};
pub use finding::{Finding, Grade};
pub use gate::{Gate, LessonUsage, Ruling};
pub use ledger::{CheckState, Contradiction, Ledger, Milestone, Seen};
pub use receipt::{ChangedFile, Commit, GitFacts, Receipt, ReceiptCheck, Work};
pub use writes::ClaimedWrites;
