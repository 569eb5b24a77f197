//! Where an agent starts of whom no state is saved.

use std::collections::HashSet;

use control::Estimate;
use engine::{Agent, Place};
use evidence::{Evidence, Journal};
use hosts::Who;
use parking_lot::Mutex;
use workspace::Project;

use crate::world::place;

pub(crate) struct Resumer {
    /// The projects that have had a session since the host started, if this process has been there all that time.
    projects_seen: Option<Mutex<HashSet<String>>>,
}

impl Resumer {
    pub(crate) fn new(with_the_host: bool) -> Self {
        Self { projects_seen: with_the_host.then(Mutex::default) }
    }

    /// A session whose state has expired, or that an older version began, gets its own estimate back. The first new
    /// session of a project since the host started takes over that of the project's latest session.
    pub(crate) fn agent(&self, who: &Who, root: Option<String>, evidence: &Evidence, journal: &Journal) -> Agent {
        let place = place(&Project::of(who.cwd.as_ref()), &who.cwd);
        let last_call = evidence.calls(&who.id, 1).ok().and_then(|mut calls| calls.pop());
        let journalled = Estimate::in_journal(journal.latest(&who.id).filter(|entry| entry["sid"] == *who.id));
        // The journal's tail does not reach back to a session that has long been idle.
        let recorded =
            || last_call.as_ref().and_then(|call| Some(Estimate::resume(call.p_hat, call.mode.parse().ok()?)));
        let inherited = || {
            let is_new_root = root.is_none() && !evidence.knows(&who.id).unwrap_or(false);
            if is_new_root { self.inherit(&place, journal) } else { None }
        };
        let estimate = journalled.or_else(recorded).or_else(inherited).unwrap_or_default();
        Agent::new(place, root, estimate, last_call.map_or(0, |call| call.number + 1))
    }

    /// The estimate of the latest session in `place`, the first time that it is asked for.
    fn inherit(&self, place: &Place, journal: &Journal) -> Option<Estimate> {
        let is_first = self.projects_seen.as_ref()?.lock().insert(place.key.clone());
        if !is_first {
            return None;
        }
        let of_project = |entry: &serde_json::Value| entry["project"] == *place.key && entry["root"].is_null();
        Estimate::in_journal(journal.latest(&place.key).filter(of_project))
    }
}
