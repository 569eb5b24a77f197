//! Pairing a session's calls with their results, so that each is read once and counted once.

use std::collections::VecDeque;
use std::sync::Arc;

use jiff::Timestamp;
use trace::{Call, Ending, Observation, Outcome, Report};

use crate::hooks::guard::Judged;

/// A call whose result never comes is forgotten once this many others wait.
const MAX_WAITING: usize = 64;

pub(crate) struct Started {
    pub(crate) index: u32,
    pub(crate) call: Arc<Call>,
    pub(crate) at: Timestamp,
    pub(crate) judged: Judged,
}

/// A call, and an outcome that has become known.
pub(crate) type Finished = (Arc<Started>, Observation);

#[derive(Default)]
pub(crate) struct Calls {
    next_index: u32,
    pub(crate) running: Waiting,
    jobs: Waiting,
}

#[derive(Default)]
pub(crate) struct Waiting(VecDeque<(String, Arc<Started>)>);

impl Waiting {
    pub(crate) fn put(&mut self, id: String, started: Arc<Started>) {
        self.0.truncate(MAX_WAITING - 1);
        self.0.push_front((id, started));
    }

    pub(crate) fn get(&self, id: &str) -> Option<Arc<Started>> {
        self.0.iter().find(|(waiting, _)| waiting == id).map(|(_, started)| Arc::clone(started))
    }

    pub(crate) fn take(&mut self, id: &str) -> Option<Arc<Started>> {
        self.0.remove(self.0.iter().position(|(waiting, _)| waiting == id)?).map(|(_, started)| started)
    }
}

impl Calls {
    /// Numbering goes on from `next_index`, for a session that is resumed.
    pub(crate) fn new(next_index: u32) -> Self {
        Self { next_index, ..Self::default() }
    }

    pub(crate) fn next_index(&mut self) -> u32 {
        self.next_index += 1;
        self.next_index - 1
    }

    /// What the result of a call says: of itself, and of the job that it asked after.
    pub(crate) fn finish(&mut self, started: Arc<Started>, report: &Report) -> Vec<Finished> {
        let own = Observation::read(started.index, Arc::clone(&started.call), report);
        match &report.job {
            Some(job) if started.call.script().is_some() => {
                self.jobs.put(job.clone(), Arc::clone(&started));
                vec![(started, own)]
            }
            // The outcome belongs to the command that started the job, not to the call that asked.
            Some(_) => [(started, Observation { outcome: Outcome::Pending, ..own })]
                .into_iter()
                .chain(self.end_job(report))
                .collect(),
            None => vec![(started, own)],
        }
    }

    /// The outcome of a background job, the first time that it is reported.
    pub(crate) fn end_job(&mut self, report: &Report) -> Option<Finished> {
        let started = self.jobs.take(report.job.as_ref().filter(|_| report.ending != Ending::Running)?)?;
        let observation = Observation::read(started.index, Arc::clone(&started.call), report);
        Some((started, observation))
    }
}
