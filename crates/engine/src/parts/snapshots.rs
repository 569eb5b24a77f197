//! Having snapshots taken around calls, and passing on what they show.

use evidence::{Files, Kind, Moment};
use gates::Nature;
use snapshots::{Aftermath, wording};
use trace::{Call, Observation, Outcome};

use crate::exchange::Exchange;
use crate::wording::{LOST, UNDONE};
use crate::{Action, Finished, Snapshot};

fn ask_for(x: &mut Exchange, snapshot: Snapshot) {
    x.effects.snapshot = x.config.snapshots.enabled.then_some(snapshot);
}

pub(crate) fn call(x: &mut Exchange, index: u32, call: &Call) {
    if call.may_write() {
        ask_for(x, Snapshot::Before { call: index, summary: call.summary(160) });
    }
}

pub(crate) fn returned(x: &mut Exchange, observation: &Observation, was_asked_about: bool, was_ruled: bool) {
    if !observation.call.may_write() {
        return;
    }
    let call = observation.index;
    // A sandbox may stop a script halfway, so only what the guard has stopped is known never to have run.
    if observation.outcome == Outcome::Refusal && was_asked_about {
        return ask_for(x, Snapshot::Refused { call });
    }
    let summary = observation.call.summary(160);
    let finished = Finished { call, summary, was_asked_about, was_ruled, nature: Nature::of(observation) };
    ask_for(x, Snapshot::After(finished));
}

/// Takes the place of the look at what a call has done.
pub(crate) fn never_ran(x: &mut Exchange, call: u32) {
    if x.effects.snapshot.is_some() {
        ask_for(x, Snapshot::Refused { call });
    }
}

pub(crate) fn changed(
    x: &mut Exchange,
    finished: &Finished,
    Aftermath { snapshot, written, removed, lost }: &Aftermath,
) {
    x.call = Some(finished.call);
    if x.config.gates.gates.enabled {
        x.family.ledger.note_changed(written, removed, finished.nature, &x.agent.place.workspace);
    }
    // What the user was asked about, they have agreed to lose.
    let lost = if finished.was_asked_about { &[] } else { lost.as_slice() };
    if !written.is_empty() || !removed.is_empty() {
        x.recount(Moment::Changed {
            call: finished.summary.clone(),
            root: x.agent.place.root.clone(),
            snapshot: snapshot.clone(),
            files: Files::of(written.iter().chain(removed)),
            lost: Files::of(lost),
        });
    }
    if !lost.is_empty() {
        tell_of_loss(x, &finished.summary, lost, snapshot);
    }
}

/// The user hears of a loss at once, also where the message to the model has to wait.
fn tell_of_loss(x: &mut Exchange, call: &str, lost: &[String], snapshot: &str) {
    let line = wording::loss_line(call, lost, snapshot, x.language());
    let summary = if x.can_speak {
        line
    } else {
        x.act(Action::Show { text: line });
        LOST.on(&wording::some_of(lost), x.language())
    };
    x.say(Kind::Warn, "lost-work", wording::loss(lost, snapshot), summary);
}

pub(crate) fn step(x: &mut Exchange) {
    let since = x.agent.last_request.replace(x.now).filter(|_| x.config.snapshots.enabled);
    let undone = since.map(|since| x.world.undone_since(&x.agent.place, since)).unwrap_or_default();
    if !undone.is_empty() {
        x.family.ledger.note_undone();
        x.say(Kind::Warn, "undone", wording::undone(&undone), UNDONE.on(&wording::some_of(&undone), x.language()));
    }
}

pub(crate) fn turn_end(x: &mut Exchange) {
    if !x.is_subagent() {
        x.family.turn += 1;
        ask_for(x, Snapshot::TurnEnd);
    }
}

/// Takes the place of what the turn's end has asked for.
pub(crate) fn turn_left(x: &mut Exchange) {
    if !x.is_subagent() {
        ask_for(x, Snapshot::TurnLeft);
    }
}
