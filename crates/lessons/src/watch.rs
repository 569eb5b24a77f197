//! Following hand edits in a long-lived process, without looking at every file for every prompt.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use parking_lot::{Condvar, Mutex};

use crate::library::BATCH;
use crate::{LessonId, Library};

/// How long a question waits for a refresh before it makes do with what is indexed so far.
const PATIENCE: Duration = Duration::from_secs(2);
/// Network and container file systems send no events, so the store is also looked over this often.
const SWEEP: Duration = Duration::from_secs(30);

/// Whether the index has caught up with the files.
#[derive(Clone, Default)]
pub(crate) struct Freshness(Arc<(Mutex<State>, Condvar)>);

#[derive(Default)]
struct State {
    backlog: Backlog,
    refreshing: bool,
    /// No watcher could be set up, so every question has to assume that something changed.
    blind: bool,
}

/// What has changed since it was last indexed.
#[derive(Default)]
struct Backlog {
    files: HashSet<LessonId>,
    /// Any file may have.
    unknown: bool,
}

impl Backlog {
    fn is_empty(&self) -> bool {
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
        change(&mut self.0.0.lock());
        self.0.1.notify_all();
    }

    /// Waits a bounded time for the changes seen so far to be indexed.
    pub(crate) fn settle(&self) {
        let (state, changed) = &*self.0;
        let mut state = state.lock();
        if state.blind {
            state.backlog.unknown = true;
            changed.notify_all();
        }
        changed.wait_while_for(&mut state, |state| !state.backlog.is_empty() || state.refreshing, PATIENCE);
    }

    /// The backlog, as soon as there is one. At `deadline` it may be empty.
    fn await_work(&self, deadline: Instant) -> Backlog {
        let (state, changed) = &*self.0;
        let mut state = state.lock();
        changed.wait_while_until(&mut state, |state| state.backlog.is_empty(), deadline);
        state.refreshing = !state.backlog.is_empty();
        std::mem::take(&mut state.backlog)
    }

    fn watcher(&self, library: &Library) -> notify::Result<RecommendedWatcher> {
        let (freshness, root) = (self.clone(), library.root.clone());
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| match event {
            Ok(event) if event.kind.is_access() => {}
            Ok(event) if !event.need_rescan() => {
                freshness.update(|state| event.paths.iter().for_each(|path| state.backlog.note(&root, path)));
            }
            _ => freshness.update(|state| state.backlog.unknown = true),
        })?;
        std::fs::create_dir_all(&library.root)?;
        watcher.watch(&library.root, RecursiveMode::Recursive)?;
        Ok(watcher)
    }
}

impl Library {
    /// Keeps the index up to date from a background thread, for as long as the library lives.
    pub fn watch(self: &Arc<Self>) {
        let (library, freshness) = (Arc::downgrade(self), self.freshness.clone());
        freshness.update(|state| state.backlog.unknown = true);
        std::thread::spawn(move || follow(&library, &freshness));
    }
}

fn follow(library: &Weak<Library>, freshness: &Freshness) {
    let (mut watcher, mut next_sweep) = (None, Instant::now());
    loop {
        let backlog = freshness.await_work(next_sweep);
        let Some(library) = library.upgrade() else { return };
        // A watch dies with its folder, as when the store is replaced by a fresh clone.
        if watcher.is_none() || !library.root.exists() {
            watcher = freshness.watcher(&library).ok();
        }
        if !backlog.files.is_empty() {
            library.reindex(&backlog.files);
        }
        if backlog.unknown || backlog.is_empty() {
            // A failure here shows again, with its cause, when the index is next asked.
            let _ = library.refresh(|_, _| ());
            next_sweep = Instant::now() + SWEEP;
        }
        freshness.update(|state| (state.refreshing, state.blind) = (false, watcher.is_none()));
    }
}
