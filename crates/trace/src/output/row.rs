//! The shape of a row in the tables of output.

use shell::Check;

use crate::Tally;

/// What a line says about the run that printed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// Nothing, though a later row would take it for something.
    Nothing,
    /// A task begins.
    Starts,
    /// It counts, and more of the tally follows.
    Part,
    /// One suite ended. It is red if it counts failures.
    Suite,
    /// The whole run ended. It is red if it counts failures.
    Summary,
    /// All is well so far.
    Passed,
    /// The code compiled, which says nothing of its tests.
    Compiled,
    /// There was nothing to run.
    NoTests,
    /// The named test failed.
    FailedTest,
    /// Tests that failed have passed on a retry.
    Retried,
    /// The runner's own word that the run failed.
    Failed,
    /// A compiler or a linter finds fault with the code.
    Diagnostic,
    /// An error, which a run that goes on to pass may also log.
    Error,
    /// An exception, which such a run may log too.
    Exception,
    /// A wrapper says that what it ran failed, and not why.
    GaveUp,
}

/// How a line counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Count {
    Not,
    /// `3 passed, 1 failed`
    NumberFirst,
    /// `Passed: 3, Failed: 1`
    WordFirst,
    /// `failures=1`, out of a total that an earlier line gave.
    OutOfTotal,
    /// It stands for one test, with the result that it names.
    One,
    /// As `WordFirst`, in a line that is printed again as the run goes on. Only the last counts.
    Running,
    /// It stands for one test with this result, unless another line counts them all.
    Fallback(Tally),
    /// The pattern captures `passed`, `failed` and `skipped`.
    Captured,
}

pub(super) struct Row {
    /// The tool or the sort of line.
    #[cfg_attr(not(test), expect(dead_code, reason = "it names the row to readers and in tests"))]
    pub(super) name: &'static str,
    pub(super) meaning: Meaning,
    /// May capture the `test` and `file` that failed, or the `task` that it is about. Classes match ASCII only.
    pub(super) pattern: &'static str,
    #[cfg_attr(not(test), expect(dead_code, reason = "a test checks it"))]
    pub(super) example: &'static str,
    pub(super) count: Count,
    pub(super) kind: Option<Check>,
    /// The `output` that the catalogue gives the runners that print it, if only they do.
    pub(super) format: Option<&'static str>,
}

pub(super) const fn row(name: &'static str, meaning: Meaning, pattern: &'static str, example: &'static str) -> Row {
    Row { name, meaning, pattern, example, count: Count::Not, kind: None, format: None }
}

impl Row {
    pub(super) const fn counts(self, count: Count) -> Self {
        Self { count, ..self }
    }

    pub(super) const fn of(self, kind: Check) -> Self {
        Self { kind: Some(kind), ..self }
    }

    pub(super) const fn by(self, format: &'static str) -> Self {
        Self { format: Some(format), ..self }
    }
}
