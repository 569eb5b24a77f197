//! The patterns that mean an agent makes no progress. Each compares results as well as calls.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use trace::Observation;

use crate::gauges::slide;
use crate::seen::{Edit, RatedFailure, Role, Seen};

const WINDOW: usize = 30;
const RECURRENCES: usize = 4;
const REPEATS: usize = 3;
/// A passing check is rightly run a few more times to rule out flakiness, and an unknown tool may be a poll.
const HARMLESS_REPEATS: usize = 6;
const LONGEST_CYCLE: usize = 4;
/// Taking a fix out and putting it back proves a test. Taking it out once more is going round.
const REVERTS: usize = 2;
const FRUITLESS_POLLS: usize = 15;

/// A way of being stuck, with its evidence.
#[derive(Debug)]
pub(crate) enum Stuck<'a> {
    /// One call, the same result, and nothing written between.
    Repeat { call: &'a str, times: usize },
    /// A few calls going round with the same results.
    Cycle { calls: Vec<&'a str> },
    /// Edits that take each other back.
    Reverts { path: &'a str },
    /// One error, whatever is tried. Files may have been changed in between, or only the calls.
    Recurring { error: &'a str, times: usize, despite_changes: bool },
    /// Polling that has long brought nothing new.
    Stalled { call: &'a str, times: usize },
}

/// A recent call that failed.
struct Failed<'a> {
    /// How many calls have come since.
    age: usize,
    call: &'a Seen,
    setback: &'a RatedFailure,
}

/// The latest calls since the user last spoke.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Recent(VecDeque<Seen>);

impl Recent {
    pub(crate) fn push(&mut self, observation: &Observation) {
        let mut seen = Seen::of(observation);
        // With no word from a tool that we do not know, nothing shows that two of its calls did the same.
        if seen.role == Role::Opaque && seen.passed && observation.result.lines == 0 {
            seen.exchange = observation.index.into();
        }
        if let Some(edit) = seen.edit.as_mut().filter(|edit| edit.from.is_none()) {
            edit.from = self.edits(&edit.path).next().map(|earlier| earlier.to);
        }
        // Whatever is asked again after nothing but a pause is a poll.
        if seen.role != Role::Check && !seen.mends && self.has_only_waited_since(seen.request) {
            seen.role = Role::Poll;
        }
        if seen.is_poll() {
            seen.polls = self.polls_with_answer(seen.exchange) + 1;
        }
        slide(&mut self.0, seen, WINDOW);
    }

    /// What the latest call shows, most specific first.
    pub(crate) fn diagnose(&self) -> Option<Stuck<'_>> {
        let last = self.0.back()?;
        if last.is_poll() {
            return (last.polls >= FRUITLESS_POLLS)
                .then_some(Stuck::Stalled { call: &last.summary, times: last.polls });
        }
        self.reverts(last).or_else(|| self.cycle()).or_else(|| self.repeat(last)).or_else(|| self.recurring(last))
    }

    /// Whether the last `streak` failures are of this turn, and neither polls nor steps from one error to the next.
    pub(crate) fn has_failure_streak(&self, streak: usize) -> bool {
        let failures: Vec<_> = self.failures().collect();
        let Some(failures @ [last, .., oldest]) = failures.get(..streak) else {
            return streak == 1 && self.0.back().is_some_and(|last| !last.is_poll());
        };
        let earlier = &failures[1..];
        let now = last.setback;
        let is_same_call = |before: &Failed| before.call.request == last.call.request;
        let is_new = earlier.iter().all(|before| before.setback.error != now.error || now.improves_on(before.setback));
        // A new error at each try is the way forward, unless one says nothing or it has gone on twice as long.
        let is_long = self.latest().take_while(|seen| seen.setback.is_some()).count() >= 2 * streak;
        let has_a_mute = failures.iter().any(|failed| failed.setback.is_mute);
        let is_working_on_it = !(has_a_mute || is_long)
            || self.latest().take(oldest.age).any(|seen| seen.mends)
            || earlier.iter().all(is_same_call);
        let is_polling = failures.iter().any(|failed| failed.call.is_poll());
        // A red run is followed by others that find out what failed, and a wrong path by a look for the right one.
        let asks_otherwise = earlier.iter().all(|before| before.call.role == Role::Check && !is_same_call(before));
        let is_narrowing_down = last.call.role == Role::Check && (is_new || asks_otherwise);
        !(is_polling || is_narrowing_down || now.is_a_miss || (is_new && is_working_on_it))
    }

    /// Newest first.
    fn latest(&self) -> impl Iterator<Item = &Seen> {
        self.0.iter().rev()
    }

    /// Newest first.
    fn failures(&self) -> impl Iterator<Item = Failed<'_>> {
        self.latest().enumerate().filter_map(|(age, call)| Some(Failed { age, call, setback: call.setback.as_ref()? }))
    }

    fn edits(&self, path: &str) -> impl Iterator<Item = &Edit> {
        self.latest().filter_map(|seen| seen.edit.as_ref()).filter(move |edit| edit.path == path)
    }

    fn has_only_waited_since(&self, request: u64) -> bool {
        let pause = self.latest().take_while(|seen| seen.is_poll() && seen.request != request).count();
        pause > 0 && self.latest().nth(pause).is_some_and(|seen| seen.request == request)
    }

    /// News from any poll, or a change to the files, starts the count again.
    fn polls_with_answer(&self, exchange: u64) -> usize {
        let is_news = |seen: &Seen| seen.exchange != exchange && (seen.polls == 1 || seen.mends);
        self.latest()
            .take_while(|seen| !is_news(seen))
            .find(|seen| seen.exchange == exchange)
            .map_or(0, |seen| seen.polls)
    }

    fn repeat<'a>(&'a self, last: &'a Seen) -> Option<Stuck<'a>> {
        let is_harmless = last.setback.is_none() && last.role != Role::Other;
        let unchanged = |seen: &&Seen| {
            if seen.request == last.request {
                return seen.exchange == last.exchange;
            }
            // A plan or a list of tasks is rightly updated between any two steps.
            !(seen.moves_on || seen.is_poll() || (is_harmless && last.role == Role::Opaque))
        };
        let times = self.latest().take_while(unchanged).filter(|seen| seen.exchange == last.exchange).count();
        let limit = if is_harmless { HARMLESS_REPEATS } else { REPEATS };
        (times >= limit).then_some(Stuck::Repeat { call: &last.summary, times })
    }

    /// Two full rounds, and the start of a third.
    fn cycle(&self) -> Option<Stuck<'_>> {
        let latest: Vec<_> = self.latest().take_while(|seen| !seen.is_poll()).collect();
        let repeats_every = |period: usize, span: usize| {
            latest.len() > period + span && (0..=span).all(|at| latest[at].exchange == latest[at + period].exchange)
        };
        let period = (2..=LONGEST_CYCLE).find(|&period| repeats_every(period, period) && !repeats_every(1, period))?;
        Some(Stuck::Cycle { calls: latest[1..=period].iter().rev().map(|seen| seen.summary.as_str()).collect() })
    }

    fn reverts<'a>(&self, last: &'a Seen) -> Option<Stuck<'a>> {
        let Edit { path, from, to } = last.edit.as_ref()?;
        let from = from.filter(|from| from != to)?;
        let times = |from, to| self.edits(path).filter(|edit| edit.from == Some(from) && edit.to == to).count();
        (times(from, *to).min(times(*to, from)) >= REVERTS).then_some(Stuck::Reverts { path })
    }

    /// Counts back to the last sign of progress: a pass of the same call, a slip that was mended, or a run at which more
    /// was wrong.
    fn recurring<'a>(&self, last: &'a Seen) -> Option<Stuck<'a>> {
        let now = last.setback.as_ref()?;
        let was_worse = |before: &RatedFailure| now.improves_on(before);
        let is_mended = |seen: &Seen| seen.passed && seen.means == last.means && last.role != Role::Check;
        let is_before_progress = |seen: &Seen| {
            let is_better = seen.passed || seen.setback.as_ref().is_some_and(was_worse);
            is_mended(seen) || (seen.request == last.request && is_better)
        };
        let since_progress = self.latest().take_while(|seen| !is_before_progress(seen)).count();
        let is_the_error = |failed: &Failed| failed.setback.error == now.error && !was_worse(failed.setback);
        let recent = self.failures().take_while(|failed| failed.age < since_progress);
        let meetings: Vec<_> = recent.filter(|failed| !failed.call.is_poll() && is_the_error(failed)).collect();

        let times = meetings.len();
        let closer_looks = meetings.windows(2).filter(|pair| self.is_a_closer_look(&pair[0], &pair[1])).count();
        // Edits between searches that fail are the work going on, and were never meant to mend the search.
        let despite_changes = !last.looks && self.has_mended_between(meetings.first()?, meetings.last()?);
        (times - closer_looks >= RECURRENCES).then_some(Stuck::Recurring { error: &now.line, times, despite_changes })
    }

    /// A red check that is run in another way on the same code is being examined. That is no attempt to mend it.
    fn is_a_closer_look(&self, later: &Failed, earlier: &Failed) -> bool {
        let are_checks = later.call.role == Role::Check && earlier.call.role == Role::Check;
        are_checks && later.call.request != earlier.call.request && !self.has_mended_between(later, earlier)
    }

    fn has_mended_between(&self, later: &Failed, earlier: &Failed) -> bool {
        self.latest().take(earlier.age).skip(later.age).any(|seen| seen.mends)
    }
}
