//! What a session has done in git, and for when there is no disk, what it has learnt of the work tree.

use std::collections::{BTreeSet, VecDeque};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use shell::Link;
use trace::{Call, path};

use crate::GitState;

const MAX_SPANS: usize = 256;
const MAX_NAMES: usize = 1024;
/// How git says that an entry stays in the stash.
const NOT_POPPED: [&str; 3] = ["entry is kept", "CONFLICT", "would be overwritten"];

trace::patterns! {
    /// A file in the long or the short form of `git status`.
    STATUS_LINE = r"(?m)^(?:\t(?:[a-z ]+: +)?| ?[MARU]{1,2} {1,2}|\?\? )([^\t\n ]+)$";
}

/// The latest stretches of time, in microseconds, which are quick to save.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Spans(VecDeque<(i64, i64)>);

impl Spans {
    pub(crate) fn add(&mut self, start: Timestamp, end: Timestamp) {
        self.0.truncate(MAX_SPANS - 1);
        self.0.push_front((start.as_microsecond(), end.as_microsecond()));
    }

    pub(crate) fn hold(&self, time: Timestamp) -> bool {
        self.0.iter().any(|(start, end)| (*start..=*end).contains(&time.as_microsecond()))
    }
}

/// The session's dealings with git.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct History {
    /// The branches that it made.
    pub(crate) branches: BTreeSet<String>,
    /// When it was committing.
    pub(crate) committing: Spans,
    /// When it was stashing nothing but its own work.
    pub(crate) stashing: Spans,
    /// Whether the latest call that stashed took nothing but its own work.
    pub(crate) stashed_own_work: Option<bool>,
    /// With no disk: how many of the newest stash entries hold only its own work.
    pub(crate) own_stashes: usize,
    /// With no disk: the kinds of file that it has committed or seen listed in full. Later ones are its own doing.
    pub(crate) accounted: BTreeSet<GitState>,
    /// With no disk: the kinds of file that it has put in the stash and not brought back.
    pub(crate) set_aside: Option<Vec<GitState>>,
    /// With no disk: what `git status` listed that the session had not touched.
    users: BTreeSet<String>,
}

impl History {
    pub(crate) fn absorb(&mut self, change: Self) {
        self.branches.extend(change.branches.into_iter().take(MAX_NAMES.saturating_sub(self.branches.len())));
        self.stashed_own_work = change.stashed_own_work;
        if change.accounted.contains(&GitState::Untracked) {
            self.users.clear();
        }
        self.accounted.extend(change.accounted);
        self.set_aside = change.set_aside.or(self.set_aside.take());
    }

    pub(crate) fn note_run(&mut self, call: &Call, start: Timestamp, end: Timestamp) {
        // Git's times are whole seconds.
        let start = Timestamp::from_second(start.as_second()).unwrap_or(start);
        if call.commands().iter().any(|command| command.is_git("commit")) {
            self.committing.add(start, end);
        }
        if self.stashed_own_work == Some(true) {
            self.stashing.add(start, end);
        }
    }

    pub(crate) fn note_stashes(&mut self, call: &Call, output: &str) {
        let has_popped = !NOT_POPPED.iter().any(|words| output.contains(words));
        for command in call.commands() {
            if command.is_stash("push save") {
                self.own_stashes = if self.stashed_own_work == Some(true) { self.own_stashes + 1 } else { 0 };
            } else if command.is_stash("drop") || command.is_stash("pop") && has_popped {
                self.own_stashes = self.own_stashes.saturating_sub(1);
            }
        }
    }

    /// Reads the output of `git status`. The first full listing tells the user's work from the session's.
    pub(crate) fn note_status(&mut self, call: &Call, output: &str, is_touched: impl Fn(&str) -> bool) {
        let commands = call.commands();
        let Some(status) = commands.iter().find(|command| command.is_git("status")) else {
            return;
        };
        let is_in_full = status.operands() == ["status"] && status.link != Link::Pipe && !output.contains("fatal: ");
        if output.contains("working tree clean") {
            self.users.clear();
        } else if !is_in_full {
            return;
        } else if !self.accounted.contains(&GitState::Untracked) {
            let folder = status.folder();
            let listed = STATUS_LINE.captures_iter(output).map(|line| path::resolve(&folder, &trace::redact(&line[1])));
            self.users = listed.filter(|file| !is_touched(file)).take(MAX_NAMES).collect();
        }
        self.accounted.extend([GitState::Modified, GitState::Staged, GitState::Untracked]);
    }

    /// The user's uncommitted work that is known to lie at, below or around `place`.
    pub(crate) fn users_work(&self, place: &str) -> Vec<String> {
        let overlaps = |file: &&String| path::below(file, place).or(path::below(place, file)).is_some();
        self.users.iter().filter(overlaps).cloned().collect()
    }

    pub(crate) fn has_set_aside(&self, state: GitState) -> bool {
        self.set_aside.as_ref().is_some_and(|states| states.contains(&state))
    }
}
