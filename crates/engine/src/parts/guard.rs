//! Having each call judged before it runs, and telling the guard what came of it.

use evidence::Kind;
use guard::{Advice, Guard, Provenance, Risk, Verdict};
use jiff::Timestamp;
use serde_json::json;
use trace::{Call, Observation, Outcome, path};
use words::text;

use crate::Place;
use crate::exchange::Exchange;

fn with_guard<T>(x: &Exchange, place: &Place, judge: impl FnOnce(&Guard) -> T) -> T {
    let disk = x.world.disk(place);
    let (workspace, provenance) = (&place.root, &x.family.provenance);
    judge(&Guard { config: &x.config.guard, view: disk.as_deref(), workspace, provenance })
}

/// What the call will have made if it runs, and what it would destroy. It may start in a place `elsewhere`.
pub(crate) fn judge(x: &mut Exchange, call: &Call, elsewhere: &[Place]) -> (Provenance, Option<Risk>) {
    let place =
        elsewhere.iter().find(|place| path::below(&call.cwd, &place.workspace).is_some()).unwrap_or(&x.agent.place);
    let ((verdict, change), network) = with_guard(x, place, |guard| (guard.judge(call), guard.watches_network(call)));
    match verdict {
        Verdict::Allow => {
            if let Some(rule) = network {
                journal(x, rule, "retry+timeout", call);
            }
        }
        Verdict::Ask(risk) => {
            journal(x, &risk.rule, "dry-run+confirm", call);
            return (change, Some(risk));
        }
    }
    (change, None)
}

/// A call that began at `start` has returned. For a background job, that is when it has only just begun.
pub(crate) fn returned(
    x: &mut Exchange,
    observation: &Observation,
    output: &str,
    change: Provenance,
    start: Timestamp,
) {
    if observation.outcome != Outcome::Refusal {
        x.family.provenance.absorb(change);
        x.family.provenance.note_run(&observation.call, start, x.now);
        if x.world.disk(&x.agent.place).is_none() {
            x.family.provenance.note_output(&observation.call, output);
        }
    }
}

pub(crate) fn outcome(x: &mut Exchange, observation: &Observation) {
    let Some(failure) = observation.failure() else { return };
    if let Some(advice) = with_guard(x, &x.agent.place, |guard| guard.after_failure(&observation.call, failure)) {
        advise(x, advice);
    }
}

fn advise(x: &mut Exchange, Advice { rule, text }: Advice) {
    if !x.family.off {
        x.say_once(Kind::Warn, &rule, text, text!("notice-network"));
    }
}

fn journal(x: &mut Exchange, rule: &str, strategy: &str, call: &Call) {
    x.journal("feedforward", json!({ "tool": call.tool, "rule": rule, "strategy": strategy }));
}
