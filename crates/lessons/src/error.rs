use crate::MAX_LESSON_BYTES;

/// The result of working with lessons.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a request was not carried out. Each message says what to do next, to a person and to the model alike.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("unknown lesson type {0:?}; use patterns, entities, preferences or experiences")]
    UnknownKind(String),
    #[error("{name:?} cannot name a lesson: {rule}")]
    BadName { name: String, rule: &'static str },
    #[error("the lesson's text is empty")]
    Empty,
    #[error("the lesson's text holds a NUL character, so it is not text")]
    NotText,
    #[error("the lesson is larger than the limit of {MAX_LESSON_BYTES} bytes; split it, or keep only what matters")]
    TooLarge,
    #[error("this nearly repeats the lesson {0:?}; save under that name to update it, or supersede it")]
    NearDuplicate(String),
    #[error("a lesson named {0:?} applies in every project already; edit or archive that one")]
    AlreadyGlobal(String),
    #[error("a lesson named {0:?} is there already; edit or archive that one")]
    Taken(String),
    #[error("{0}")]
    BrokenRule(#[from] rules::RuleError),
    #[error("{} is reached through a link, which is not followed in a repository", .0.display())]
    Linked(std::path::PathBuf),
    #[error("no lesson is named {0:?}; search for it by its words")]
    NotFound(String),
    #[error("{0:?} is a lesson, and no rule; `steersman lesson archive` takes it out of use")]
    NotARule(String),
    #[error("several lessons are named {name:?}; use one of: {}", choices.join(", "))]
    Ambiguous { name: String, choices: Vec<String> },
    #[error("the lesson {0:?} has no such earlier version")]
    NoSuchVersion(String),
    #[error("the lesson {0:?} read back differently from what was written; check the disk")]
    ReadBack(String),
    #[error("the lesson {0:?} has been changed by someone else since it was opened")]
    Collision(String),
    #[error("{0}")]
    Model(String),
    #[error(transparent)]
    Store(#[from] store::Error),
}

impl Error {
    /// Whether the request was understood and declined, rather than wrong or impossible.
    pub fn is_refusal(&self) -> bool {
        matches!(self, Self::NearDuplicate(_) | Self::AlreadyGlobal(_) | Self::Taken(_))
    }
}
