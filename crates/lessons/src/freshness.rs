//! Which files have changed since they were indexed.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use parking_lot::{Condvar, Mutex};

use crate::LessonId;
use crate::index::BATCH;

/// How long a question waits for a refresh before it makes do with what is indexed so far.
const PATIENCE: Duration = Duration::from_secs(2);

/// Whether the index has caught up with the files.
#[derive(Clone, Default)]
pub(crate) struct Freshness {
    state: Arc<Mutex<State>>,
    changed: Arc<Condvar>,
}

#[derive(Default)]
struct State {
    backlog: Backlog,
    refreshing: bool,
    /// No watcher could be set up, so every question has to assume that something changed.
    blind: bool,
}

/// What has changed since it was last indexed.
#[derive(Default)]
pub(crate) struct Backlog {
    pub(crate) files: HashSet<LessonId>,
    /// Any file may have.
    pub(crate) unknown: bool,
}

impl Backlog {
    pub(crate) fn is_empty(&self) -> bool {
        !self.unknown && self.files.is_empty()
    }

    fn note(&mut self, root: &Path, path: &Path) {
        let below = path.starts_with(root).then(|| store::slashed(root, path));
        if below.as_ref().is_some_and(|below| below.split('/').any(|part| part.starts_with('.'))) {
            return;
        }
        match below.and_then(LessonId::at).filter(|_| self.files.len() < BATCH && !path.is_dir()) {
            Some(id) => _ = self.files.insert(id),
            None => self.unknown = true,
        }
    }
}

impl Freshness {
    fn update(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state.lock());
        self.changed.notify_all();
    }

    /// Waits a bounded time for the changes seen so far to be indexed.
    pub(crate) fn settle(&self) {
        let mut state = self.state.lock();
        if state.blind {
            state.backlog.unknown = true;
            self.changed.notify_all();
        }
        self.changed.wait_while_for(&mut state, |state| !state.backlog.is_empty() || state.refreshing, PATIENCE);
    }

    /// The backlog, as soon as there is one. At `deadline` it may be empty.
    pub(crate) fn await_work(&self, deadline: Instant) -> Backlog {
        let mut state = self.state.lock();
        self.changed.wait_while_until(&mut state, |state| state.backlog.is_empty(), deadline);
        state.refreshing = !state.backlog.is_empty();
        std::mem::take(&mut state.backlog)
    }

    /// Notes that the backlog is indexed, and whether a watcher will tell of the next change.
    pub(crate) fn finish_work(&self, is_watched: bool) {
        self.update(|state| {
            state.refreshing = false;
            state.blind = !is_watched;
        });
    }

    /// Notes that any file may have changed.
    pub(crate) fn doubt(&self) {
        self.update(|state| state.backlog.unknown = true);
    }

    /// Notes the changes below `folder`, for as long as the watcher lives.
    pub(crate) fn watcher(&self, folder: &Path) -> notify::Result<RecommendedWatcher> {
        let (freshness, root) = (self.clone(), folder.to_owned());
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| match event {
            Ok(event) if event.kind.is_access() => {}
            Ok(event) if !event.need_rescan() => {
                freshness.update(|state| event.paths.iter().for_each(|path| state.backlog.note(&root, path)));
            }
            _ => freshness.doubt(),
        })?;
        watcher.watch(folder, RecursiveMode::Recursive)?;
        Ok(watcher)
    }
}
