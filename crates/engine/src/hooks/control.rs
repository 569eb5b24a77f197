//! Feeding the control loop, and keeping its journal.

use control::{Estimate, Mode, Notice, Switch};
use evidence::{CallRecord, Kind};
use serde_json::{Value, json};
use trace::{Call, Observation, Outcome};
use workspace::Project;

use crate::SessionRef;
use crate::engine::Live;
use crate::exchange::Exchange;

impl Exchange<'_> {
    pub(crate) fn control_call(&mut self, call: &Call) {
        if self.engine.config.control.control.enabled {
            self.journal("pre-execute", json!({ "tool": call.tool }));
            let notice = self.session.monitor.handle_call(call, &self.engine.config.control, self.now);
            notice.into_iter().for_each(|notice| self.notify(notice));
        }
    }

    pub(crate) fn control_outcome(&mut self, observation: &Observation) {
        if !self.engine.config.control.control.enabled {
            return;
        }
        let reaction = self.session.monitor.handle_outcome(observation, &self.engine.config.control, self.now);
        if matches!(observation.outcome, Outcome::Success | Outcome::Failure(_)) {
            let failure = observation.failure();
            let error_type = failure.map(trace::Failure::kind);
            let result = json!({ "tool": observation.call.tool, "isError": failure.is_some(), "delta": u8::from(failure.is_some()), "errorType": error_type });
            self.journal_state("result", result);
        }
        if let Some(Switch { from, to, cause }) = reaction.switch {
            self.journal("mode-switch", json!({ "from": from, "to": to, "cause": cause }));
        }
        reaction.notices.into_iter().for_each(|notice| self.notify(notice));
    }

    /// The host never says when a root session ends, so each turn ends with a summary, and the last one stands.
    pub(crate) fn summarise_session(&mut self) {
        if self.engine.config.control.control.enabled {
            self.journal_state(
                "session-summary",
                json!(self.session.monitor.gauges(&self.engine.config.control, self.now)),
            );
        }
    }

    fn notify(&mut self, Notice { detector, text }: Notice) {
        if !self.who.off {
            let summary = format!("{}{detector}", self.language().pick("Steering: ", "纠偏提醒："));
            self.say(Kind::Notice, detector, text, summary);
        }
    }

    /// Journals an entry that the estimate can be restored from.
    pub(crate) fn journal_state(&mut self, event: &str, mut fields: Value) {
        let estimate = self.session.monitor.estimate();
        let gauges = self.session.monitor.gauges(&self.engine.config.control, self.now);
        (fields["pHat"], fields["mode"]) = (json!((estimate.p_hat * 1e6).round() / 1e6), json!(estimate.mode));
        (fields["health"], fields["project"], fields["root"]) =
            (json!(gauges.health), json!(self.session.project.key()), json!(self.who.root));
        self.journal(event, fields);
    }

    pub(crate) fn journal(&mut self, event: &str, fields: Value) {
        let (who, now) = (self.who, self.now);
        self.record(|live| live.journal.append(event, &who.id, fields, now));
    }
}

impl Live {
    /// A resumed session gets its own estimate back. The first new session of a project since the host started takes
    /// over that of the project's latest session. Any other starts afresh.
    pub(crate) fn restore_estimate(
        &self,
        who: &SessionRef,
        project: &Project,
        last_call: Option<&CallRecord>,
    ) -> Option<Estimate> {
        let of_session = |id: &str| estimate_in(self.journal.latest(id).filter(|entry| entry["sid"] == id));
        // The journal's tail does not reach back to a session that has long been idle.
        let long_ago = || last_call.and_then(|call| Some(Estimate::resume(call.p_hat, Mode::named(&call.mode)?)));
        if let Some(own) = of_session(&who.id).or_else(long_ago) {
            return Some(own);
        }
        let key = project.key();
        let is_new_root = who.root.is_none() && !self.evidence.knows(&who.id).unwrap_or(false);
        if !is_new_root || !self.projects_seen.as_ref()?.lock().insert(key.clone()) {
            return None;
        }
        estimate_in(
            self.journal.latest(&key).filter(|entry| entry["project"] == key.as_str() && entry["root"].is_null()),
        )
    }
}

/// The latest estimate in entries that come newest first. dsh-cybernetics names the mode only when it changes.
fn estimate_in(entries: impl Iterator<Item = Value>) -> Option<Estimate> {
    let (mut p_hat, mut mode) = (None, None);
    for entry in entries {
        p_hat = p_hat.or(entry["pHat"].as_f64());
        mode = mode.or(entry["mode"].as_str().or(entry["to"].as_str()).and_then(Mode::named));
        if p_hat.is_some() && mode.is_some() {
            break;
        }
    }
    Some(Estimate::resume(p_hat?, mode.unwrap_or_default()))
}
