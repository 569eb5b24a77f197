//! The setting `feedforward`, with dsh-cybernetics' keys. An entry that allows exempts a command from the guard. Any
//! other is a [`SettingsRule`], which is judged with the user's other rules.

use std::sync::Arc;

use fancy_regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;
use trace::Call;

/// In a rule's `tools`, this stands for every shell call, whatever the host calls its tool.
const ANY_SHELL: &str = "bash";

trace::patterns! {
    /// In single-quoted YAML a backslash is literal, so `'\\b'` asks for a backslash and a `b`.
    DOUBLED_ESCAPE = r"\\\\[bsdwSW]";
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct UserRule {
    pub(crate) id: String,
    /// The tools that it applies to, in any letter case. `bash` covers every shell; none, or `*`, means all.
    #[serde(default)]
    tools: Vec<String>,
    /// A regular expression over the text of the arguments. Without one, every call matches. `allow` needs one.
    #[serde(default)]
    #[schemars(with = "Option<String>")]
    pattern: Option<Pattern>,
    action: Action,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Action {
    strategy: Strategy,
    /// Accepted for dsh-cybernetics' sake. The approval text is always the dry run.
    dry_run: Option<Value>,
    /// Accepted for dsh-cybernetics' sake. This strategy always asks.
    confirm: Option<Value>,
    /// How many retries to advise.
    retry: Option<u32>,
    /// The timeout to advise, in milliseconds.
    timeout: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
enum Strategy {
    #[serde(rename = "dry-run+confirm")]
    Confirm,
    #[serde(rename = "retry+timeout")]
    Advise,
    #[serde(rename = "allow")]
    Allow,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
struct Pattern(Arc<Regex>);

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(source: String) -> Result<Self, String> {
        Regex::new(&source)
            .map(|regex| Self(regex.into()))
            .map_err(|error| format!("the pattern `{source}` is not a regular expression: {error}"))
    }
}

impl From<Pattern> for String {
    fn from(pattern: Pattern) -> Self {
        pattern.0.as_str().to_owned()
    }
}

/// Reads a list of rules, and refuses one that would switch the guard off by an oversight.
pub(crate) fn checked<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<UserRule>, D::Error> {
    let rules = Vec::<UserRule>::deserialize(deserializer)?;
    match rules.iter().find(|rule| rule.exempts_everything()) {
        Some(UserRule { id, .. }) => Err(de::Error::custom(format!(
            "the `allow` rule `{id}` has no `pattern`, so it would exempt every call; say what it is to let through"
        ))),
        None => Ok(rules),
    }
}

/// An entry that asks or advises.
#[derive(Clone, Debug)]
pub struct SettingsRule {
    entry: UserRule,
    exemptions: Arc<[UserRule]>,
}

/// The entries that ask or advise, in their order.
pub(crate) fn settings_rules(entries: &[UserRule]) -> Vec<SettingsRule> {
    let (exemptions, others): (Vec<_>, Vec<_>) = entries.iter().cloned().partition(UserRule::allows);
    let exemptions: Arc<[_]> = exemptions.into();
    others.into_iter().map(|entry| SettingsRule { entry, exemptions: Arc::clone(&exemptions) }).collect()
}

/// Whether one of `entries` exempts `text`, which is a command or all the arguments of `call`.
pub(crate) fn is_allowed(entries: &[UserRule], call: &Call, text: &str) -> bool {
    entries.iter().any(|entry| entry.allows() && entry.covers(call) && entry.matches(text))
}

impl SettingsRule {
    /// The user's name for it.
    pub fn id(&self) -> &str {
        &self.entry.id
    }

    /// What it advises the model, unless it asks the user.
    pub fn advice(&self) -> Option<String> {
        let Action { strategy, retry, timeout, .. } = self.entry.action;
        (strategy == Strategy::Advise).then(|| crate::wording::advice(self.id(), retry, timeout))
    }

    /// Whether it is about `call`, whose arguments are `text`.
    pub fn is_about(&self, call: &Call, text: &str) -> bool {
        let Self { entry, exemptions } = self;
        let is_exempt = || {
            let mut matching = call.commands().iter().filter(|command| entry.matches(&command.text)).peekable();
            match matching.peek() {
                Some(_) => matching.all(|command| is_allowed(exemptions, call, &command.text)),
                None => is_allowed(exemptions, call, text),
            }
        };
        entry.covers(call) && entry.matches(text) && (entry.action.strategy == Strategy::Advise || !is_exempt())
    }
}

impl UserRule {
    fn allows(&self) -> bool {
        self.action.strategy == Strategy::Allow
    }

    fn exempts_everything(&self) -> bool {
        let has_pattern = self.pattern.as_ref().is_some_and(|pattern| !pattern.0.as_str().trim().is_empty());
        self.allows() && !has_pattern
    }

    fn covers(&self, call: &Call) -> bool {
        let covers = |named: &String| {
            let is = |name: &str| named.eq_ignore_ascii_case(name);
            is(&call.tool) || is("*") || (is(ANY_SHELL) && call.script().is_some())
        };
        self.tools.is_empty() || self.tools.iter().any(covers)
    }

    fn matches(&self, text: &str) -> bool {
        // A pattern that backtracks past its limit has not shown the call to be harmless.
        self.pattern
            .as_ref()
            .is_none_or(|pattern| pattern.0.is_match(text).unwrap_or(self.action.strategy == Strategy::Confirm))
    }

    pub(crate) fn misspelling(&self) -> Option<String> {
        let (id, pattern) = (&self.id, self.pattern.as_ref()?.0.as_str());
        let meant = repaired(pattern)?;
        Some(format!(
            "the pattern of the rule `{id}` looks for literal backslashes, so it never matches; write it as '{meant}'"
        ))
    }
}

/// What a pattern with doubled backslashes was meant to be, if it is such a pattern.
pub fn repaired(pattern: &str) -> Option<String> {
    // `\\bin` is a folder on Windows, and rightly has its backslash doubled.
    let has_doubled_escape = DOUBLED_ESCAPE.find_iter(pattern).any(|found| !pattern[found.end()..].starts_with("in"));
    let is_doubled = (pattern.contains(r"\\b") && has_doubled_escape) || pattern.contains(r"\\s+");
    is_doubled.then(|| pattern.replace(r"\\", r"\"))
}
