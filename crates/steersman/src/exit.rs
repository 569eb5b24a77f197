/// How a command ended, when it was understood and could be carried out.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Exit {
    Success,
    Failed,
    Unreadable,
}

impl Exit {
    pub(crate) fn passed(passed: bool) -> Self {
        if passed { Self::Success } else { Self::Failed }
    }
}
