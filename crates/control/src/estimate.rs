//! The failure estimate, and the mode that follows it with hysteresis.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::config::Laws;
use crate::mode::Mode;

/// How likely the next call is to fail, and how careful the agent should therefore be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// A moving average of the failures, from 0 to 1.
    pub p_hat: f64,
    /// The mode that the laws have arrived at.
    pub mode: Mode,
    pub(crate) failures_in_a_row: u32,
    results_high: u32,
    results_low: u32,
}

/// A change of mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switch {
    /// The mode before.
    pub from: Mode,
    /// The mode after.
    pub to: Mode,
    /// The law that made it.
    pub cause: &'static str,
}

impl Estimate {
    /// Picks up from stored values.
    pub fn resume(p_hat: f64, mode: Mode) -> Self {
        Self { p_hat: p_hat.clamp(0.0, 1.0), mode, ..Self::default() }
    }

    /// The latest estimate in journal entries that come newest first. dsh-cybernetics names the mode only when it changes.
    pub fn in_journal(entries: impl Iterator<Item = Value>) -> Option<Self> {
        let (mut p_hat, mut mode) = (None, None);
        for entry in entries {
            p_hat = p_hat.or(entry["pHat"].as_f64());
            mode = mode.or(entry["mode"].as_str().or(entry["to"].as_str()).and_then(|name| name.parse().ok()));
            if p_hat.is_some() && mode.is_some() {
                break;
            }
        }
        Some(Self::resume(p_hat?, mode.unwrap_or_default()))
    }

    /// The estimate after one more result.
    pub(crate) fn after(self, failed: bool, laws: &Laws) -> (Self, Option<Switch>) {
        let run = |length: u32, goes_on: bool| if goes_on { length.saturating_add(1) } else { 0 };
        let p_hat = (1.0 - laws.alpha) * self.p_hat + laws.alpha * f64::from(failed);
        let next = Self {
            p_hat,
            mode: self.mode,
            failures_in_a_row: run(self.failures_in_a_row, failed),
            results_high: run(self.results_high, p_hat >= laws.escalate_at),
            results_low: run(self.results_low, p_hat <= laws.deescalate_at),
        };
        let (to, cause) = if next.failures_in_a_row == laws.divergence_streak {
            (self.mode.shifted(1), "divergence")
        } else if next.results_high >= laws.escalate_streak {
            (self.mode.shifted(1), "escalate")
        } else if next.results_low >= laws.deescalate_streak {
            (self.mode.shifted(-1), "deescalate")
        } else {
            return (next, None);
        };
        let switch = (to != self.mode).then_some(Switch { from: self.mode, to, cause });
        // Each step of the mode needs a streak of its own.
        (Self { mode: to, results_high: 0, results_low: 0, ..next }, switch)
    }

    pub(crate) fn is_diverging(&self, laws: &Laws) -> bool {
        self.failures_in_a_row >= laws.divergence_streak
    }
}
