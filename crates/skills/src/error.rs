use std::path::PathBuf;

/// The result of working with skills.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a request was not carried out. Each message says what to do next.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("{0:?} cannot name a skill; use lower-case letters, digits and single hyphens, at most 64 of them")]
    BadName(String),
    #[error("no skill is named {0:?}; list the skills to see their names")]
    NotFound(String),
    #[error("the skill {0:?} is archived; restore it first")]
    Archived(String),
    #[error("the skill {0:?} was not written by the agent, so it is never changed; only its owner can edit it")]
    NotOurs(String),
    #[error("a skill named {0:?} exists; patch it, or choose another name")]
    Exists(String),
    #[error("this nearly repeats the skill {0:?}; patch or use that one instead")]
    NearDuplicate(String),
    #[error("the skill {0:?} is pinned to keep it; unpin it first, if that is really meant")]
    Pinned(String),
    #[error("the skill {name:?} has the scope `{scope}`, and keeps it; leave `scope` out")]
    OtherScope { name: String, scope: &'static str },
    #[error(
        "{0} is a link that leads out of the project's files, so it is neither read nor written; make it a folder, or use a global skill"
    )]
    LeadsOutside(PathBuf),
    #[error("{0} holds the skills of every project; work in a project's folder, or use a global skill")]
    NoProject(PathBuf),
    #[error("other files lie in {0}, where the skill belongs; move them away first")]
    InTheWay(PathBuf),
    #[error("`{0}` is empty; give it some text")]
    Empty(&'static str),
    #[error(
        "{what} would have {size} bytes, and the limit is {limit}; shorten it, or move detail into another file of the skill"
    )]
    TooLarge { what: String, size: usize, limit: usize },
    #[error("`find` matches nothing; copy it exactly from the skill. The nearest text is:\n{0}")]
    NoMatch(String),
    #[error("`find` matches {0} places; add some of the text around the one that you mean")]
    ManyMatches(usize),
    #[error("a patch cannot change the skill's `name` or `metadata`; patch its description or its body")]
    Stamp,
    #[error("the result would not load, so nothing was changed: {0}; use `edit` for the description")]
    Invalid(String),
    #[error(
        "{0:?} is not a place for a file of the skill; use a relative path inside it, other than SKILL.md and through no link"
    )]
    BadPath(String),
    #[error("the skill has no file {0:?}; load the skill to see what it refers to")]
    NoSuchFile(String),
    #[error("the skill {0:?} has no such earlier version; its history lists them")]
    NoSuchVersion(String),
    #[error("there is no proposal {0:?}; `steersman proposal list` shows them")]
    NoSuchProposal(String),
    #[error("the proposal {0:?} has been decided already")]
    Decided(String),
    #[error("the skill {0:?} has changed since this was proposed; reject the proposal, and ask for a new one")]
    Outdated(String),
    #[error("it would change nothing in the skill {0:?}")]
    NoChange(String),
    #[error(transparent)]
    Store(#[from] store::Error),
}

impl Error {
    /// Whether the request was understood and declined, rather than wrong or impossible.
    pub fn is_refusal(&self) -> bool {
        matches!(
            self,
            Self::NotOurs(_)
                | Self::Exists(_)
                | Self::NearDuplicate(_)
                | Self::Pinned(_)
                | Self::Outdated(_)
                | Self::Decided(_)
        )
    }
}
