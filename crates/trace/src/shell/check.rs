//! The kinds of check.

/// A command whose outcome says whether the work is sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub enum Check {
    /// It runs tests.
    Tests,
    /// It runs a linter, or checks the format.
    Lint,
    /// It checks types.
    Types,
    /// It compiles.
    Build,
}
