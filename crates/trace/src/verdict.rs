//! What one command of a call came to.

use serde::{Deserialize, Serialize};

use crate::Failure;
use shell::Check;

/// How a command came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It is known to have worked.
    Passed,
    /// It is known not to have.
    Failed,
    /// Neither its status nor its output tells, or it may never have run.
    Unknown,
}

/// A runner's own count of its tests, or of a checker's errors as `failed`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Tally {
    pub passed: u32,
    pub failed: u32,
    pub skipped: u32,
}

/// One run of tests, a linter, a type checker or a build. A task such as `make check` may hold several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CheckRun {
    /// The index of its command among the call's.
    pub command: usize,
    /// What it checks.
    pub kind: Check,
    /// How it came out. A run of no tests at all is unknown.
    pub verdict: Verdict,
    /// What it counted.
    pub tally: Option<Tally>,
    /// Why it failed.
    pub failure: Option<Failure>,
    /// A compiler or a linter has pointed at the code.
    pub has_diagnostics: bool,
    /// The names and the files of the first few tests that failed, as the runner printed them.
    pub failing: Vec<String>,
}
