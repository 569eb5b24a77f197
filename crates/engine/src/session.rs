//! What is remembered about a session between its events.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use control::{Estimate, Monitor};
use jiff::{SignedDuration, Timestamp};
use lessons::Scope;
use parking_lot::{Mutex, RwLock};
use trace::Language;
use workspace::Project;

use crate::calls::Calls;
use crate::hooks;

/// A session that has been quiet for this long is forgotten. Its next event starts it again from what is stored.
const IDLE: SignedDuration = SignedDuration::from_hours(12);
const MAX_SESSIONS: usize = 64;

pub(crate) struct Session {
    pub(crate) project: Project,
    /// The top of the working copy, spelt as the calls spell it.
    pub(crate) workspace: String,
    /// The language that the user last wrote in.
    pub(crate) spoken: Option<Language>,
    pub(crate) context: lessons::Context,
    pub(crate) calls: Calls,
    pub(crate) recall: hooks::recall::State,
    pub(crate) gates: hooks::gates::State,
    pub(crate) learning: hooks::learning::State,
    pub(crate) monitor: Monitor,
    pub(crate) family: Arc<RwLock<Family>>,
}

/// What a session shares with its subagents, whose work counts as its own.
#[derive(Default)]
pub(crate) struct Family {
    pub(crate) provenance: guard::Provenance,
    pub(crate) ledger: gates::Ledger,
}

/// Each family, by the id of its root session, for as long as one of its members is remembered.
#[derive(Default)]
pub(crate) struct Families(Mutex<HashMap<String, Weak<RwLock<Family>>>>);

impl Families {
    pub(crate) fn of(&self, who: &crate::SessionRef) -> Arc<RwLock<Family>> {
        let (mut families, root) = (self.0.lock(), who.family());
        families.retain(|_, family| family.strong_count() > 0);
        let family = families.get(root).and_then(Weak::upgrade).unwrap_or_default();
        families.insert(root.to_owned(), Arc::downgrade(&family));
        family
    }
}

impl Session {
    pub(crate) fn new(
        project: Project,
        cwd: &str,
        estimate: Estimate,
        next_call: u32,
        family: Arc<RwLock<Family>>,
    ) -> Self {
        Self {
            family,
            workspace: project.root_from(cwd.as_ref()),
            project,
            learning: Default::default(),
            spoken: None,
            context: lessons::Context::default(),
            calls: Calls::new(next_call),
            recall: Default::default(),
            gates: Default::default(),
            monitor: Monitor::new(estimate),
        }
    }

    /// The scope of this project's lessons.
    pub(crate) fn place(&self) -> Scope {
        Scope::Project(self.project.key())
    }
}

/// A session's state, locked on its own so that no session waits for another. It is filled by its first event.
pub(crate) type Slot = Arc<Mutex<Option<Session>>>;

#[derive(Default)]
pub(crate) struct Sessions(Mutex<HashMap<String, (Slot, Timestamp)>>);

impl Sessions {
    pub(crate) fn slot(&self, id: &str, now: Timestamp) -> Slot {
        let mut sessions = self.0.lock();
        if let Some((slot, seen)) = sessions.get_mut(id) {
            *seen = now;
            return Arc::clone(slot);
        }
        sessions.retain(|_, (_, seen)| now.duration_since(*seen) < IDLE);
        let stalest = sessions.iter().min_by_key(|(_, (_, seen))| *seen).map(|(id, _)| id.clone());
        if let Some(stalest) = stalest.filter(|_| sessions.len() >= MAX_SESSIONS) {
            sessions.remove(&stalest);
        }
        Arc::clone(&sessions.entry(id.to_owned()).or_insert((Slot::default(), now)).0)
    }
}
