//! Pairing a session's calls with their results, so that each is read once and counted once.

use std::collections::VecDeque;
use std::time::Duration;

use guard::{Provenance, Question};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use trace::text::tail;
use trace::{Call, Invocation, redact};

/// A call whose result never comes is forgotten once this many others wait.
const MAX_WAITING: usize = 32;
/// This much of the end of a job's output is saved, which is where a tally and its failures stand.
const KEPT_OUTPUT: usize = 4000;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Calls {
    pub(crate) next_index: u32,
    pub(crate) running: Waiting<Started>,
    pub(crate) jobs: Waiting<Job>,
    /// The delegating calls that have made calls of their own.
    pub(crate) delegated: Waiting<()>,
    /// The folder that each lasting shell is in.
    #[serde(default)]
    pub(crate) shells: Waiting<String>,
}

/// A call that has not returned.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Started {
    pub(crate) index: u32,
    pub(crate) at: Timestamp,
    /// The session's folder, which the call itself may change.
    pub(crate) cwd: String,
    /// What it will have made if it runs.
    pub(crate) change: Provenance,
    pub(crate) question: Option<Question>,
    /// What became of that question is on record.
    #[serde(default)]
    pub(crate) is_settled: bool,
    /// The permit that it has used up.
    #[serde(default)]
    pub(crate) permit: Option<String>,
    /// A rule has objected to it.
    #[serde(default)]
    pub(crate) was_ruled: bool,
    /// If it runs, a person has agreed to what it destroys, and to losing these folders of build output for good.
    #[serde(default)]
    pub(crate) consent: Option<Vec<String>>,
    #[serde(default)]
    pub(crate) ran_for: Option<Duration>,
    /// The result brings the invocation again, so this only spares reading it twice.
    #[serde(skip)]
    pub(crate) call: Option<Call>,
}

/// A command that goes on in the background.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Job {
    pub(crate) index: u32,
    pub(crate) cwd: String,
    pub(crate) invocation: Invocation,
    /// The end of what has been read of its output, free of secrets.
    #[serde(default)]
    pub(crate) output: String,
    /// Its exit status, if the host has told that and the rest of the output is still to be read.
    #[serde(default)]
    pub(crate) status: Option<i32>,
}

impl Started {
    /// Its question, if that was still open. From now on it is not.
    pub(crate) fn settle(&mut self) -> Option<(u32, Question)> {
        let was_settled = std::mem::replace(&mut self.is_settled, true);
        self.question.clone().filter(|_| !was_settled).map(|question| (self.index, question))
    }
}

impl Job {
    /// Adds a read of its output.
    pub(crate) fn keep(&mut self, read: &str) {
        // Secrets are taken out of more than is kept, so that the cut leaves no half of one.
        let output = redact(&format!("{}{}", self.output, tail(read, 4 * KEPT_OUTPUT)));
        self.output = tail(&output, KEPT_OUTPUT).to_owned();
        if !self.output.is_empty() && !self.output.ends_with('\n') {
            self.output.push('\n');
        }
    }
}

/// Items by the host's id for them, the newest first.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Waiting<T>(VecDeque<(String, T)>);

impl<T> Default for Waiting<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T> Waiting<T> {
    pub(crate) fn put(&mut self, id: String, item: T) {
        self.take(&id);
        self.0.truncate(MAX_WAITING - 1);
        self.0.push_front((id, item));
    }

    pub(crate) fn get(&self, id: &str) -> Option<&T> {
        self.0.iter().find(|(waiting, _)| waiting == id).map(|(_, item)| item)
    }

    pub(crate) fn get_mut(&mut self, id: &str) -> Option<&mut T> {
        self.0.iter_mut().find(|(waiting, _)| waiting == id).map(|(_, item)| item)
    }

    pub(crate) fn oldest_first(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().rev().map(|(_, item)| item)
    }

    /// Takes the oldest item that is `wanted`.
    pub(crate) fn take_oldest(&mut self, wanted: impl Fn(&T) -> bool) -> Option<T> {
        let index = self.0.iter().rposition(|(_, item)| wanted(item))?;
        self.0.remove(index).map(|(_, item)| item)
    }

    pub(crate) fn take(&mut self, id: &str) -> Option<T> {
        let index = self.0.iter().position(|(waiting, _)| waiting == id)?;
        self.0.remove(index).map(|(_, item)| item)
    }
}

impl Calls {
    /// Numbering goes on from `next_index`, for a session whose state has expired.
    pub(crate) fn new(next_index: u32) -> Self {
        Self { next_index, ..Self::default() }
    }

    pub(crate) fn take_index(&mut self) -> u32 {
        self.next_index += 1;
        self.next_index - 1
    }
}
