//! Following hand edits in a long-lived process, without looking at every file for every prompt.

use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use crate::Library;
use crate::freshness::Freshness;

/// Network and container file systems send no events, so the store is also looked over this often.
const SWEEP: Duration = Duration::from_secs(30);

impl Library {
    /// Keeps the index up to date from a background thread, for as long as the library lives.
    pub fn watch(self: &Arc<Self>) {
        let (library, freshness) = (Arc::downgrade(self), self.freshness.clone());
        freshness.doubt();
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
            watcher =
                library.home.create_folder(&library.root).ok().and_then(|()| freshness.watcher(&library.root).ok());
        }
        if !backlog.files.is_empty() {
            library.reindex(&backlog.files);
        }
        if backlog.unknown || backlog.is_empty() {
            // A failure here shows again, with its cause, when the index is next asked.
            let _ = library.refresh(|_, _| ());
            next_sweep = Instant::now() + SWEEP;
        }
        freshness.finish_work(watcher.is_some());
    }
}
