//! A live session while it is locked and loaded.

mod snapshotting;

use engine::{Action, Event, Session};
use evidence::{Entry, Note};
use jiff::Timestamp;
use lessons::Scope;
use serde_json::Value;
use trace::{Language, redact};

use crate::services::{Live, Stores};
use crate::world::RuntimeWorld;

/// The text of a tool's or a command's result, or of its failure.
pub(crate) type Reply = Result<String, Box<dyn std::error::Error>>;

pub(crate) struct LockedSession<'a> {
    pub(crate) stores: &'a Stores,
    pub(crate) live: &'a Live,
    pub(crate) session: Session,
    pub(crate) now: Timestamp,
    /// What the host is to do, so far.
    pub(crate) actions: Vec<Action>,
}

impl LockedSession<'_> {
    /// Has the engine decide, and carries out all that is not for the host.
    pub(crate) fn handle(&mut self, event: Event) {
        let Self { stores, live, now, .. } = *self;
        let effects = self.session.handle(event, now, &RuntimeWorld { stores, live: Some(live), now });
        stores.apply(&effects, now);
        if let Some(permit) = &effects.permit {
            stores.problems.check(live.sessions.change_permit(permit, now));
        }
        if let Some(receipt) = &effects.receipt {
            let Session { id, agent, .. } = &self.session;
            stores.problems.check(live.sessions.keep_receipt(id, &agent.place.key, receipt, now));
        }
        for (event, fields) in effects.journal {
            self.journal(event, fields);
        }
        for note in effects.notes {
            if let Note::Problem(problem) = &note {
                stores.problems.remember(problem);
            }
            live.recorder.add(Entry { session: self.session.id.clone(), at: now, note });
        }
        self.actions.extend(effects.actions);
        self.keep_snapshots(effects.snapshots);
    }

    pub(crate) fn journal(&self, event: &str, fields: Value) {
        self.stores.problems.check(self.live.journal.append(event, &self.session.id, fields, self.now));
    }

    pub(crate) fn reply(&mut self, reply: Reply) {
        let ok = reply.is_ok();
        self.actions.push(Action::Reply { ok, text: reply.unwrap_or_else(|error| redact(&error.to_string())) });
    }

    pub(crate) fn place(&self) -> Scope {
        self.session.agent.place.scope()
    }

    pub(crate) fn language(&self) -> Language {
        self.stores.config.language(self.session.agent.spoken)
    }
}
