//! What an output meaning, whichever command printed it.
//!
//! `lines` takes off colours and the prefixes of task runners. `signs` looks each line up in the tables of `tallies`
//! and `errors`. `cause` picks the line that says what went wrong.

mod cause;
mod errors;
mod lines;
mod missing;
mod row;
mod signs;
mod tallies;

pub(crate) use cause::{cause, failing};
pub(crate) use lines::{Line, is_trouble, lines};
pub(crate) use missing::missing_command;
pub(crate) use row::Meaning;
pub(crate) use signs::{Sign, signs, total};
