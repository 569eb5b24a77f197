//! The quantities that describe a session. On real runs they alarm about as often on good runs as on bad ones, so
//! by default they are shown, and never said to the model.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet, VecDeque};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::config::Laws;
use crate::{Estimate, Mode};

const MIN_RESULTS_TO_OSCILLATE: usize = 6;
const MAX_TOOLS_TIMED: usize = 64;
const MIN_CALLS_FOR_ENTROPY: usize = 8;

/// A session's state at one moment.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Gauges {
    /// The failure estimate.
    pub p_hat: f64,
    /// The mode in force.
    pub mode: Mode,
    /// Too many failures in a row.
    pub diverging: bool,
    /// Success and failure keep alternating.
    pub oscillating: bool,
    /// The share of recent calls that repeat an earlier one.
    pub redundant_share: f64,
    /// The entropy of the recent tool names in bits, once there are enough.
    pub entropy: Option<f64>,
    /// The agent keeps to very few tools.
    pub low_entropy: bool,
    /// The share of started calls whose result was seen.
    pub observation: f64,
    /// Up to three tools and their mean time in milliseconds, slowest first.
    pub slow_tools: Vec<(String, u64)>,
    /// From 0 to 100. It gauges trouble with tools, and does not predict whether the task will succeed.
    pub health: u8,
}

/// What the gauges are worked out from.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Windows {
    calls: VecDeque<(String, u64)>,
    failures: VecDeque<bool>,
    low_entropy: bool,
    started: u64,
    finished: u64,
    times: BTreeMap<String, (Duration, u32)>,
}

impl Windows {
    /// Notes a call, and says whether it repeats a recent one.
    pub(crate) fn call(&mut self, tool: &str, identity: u64, laws: &Laws) -> bool {
        self.started += 1;
        slide(&mut self.calls, (tool.to_owned(), identity), laws.redundant_window);
        let bound = if self.low_entropy { laws.entropy_recover_at } else { laws.entropy_warn_at };
        self.low_entropy = self.entropy().is_some_and(|bits| bits < bound);
        self.calls.iter().rev().skip(1).any(|(_, earlier)| *earlier == identity)
    }

    pub(crate) fn finish(&mut self, tool: &str, took: Duration) {
        self.finished += 1;
        if self.times.len() >= MAX_TOOLS_TIMED && !self.times.contains_key(tool) {
            return;
        }
        let (total, count) = self.times.entry(tool.to_owned()).or_default();
        *total = total.saturating_add(took);
        *count += 1;
    }

    pub(crate) fn outcome(&mut self, failed: bool, laws: &Laws) {
        slide(&mut self.failures, failed, laws.oscillation_window);
    }

    fn entropy(&self) -> Option<f64> {
        let mut counts = BTreeMap::<&str, f64>::new();
        for (tool, _) in &self.calls {
            *counts.entry(tool).or_default() += 1.0;
        }
        let total = self.calls.len() as f64;
        (self.calls.len() >= MIN_CALLS_FOR_ENTROPY)
            .then(|| counts.values().map(|count| count / total * (total / count).log2()).sum())
    }

    fn is_oscillating(&self, laws: &Laws) -> bool {
        let flips = self.failures.iter().zip(self.failures.iter().skip(1)).filter(|(a, b)| a != b).count();
        self.failures.len() >= MIN_RESULTS_TO_OSCILLATE
            && flips as f64 / (self.failures.len() - 1) as f64 >= laws.oscillation_ratio
    }

    fn slow_tools(&self) -> Vec<(String, u64)> {
        let mean = |&(total, count): &(Duration, u32)| (total / count).as_millis() as u64;
        let mut tools: Vec<_> = self.times.iter().map(|(tool, times)| (tool.clone(), mean(times))).collect();
        // The sort is stable, so equally slow tools stay in the order of their names.
        tools.sort_by_key(|(_, mean)| Reverse(*mean));
        tools.truncate(3);
        tools
    }

    pub(crate) fn gauges(&self, estimate: &Estimate, mode: Mode, laws: &Laws) -> Gauges {
        let distinct = self.calls.iter().map(|(_, identity)| identity).collect::<HashSet<_>>().len();
        let redundant_share = (self.calls.len() - distinct) as f64 / self.calls.len().max(1) as f64;
        let observation = if self.started == 0 { 1.0 } else { (self.finished as f64 / self.started as f64).min(1.0) };
        let (diverging, oscillating) = (estimate.is_diverging(laws), self.is_oscillating(laws));
        let penalty =
            20.0 * (1.0 - observation) + 10.0 * (redundant_share + f64::from(diverging) + f64::from(oscillating));
        let health = (100.0 * (1.0 - estimate.p_hat) - penalty).round().clamp(0.0, 100.0) as u8;
        Gauges {
            p_hat: estimate.p_hat,
            mode,
            diverging,
            oscillating,
            redundant_share,
            entropy: self.entropy(),
            low_entropy: self.low_entropy,
            observation,
            slow_tools: self.slow_tools(),
            health,
        }
    }
}

/// Adds to a window of the latest `size` items.
pub(crate) fn slide<T>(window: &mut VecDeque<T>, item: T, size: usize) {
    window.push_back(item);
    window.drain(..window.len().saturating_sub(size));
}
