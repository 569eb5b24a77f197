//! What happened to one path, and who did it.

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

use crate::entry::Owner;
use crate::name::Name;
use crate::version::Version;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Change {
    pub(crate) name: Name,
    pub(crate) before: Version,
    pub(crate) after: Version,
    /// Whose the file was before.
    #[serde(default)]
    pub(crate) owner: Owner,
    /// It brings work of the user's that was there before, so taking it back must leave a copy of that.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_return: bool,
    /// The file that this work was moved from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) origin: Option<Name>,
    /// It is build output or the like, and not worth a mention beside other changes.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_minor: bool,
    /// The folders that went with it and were closed to others, with their modes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) folders: Vec<(Name, u32)>,
    #[serde(skip)]
    pub(crate) cause: Cause,
    #[serde(skip)]
    pub(crate) loss: Option<Loss>,
}

/// How a change belongs to its step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Cause {
    /// The step made it.
    #[default]
    Call,
    /// It is the step's if the step returns, and until then unsure.
    Pending,
    /// It was made while the step was open, and may be anyone's.
    Unsure,
    /// A checkout, a pull, a merge or a rebase brought it.
    Checkout,
    /// It is no file of a working copy, and so cannot be taken back.
    Beyond,
}

/// How work of the user's was destroyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Loss {
    /// Nothing took its place but what git has, so bringing it back can cost nothing.
    Wiped,
    /// Other content took its place.
    Replaced,
}

impl Change {
    pub(crate) fn new(name: Name, before: Version, after: Version) -> Self {
        Self {
            name,
            before,
            after,
            owner: Owner::User,
            is_return: false,
            origin: None,
            is_minor: false,
            folders: Vec::new(),
            cause: Cause::Call,
            loss: None,
        }
    }

    pub(crate) fn is_unsure(&self) -> bool {
        matches!(self.cause, Cause::Pending | Cause::Unsure)
    }

    /// Whether a plain undo takes it back. A lost file comes back whoever removed it.
    pub(crate) fn is_agents(&self) -> bool {
        self.cause == Cause::Call || self.loss == Some(Loss::Wiped)
    }

    pub(crate) fn is_of_a_file(&self) -> bool {
        self.cause != Cause::Beyond && !matches!(self.before, Version::Ref(_))
    }
}

macro_rules! stored_by_name {
    ($($kind:ty),+) => {$(
        impl ToSql for $kind {
            fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
                <&str>::from(self).to_sql(to)
            }
        }

        impl FromSql for $kind {
            fn column_result(value: ValueRef) -> FromSqlResult<Self> {
                value.as_str()?.parse().map_err(|_| FromSqlError::InvalidType)
            }
        }
    )+};
}

/// Who a step is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, Serialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Author {
    /// A call.
    Agent,
    /// An undo.
    Undo,
    /// The user, or any program that no call has started.
    Outside,
}

stored_by_name!(Cause, Loss, Author);
