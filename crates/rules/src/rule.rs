//! What a rule is.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use trace::text::one_line;

use crate::commands::Words;
use crate::error::{MAX_TRIGGER_BYTES, MAX_TRIGGERS, RuleError};
use crate::paths::Patterns;

/// A lesson with a trigger.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rule {
    /// The lesson's name.
    pub name: String,
    /// What the model is told when it fires.
    pub text: String,
    /// The lesson's file, absolute and with `/`.
    pub file: String,
    /// When it fires, and what then.
    #[serde(flatten)]
    pub terms: Terms,
}

/// When a rule fires, and what then.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// Each is a program and its leading words.
    pub commands: Vec<String>,
    /// Patterns from the project's root, as in a `.gitignore`.
    pub paths: Vec<String>,
    /// What becomes of the call.
    pub action: Action,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[derive(strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs, reason = "from the mildest to the strictest; a comment here would be sent with every request")]
pub enum Action {
    Remind,
    Ask,
    Block,
}

impl Action {
    /// Its name in a file and on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl FromStr for Action {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let named = |action: &Self| action.name().eq_ignore_ascii_case(text.trim());
        [Self::Block, Self::Ask, Self::Remind]
            .into_iter()
            .find(named)
            .ok_or(RuleError::UnknownAction(one_line(text, 40)))
    }
}

impl Terms {
    /// Terms that are sure to be enforceable.
    pub fn new(commands: Vec<String>, paths: Vec<String>, action: Action) -> Result<Self, RuleError> {
        let triggers: Vec<_> = commands.iter().chain(&paths).collect();
        if triggers.is_empty() {
            return Err(RuleError::NoTrigger);
        }
        if triggers.len() > MAX_TRIGGERS || triggers.iter().any(|trigger| trigger.len() > MAX_TRIGGER_BYTES) {
            return Err(RuleError::TooLarge);
        }
        let trimmed = |texts: Vec<String>| -> Vec<String> { texts.iter().map(|text| text.trim().to_owned()).collect() };
        let (commands, paths) = (trimmed(commands), trimmed(paths));
        commands.iter().try_for_each(|command| Words::read(command).map(drop))?;
        Patterns::new(&paths).check()?;
        Ok(Self { commands, paths, action })
    }

    /// The same, with any absolute path in the working copy at `root` as a pattern from there.
    pub fn within(mut self, root: &str) -> Self {
        for pattern in &mut self.paths {
            if let Some(below) = trace::path::below(pattern, root).filter(|_| root.len() > 1) {
                *pattern = format!("/{below}");
            }
        }
        self
    }

    /// Whether these terms stop all that `other` does.
    pub fn cover(&self, other: &Self) -> bool {
        let has_every_command = other.commands.iter().all(|command| self.commands.contains(command));
        // A further pattern could be an exception, so only the same patterns are sure to cover.
        self.action >= other.action && has_every_command && self.paths == other.paths
    }

    /// The triggers, each set as code.
    pub fn triggers(&self) -> String {
        self.commands.iter().chain(&self.paths).map(|trigger| format!("`{trigger}`")).collect::<Vec<_>>().join(", ")
    }
}
