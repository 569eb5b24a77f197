//! The reasons for which an old lesson is withheld.

use serde::{Deserialize, Serialize};

/// Why a lesson of an earlier format would not be learnt today.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "`reason` describes each")]
pub enum Doubt {
    NoFix,
    Bypass,
    PassingError,
    AnotherCommand,
    UnclearCause,
}

impl Doubt {
    /// The doubt in words.
    pub fn reason(self) -> &'static str {
        match self {
            Self::NoFix => "it has no fix",
            Self::Bypass => "its fix gets around a check, or takes wider rights",
            Self::PassingError => "its error was not the command's own, or says nothing lasting",
            Self::AnotherCommand => "what worked was another command",
            Self::UnclearCause => "its text does not show what made the difference",
        }
    }
}
