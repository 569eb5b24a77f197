//! The vocabulary that every other part shares. Nothing here touches the clock, the disk or the network.
//!
//! A host's decoder makes an [`Invocation`] and later a [`Report`]. They are read once, into a [`Call`] and an [`Outcome`], and
//! control, the guard, the gates and the learner all work from that one reading.

mod call;
mod class;
mod failure;
mod invocation;
mod judge;
mod names;
mod outcome;
mod output;
mod phrases;
mod redact;
pub mod sameness;
pub mod text;
mod verdict;

pub use call::{Act, Call};
pub use class::Class;
pub use failure::Failure;
pub use invocation::{Approval, Edit, FileChange, Intent, Invocation};
pub use names::{at_most, some_of};
pub use outcome::{Ending, Observation, Outcome, Report};
pub use phrases::Phrases;
pub use redact::redact;
#[doc(hidden)]
pub use regex::Regex;
pub use shell::{listed, path};
pub use verdict::{CheckRun, Tally, Verdict};
pub use words::Language;

/// Declares regular expressions that are compiled on first use.
#[macro_export]
macro_rules! patterns {
    ($($(#[$doc:meta])* $name:ident = $pattern:expr;)+) => {$(
        $(#[$doc])*
        static $name: std::sync::LazyLock<$crate::Regex> =
            std::sync::LazyLock::new(|| $crate::Regex::new(&$pattern).expect("a built-in pattern is valid"));
    )+};
}
