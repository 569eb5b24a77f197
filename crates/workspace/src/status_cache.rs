//! What git could not give back in a working copy, remembered for one judgement of the guard.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::time::Instant;

use guard::GitState;
use trace::path;

use crate::status::{MAX_PATHSPECS, Purpose, StatusEntry, StatusReader};

/// In a large repository git answers far sooner about a few paths than about all. But a call that keeps asking is better
/// served by one answer about all.
const MAX_NARROW_QUESTIONS: usize = 8;

type Change = (String, GitState);

/// Git's answers about one working copy.
pub(crate) struct StatusCache {
    working_copy: String,
    reader: StatusReader,
    /// The answer for each list of pathspecs, where the empty list stands for everything. `None` if git could not say.
    answers: HashMap<Vec<String>, Option<Answer>>,
}

impl StatusCache {
    pub(crate) fn new(deadline: Instant, working_copy: &str) -> Self {
        let reader = StatusReader::new(deadline, Path::new(working_copy));
        Self { working_copy: working_copy.to_owned(), reader, answers: HashMap::new() }
    }

    /// The files and folders at or below `paths` that differ from the last commit.
    pub(crate) fn of(&mut self, deadline: Instant, paths: &[String]) -> Option<Vec<Change>> {
        // Only git knows what its patterns match.
        let (patterns, plain): (Vec<_>, Vec<_>) =
            paths.iter().cloned().partition(|path| path::is_pattern(path) && !Path::new(path).exists());
        let mut changes = Vec::new();
        if !plain.is_empty() {
            let is_narrow = self.answers.contains_key(&plain)
                || (plain.len() <= MAX_PATHSPECS && self.answers.len() < MAX_NARROW_QUESTIONS);
            changes = self.answer(deadline, if is_narrow { &plain } else { &[] })?.about(&plain);
        }
        for patterns in patterns.chunks(MAX_PATHSPECS) {
            changes.extend_from_slice(&self.answer(deadline, patterns)?.changes);
        }
        Some(changes)
    }

    fn answer(&mut self, deadline: Instant, pathspecs: &[String]) -> Option<&Answer> {
        // Bringing back a file that was deleted loses nothing, so an entry without a state is left out.
        let change = |entry: StatusEntry| Some((String::from_utf8_lossy(&entry.path).into_owned(), entry.state?));
        let ask = || {
            let listed = self.reader.entries(deadline, Purpose::Guard, pathspecs).ok()?.into_iter().filter_map(change);
            let hidden = self.reader.hidden_edits(deadline, pathspecs).ok()?;
            Some(Answer::new(&self.working_copy, listed.chain(hidden).collect()))
        };
        self.answers.entry(pathspecs.to_vec()).or_insert_with(ask).as_ref()
    }
}

/// The changes that git listed, indexed so that a question costs no more than what it finds.
struct Answer {
    changes: Vec<Change>,
    /// Where in `changes` each path stands, by its [`key`].
    positions: BTreeMap<String, Vec<usize>>,
}

impl Answer {
    fn new(working_copy: &str, mut changes: Vec<Change>) -> Self {
        let mut positions = BTreeMap::<_, Vec<_>>::new();
        for (at, (file, _)) in changes.iter_mut().enumerate() {
            *file = path::resolve(working_copy, &format!("./{file}"));
            positions.entry(key(file)).or_default().push(at);
        }
        Self { changes, positions }
    }

    /// The changes at or below `paths`, in git's order.
    fn about(&self, paths: &[String]) -> Vec<Change> {
        let mut found = Vec::new();
        for asked in paths {
            let folder = key(asked);
            // Git names a whole ignored folder even when it was asked about something inside.
            let above = folder.match_indices('/').filter_map(|(end, _)| self.positions.get(&folder[..=end]));
            found.extend(above.flatten().map(|at| (*at, asked)));
            let below = self.positions.range(folder.clone()..).take_while(|(file, _)| file.starts_with(&folder));
            let inside = below.filter(|(file, _)| **file != folder).flat_map(|(_, positions)| positions);
            found.extend(inside.map(|at| (*at, &self.changes[*at].0)));
        }
        found.sort_by_key(|(at, _)| *at);
        found.into_iter().map(|(at, file)| (file.clone(), self.changes[at].1)).collect()
    }
}

/// `path` in a form with which everything below it starts.
fn key(path: &str) -> String {
    let key = format!("{}/", path.trim_end_matches('/'));
    if cfg!(windows) { key.to_lowercase() } else { key }
}
