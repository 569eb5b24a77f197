use serde::{Deserialize, Serialize};
use trace::Failure;
use trace::text::{digest, slug};

/// A failure worth remembering, and its fix if one was seen to work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// What went wrong.
    pub failure: Failure,
    /// The command that failed, free of secrets.
    pub command: String,
    /// Where it ran, below the top of the working copy.
    pub folder: String,
    /// What made the difference.
    pub fix: Option<Fix>,
    /// How often the goal was missed.
    pub attempts: u32,
}

/// What made the difference. Every part is a command of the agent's own, free of secrets.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fix {
    /// What ran first.
    pub steps: Vec<String>,
    /// What ran in place of the command that failed.
    pub instead: Option<String>,
}

/// What a learnt lesson's front matter says of it, under `learnt`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    /// The version of this block.
    pub format: u32,
    /// The error's signature.
    pub signature: String,
    /// The operating system that it was met on.
    pub system: String,
    /// What sort of fix the lesson states: `none`, `steps` or `command`.
    pub fix: String,
    /// The revision of the text as it was written, which an edit changes.
    pub revision: String,
}

/// How the names of all lessons about one error begin.
pub fn name_prefix(signature: &str) -> String {
    format!("{}-{}-", slug(signature, 32), digest(signature))
}

/// A lesson's name differs by error, folder and system, so that no package or machine overwrites another's fix.
pub fn name(signature: &str, folder: &str, system: &str) -> String {
    format!("{}{}", name_prefix(signature), &digest(format!("{folder}\n{system}"))[..4])
}

impl Case {
    /// The front matter for its lesson, whose text has `revision`.
    pub fn origin(&self, system: &str, revision: String) -> Origin {
        let fix = match &self.fix {
            None => "none",
            Some(fix) if fix.steps.is_empty() => "command",
            Some(_) => "steps",
        };
        Origin {
            format: 1,
            signature: self.failure.signature.clone(),
            system: system.into(),
            fix: fix.into(),
            revision,
        }
    }
}

impl Fix {
    /// Its commands, in order.
    pub fn commands(&self) -> impl Iterator<Item = &String> {
        self.steps.iter().chain(&self.instead)
    }
}

impl Origin {
    /// Whether the lesson says more than that something is missing.
    pub fn has_fix(&self) -> bool {
        self.fix != "none"
    }

    /// Whether the command working on `system` shows the lesson to be needless. Steps such as an install last, so
    /// for them it does not.
    pub fn is_outdated_by_success(&self, system: &str) -> bool {
        self.system == system && self.fix != "steps"
    }
}
