//! What a holdout shows. Errors come in clusters, so the unit is always the session, and never the error.

use serde::Serialize;

use crate::Arm;

/// With fewer sessions than this on a side, counts are too skewed for the interval to hold.
pub const ENOUGH_SESSIONS: usize = 30;
/// The same goes for sessions of which fewer than this have anything to count.
const ENOUGH_EVENTFUL: usize = 10;
/// The normal quantile that leaves 2.5% above it.
const Z: f64 = 1.959_964;

/// What one session of a holdout met, together with its subagents.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// Its side.
    pub arm: Arm,
    /// Its errors that an earlier session of the project had met.
    pub repeated_errors: u32,
    /// The errors that it got past.
    pub recoveries: u32,
    /// The calls that those took, in all.
    pub recovery_calls: u32,
}

/// Sessions with lessons, side by side with those that were drawn to go without.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Effect {
    /// It rests on repeated errors alone. A second test would double the false claims, and lessons change which errors
    /// there are to recover from.
    pub conclusion: Conclusion,
    /// Repeated errors for each session.
    pub repeated_errors: Comparison,
    /// Calls for each error that cleared, among the sessions that had one.
    pub calls_to_recovery: Comparison,
}

/// What may be claimed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Conclusion {
    /// There are too few sessions, or chance could explain the difference.
    TooEarly,
    /// Lessons make for fewer repeated errors.
    Helps,
    /// They make for more.
    Harms,
}

/// One measure on both sides.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Comparison {
    /// With lessons.
    pub given: Side,
    /// Without.
    pub withheld: Side,
    /// The first less the second, once there are enough sessions.
    pub difference: Option<Interval>,
}

/// One measure on one side.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Side {
    /// How many sessions it rests on.
    pub sessions: usize,
    /// Its mean, if there is a session.
    pub mean: Option<f64>,
}

/// An estimate with its 95% interval.
#[derive(Clone, Copy, Debug, Serialize)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Interval {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
}

impl Effect {
    /// What these sessions show.
    pub fn of(samples: &[Sample]) -> Self {
        let repeated_errors = compare(samples, |sample| (sample.repeated_errors, 1));
        let calls_to_recovery = compare(samples, |sample| (sample.recovery_calls, sample.recoveries));
        let conclusion = match repeated_errors.difference {
            Some(Interval { high, .. }) if high < 0.0 => Conclusion::Helps,
            Some(Interval { low, .. }) if low > 0.0 => Conclusion::Harms,
            _ => Conclusion::TooEarly,
        };
        Self { conclusion, repeated_errors, calls_to_recovery }
    }
}

/// `measure` gives a session's total, and the number of things that it is a total over.
fn compare(samples: &[Sample], measure: fn(&Sample) -> (u32, u32)) -> Comparison {
    let ratio = |arm| Ratio::of(samples.iter().filter(|sample| sample.arm == arm).map(measure));
    let (given, withheld) = (ratio(Arm::Given), ratio(Arm::Withheld));
    let eventful = samples.iter().filter(|sample| measure(sample).0 > 0).count();
    let is_enough = given.sessions.min(withheld.sessions) >= ENOUGH_SESSIONS && eventful >= ENOUGH_EVENTFUL;
    Comparison { given: given.side(), withheld: withheld.side(), difference: is_enough.then(|| given.less(withheld)) }
}

/// A ratio of two sums over sessions.
#[derive(Clone, Copy)]
struct Ratio {
    sessions: usize,
    value: f64,
    /// The sum of the squares of each session's pull on `value`, found by leaving that session out (the jackknife).
    squares: f64,
    /// How many sessions of equal weight would be worth as much (Kish). A few with many errors count for less.
    worth: f64,
}

impl Ratio {
    fn of(sessions: impl Iterator<Item = (u32, u32)>) -> Self {
        let counted = sessions.filter(|(_, count)| *count > 0);
        let (totals, counts): (Vec<f64>, Vec<f64>) =
            counted.map(|(total, count)| (f64::from(total), f64::from(count))).unzip();
        let all: f64 = counts.iter().sum();
        let (value, others) = (totals.iter().sum::<f64>() / all, counts.len() as f64 - 1.0);
        let pulls = totals.iter().zip(&counts).map(|(total, count)| others * (total - value * count) / (all - count));
        let worth = all * all / counts.iter().map(|count| count * count).sum::<f64>();
        Self { sessions: counts.len(), value, squares: pulls.map(|pull| pull * pull).sum(), worth }
    }

    fn side(self) -> Side {
        Side { sessions: self.sessions, mean: (self.sessions > 0).then_some(self.value) }
    }

    fn less(self, other: Self) -> Interval {
        let (ours, theirs) = (self.sessions as f64, other.sessions as f64);
        let separate = self.squares / (ours * (ours - 1.0)) + other.squares / (theirs * (theirs - 1.0));
        // A small side that happens to have met no error seems to have no spread at all. Pooling does not believe that.
        let pooled = (self.squares + other.squares) / (ours + theirs - 2.0) * (1.0 / ours + 1.0 / theirs);
        // Student's quantile for the smaller side, by the first term of its expansion.
        let quantile = Z + (Z.powi(3) + Z) / (4.0 * (self.worth.min(other.worth) - 1.0).max(1.0));
        let (estimate, margin) = (self.value - other.value, quantile * separate.max(pooled).sqrt());
        Interval { estimate, low: estimate - margin, high: estimate + margin }
    }
}
