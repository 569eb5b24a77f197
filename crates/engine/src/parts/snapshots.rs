//! Having snapshots taken around calls, and passing on what they show.

use std::path::Path;

use evidence::{Files, Kind, Moment};
use gates::Seen;
use shell::Link;
use snapshots::{Boundary, CallChanges, Continuation, Footprint, Lost, Return, Turn, wording};
use trace::text::{head, one_line};
use trace::{Call, Observation, Outcome, path, redact, some_of};
use words::text;

use crate::calls::Started;
use crate::exchange::{Exchange, Told};
use crate::{Action, Finished, Snapshot};

const PROMPT_CHARS: usize = 200;

fn ask_for(x: &mut Exchange, snapshot: Snapshot) {
    x.effects.snapshots.extend(x.config.snapshots.enabled.then_some(snapshot));
}

fn key(x: &Exchange, call: u32) -> String {
    format!("{}/{call}", x.id)
}

fn is_refused(x: &Exchange) -> bool {
    x.has_acted(|action| matches!(action, Action::Refuse { .. }))
}

/// A prompt that comes while the agent is at work steers the turn, and does not rename it.
pub(crate) fn prompt(x: &mut Exchange, prompt: &str) {
    if x.is_subagent() {
        return;
    }
    if !x.agent.turn.is_open {
        x.family.errand.prompt = one_line(&redact(head(prompt, 10 * PROMPT_CHARS)), PROMPT_CHARS);
    }
    x.family.previewed = None;
    ask_for(x, Snapshot::Reached(Boundary::Prompt));
}

pub(crate) fn turn_start(x: &mut Exchange) {
    if !x.is_subagent() {
        x.family.errand.number = x.family.turn;
    }
    x.agent.turn.errand = x.family.errand.clone();
}

pub(crate) fn call(x: &mut Exchange, index: u32, call: &Call) {
    if !call.may_write() || is_refused(x) || !x.config.snapshots.enabled {
        return;
    }
    let errand = x.agent.turn.errand.clone();
    let home = (&x.agent.place.root).into();
    let call = snapshots::Call {
        id: key(x, index),
        agent: x.id.to_owned(),
        project: x.agent.place.key.clone(),
        turn: Turn { home, session: x.root_id().to_owned(), number: errand.number, prompt: errand.prompt },
        summary: call.summary(160),
        footprint: Footprint::of(call, |file| x.family.provenance.is_own(file)),
        waits: x.has_acted(|action| matches!(action, Action::Ask { .. })),
    };
    ask_for(x, Snapshot::Before(call.into()));
}

pub(crate) fn asking(x: &mut Exchange) {
    ask_for(x, Snapshot::Asking);
}

/// Comes after the answer has been acted on.
pub(crate) fn answered(x: &mut Exchange, index: u32) {
    let call = key(x, index);
    ask_for(x, if is_refused(x) { Snapshot::NeverRan { call } } else { Snapshot::Granted { call } });
}

pub(crate) fn never_ran(x: &mut Exchange, index: u32) {
    ask_for(x, Snapshot::NeverRan { call: key(x, index) });
}

/// Ends the watch over a call, and leaves unsure whatever has changed since the last look.
pub(crate) fn call_end(x: &mut Exchange, index: u32) {
    ask_for(x, Snapshot::Reached(Boundary::CallEnd { call: key(x, index) }));
}

pub(crate) fn returned(x: &mut Exchange, observation: &Observation, started: &Started, is_a_job: bool) {
    let Observation { index, call, outcome, .. } = observation;
    if !call.may_write() {
        return;
    }
    // A call that was stopped may have run in part or not at all, and a file tool fails when the user has saved its file.
    if *outcome == Outcome::Refusal || (observation.failure().is_some() && !call.file_changes().is_empty()) {
        return call_end(x, *index);
    }
    if let Some(folders) = started.consent.clone().filter(|folders| !folders.is_empty()) {
        x.effects.snapshots.push(Snapshot::GivenUp(folders));
    }
    let continuation = match call.commands().iter().any(|command| command.link == Link::Background) {
        _ if is_a_job => Continuation::Job,
        true => Continuation::Unknown,
        false => Continuation::Nothing,
    };
    let asked = call.file_changes().to_vec();
    let how = Return { ran_for: started.ran_for, asked, continuation, was_approved: started.consent.is_some() };
    let mut acting = call.commands().iter().filter(|command| !command.only_reads());
    let is_versioning = call.script().is_some() && acting.all(|command| command.is_a(shell::Kind::VersionControl));
    let finished = Finished { call: *index, summary: call.summary(160), was_ruled: started.was_ruled, is_versioning };
    ask_for(x, Snapshot::After { call: key(x, *index), how, finished });
}

pub(crate) fn changed(x: &mut Exchange, finished: &Finished, aftermath: &CallChanges, lost: Option<&Lost>) {
    let CallChanges { working_copy, snapshot, written, added, removed, brought, delta } = aftermath;
    x.call = Some(finished.call);
    if working_copy == Path::new(&x.agent.place.root) {
        let workspace = &x.agent.place.workspace;
        x.family.provenance.note_made(added.iter().map(|file| path::resolve(workspace, &format!("./{file}"))));
        x.family.ledger.note_changed(Seen { call: finished.call, written, added, removed, brought, delta: *delta });
    }
    let changed = [&written[..], removed].concat();
    if !changed.is_empty() || lost.is_some() {
        note_moment(x, &finished.summary, working_copy, snapshot, &changed, &lost.map(Lost::names).unwrap_or_default());
    }
    if let Some(lost) = lost {
        tell_of(x, lost);
    }
}

pub(crate) fn lost(x: &mut Exchange, lost: &Lost) {
    note_moment(x, &lost.call, &lost.working_copy, &lost.snapshot, &lost.names(), &lost.names());
    tell_of(x, lost);
}

fn note_moment(x: &mut Exchange, call: &str, working_copy: &Path, snapshot: &str, files: &[String], lost: &[String]) {
    x.note_moment(Moment::Changed {
        call: call.to_owned(),
        root: working_copy.to_string_lossy().into_owned(),
        snapshot: snapshot.to_owned(),
        files: Files::of(files),
        lost: Files::of(lost),
    });
}

/// The user hears of a loss at once, also where the message to the model has to wait.
fn tell_of(x: &mut Exchange, lost: &Lost) {
    let warning = wording::loss_line(lost, x.language());
    let line = if x.can_speak {
        warning.into()
    } else {
        x.act(Action::Show { text: warning });
        text!("notice-lost", files = some_of(&lost.names()))
    };
    x.say(Kind::Warn, "lost-work", wording::loss(lost), Told { line, account: wording::loss_account(lost) });
}

pub(crate) fn step(x: &mut Exchange) {
    let since = x.agent.last_request.replace(x.now).filter(|_| x.config.snapshots.enabled);
    let undone = since.map(|since| x.world.undone_since(&x.agent.place, since)).unwrap_or_default();
    if !undone.is_empty() {
        x.family.ledger.note_undone();
        x.say(Kind::Warn, "undone", wording::undone(&undone), text!("notice-undone", files = some_of(&undone)));
    }
}

pub(crate) fn turn_end(x: &mut Exchange) {
    if !x.is_subagent() {
        x.family.turn += 1;
    }
    ask_for(x, Snapshot::Reached(Boundary::TurnEnd { agent: x.id.to_owned() }));
}

pub(crate) fn host_end(x: &mut Exchange) {
    if !x.is_subagent() {
        ask_for(x, Snapshot::Reached(Boundary::HostEnd));
    }
}
