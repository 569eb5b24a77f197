pub(crate) const MAX_VALUES: usize = 50;
pub(crate) const MAX_VALUE_BYTES: usize = 300;

/// Why a rule cannot be enforced. Each message says how to mend it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum RuleError {
    #[error("a rule needs a trigger: `command`, `path`, `read` or `finish`")]
    NoTrigger,
    #[error("a rule needs an `action`: block, ask or remind")]
    NoAction,
    #[error("{0:?} is no action; use block, ask or remind")]
    UnknownAction(String),
    #[error("a rule has no key {key:?}; use {known}")]
    UnknownKey { key: String, known: String },
    #[error("`{0}` must be a text, or a list of texts")]
    NotText(&'static str),
    #[error("`{0}` must be true or false")]
    NotASwitch(&'static str),
    #[error("a rule has at most {MAX_VALUES} triggers and as many conditions, each of at most {MAX_VALUE_BYTES} bytes")]
    TooLarge,
    #[error("{0:?} is not one program with its leading words, such as \"npm install\"")]
    NotWords(String),
    #[error("{pattern:?} is no pattern from the project's root: {problem}")]
    BadPattern { pattern: String, problem: String },
    #[error("`{key}` cannot be {value:?}: {problem}")]
    BadValue { key: &'static str, value: String, problem: String },
    #[error("`{condition}` goes only with {triggers}, and a rule with it can have no other trigger")]
    Misplaced { condition: &'static str, triggers: &'static str },
    #[error("no one can be asked at the end of a turn; use block or remind")]
    AsksTooLate,
    #[error("a reminder arrives after the command has run, which is too late for `require`; use block or ask")]
    RemindsTooLate,
    #[error(
        "a part of it looks like a secret, and would be redacted; write that part as a pattern, such as `[A-Z0-9]+`"
    )]
    Redacted,
    #[error("it {} on the example {example:?}{note}", if *.fired { "fires" } else { "does not fire" })]
    FailsExample { example: String, fired: bool, note: String },
    #[error("its front matter cannot be read: {0}")]
    Unreadable(String),
}

impl RuleError {
    pub(crate) fn bad_value(key: &'static str, value: &str, problem: impl ToString) -> Self {
        Self::BadValue { key, value: value.to_owned(), problem: problem.to_string() }
    }

    pub(crate) fn bad_pattern(pattern: &str, problem: impl ToString) -> Self {
        Self::BadPattern { pattern: pattern.to_owned(), problem: problem.to_string() }
    }
}
