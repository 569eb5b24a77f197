//! What the guard concludes about a call.

use trace::path;

use crate::losses::Losses;
use crate::rules::Rule;

/// What to do with a call.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// Let it run.
    Allow,
    /// It needs approval.
    Ask(Risk),
}

/// What the built-in network rule has to say.
#[derive(Clone, Debug)]
pub struct Advice {
    /// The rule's id.
    pub rule: String,
    /// The text for the model.
    pub text: String,
}

/// Why a call needs approval.
#[derive(Clone, Debug)]
pub struct Risk {
    /// The rule's id.
    pub rule: String,
    pub(crate) command: String,
    pub(crate) losses: Vec<String>,
    pub(crate) uncertain: bool,
    /// The folders of build output that a yes gives up for good, from the top of the workspace.
    pub outputs: Vec<String>,
}

impl Risk {
    pub(crate) fn new(rule: &Rule, command: String, losses: Losses, workspace: &str) -> Self {
        let shorten = |name: String| {
            path::below(&name, workspace)
                .filter(|relative| !relative.is_empty() && workspace != "/")
                .map_or(name.clone(), String::from)
        };
        let mut names: Vec<_> = losses.names.into_iter().map(shorten).collect();
        let mut seen = std::collections::HashSet::new();
        names.retain(|name| seen.insert(name.clone()));
        Self {
            rule: rule.id.to_owned(),
            command,
            losses: names,
            uncertain: losses.uncertain,
            outputs: losses.outputs.into_iter().collect(),
        }
    }
}
