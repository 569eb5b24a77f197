//! The vocabulary that every other part shares. Nothing here touches the clock, the disk or the network.

mod language;
mod redact;
pub mod text;

pub use language::Language;
pub use redact::redact;

/// Declares regular expressions that are compiled on first use.
#[macro_export]
macro_rules! patterns {
    ($($(#[$doc:meta])* $name:ident = $pattern:expr;)+) => {$(
        $(#[$doc])*
        static $name: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new(&$pattern).expect("a built-in pattern is valid"));
    )+};
}
