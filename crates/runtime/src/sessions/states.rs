//! Loading and saving one sort of state.

use std::collections::VecDeque;

use jiff::Timestamp;
use parking_lot::Mutex;
use rusqlite::params;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Sessions;
use crate::problems::Problems;

/// The states that are kept parsed.
const CACHED: usize = 16;
/// The parts bound their own lists, so only absurd paths can take a state past this. It is then not saved.
const MAX_BYTES: usize = 2 << 20;

/// A state, and the text that the database holds for it.
pub(crate) struct Loaded<T> {
    pub(crate) state: T,
    pub(crate) stored: Option<String>,
}

/// One table of states. The database is the truth: a parsed state is used only while its text there is unchanged.
pub(crate) struct States<T> {
    select: String,
    upsert: String,
    cache: Mutex<VecDeque<(String, Loaded<T>)>>,
}

impl<T: Serialize + DeserializeOwned> States<T> {
    pub(crate) fn new(table: &str) -> Self {
        Self {
            select: format!("SELECT state FROM {table} WHERE id = ?"),
            upsert: format!("INSERT INTO {table} VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET seen = ?2, state = ?3"),
            cache: Mutex::default(),
        }
    }

    /// The state under `id`, or a `fresh` one if there is none that can be read.
    pub(crate) fn load(&self, id: &str, db: &Sessions, problems: &Problems, fresh: impl FnOnce() -> T) -> Loaded<T> {
        let cached = self.take_cached(id);
        let stored = match (problems.check(db.text(&self.select, [id])), cached) {
            (Some(stored), Some(cached)) if stored == cached.stored => return cached,
            // While the database cannot be read, this process knows best.
            (None, Some(cached)) => return cached,
            (stored, _) => stored.flatten(),
        };
        let parsed = stored.as_deref().and_then(|text| {
            let unreadable = |_| format!("what was saved of the session {id} cannot be read, so it starts afresh");
            problems.check(serde_json::from_str(text).map_err(unreadable))
        });
        Loaded { state: parsed.unwrap_or_else(fresh), stored }
    }

    fn take_cached(&self, id: &str) -> Option<Loaded<T>> {
        let mut cache = self.cache.lock();
        let index = cache.iter().position(|(key, _)| key == id)?;
        cache.remove(index).map(|(_, loaded)| loaded)
    }

    /// Saves a state that has changed, and says whether it will outlive this process, which goes on from it either way.
    pub(crate) fn save(
        &self,
        id: &str,
        mut loaded: Loaded<T>,
        db: &Sessions,
        problems: &Problems,
        now: Timestamp,
    ) -> bool {
        let text = serde_json::to_string(&loaded.state).expect("states serialise");
        if text.len() > MAX_BYTES {
            problems.tell(format!("the session {id} has outgrown what is saved, and will not outlive this process"));
        } else if loaded.stored.as_ref() != Some(&text) {
            match db.run(&self.upsert, params![id, now.as_millisecond(), text]) {
                Ok(()) => loaded.stored = Some(text.clone()),
                Err(error) => problems.tell(format!("sessions are not being saved: {error}")),
            }
        }
        let lasts = db.is_on_disk() && loaded.stored == Some(text);
        let mut cache = self.cache.lock();
        cache.truncate(CACHED - 1);
        cache.push_front((id.to_owned(), loaded));
        lasts
    }
}
