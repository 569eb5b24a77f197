//! Which files a session made itself, and may therefore remove.

use std::collections::BTreeSet;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use trace::{Call, path};

use crate::history::{History, Spans};

/// Past this, new files are simply not remembered, and removing them is judged like any other.
const MAX_PATHS: usize = 4096;
const MAX_NAME_BYTES: usize = 80;

trace::patterns! {
    FILE_NAME = r"(?-u)[\w+-][\w.+-]*";
}

/// What is known of where files came from.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Provenance {
    pub(crate) made: BTreeSet<String>,
    /// Files that were there before the session touched them, or that hold what such a file held.
    pub(crate) found: BTreeSet<String>,
    /// The names in the session's scripts, for when there is no disk to ask what those scripts made.
    named: BTreeSet<String>,
    /// Files that it has read, so that new content for them is an edit.
    pub(crate) read: BTreeSet<String>,
    /// Files of which it has put a copy elsewhere.
    pub(crate) copied: BTreeSet<String>,
    /// With no disk: files that it has edited in place.
    pub(crate) edited: BTreeSet<String>,
    /// When the session's latest programs were running.
    spans: Spans,
    pub(crate) git: History,
}

impl Provenance {
    /// Takes over what one call changed, once the call has been allowed to run.
    pub fn absorb(&mut self, change: Provenance) {
        for (ours, new) in [
            (&mut self.made, change.made),
            (&mut self.named, change.named),
            (&mut self.read, change.read),
            (&mut self.copied, change.copied),
            (&mut self.edited, change.edited),
        ] {
            ours.extend(new.into_iter().take(MAX_PATHS.saturating_sub(ours.len())));
        }
        self.git.absorb(change.git);
        self.found.extend(change.found);
        if self.found.len() > MAX_PATHS {
            // Forgetting that a file was the user's must never make it ours.
            *self = Self::default();
        }
    }

    /// Notes the files that a snapshot shows a call to have made.
    pub fn note_made(&mut self, files: impl Iterator<Item = String>) {
        self.made.extend(files.take(MAX_PATHS.saturating_sub(self.made.len()) / 8));
    }

    /// The files and folders that the session has made.
    pub fn made_files(&self) -> &BTreeSet<String> {
        &self.made
    }

    /// Whether the session has made `path`, and none of the user's files has been moved there.
    pub fn is_own(&self, path: &str) -> bool {
        self.made(path) && !self.found(path)
    }

    /// Notes that the agent waited for a call from `start` to `end`. Whatever was born in that time is taken for its
    /// work. That is not so for the life of a background job, during which the user goes on working too.
    pub fn note_run(&mut self, call: &Call, start: Timestamp, end: Timestamp) {
        // Git writes the user's own files anew, as when it pops a stash.
        if call.script().is_some() && !call.only_reads() && !call.commands().iter().any(|command| command.is("git")) {
            self.spans.add(start, end);
        }
        self.git.note_run(call, start, end);
    }

    /// Learns what git printed about the work tree and the stash, for when there is no disk to ask.
    pub fn note_output(&mut self, call: &Call, output: &str) {
        let Self { git, made, edited, .. } = self;
        let is_touched = |file: &str| {
            edited.contains(file)
                || ancestors(file).any(|above| made.contains(above))
                || made.iter().any(|made| path::below(made, file).is_some())
        };
        git.note_status(call, output, is_touched);
        git.note_stashes(call, output);
    }

    pub(crate) fn note_names(&mut self, call: &Call) {
        let script = call.script().filter(|_| !call.only_reads());
        let text = script.map(|script| script.source.as_str()).or(call.content()).unwrap_or_default();
        let text = trace::redact(text);
        let names = FILE_NAME.find_iter(&text).map(|name| name.as_str()).filter(|name| name.len() < MAX_NAME_BYTES);
        self.named.extend(names.take(MAX_PATHS).map(String::from));
    }

    pub(crate) fn made(&self, path: &str) -> bool {
        ancestors(path).any(|above| self.made.contains(above))
    }

    /// Whether `path` is, lies in or holds something of the user's.
    pub(crate) fn found(&self, path: &str) -> bool {
        let folder = format!("{}/", path.trim_end_matches(['*', '/']));
        ancestors(path).any(|above| self.found.contains(above))
            || self.found.range(folder.clone()..).next().is_some_and(|next| next.starts_with(&folder))
    }

    pub(crate) fn ran_at(&self, time: Timestamp) -> bool {
        self.spans.hold(time)
    }

    /// Whether a script of the session named a file like this. A pattern counts by the name before its `*`.
    pub(crate) fn named(&self, path: &str) -> bool {
        let name = path::name(path);
        match name.split_once('*') {
            Some((start, end)) if start.len() >= 3 => {
                self.named.iter().any(|name| name.starts_with(start) && name.ends_with(end.trim_matches('*')))
            }
            // Tools add the extension themselves, as in `-output model`.
            _ => self.named.contains(name) || name.rsplit_once('.').is_some_and(|(stem, _)| self.named.contains(stem)),
        }
    }
}

fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(at, _)| &path[..at]).chain([path])
}
