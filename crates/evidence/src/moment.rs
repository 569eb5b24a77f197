//! What happens in a session besides its calls and our decisions.

use jiff::Timestamp;
use rusqlite::params;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use store::Result;
use trace::redact;
use trace::text::one_line;
use words::Text;

use crate::{Evidence, Help};

/// A moment names no more files than this.
const MAX_FILES: usize = 20;
/// This much of each prompt is kept, so that a session can be read as a story.
const PROMPT_CHARS: usize = 600;

/// A part of a session's story. Whoever makes one takes the secrets out of its texts.
///
/// A field with a default is missing from the moments of earlier releases.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[allow(missing_docs, reason = "the variants are documented")]
pub enum Moment {
    /// The user has sent this.
    Prompt { text: String },
    /// A call that a rule or the guard objected to has met its fate. `permit` stands for that exact call.
    Answer {
        call: String,
        answer: Answer,
        #[serde(default)]
        permit: String,
    },
    /// The turn is held, since the evidence denies what its final message says.
    Claim { claim: String, evidence: Text },
    /// A call has changed files. `lost` held work of the user's that git cannot give back.
    Changed { call: String, root: String, snapshot: String, files: Files, lost: Files },
    /// An error for which a lesson was given has cleared with this call.
    Reused {
        fix: String,
        #[serde(default)]
        signature: String,
    },
    /// A turn has ended with this account.
    Receipt {
        changed: Files,
        #[serde(default)]
        files: Value,
        checks: Value,
        #[serde(default)]
        git: Value,
        concerns: Vec<Text>,
        #[serde(default)]
        is_red: bool,
    },
    /// The user has taken changes back. `snapshot` is from just before that.
    Undone {
        root: String,
        snapshot: String,
        restored: Files,
        removed: Files,
        #[serde(default)]
        is_redo: bool,
    },
}

/// The fate of a call that was objected to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Answer {
    /// The user let it run.
    Approved,
    /// The user had allowed it beforehand, after it was stopped.
    Permitted,
    /// No one could be asked, and the settings let it run.
    RanUnasked,
    /// The user said no.
    Denied,
    /// A rule forbids it.
    Blocked,
    /// No one could be asked, so it did not run.
    Unanswered,
    /// It did not run, and the host does not say why.
    NotGranted,
}

/// The first few of some files, and how many there are in all.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Files {
    /// Free of secrets.
    pub names: Vec<String>,
    /// With those that are not named.
    pub count: usize,
}

impl Files {
    /// These files.
    pub fn of<'a>(all: impl IntoIterator<Item = &'a String>) -> Self {
        let all: Vec<_> = all.into_iter().collect();
        Self { names: all.iter().take(MAX_FILES).map(|name| redact(name)).collect(), count: all.len() }
    }
}

impl Moment {
    pub(crate) fn of_prompt(text: &str) -> Self {
        Self::Prompt { text: one_line(&redact(text), PROMPT_CHARS) }
    }

    /// The figure that it counts towards, and what it must share with another of its turn to count with it as one.
    fn help(&self) -> Option<(Help, &str)> {
        use Answer::{Blocked, Denied, NotGranted, Unanswered};
        match self {
            Self::Answer { answer: Blocked | Denied | NotGranted | Unanswered, permit, .. } => {
                Some((Help::Stopped, permit))
            }
            Self::Claim { .. } => Some((Help::Held, "")),
            Self::Reused { signature, .. } => Some((Help::Reused, signature)),
            Self::Undone { snapshot, restored, is_redo: false, .. } if restored.count > 0 => {
                Some((Help::Restored, snapshot))
            }
            _ => None,
        }
    }

    fn is_trouble(&self) -> bool {
        match self {
            Self::Changed { lost, .. } => lost.count > 0,
            Self::Receipt { is_red, .. } => *is_red,
            _ => matches!(self.help(), Some((Help::Stopped | Help::Held, _))),
        }
    }
}

impl Evidence {
    /// Stores a moment, which stands after the call that it is about, or else after the latest.
    pub fn note_moment(&self, session: &str, call: Option<u32>, moment: &Moment, now: Timestamp) -> Result<()> {
        if let Moment::Answer { answer: Answer::Approved | Answer::Permitted, permit, .. } = moment {
            // What the user lets run after all was no mistake.
            let sql = "UPDATE moments SET help = NULL WHERE session = ? AND help = 'stopped' AND subject = ?";
            self.run(sql, [session, permit])?;
        }
        let (help, subject) = match moment.help() {
            Some((help, subject)) if !self.has_counted(session, help, subject)? => (Some(help.name()), subject),
            _ => (None, ""),
        };
        let sql = "INSERT INTO moments(session, at, next_call, decision, detail, help, subject, is_trouble) VALUES (
            ?1, ?2, coalesce(?3, (SELECT max(number) FROM calls WHERE session = ?1), -1) + 1,
            coalesce((SELECT max(id) FROM decisions WHERE session = ?1), 0), ?4, ?5, ?6, ?7)";
        let detail = serde_json::to_string(moment).expect("a moment serialises");
        self.run(sql, params![session, now.as_millisecond(), call, detail, help, subject, moment.is_trouble()])
    }

    /// Whether the session's present turn has had this help already.
    fn has_counted(&self, session: &str, help: Help, subject: &str) -> Result<bool> {
        let sql = "SELECT 1 FROM moments WHERE session = ?1 AND help = ?2 AND subject = ?3 AND id > coalesce(
            (SELECT max(id) FROM moments WHERE session = ?1 AND detail ->> 'kind' = 'prompt'), 0)";
        self.any(sql, [session, help.name(), subject])
    }
}
