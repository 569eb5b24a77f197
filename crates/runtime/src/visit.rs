//! A live session while it is locked and loaded.

use engine::{Action, Event, Session, Snapshot};
use evidence::{Entry, Note};
use jiff::Timestamp;
use lessons::Scope;
use serde_json::Value;
use trace::{Language, redact};

use crate::services::{Live, Stores};
use crate::surroundings::Surroundings;

/// The text of a tool's or a command's result, or of its failure.
pub(crate) type Reply = Result<String, Box<dyn std::error::Error>>;

pub(crate) struct Visit<'a> {
    pub(crate) stores: &'a Stores,
    pub(crate) live: &'a Live,
    pub(crate) session: Session,
    pub(crate) now: Timestamp,
    /// What the host is to do, so far.
    pub(crate) actions: Vec<Action>,
}

impl Visit<'_> {
    /// Has the engine decide, and carries out all that is not for the host.
    pub(crate) fn handle(&mut self, event: Event) {
        let Self { stores, live, now, .. } = *self;
        let effects = self.session.handle(event, now, &Surroundings { stores, live: Some(live), now });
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
        // A snapshot that cannot be taken stops no call. The guard then knows no file as the agent's, and asks.
        if let Some(step) = effects.snapshot
            && let Err(error) = self.keep_snapshots(step)
        {
            self.show_once(error.to_string());
        }
    }

    fn show_once(&mut self, problem: String) {
        if self.stores.problems.remember(&problem) && self.session.family.is_news(&problem) {
            self.actions.push(Action::Show { text: problem });
        }
    }

    fn keep_snapshots(&mut self, step: Snapshot) -> snapshots::Result<()> {
        let Session { id, agent, family, .. } = &self.session;
        let snapshots = &self.stores.snapshots;
        let root = agent.place.root.as_ref();
        // A subagent's calls belong to the turn of the session that the user talks to.
        let session = agent.root.as_ref().unwrap_or(id);
        let key = |call: u32| format!("{id}/{call}");
        let of_turn = snapshots::Call { root, session, turn: family.turn, id: "" };
        match step {
            Snapshot::Before { call, summary } => {
                let uncovered = snapshots.before(&snapshots::Call { id: &key(call), ..of_turn }, &summary, self.now)?;
                if !uncovered.is_empty() {
                    let text = snapshots::wording::uncovered(&uncovered, self.language());
                    self.actions.push(Action::Show { text });
                }
            }
            Snapshot::After(finished) => {
                let aftermath = snapshots.after(&snapshots::Call { id: &key(finished.call), ..of_turn }, self.now)?;
                self.handle(Event::Changed(finished, aftermath));
            }
            Snapshot::Refused { call } => snapshots.refused(&snapshots::Call { id: &key(call), ..of_turn })?,
            Snapshot::TurnEnd => snapshots.end_turn(root, session, self.now)?,
            Snapshot::TurnLeft => snapshots.leave_turn(root, session)?,
        }
        Ok(())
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
