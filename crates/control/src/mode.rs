use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{EnumString, FromRepr, IntoStaticStr};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[derive(Serialize, Deserialize, JsonSchema, EnumString, FromRepr, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs, reason = "a doc comment would be sent to the model with every request")]
pub enum Mode {
    #[default]
    Fast,
    Deep,
    Conservative,
}

impl Mode {
    /// The name under which it is stored and shown.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The share of the usual score that a lesson needs at a failure. An agent in trouble is worth a weaker hint.
    pub fn strictness(self) -> f64 {
        match self {
            Self::Fast => 1.0,
            Self::Deep => 0.85,
            Self::Conservative => 0.7,
        }
    }

    pub(crate) fn shifted(self, by: isize) -> Self {
        Self::from_repr((self as usize).saturating_add_signed(by)).unwrap_or(self)
    }
}
