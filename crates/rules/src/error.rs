pub(crate) const MAX_TRIGGERS: usize = 50;
pub(crate) const MAX_TRIGGER_BYTES: usize = 300;

/// Why a rule cannot be enforced. Each message says how to mend it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum RuleError {
    #[error("a rule needs a `command` or a `path`")]
    NoTrigger,
    #[error("a rule needs an `action`: block, ask or remind")]
    NoAction,
    #[error("{0:?} is no action; use block, ask or remind")]
    UnknownAction(String),
    #[error("`{0}` must be a text, or a list of texts")]
    NotText(&'static str),
    #[error("a rule has at most {MAX_TRIGGERS} triggers, each of at most {MAX_TRIGGER_BYTES} bytes")]
    TooLarge,
    #[error("{0:?} is not one program with its leading words, such as \"npm install\"")]
    NotWords(String),
    #[error("{pattern:?} is no pattern from the project's root: {problem}")]
    BadPattern { pattern: String, problem: String },
    #[error("its front matter cannot be read: {0}")]
    Unreadable(String),
}
