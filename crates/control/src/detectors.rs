//! The patterns that mean an agent is stuck. Each compares results as well as calls, and none counts waiting.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use trace::text::fingerprint;
use trace::{Act, Call, Failure, Observation};

use crate::gauges::slide;

const WINDOW: usize = 20;
const RECURRENCES: usize = 4;
const REPEATS: usize = 3;
const LONGEST_CYCLE: usize = 4;
const REVERTS: usize = 2;

/// A way of being stuck, with its evidence.
#[derive(Debug)]
pub(crate) enum Stuck<'a> {
    /// One call, the same result, and nothing written between.
    Repeat { call: &'a str, times: usize },
    /// A few calls going round with the same results.
    Cycle { calls: Vec<&'a str> },
    /// Edits that take each other back.
    Reverts { path: &'a str },
    /// One error, whatever is tried.
    Recurring { error: &'a str, times: usize },
}

/// What is kept of one call. Arguments and outputs may be huge, so only their fingerprints are.
#[derive(Debug, Serialize, Deserialize)]
struct Seen {
    summary: String,
    /// The call together with its result.
    exchange: u64,
    identity: u64,
    failure: Option<Failure>,
    /// After this, the same call may rightly give another answer.
    moves_on: bool,
    waits: bool,
    edit: Option<Edit>,
    is_revert: bool,
}

#[derive(Debug, Serialize, Deserialize)]
struct Edit {
    path: String,
    /// The text taken out, unless the whole file is written.
    from: Option<u64>,
    to: u64,
}

/// The latest calls since the user last spoke.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Recent(VecDeque<Seen>);

impl Recent {
    pub(crate) fn push(&mut self, observation: &Observation) {
        let call = &observation.call;
        let edit = Edit::of(call).filter(|_| observation.succeeded());
        let wrote = if observation.succeeded() {
            !call.only_looks()
        } else {
            call.script().is_some() && !call.effects().is_empty()
        };
        let seen = Seen {
            summary: call.summary(70),
            exchange: fingerprint((call.identity, observation.result)),
            identity: call.identity,
            failure: observation.failure().cloned(),
            moves_on: wrote || call.waits(),
            waits: call.waits(),
            is_revert: edit.as_ref().is_some_and(|edit| self.is_undone_by(edit)),
            edit,
        };
        slide(&mut self.0, seen, WINDOW);
    }

    /// What the latest call shows, most specific first.
    pub(crate) fn diagnose(&self) -> Option<Stuck<'_>> {
        let last = self.0.back().filter(|last| !last.waits)?;
        self.reverts(last).or_else(|| self.cycle()).or_else(|| self.repeat(last)).or_else(|| self.recurring(last))
    }

    fn repeat<'a>(&'a self, last: &'a Seen) -> Option<Stuck<'a>> {
        let unchanged =
            |seen: &&Seen| if seen.identity == last.identity { seen.exchange == last.exchange } else { !seen.moves_on };
        let times = self.0.iter().rev().take_while(unchanged).filter(|seen| seen.exchange == last.exchange).count();
        (times >= REPEATS).then_some(Stuck::Repeat { call: &last.summary, times })
    }

    /// Two full rounds, and the start of a third.
    fn cycle(&self) -> Option<Stuck<'_>> {
        let latest: Vec<_> = self.0.iter().rev().take_while(|seen| !seen.waits).collect();
        let repeats_every = |period: usize, span: usize| {
            latest.len() > period + span && (0..=span).all(|at| latest[at].exchange == latest[at + period].exchange)
        };
        let period = (2..=LONGEST_CYCLE).find(|&period| repeats_every(period, period) && !repeats_every(1, period))?;
        Some(Stuck::Cycle { calls: latest[1..=period].iter().rev().map(|seen| seen.summary.as_str()).collect() })
    }

    fn reverts<'a>(&self, last: &'a Seen) -> Option<Stuck<'a>> {
        let path = &last.edit.as_ref().filter(|_| last.is_revert)?.path;
        let reverts =
            self.0.iter().filter(|seen| seen.is_revert && seen.edit.as_ref().is_some_and(|edit| edit.path == *path));
        (reverts.count() >= REVERTS).then_some(Stuck::Reverts { path })
    }

    fn recurring<'a>(&self, last: &'a Seen) -> Option<Stuck<'a>> {
        let failure = last.failure.as_ref()?;
        let is_same = |seen: &&Seen| {
            !seen.waits && seen.failure.as_ref().is_some_and(|other| other.signature == failure.signature)
        };
        let times = self.0.iter().filter(is_same).count();
        (times >= RECURRENCES).then_some(Stuck::Recurring { error: &failure.line, times })
    }

    fn is_undone_by(&self, new: &Edit) -> bool {
        let mut earlier =
            self.0.iter().rev().filter_map(|seen| seen.edit.as_ref()).filter(|edit| edit.path == new.path);
        match new.from {
            Some(from) => from != new.to && earlier.any(|old| old.to == from && old.from == Some(new.to)),
            None => {
                earlier.skip_while(|old| old.to == new.to).skip(1).any(|old| old.from.is_none() && old.to == new.to)
            }
        }
    }
}

impl Edit {
    fn of(call: &Call) -> Option<Self> {
        let edit = |path: &str, from: Option<&str>, to: &str| Self {
            path: path.to_owned(),
            from: from.map(fingerprint),
            to: fingerprint(to),
        };
        if let Act::Write(effect) = &call.act {
            let first = call.edits.first()?;
            return Some(edit(effect.path(), first.from.as_deref(), &first.to));
        }
        call.commands().iter().find_map(|command| {
            let path = command.effects.iter().find(|effect| !effect.is_void())?.path();
            if command.is("cat tee") {
                return Some(edit(path, None, command.input.as_deref()?));
            }
            let substitution =
                command.args.iter().find_map(|arg| arg.strip_prefix('s').filter(|_| command.is("sed")))?;
            let mut parts = substitution.split(substitution.chars().next()?).skip(1);
            Some(edit(path, Some(parts.next()?), parts.next()?))
        })
    }
}
