//! Following hand edits in a long-lived process, without looking at every file for every prompt.

use std::sync::{Arc, Weak};
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use parking_lot::{Condvar, Mutex};

use crate::Library;

/// How long a question waits for a refresh before it makes do with what is indexed so far.
const PATIENCE: Duration = Duration::from_secs(2);
/// Network and container file systems send no events, so the store is also looked over this often.
const SWEEP: Duration = Duration::from_secs(30);

/// Whether the index has caught up with the files.
#[derive(Clone, Default)]
pub(crate) struct Freshness(Arc<(Mutex<State>, Condvar)>);

#[derive(Default)]
struct State {
    stale: bool,
    refreshing: bool,
    /// No watcher could be set up, so every question has to assume that something changed.
    blind: bool,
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
            state.stale = true;
            changed.notify_all();
        }
        changed.wait_while_for(&mut state, |state| state.stale || state.refreshing, PATIENCE);
    }

    fn await_work(&self) {
        let (state, changed) = &*self.0;
        let mut state = state.lock();
        changed.wait_while_for(&mut state, |state| !state.stale, SWEEP);
        state.refreshing = std::mem::take(&mut state.stale);
    }

    fn watcher(&self, library: &Library) -> notify::Result<RecommendedWatcher> {
        let freshness = self.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if !event.is_ok_and(|event| event.kind.is_access()) {
                freshness.update(|state| state.stale = true);
            }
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
        freshness.update(|state| state.stale = true);
        std::thread::spawn(move || follow(&library, &freshness));
    }
}

fn follow(library: &Weak<Library>, freshness: &Freshness) {
    let mut watcher = None;
    loop {
        freshness.await_work();
        let Some(library) = library.upgrade() else { return };
        // A watch dies with its folder, as when the store is replaced by a fresh clone.
        if watcher.is_none() || !library.root.exists() {
            watcher = freshness.watcher(&library).ok();
        }
        // A failure here shows again, with its cause, when the index is next asked.
        let _ = library.refresh(|_, _| ());
        freshness.update(|state| (state.refreshing, state.blind) = (false, watcher.is_none()));
    }
}
