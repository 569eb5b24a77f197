//! What a rule is.

use serde::{Deserialize, Serialize};

use crate::Terms;

/// A lesson with a trigger.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rule {
    /// The lesson's name.
    pub name: String,
    /// What the model is told when it fires.
    pub text: String,
    /// The lesson's file, absolute and with `/`. A rule for one session has none.
    pub file: String,
    /// When it fires, and what then.
    pub terms: Terms,
    /// It is an entry of the setting `feedforward`, which holds its trigger.
    #[serde(skip)]
    pub is_a_setting: bool,
}
