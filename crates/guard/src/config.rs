use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::feedforward::{self, SettingsRule, UserRule};
use crate::rules;

/// The settings of the guard.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Config {
    /// The built-in rules.
    pub guard: Settings,
    /// Your own rules, on top of the built-in ones. See [the guard](guard.md#your-own-rules).
    #[serde(deserialize_with = "crate::feedforward::checked")]
    pub(crate) feedforward: Vec<UserRule>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    /// Ask before a call that would destroy something for good.
    pub enabled: bool,
    /// What to do with such a call where no one can be asked: refuse it, or let it run with a warning. Not in Claude Code.
    pub unattended: Unattended,
    /// The ids of built-in rules to switch off.
    pub disabled_rules: Vec<RuleId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "documented at the key")]
pub enum Unattended {
    Refuse,
    Warn,
}

/// The id of a built-in rule.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct RuleId(String);

impl TryFrom<String> for RuleId {
    type Error = String;

    fn try_from(id: String) -> Result<Self, String> {
        let is_known = rules::ids().any(|known| known == id);
        if is_known {
            Ok(Self(id))
        } else {
            Err(format!(
                "no built-in rule is named `{id}`; `steersman guard COMMAND` names the rule that stops a command"
            ))
        }
    }
}

impl Default for Config {
    fn default() -> Self {
        Self {
            guard: Settings { enabled: true, unattended: Unattended::Refuse, disabled_rules: Vec::new() },
            feedforward: Vec::new(),
        }
    }
}

impl Config {
    /// The rules whose patterns are valid, and almost surely not what was meant.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.feedforward.iter().filter_map(UserRule::misspelling)
    }

    /// The entries of `feedforward` that ask or advise. They are switched off with the guard.
    pub fn settings_rules(&self) -> Vec<SettingsRule> {
        if self.guard.enabled { feedforward::settings_rules(&self.feedforward) } else { Vec::new() }
    }

    /// Every built-in rule's id, with what it protects.
    pub fn catalogue() -> impl Iterator<Item = (&'static str, String)> {
        rules::ids().map(|id| (id, rules::harm(id).english()))
    }

    /// How many rules of each origin are in force.
    pub fn summary(&self) -> String {
        let built_in = rules::ids().filter(|id| self.applies(id)).count();
        let own = self.feedforward.iter().map(|rule| format!(", {}", rule.id));
        if self.guard.enabled { format!("{built_in} built in{}", own.collect::<String>()) } else { "off".to_owned() }
    }

    pub(crate) fn applies(&self, rule: &str) -> bool {
        self.guard.disabled_rules.iter().all(|disabled| disabled.0 != rule)
    }
}
