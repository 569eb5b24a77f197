//! A command that goes on in the background, and gets its outcome after its call has returned.

use std::sync::Arc;

use trace::{Call, Ending, Intent, Observation, Report};

use super::outcomes::observe;
use crate::Event;
use crate::calls::Job;
use crate::exchange::Exchange;
use crate::parts::snapshots;

/// Takes a read of a job's output. The first that tells its end gives the job its outcome.
pub(super) fn reported(x: &mut Exchange, report: &Report) {
    let Some(id) = &report.job else { return };
    let jobs = &mut x.agent.calls.jobs;
    if report.ending == Ending::Running {
        if let Some(job) = jobs.get_mut(id) {
            job.keep(&report.output);
        }
    } else if let Some(job) = jobs.take(id) {
        settle(x, job, report.ending.clone(), &report.output);
    }
}

/// The host's word that a job has exited comes without the output, so the outcome waits for the model to read that.
pub(super) fn ended(x: &mut Exchange, report: &Report) {
    let job = report.job.as_ref().and_then(|id| x.agent.calls.jobs.get_mut(id));
    match (job, &report.ending) {
        (Some(job), Ending::Exited { status }) if report.output.is_empty() => {
            job.status = Some(*status);
            let index = job.index;
            snapshots::call_end(x, index);
        }
        _ => reported(x, report),
    }
}

/// Whether the model goes on to something that must be judged in the light of every job that has ended.
pub(super) fn must_be_settled_for(event: &Event) -> bool {
    match event {
        Event::Call(call) => matches!(
            call.intent,
            Intent::Shell { .. } | Intent::Write { .. } | Intent::Delete { .. } | Intent::Patch(_)
        ),
        event => matches!(event, Event::Stopping { .. } | Event::LastWord(_) | Event::TurnEnd),
    }
}

/// Gives each job that has exited its outcome, from as much of its output as has been read.
pub(super) fn settle_unread(x: &mut Exchange) {
    while let Some(job) = x.agent.calls.jobs.take_oldest(|job| job.status.is_some())
        && let Some(status) = job.status
    {
        settle(x, job, Ending::Exited { status }, "");
    }
    x.call = None;
}

fn settle(x: &mut Exchange, job: Job, ending: Ending, last_read: &str) {
    snapshots::call_end(x, job.index);
    let call = Call::read(job.invocation, &job.cwd);
    let report = Report { ending, output: job.output + last_read, job: None };
    observe(x, &Observation::read(job.index, Arc::new(call), &report));
}
