use std::process::ExitCode;

/// How a command ended.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Exit {
    Success = 0,
    /// A gate failed, or the request was refused.
    Failed = 1,
    /// The call was wrong, or its input could not be read.
    Unreadable = 2,
}

impl Exit {
    pub(crate) fn passed(passed: bool) -> Self {
        if passed { Self::Success } else { Self::Failed }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}
