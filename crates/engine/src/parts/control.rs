//! Feeding the control loop, and keeping its journal.

use control::{Mode, Notice, Switch};
use evidence::Kind;
use serde_json::{Value, json};
use trace::{Call, Failure, Observation, Outcome};
use words::text;

use crate::exchange::{Exchange, Told};

pub(crate) fn call(x: &mut Exchange, call: &Call) {
    if x.config.control.control.enabled {
        x.journal("pre-execute", json!({ "tool": call.tool }));
        if let Some(notice) = x.agent.monitor.handle_call(call, &x.config.control, x.now) {
            notify(x, notice);
        }
    }
}

pub(crate) fn outcome(x: &mut Exchange, observation: &Observation) {
    if !x.config.control.control.enabled {
        return;
    }
    let reaction = x.agent.monitor.handle_outcome(observation, &x.config.control, x.now);
    if matches!(observation.outcome, Outcome::Success | Outcome::Failure(_)) {
        let failure = observation.failure();
        let result = json!({
            "tool": observation.call.tool,
            "isError": failure.is_some(),
            "delta": u8::from(failure.is_some()),
            "errorType": failure.map(Failure::kind),
        });
        journal_with_state(x, "result", result);
    }
    if let Some(Switch { from, to, cause }) = reaction.switch {
        x.journal("mode-switch", json!({ "from": from, "to": to, "cause": cause }));
    }
    for notice in reaction.notices {
        notify(x, notice);
    }
}

/// A host may never say when a session ends, so each turn ends with a summary, and the last one stands.
pub(crate) fn turn_end(x: &mut Exchange) {
    if x.config.control.control.enabled {
        journal_with_state(x, "session-summary", json!(x.agent.monitor.gauges(&x.config.control, x.now)));
    }
}

pub(crate) fn snap(x: &mut Exchange, mode: Option<Mode>) {
    if let Some(mode) = mode {
        x.agent.monitor.hold_mode(mode, x.now);
    }
    journal_with_state(x, "snap", json!({ "forced": mode }));
}

fn notify(x: &mut Exchange, Notice { detector, text }: Notice) {
    if !x.family.off {
        let told = Told { line: text!("control-told-line", detector), account: text!("control-told", detector) };
        x.say(Kind::Notice, detector, text, told);
    }
}

/// Journals an entry that the estimate can be restored from.
fn journal_with_state(x: &mut Exchange, event: &'static str, mut fields: Value) {
    let estimate = x.agent.monitor.estimate();
    fields["pHat"] = json!((estimate.p_hat * 1e6).round() / 1e6);
    fields["mode"] = json!(estimate.mode);
    fields["health"] = json!(x.agent.monitor.gauges(&x.config.control, x.now).health);
    fields["project"] = json!(x.agent.place.key);
    fields["root"] = json!(x.agent.root);
    x.journal(event, fields);
}
