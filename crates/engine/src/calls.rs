//! Pairing a session's calls with their results, so that each is read once and counted once.

use std::collections::VecDeque;
use std::sync::Arc;

use jiff::Timestamp;
use trace::{Call, Ending, Invocation, Observation, Outcome, Report};

/// A call whose result never comes is forgotten once this many others wait.
const MAX_WAITING: usize = 64;

#[derive(Clone)]
pub(crate) struct Started {
    pub(crate) index: u32,
    pub(crate) call: Arc<Call>,
    pub(crate) at: Timestamp,
}

#[derive(Default)]
pub(crate) struct Calls {
    next_index: u32,
    running: Waiting,
    jobs: Waiting,
}

#[derive(Default)]
struct Waiting(VecDeque<(String, Started)>);

impl Waiting {
    fn put(&mut self, id: &str, started: Started) {
        self.0.truncate(MAX_WAITING - 1);
        self.0.push_front((id.to_owned(), started));
    }

    fn take(&mut self, id: &str) -> Option<Started> {
        self.0.remove(self.0.iter().position(|(waiting, _)| waiting == id)?).map(|(_, started)| started)
    }
}

impl Calls {
    /// Numbering goes on from `next_index`, for a session that is resumed.
    pub(crate) fn new(next_index: u32) -> Self {
        Self { next_index, ..Self::default() }
    }

    pub(crate) fn start(&mut self, invocation: Invocation, cwd: &str, at: Timestamp) -> Started {
        let id = invocation.id.clone();
        let started = Started { index: self.next_index, call: Arc::new(Call::read(invocation, cwd)), at };
        self.next_index += 1;
        self.running.put(&id, started.clone());
        started
    }

    pub(crate) fn running(&self, id: &str) -> Option<&Started> {
        self.running.0.iter().find(|(running, _)| running == id).map(|(_, started)| started)
    }

    /// What the result of a running call says: of itself, and of the job that it asked after.
    pub(crate) fn finish(&mut self, id: &str, report: &Report) -> Vec<Observation> {
        let Some(started) = self.running.take(id) else { return Vec::new() };
        let own = Observation::read(started.index, Arc::clone(&started.call), report);
        match &report.job {
            Some(job) if started.call.script().is_some() => {
                self.jobs.put(job, started);
                vec![own]
            }
            // The outcome belongs to the command that started the job, not to the call that asked.
            Some(_) => {
                [Observation { outcome: Outcome::Pending, ..own }].into_iter().chain(self.end_job(report)).collect()
            }
            None => vec![own],
        }
    }

    /// The outcome of a background job, the first time that it is reported.
    pub(crate) fn end_job(&mut self, report: &Report) -> Option<Observation> {
        let job = report.job.as_ref().filter(|_| report.ending != Ending::Running)?;
        self.jobs.take(job).map(|started| Observation::read(started.index, started.call, report))
    }
}
