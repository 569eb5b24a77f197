use serde::Serialize;

/// How one condition came out. A gate comes out as its worst condition does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    /// It holds.
    Passed,
    /// A file that would tell cannot be read.
    Unreadable,
    /// It does not hold.
    Failed,
}

/// One condition of a gate.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// How it came out.
    pub grade: Grade,
    /// Why.
    pub text: String,
}

impl Finding {
    pub(crate) fn of(holds: bool, passed: impl Into<String>, failed: impl Into<String>) -> Self {
        if holds { Self { grade: Grade::Passed, text: passed.into() } } else { Self::failed(failed) }
    }

    pub(crate) fn failed(text: impl Into<String>) -> Self {
        Self { grade: Grade::Failed, text: text.into() }
    }
}
