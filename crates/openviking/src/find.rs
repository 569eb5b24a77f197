//! Searching the server without keeping a turn waiting.

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use lessons::{Found, LessonId, Remote};

use crate::Server;
use crate::client::{Client, Error, SHARED_ROOT};
use crate::uri::unescape;

/// A server that has failed is left alone for this long.
const REST: Duration = Duration::from_secs(60);
const MAX_QUERY_CHARS: usize = 2000;
/// No lesson is about this, so what it scores is what an unrelated text scores.
const UNRELATED: &str = "Purple walruses waltz beneath marmalade glaciers.";

impl Remote for Server {
    fn find(&self, query: &str) -> Result<Vec<Found>, String> {
        if self.resting.lock().is_some_and(|until| Instant::now() < until) {
            return Ok(Vec::new());
        }
        let (sender, receiver) = mpsc::channel();
        let (client, query) = (self.client.clone(), trace::text::head(query, MAX_QUERY_CHARS).to_owned());
        thread::spawn(move || sender.send(client.lessons_near(&query)));
        let late = || Err(Error::Unreachable(format!("a search took over {} ms", self.patience.as_millis())));
        let found = receiver.recv_timeout(self.patience).unwrap_or_else(|_| late());
        if found.is_err() {
            *self.resting.lock() = Some(Instant::now() + REST);
        }
        found.map_err(|error| format!("recall goes on locally: {error}"))
    }
}

impl Server {
    /// Learns ahead of the first search what that would otherwise have to ask.
    pub fn warm_up(&self) -> Result<(), Error> {
        self.client.baseline(&self.client.own_root()?)?;
        self.client.baseline(SHARED_ROOT)?;
        Ok(())
    }
}

impl Client {
    fn lessons_near(&self, query: &str) -> Result<Vec<Found>, Error> {
        let own_root = self.own_root()?;
        let found = side_by_side([own_root.as_str(), SHARED_ROOT], |root| self.lessons_below(root, query));
        Ok(found.into_iter().collect::<Result<Vec<_>, _>>()?.concat())
    }

    fn lessons_below(&self, root: &str, query: &str) -> Result<Vec<Found>, Error> {
        let hits = self.find(query, root)?;
        if hits.is_empty() {
            return Ok(Vec::new());
        }
        let baseline = self.baseline(root)?;
        let user = self.user()?;
        let lesson = |(uri, score): (String, f64)| {
            let path = uri.strip_prefix(root)?.strip_prefix('/')?;
            let (author, path) = if root == SHARED_ROOT { path.split_once('/')? } else { (user, path) };
            let path = unescape(path);
            let id = LessonId::at(path.clone())
                .filter(|_| path.split(['/', '\\']).all(|part| !part.is_empty() && !part.starts_with('.')))?;
            // Versions and models score on different scales. The share of the way from unrelated to 1 is on none.
            let meaning = ((score - baseline) / (1.0 - baseline).max(f64::EPSILON)).clamp(0.0, 1.0);
            Some(Found {
                id,
                author: (author != user).then(|| author.to_owned()),
                text: self.read(&uri).ok()?,
                meaning,
            })
        };
        Ok(side_by_side(hits, lesson).into_iter().flatten().collect())
    }

    fn baseline(&self, root: &str) -> Result<f64, Error> {
        if let Some(known) = self.baselines.lock().get(root) {
            return Ok(*known);
        }
        let best = self.find(UNRELATED, root)?.into_iter().map(|(_, score)| score).reduce(f64::max);
        // A root that is still empty has no baseline to remember.
        let Some(best) = best else { return Ok(0.0) };
        self.baselines.lock().insert(root.to_owned(), best);
        Ok(best)
    }
}

fn side_by_side<I: Send, T: Send>(items: impl IntoIterator<Item = I>, work: impl Fn(I) -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let running: Vec<_> = items.into_iter().map(|item| scope.spawn(|| work(item))).collect();
        running.into_iter().filter_map(|thread| thread.join().ok()).collect()
    })
}
