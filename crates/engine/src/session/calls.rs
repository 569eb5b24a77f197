//! A call, from its announcement to its result.

use std::sync::Arc;
use std::time::Duration;

use trace::{Approval, Call, Ending, Intent, Invocation, Observation, Outcome, Report};

use super::{jobs, outcomes, turns};
use crate::calls::{Job, Started};
use crate::exchange::Exchange;
use crate::parts::{approval, control, guard, recall, rules, snapshots};
use crate::{Action, shells};

pub(super) fn announced(x: &mut Exchange, invocation: Invocation) {
    if matches!(invocation.intent, Intent::Delegate) {
        return;
    }
    if !x.agent.turn.is_open {
        turns::open(x);
    }
    let id = invocation.id.clone();
    // Where no result follows a refusal, the call has to be ended here.
    let ends_if_refused = (!x.world.abilities().returns_refusals).then(|| invocation.clone());
    let (started, call) = start(x, invocation);
    let elsewhere = x.world.other_places(&x.agent.place, &call);
    let books = rules::books(x, &elsewhere);
    let objections = rules::judge(x, &books, &elsewhere, &call);
    let (change, risk) = guard::judge(x, &call, &elsewhere);
    let question = approval::seek(x, &call, &objections, risk.as_ref());
    recall::call(x, &call);
    snapshots::call(x, started.index, &call);

    let consent = risk.filter(|_| !approval::runs_unasked(x)).map(|risk| risk.outputs);
    let permit = approval::permit_used(x);
    let was_ruled = approval::is_binding(&objections);
    let is_settled = !x.has_acted(|action| matches!(action, Action::Ask { .. }));
    let started = Started { change, question, is_settled, permit, consent, was_ruled, call: Some(call), ..started };
    x.agent.calls.running.put(id, started);
    if let Some(invocation) = ends_if_refused
        && x.has_acted(|action| matches!(action, Action::Refuse { .. }))
    {
        never_ran(x, invocation);
    }
}

pub(super) fn answered(x: &mut Exchange, id: &str, approval: Approval) {
    if let Some(started) = x.agent.calls.running.get_mut(id)
        && let Some(question) = started.question.clone()
    {
        let index = started.index;
        started.is_settled = true;
        x.call = Some(index);
        approval::answered(x, &question, approval);
        snapshots::answered(x, index);
        if approval::runs_unasked(x)
            && let Some(started) = x.agent.calls.running.get_mut(id)
        {
            started.consent = None;
        }
    }
}

pub(super) fn ran_for(x: &mut Exchange, id: &str, time: Duration) {
    if let Some(started) = x.agent.calls.running.get_mut(id) {
        started.ran_for = Some(time);
    }
}

pub(super) fn dropped(x: &mut Exchange, invocation: Invocation) {
    if let Some((index, question)) = x.agent.calls.running.get_mut(&invocation.id).and_then(Started::settle) {
        x.call = Some(index);
        approval::not_granted(x, &question);
    }
    never_ran(x, invocation);
}

pub(super) fn returned(x: &mut Exchange, invocation: Invocation, report: &Report) {
    if x.agent.calls.delegated.take(&invocation.id).is_some() {
        return;
    }
    let new_job = report.job.clone().and_then(|id| Some((id, invocation.kept()?)));
    let asks_after_a_job = report.job.is_some() && new_job.is_none();
    let shell = invocation.lasting_shell.clone();
    let (started, call) = take_started(x, invocation);
    let (index, at) = (started.index, started.at);
    x.agent.monitor.handle_return(&call.tool, x.now.duration_since(at).unsigned_abs());
    let mut observation = Observation::read(index, Arc::new(call.without_secrets()), report);
    if asks_after_a_job {
        // The outcome belongs to the command that started the job.
        observation.outcome = Outcome::Pending;
    }
    snapshots::returned(x, &observation, &started, new_job.is_some());
    let Started { cwd, change, permit, .. } = started;
    approval::returned(x, permit, &observation);
    if let Some((id, invocation)) = new_job {
        let mut job = Job { index, cwd, invocation, output: String::new(), status: None };
        job.keep(&report.output);
        x.agent.calls.jobs.put(id, job);
    }
    if let Some(shell) = shell {
        x.agent.calls.shells.put(shell, shells::folder_after(&observation.call, report));
    }
    guard::returned(x, &observation, &report.output, change, at);
    outcomes::observe(x, &observation);
    if asks_after_a_job {
        jobs::reported(x, report);
    }
}

fn never_ran(x: &mut Exchange, invocation: Invocation) {
    if let Some(&Started { index, .. }) = x.agent.calls.running.get(&invocation.id) {
        snapshots::never_ran(x, index);
        returned(x, invocation, &Report { ending: Ending::Stopped, output: String::new(), job: None });
    }
}

fn start(x: &mut Exchange, invocation: Invocation) -> (Started, Call) {
    if let Some(outer) = &invocation.within {
        x.agent.calls.delegated.put(outer.clone(), ());
    }
    // A host asks a second time if the first answer is late. That is judged again, and not counted again.
    let repeated = x.agent.calls.running.take(&invocation.id).map(|started| started.index);
    let index = repeated.unwrap_or_else(|| x.agent.calls.take_index());
    let shell_folder = invocation.lasting_shell.as_ref().and_then(|shell| x.agent.calls.shells.get(shell));
    let cwd = shell_folder.map_or(x.cwd, String::as_str).to_owned();
    let call = Call::read(invocation, &cwd);
    x.call = Some(index);
    if repeated.is_none() {
        control::call(x, &call);
    }
    (Started { index, at: x.now, cwd, ..Started::default() }, call)
}

fn take_started(x: &mut Exchange, invocation: Invocation) -> (Started, Call) {
    // A host rejects some calls before it announces them.
    let Some(mut started) = x.agent.calls.running.take(&invocation.id) else { return start(x, invocation) };
    let call = started.call.take().unwrap_or_else(|| Call::read(invocation, &started.cwd));
    (started, call)
}
