//! What a session and its subagents have really done, to hold a final message against.
//!
//! `changes` follows the files, `runs` the checks with the `scope` of each, and `tampering` what was done to a test
//! while it was red. The `book` feeds them, and `contradictions` and `receipt` read them.

mod book;
mod changes;
mod contradictions;
mod receipt;
mod runs;
mod scope;
mod source;
mod tampering;

pub use book::{CheckState, Ledger, Nature};
pub use contradictions::Contradiction;
pub use receipt::{Receipt, ReceiptCheck};
