use std::process::ExitCode;

/// How a command ended.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Exit {
    Success,
    /// A gate failed, or the request was refused.
    Failed,
    /// The call was wrong, or its input could not be read.
    Unreadable,
}

impl Exit {
    pub(crate) fn passed(passed: bool) -> Self {
        if passed { Self::Success } else { Self::Failed }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        match exit {
            Exit::Success => Self::SUCCESS,
            Exit::Failed => Self::FAILURE,
            Exit::Unreadable => Self::from(2),
        }
    }
}
