use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

/// A way of being of use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Help {
    /// A call that a rule or the guard objected to never ran, and the user did not allow it later.
    Stopped,
    /// An undo gave files their earlier content back.
    Restored,
    /// A turn was held, since the evidence denied its final message.
    Held,
    /// An error cleared after its lesson was given.
    Reused,
}

impl Help {
    /// All of them, in the order in which they are shown.
    pub const ALL: [Self; 4] = [Self::Stopped, Self::Restored, Self::Held, Self::Reused];

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}
