use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;
use words::Text;

/// Something that Steersman did in a session.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Decision {
    /// The index of the call that prompted it, or `None` at the prompt and at the final message.
    pub call: Option<u32>,
    /// What was done.
    pub kind: Kind,
    /// Why.
    pub reason: String,
    /// What the model or the user was shown.
    pub text: String,
    /// What a person is told of it afterwards: the rule and the facts, the lessons that were given, why a turn was held.
    #[serde(skip)]
    pub account: Text,
    /// The `text` went into the model's context.
    #[serde(skip)]
    pub is_for_the_model: bool,
}

/// The sorts of decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    /// Lessons were given.
    Recall,
    /// Lessons were found, and kept from a session of the holdout. The text names them.
    Withheld,
    /// A root session was drawn for a holdout. The reason is the name of its arm, and the text is the share withheld.
    Arm,
    /// A session of either arm got past an error. The reason is the number of calls that it took.
    Recovered,
    /// The guard wanted approval.
    Ask,
    /// A rule of the user's fired. The reason is its name.
    Rule,
    /// A rule of the guard gave advice.
    Warn,
    /// The control loop spoke to the model.
    Notice,
    /// A lesson was learnt.
    Learn,
    /// The model was asked to save something.
    Invite,
    /// A gate kept the turn open.
    Hold,
    /// A turn ended although a gate had not passed it.
    Unverified,
}

impl Kind {
    /// The name under which it is stored and shown.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
