//! The thread that writes the evidence, however long another process keeps it waiting.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use evidence::{Entry, Evidence};
use parking_lot::Mutex;

use crate::problems::Problems;

const BATCH: usize = 500;
/// Entries gather for this long, so that a busy session costs one transaction and not one for each event.
const GATHERING: Duration = Duration::from_millis(5);
const RETRY: Duration = Duration::from_millis(200);

#[allow(clippy::large_enum_variant, reason = "nearly every job is an entry")]
enum Job {
    Store(Entry),
    /// Dropped once all that came before it has been stored.
    Mark(mpsc::Sender<()>),
}

pub(crate) struct Recorder {
    queue: SyncSender<Job>,
    /// Ends when the thread has closed the database.
    ended: Mutex<Receiver<()>>,
    problems: Arc<Problems>,
}

impl Recorder {
    /// The thread ends when the recorder is dropped. With `max_waiting` entries waiting, further ones are dropped.
    pub(crate) fn start(evidence: Evidence, max_waiting: usize, problems: &Arc<Problems>) -> Self {
        let (queue, jobs) = mpsc::sync_channel(max_waiting);
        let told = Arc::clone(problems);
        let (running, ended) = mpsc::channel::<()>();
        thread::spawn(move || {
            work(&evidence, &jobs, &told);
            drop((evidence, running));
        });
        Self { queue, ended: ended.into(), problems: Arc::clone(problems) }
    }

    pub(crate) fn add(&self, entry: Entry) {
        if self.queue.try_send(Job::Store(entry)).is_err() {
            self.problems.tell("another process has held the evidence database for so long that some is lost");
        }
    }

    /// As [`Self::settle`], and closes the database. A process that ends in the middle of that leaves its log to grow.
    pub(crate) fn finish(self, patience: Duration) {
        drop(self.queue);
        let _ = self.ended.lock().recv_timeout(patience);
    }

    /// Waits until all that has been added is stored, for at most `patience`.
    pub(crate) fn settle(&self, patience: Duration) {
        let (mark, reached) = mpsc::channel();
        if self.queue.try_send(Job::Mark(mark)).is_ok() {
            let _ = reached.recv_timeout(patience);
        }
    }
}

fn work(evidence: &Evidence, jobs: &Receiver<Job>, problems: &Problems) {
    while let Ok(first) = jobs.recv() {
        let (entries, mark) = gather(first, jobs);
        if !entries.is_empty() {
            store(evidence, &entries, problems);
        }
        drop(mark);
    }
}

/// The entries of one transaction, and the mark that came after them. Someone waits at a mark, so it ends the gathering.
fn gather(first: Job, jobs: &Receiver<Job>) -> (Vec<Entry>, Option<mpsc::Sender<()>>) {
    let deadline = Instant::now() + GATHERING;
    let further = std::iter::from_fn(|| jobs.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok());
    let mut entries = Vec::new();
    for job in [first].into_iter().chain(further).take(BATCH) {
        match job {
            Job::Store(entry) => entries.push(entry),
            Job::Mark(mark) => return (entries, Some(mark)),
        }
    }
    (entries, None)
}

fn store(evidence: &Evidence, entries: &[Entry], problems: &Problems) {
    loop {
        match evidence.store(entries) {
            Ok(()) => return,
            Err(error) if error.is_busy() => thread::sleep(RETRY),
            Err(error) => return problems.tell(format!("no evidence is being kept: {error}")),
        }
    }
}
