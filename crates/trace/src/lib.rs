//! The vocabulary that every other part shares. Nothing here touches the clock, the disk or the network.
//!
//! A host's decoder makes an [`Invocation`] and later a [`Report`]. They are read once, into a [`Call`] and an [`Outcome`], and
//! control, the guard, the gates and the learner all work from that one reading.

mod call;
mod failure;
mod invocation;
mod judge;
mod language;
mod outcome;
mod output;
pub mod path;
mod phrases;
mod redact;
pub mod sameness;
pub mod shell;
pub mod text;
mod verdict;

pub use call::{Act, Call};
pub use failure::{Class, Failure};
pub use invocation::{Approval, Edit, FileChange, Intent, Invocation};
pub use language::{Bilingual, Language};
pub use outcome::{Ending, Observation, Outcome, Report};
pub use phrases::Phrases;
pub use redact::redact;
#[doc(hidden)]
pub use regex::Regex;
pub use verdict::{CheckRun, Tally, Verdict};

/// Declares regular expressions that are compiled on first use.
#[macro_export]
macro_rules! patterns {
    ($($(#[$doc:meta])* $name:ident = $pattern:expr;)+) => {$(
        $(#[$doc])*
        static $name: std::sync::LazyLock<$crate::Regex> =
            std::sync::LazyLock::new(|| $crate::Regex::new(&$pattern).expect("a built-in pattern is valid"));
    )+};
}

/// Whether `word` is among the space-separated words of `list`. Tables written so are easy to read and to extend.
pub fn listed(list: &str, word: &str) -> bool {
    // No loop is hotter in a tool call, and bytes are split three times as fast as characters.
    !word.is_empty() && list.as_bytes().split(|byte| *byte == b' ').any(|entry| entry == word.as_bytes())
}
