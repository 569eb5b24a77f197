//! What is known of one file.

use serde::{Deserialize, Serialize};

use crate::name::Name;
use crate::version::{Stamp, Version};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) version: Version,
    #[serde(default)]
    pub(crate) stamp: Stamp,
    /// A further write would change the stamp, and nothing is left to do for the file.
    #[serde(default)]
    pub(crate) is_settled: bool,
    pub(crate) standing: Standing,
    pub(crate) owner: Owner,
    /// A call that has not returned, and whose file this is if it does.
    #[serde(skip)]
    pub(crate) claimant: Option<i64>,
}

/// What git and its name say of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Standing {
    /// It is as committed, apart from line ends, filters and its mode.
    Clean,
    Changed,
    Untracked,
    Ignored,
    /// Git does not follow it, and it is named like build output. That puts it last in line, and never leaves it out.
    Output,
}

/// Whose work a file holds, as far as git does not have it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Owner {
    /// Some of it is the user's, or may be.
    #[default]
    User,
    /// All of it came from calls that named the file.
    Agent,
    /// It came about while a script ran. That is the agent's for an undo, and yet the user may have saved it then.
    Script,
    /// A build or a check was seen to write it, and would write it again.
    Tool,
}

impl Entry {
    /// A path at which a file tool is about to write, and where nothing is.
    pub(crate) fn absent() -> Self {
        Self {
            version: Version::Absent,
            stamp: Stamp::default(),
            is_settled: false,
            standing: Standing::Clean,
            owner: Owner::User,
            claimant: None,
        }
    }

    /// Whether it holds work of the user's that git does not have.
    pub(crate) fn is_users(&self) -> bool {
        self.owner == Owner::User && self.standing != Standing::Clean
    }

    /// Whether its loss is worth a question.
    pub(crate) fn is_at_stake(&self) -> bool {
        let comes_back_quietly = self.standing == Standing::Output && !self.version.is_unkept();
        let has_content = self.stamp.size > 0 && !matches!(self.version, Version::Link(_));
        let may_be_users = matches!(self.owner, Owner::User | Owner::Script) && self.standing != Standing::Clean;
        may_be_users && has_content && !comes_back_quietly
    }

    /// Its place in the line for room among the objects, if it needs any. The lowest goes first.
    pub(crate) fn rank(&self, name: &Name) -> Option<u8> {
        if !matches!(self.version, Version::Kept { .. } | Version::Unkept { .. }) {
            return None;
        }
        match self.standing {
            Standing::Output if self.owner == Owner::Tool => None,
            Standing::Output => Some(4),
            Standing::Clean => Some(3),
            _ if name.is_private() => Some(0),
            Standing::Changed => Some(1),
            Standing::Untracked | Standing::Ignored => Some(2),
        }
    }
}
