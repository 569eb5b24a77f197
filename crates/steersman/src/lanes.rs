//! A queue and a thread for each busy session: its events stay in order, and it waits for no other session.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use hosts::dsh::wire::Request;
use parking_lot::Mutex;

/// How long a session's thread waits for its next event before it ends.
const LINGER: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(crate) struct Lanes(Mutex<HashMap<String, Sender<Request>>>);

impl Lanes {
    /// Queues a request. If its session has no thread yet, returns the requests for the caller to start one on.
    pub(crate) fn push(&self, request: Request) -> Option<impl Iterator<Item = Request>> {
        let session = request.session.id.clone();
        let mut opened = None;
        let mut lanes = self.0.lock();
        let lane = lanes.entry(session.clone()).or_insert_with(|| {
            let (lane, queue) = mpsc::channel();
            opened = Some(queue);
            lane
        });
        lane.send(request).expect("a lane is removed before its queue is dropped");
        opened.map(move |queue| std::iter::from_fn(move || self.next(&session, &queue)))
    }

    fn next(&self, session: &str, queue: &Receiver<Request>) -> Option<Request> {
        if let Ok(request) = queue.recv_timeout(LINGER) {
            return Some(request);
        }
        // Under the lock, no request can slip in between the last look and the lane's end.
        let mut lanes = self.0.lock();
        let request = queue.try_recv().ok();
        if request.is_none() {
            lanes.remove(session);
        }
        request
    }

    /// Lets each thread end as soon as its queue is empty.
    pub(crate) fn close(&self) {
        self.0.lock().clear();
    }
}
