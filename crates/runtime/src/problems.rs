//! What has gone wrong, told to the user once each.

use std::collections::VecDeque;
use std::fmt::Display;

use parking_lot::Mutex;

/// A problem that has been followed by this many others is news again.
const REMEMBERED: usize = 500;
const SHOWN: usize = 20;

#[derive(Default)]
pub(crate) struct Problems(Mutex<Lists>);

#[derive(Default)]
struct Lists {
    /// The newest first.
    known: VecDeque<String>,
    untold: Vec<String>,
}

impl Problems {
    /// Has the next answer carry a problem to the user, unless they know of it.
    pub(crate) fn tell(&self, problem: impl Display) {
        let problem = trace::redact(trace::text::head(&problem.to_string(), 1000));
        if self.remember(&problem) {
            self.0.lock().untold.push(problem);
        }
    }

    /// Keeps a problem for `/steersman`, and says whether it is news.
    pub(crate) fn remember(&self, problem: &str) -> bool {
        let known = &mut self.0.lock().known;
        let is_news = !known.iter().any(|known| known == problem);
        if is_news {
            known.truncate(REMEMBERED - 1);
            known.push_front(problem.to_owned());
        }
        is_news
    }

    /// The value of `result`. A failure is told, and the turn goes on without it.
    pub(crate) fn check<T>(&self, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|error| self.tell(error)).ok()
    }

    pub(crate) fn take_untold(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().untold)
    }

    /// The latest problems, oldest first.
    pub(crate) fn latest(&self) -> Vec<String> {
        self.0.lock().known.iter().take(SHOWN).rev().cloned().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_problem_is_told_however_many_came_before_and_an_old_one_is_not() {
        let problems = Problems::default();
        (0..30).for_each(|n| problems.tell(n));
        problems.take_untold();
        problems.tell("the disk is full");
        problems.tell(0);
        assert_eq!(problems.take_untold(), ["the disk is full"]);
        assert_eq!(problems.latest().last().unwrap(), "the disk is full");
    }
}
