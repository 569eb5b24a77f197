//! A queue and a thread for each busy session: its events stay in order, and it waits for no other session.
//!
//! Threads are kept for the next session, since every pattern holds scratch memory for each thread that has used it.

use std::collections::{HashMap, VecDeque};
use std::iter;
use std::sync::mpsc::{self, Sender};

use hosts::dsh::wire::Request;
use parking_lot::Mutex;

#[derive(Default)]
pub(crate) struct SessionQueues(Mutex<State>);

#[derive(Default)]
struct State {
    /// For each busy session, the requests behind the one that is being answered.
    queues: HashMap<String, VecDeque<Request>>,
    idle_threads: Vec<Sender<Request>>,
    is_closed: bool,
}

impl SessionQueues {
    /// Hands a request on. If no thread is free for it, returns the requests for the caller to start one on.
    pub(crate) fn push(&self, request: Request) -> Option<impl Iterator<Item = Request>> {
        let mut session = request.session.id.clone();
        let mut state = self.0.lock();
        if let Some(queue) = state.queues.get_mut(&session) {
            queue.push_back(request);
            return None;
        }
        state.queues.insert(session.clone(), VecDeque::new());
        if let Some(thread) = state.idle_threads.pop() {
            thread.send(request).expect("an idle thread waits for a request");
            return None;
        }
        let later = iter::from_fn(move || self.after(&session).inspect(|next| session.clone_from(&next.session.id)));
        Some(iter::once(request).chain(later))
    }

    /// The next request for a thread that has answered one of `session`.
    fn after(&self, session: &str) -> Option<Request> {
        let mut state = self.0.lock();
        if let Some(request) = state.queues.get_mut(session).and_then(VecDeque::pop_front) {
            return Some(request);
        }
        state.queues.remove(session);
        if state.is_closed {
            return None;
        }
        let (sender, receiver) = mpsc::channel();
        state.idle_threads.push(sender);
        drop(state);
        receiver.recv().ok()
    }

    /// Lets each thread end as soon as its queue is empty.
    pub(crate) fn close(&self) {
        let mut state = self.0.lock();
        state.is_closed = true;
        state.idle_threads.clear();
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use serde_json::json;

    use super::*;

    fn request(id: u32, session: &str) -> Request {
        let event = json!({ "kind": "answered", "callId": "", "approval": "granted" });
        serde_json::from_value(json!({ "id": id, "session": { "id": session, "cwd": "/app" }, "event": event }))
            .unwrap()
    }

    fn ids(requests: impl Iterator<Item = Request>) -> Vec<u32> {
        requests.map(|request| request.id).collect()
    }

    #[test]
    fn a_busy_session_keeps_its_order_and_holds_up_no_other() {
        let queues = SessionQueues::default();
        let first = queues.push(request(1, "a")).unwrap();
        let second = queues.push(request(2, "b")).unwrap();
        assert!(queues.push(request(3, "a")).is_none());
        assert!(queues.push(request(4, "a")).is_none());
        queues.close();
        assert_eq!((ids(first), ids(second)), (vec![1, 3, 4], vec![2]));
    }

    #[test]
    fn an_idle_thread_takes_the_next_session() {
        let queues = SessionQueues::default();
        let requests = queues.push(request(1, "a")).unwrap();
        thread::scope(|scope| {
            let answered = scope.spawn(|| ids(requests));
            while queues.0.lock().idle_threads.is_empty() {
                thread::yield_now();
            }
            let needs_a_thread = [2, 3].map(|id| queues.push(request(id, "b")).is_some());
            queues.close();
            assert_eq!(needs_a_thread, [false, false]);
            assert_eq!(answered.join().unwrap(), [1, 2, 3]);
        });
    }
}
