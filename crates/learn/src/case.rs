use serde::{Deserialize, Serialize};
use trace::Failure;

use crate::naming::key;
use crate::{Doubt, Job};

/// The version of the `learnt` block.
pub const FORMAT: u32 = 3;

/// A failure worth remembering, and its fix if one was seen to work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// What went wrong.
    pub failure: Failure,
    /// The command that failed, free of secrets.
    pub command: String,
    /// Where it ran, below the top of the working copy.
    pub folder: String,
    /// See [`Origin::goal`].
    pub goal: Option<String>,
    /// What made the difference. Only a missing program makes a case without it.
    pub fix: Option<Fix>,
    /// How often the command failed.
    pub attempts: u32,
}

/// What made the difference, in commands of the agent's own and free of secrets.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fix {
    /// What worked, with all that it needed, for a new shell at the top of the project.
    pub line: String,
    /// `line` stops short of the command that failed, which was for that one time.
    pub is_only_steps: bool,
    /// It holds a step that outlasts the shell, such as an install.
    pub is_lasting: bool,
    /// The variables in it that stand for secrets.
    pub secrets: Vec<String>,
    /// See [`Origin::job`].
    pub job: Option<Job>,
    /// See [`Origin::run`].
    pub run: Option<String>,
    /// The command that failed was repeated word for word, which leaves no doubt that this is its fix.
    pub is_word_for_word: bool,
    /// One of its commands deletes or rewrites files, so it is never suggested before its error.
    pub is_destructive: bool,
}

/// What a learnt lesson's front matter says of it, under `learnt`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    /// The version of this block.
    pub format: u32,
    /// The error's signature.
    pub signature: String,
    /// Its [`key`](crate::key). A lesson without one has the key for its name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub case: Option<String>,
    /// The operating system that it was met on.
    pub system: String,
    /// What sort of fix the lesson states: `none`, `steps` if one of them lasts, or else `command`.
    pub fix: String,
    /// The revision of the text as it was written, which an edit changes.
    pub revision: String,
    /// The job that the command which failed is an obvious way to do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub job: Option<Job>,
    /// The whole command line that works, without one-off files and filters where they can be dropped.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run: Option<String>,
    /// One of the [`goal_keys`](crate::goal_keys) of the command that failed, if that is sure to fail here again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goal: Option<String>,
    /// Its command was repeated word for word, or it has cleared the error in a second session.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub proven: bool,
    /// Why a lesson of an earlier format is not given until it is learnt again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub withheld: Option<Doubt>,
}

impl Case {
    /// The front matter for its lesson, whose text has `revision`.
    pub fn origin(&self, system: &str, revision: String) -> Origin {
        let fix = match &self.fix {
            None => "none",
            Some(fix) if !fix.is_lasting => "command",
            Some(_) => "steps",
        };
        let is_harmless = !self.fix.as_ref().is_some_and(|fix| fix.is_destructive);
        Origin {
            format: FORMAT,
            signature: self.failure.signature.clone(),
            case: Some(key(&self.failure.signature, &self.folder, system)),
            system: system.into(),
            fix: fix.into(),
            revision,
            job: self.fix.as_ref().and_then(|fix| fix.job).filter(|_| is_harmless),
            run: self.fix.as_ref().and_then(|fix| fix.run.clone()),
            goal: self.goal.clone().filter(|_| is_harmless),
            proven: self.fix.as_ref().is_some_and(|fix| fix.is_word_for_word && is_harmless),
            withheld: None,
        }
    }
}

impl Origin {
    /// Whether the lesson says more than that something is missing.
    pub fn has_fix(&self) -> bool {
        self.fix != "none"
    }
}
