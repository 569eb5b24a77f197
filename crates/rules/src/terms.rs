//! When a rule fires, and what then.

use std::ops::Not;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use trace::text::one_line;

use crate::RuleError;

/// A rule's triggers, of which any will do, its conditions, of which all must hold, and its action.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    /// Each is a program and its leading words. After a `!`, they are an exception.
    pub commands: Vec<String>,
    /// Files that are written, as patterns of a `.gitignore` at the project's root.
    pub paths: Vec<String>,
    /// Files that are shown to the model, as such patterns.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reads: Vec<String>,
    /// The end of a turn that changed code.
    #[serde(skip_serializing_if = "Not::not")]
    pub finish: bool,
    /// One of these commands has not passed on the code as it is.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub require: Vec<String>,
    /// The call acts on such a branch.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub branch: Vec<String>,
    /// A line is added that one of these regular expressions matches.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub adds: Vec<String>,
    /// The file is new.
    #[serde(skip_serializing_if = "Not::not")]
    pub new: bool,
    /// The turn ends, and the session has changed nothing at one of these patterns.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub with: Vec<String>,
    /// One of these regular expressions matches the command's own text.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub matches: Vec<String>,
    /// The message of the commit is known, and none of these matches it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub message: Vec<String>,
    /// What becomes of the call.
    pub action: Action,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[derive(strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs, reason = "from the mildest to the strictest")]
pub enum Action {
    Remind,
    Ask,
    #[default]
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
    /// The keys that take texts, in a file and as flags, each with its values. The triggers come first.
    pub fn lists(&mut self) -> [(&'static str, &mut Vec<String>); 9] {
        [
            ("command", &mut self.commands),
            ("path", &mut self.paths),
            ("read", &mut self.reads),
            ("require", &mut self.require),
            ("branch", &mut self.branch),
            ("adds", &mut self.adds),
            ("with", &mut self.with),
            ("matches", &mut self.matches),
            ("message", &mut self.message),
        ]
    }

    /// The keys that are on or off.
    pub fn switches(&mut self) -> [(&'static str, &mut bool); 2] {
        [("finish", &mut self.finish), ("new", &mut self.new)]
    }

    /// Whether it has any trigger.
    pub fn has_trigger(&self) -> bool {
        self.finish || self.named_triggers().next().is_some()
    }

    pub(crate) fn named_triggers(&self) -> impl Iterator<Item = &String> {
        self.commands.iter().chain(&self.paths).chain(&self.reads)
    }

    pub(crate) fn has_conditions(&self) -> bool {
        let lists = [&self.require, &self.branch, &self.adds, &self.with, &self.matches, &self.message];
        self.new || lists.iter().any(|list| !list.is_empty())
    }

    pub(crate) fn speaks_at_turn_end(&self) -> bool {
        self.finish || !self.with.is_empty()
    }

    /// Whether it is a bare reminder about a path, which is as useful to one who only looks at the file.
    pub(crate) fn reminds_readers(&self) -> bool {
        self.action == Action::Remind && !self.has_conditions()
    }

    /// Whether these terms stop all that `old` does. A condition narrows a rule, so a new one is a loosening.
    pub fn cover(&self, old: &Self) -> bool {
        let includes = |all: &[String], some: &[String]| some.iter().all(|item| all.contains(item));
        let is_exception = |pattern: &String| pattern.starts_with('!');
        // With an exception among them, the order of patterns matters.
        let names_as_much = |new: &[String], old: &[String]| match new.strip_prefix(old) {
            Some(further) => !further.iter().any(is_exception),
            None => !new.iter().any(is_exception) && old.iter().all(|it| is_exception(it) || new.contains(it)),
        };
        let holds_as_often = |new: &[String], old: &[String]| new.is_empty() || (!old.is_empty() && includes(new, old));
        // Exceptions alone stand for every other branch, which no list of names covers.
        let is_on_as_many_branches = self.branch.is_empty()
            || self.branch == old.branch
            || (!old.branch.iter().all(is_exception) && names_as_much(&self.branch, &old.branch));
        // A `finish` with nothing to require holds a turn only once, whatever has passed.
        let drops_the_check = old.finish && self.require.is_empty() && !old.require.is_empty();
        self.action >= old.action
            && names_as_much(&self.commands, &old.commands)
            && names_as_much(&self.paths, &old.paths)
            && names_as_much(&self.reads, &old.reads)
            && self.finish >= old.finish
            && self.new <= old.new
            && is_on_as_many_branches
            && !drops_the_check
            && [
                (&self.require, &old.require),
                (&self.with, &old.with),
                (&self.adds, &old.adds),
                (&self.matches, &old.matches),
            ]
            .iter()
            .all(|(new, old)| holds_as_often(new, old))
            && includes(&old.message, &self.message)
    }
}
