//! Giving each part the one reading of a call's outcome.

use evidence::{CallRecord, Note};
use trace::{Observation, Outcome};

use crate::exchange::Exchange;
use crate::parts::{control, gates, guard, learning, recall, rules};

pub(super) fn observe(x: &mut Exchange, observation: &Observation) {
    x.call = Some(observation.index);
    guard::outcome(x, observation);
    control::outcome(x, observation);
    rules::outcome(x, observation);
    gates::outcome(x, observation);
    // Recall comes first, so that the model is not told what this very failure has just taught.
    recall::outcome(x, observation);
    learning::outcome(x, observation);

    record(x, observation.index, observation.call.summary(160), &observation.outcome);
}

/// Puts the call with this number on record.
pub(super) fn record(x: &mut Exchange, number: u32, summary: String, outcome: &Outcome) {
    let estimate = x.agent.monitor.estimate();
    let failure = if let Outcome::Failure(failure) = outcome { Some(failure) } else { None };
    x.note(Note::Call(CallRecord {
        number,
        summary,
        outcome: outcome.name().to_owned(),
        error: failure.map(|failure| failure.line.clone()),
        signature: failure.map(|failure| failure.signature.clone()),
        p_hat: estimate.p_hat,
        mode: estimate.mode.name().to_owned(),
    }));
}
