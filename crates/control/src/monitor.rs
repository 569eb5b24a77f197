//! One session's control state, and the decision to speak.

use std::collections::VecDeque;
use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use trace::text::fingerprint;
use trace::{Call, Observation, Outcome};

use crate::detectors::{Recent, Stuck};
use crate::gauges::{Windows, slide};
use crate::{Config, Estimate, Gauges, Mode, Switch, wording};

/// How long a mode that was set by hand holds.
const OVERRIDE: SignedDuration = SignedDuration::from_secs(60);
/// After a notice, the model gets this many results to act on it before it hears another.
const GRACE: u32 = 4;
const CAUSES_REMEMBERED: usize = 256;

/// Follows one session.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Monitor {
    estimate: Estimate,
    held_mode: Option<(Mode, Timestamp)>,
    windows: Windows,
    /// Older sessions hold another shape under `recent`, which is left unread.
    #[serde(default, rename = "calls")]
    recent: Recent,
    calls_in_request: u32,
    /// The failures that the model has had no chance to read yet.
    #[serde(default)]
    unread_failures: u32,
    /// Fingerprints of the causes that the model has been told of.
    said: VecDeque<u64>,
    grace: u32,
    told_to_stop: bool,
}

/// Something to tell the model with its next request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    /// The detector that found it.
    pub detector: &'static str,
    /// The evidence, and a next step.
    pub text: String,
}

/// What a result led to.
#[derive(Debug, Default)]
pub struct Reaction {
    /// The mode changed.
    pub switch: Option<Switch>,
    /// The model should hear these.
    pub notices: Vec<Notice>,
}

impl Monitor {
    /// A monitor that starts from `estimate`.
    pub fn new(estimate: Estimate) -> Self {
        Self { estimate, ..Self::default() }
    }

    /// A model request begins. What the user asks to be done again is no loop, so a new prompt clears the slate.
    pub fn handle_request(&mut self, has_prompt: bool) {
        self.calls_in_request = 0;
        self.unread_failures = 0;
        if has_prompt {
            self.recent = Recent::default();
            self.told_to_stop = false;
        }
    }

    /// A call starts.
    pub fn handle_call(&mut self, call: &Call, config: &Config, now: Timestamp) -> Option<Notice> {
        let is_repeat = self.windows.call(&call.tool, call.identity, &config.control);
        self.calls_in_request += 1;
        let mode = self.mode(now);
        let limit = config.call_limit(mode);
        if mode != Mode::Fast && self.calls_in_request > limit {
            return self.once(mode.name(), "call-limit", || wording::call_limit(limit, mode));
        }
        if config.control.verbose && is_repeat && !call.waits() {
            return self.once(call.identity, "redundancy", || wording::redundancy(&call.summary(70)));
        }
        None
    }

    /// A call returns, whatever its result. For a background job, that is long before its outcome is known.
    pub fn handle_return(&mut self, tool: &str, took: Duration) {
        self.windows.finish(tool, took);
    }

    /// The outcome of a call is known.
    pub fn handle_outcome(&mut self, observation: &Observation, config: &Config, now: Timestamp) -> Reaction {
        self.recent.push(observation);
        if observation.outcome == Outcome::Pending && !observation.call.waits() {
            return Reaction::default();
        }
        let mode_before = self.mode(now);
        let mut switch = None;
        if matches!(observation.outcome, Outcome::Success | Outcome::Failure(_)) {
            let failed = observation.failure().is_some();
            (self.estimate, switch) = self.estimate.after(failed, &config.control);
            self.windows.outcome(failed, &config.control);
            self.unread_failures += u32::from(failed);
        }
        self.told_to_stop &= self.mode(now) == Mode::Conservative;
        self.grace = self.grace.saturating_sub(1);

        let notice = self.stop(observation, mode_before, config).or_else(|| self.stuck(observation, config));
        let mut notices = Vec::from_iter(notice);
        if config.control.verbose {
            let gauges = self.gauges(config, now);
            notices.extend(self.of_gauges(&gauges, switch, &observation.call.tool));
        }
        Reaction { switch, notices }
    }

    /// What only the `verbose` setting tells the model.
    fn of_gauges(&mut self, gauges: &Gauges, switch: Option<Switch>, tool: &str) -> Vec<Notice> {
        let mut notices = Vec::new();
        if let Some(switch) = switch {
            notices.push(Notice { detector: "mode-switch", text: wording::switch(switch, gauges.p_hat) });
        }
        if gauges.oscillating {
            notices.extend(self.once("oscillation", "oscillation", wording::oscillation));
        }
        if gauges.low_entropy {
            notices.extend(self.once("entropy", "entropy", || wording::entropy(tool)));
        }
        notices
    }

    fn stop(&mut self, observation: &Observation, mode: Mode, config: &Config) -> Option<Notice> {
        let failure = observation.failure()?;
        if mode != Mode::Conservative
            || !self.estimate.is_diverging(&config.control)
            || self.told_to_stop
            || !self.recent.has_failure_streak(config.control.divergence_streak as usize)
        {
            return None;
        }
        self.told_to_stop = true;
        self.grace = GRACE;
        Some(Notice { detector: "stop", text: wording::stop(self.estimate.failures_in_a_row, &failure.line) })
    }

    fn stuck(&mut self, observation: &Observation, config: &Config) -> Option<Notice> {
        let failure = observation.failure();
        let streak = self.estimate.failures_in_a_row;
        // Calls that were made together are one attempt, however many of them fail.
        let is_one_attempt = |failures: usize| failures > 1 && failures <= self.unread_failures as usize;
        let is_diverging = streak == config.control.divergence_streak && !is_one_attempt(streak as usize);
        let (detector, text, mut causes) = match self.recent.diagnose() {
            Some(Stuck::Recurring { times, .. }) if is_one_attempt(times) => return None,
            Some(stuck) => {
                let (detector, causes) = match &stuck {
                    Stuck::Repeat { call, .. } => ("repeat", vec![fingerprint(call)]),
                    Stuck::Cycle { calls } => ("cycle", calls.iter().map(fingerprint).collect()),
                    Stuck::Reverts { path } => ("reverted-edits", vec![fingerprint(path)]),
                    Stuck::Stalled { call, .. } => ("stalled-polling", vec![fingerprint(call)]),
                    Stuck::Recurring { .. } => ("recurring-error", Vec::new()),
                };
                (detector, wording::stuck(&stuck, failure.map(|failure| failure.line.as_str())), causes)
            }
            None if is_diverging && self.recent.has_failure_streak(streak as usize) => {
                ("divergence", wording::divergence(streak, &observation.call.summary(70), &failure?.line), Vec::new())
            }
            None => return None,
        };
        // Several detectors see one trouble from different sides, so the error and the call are causes in themselves.
        causes.extend(failure.map(|failure| fingerprint(&failure.signature)));
        causes.push(fingerprint(observation.call.summary(70)));
        let is_news = self.grace == 0 && !causes.iter().any(|cause| self.said.contains(cause));
        causes.retain(|cause| !self.said.contains(cause));
        for cause in causes {
            slide(&mut self.said, cause, CAUSES_REMEMBERED);
        }
        if !is_news {
            return None;
        }
        self.grace = GRACE;
        Some(Notice { detector, text })
    }

    /// A notice, unless this detector has given one for the same cause.
    fn once(
        &mut self,
        cause: impl std::hash::Hash,
        detector: &'static str,
        text: impl FnOnce() -> String,
    ) -> Option<Notice> {
        let cause = fingerprint((detector, cause));
        if self.said.contains(&cause) {
            return None;
        }
        slide(&mut self.said, cause, CAUSES_REMEMBERED);
        Some(Notice { detector, text: text() })
    }

    /// Sets the mode by hand, for a minute. The laws go on underneath.
    pub fn hold_mode(&mut self, mode: Mode, now: Timestamp) {
        self.held_mode = Some((mode, now));
    }

    /// The mode in force.
    pub fn mode(&self, now: Timestamp) -> Mode {
        self.held_mode
            .filter(|(_, since)| now.duration_since(*since) < OVERRIDE)
            .map_or(self.estimate.mode, |(mode, _)| mode)
    }

    /// The estimate, with the mode that the laws have arrived at.
    pub fn estimate(&self) -> Estimate {
        self.estimate
    }

    /// Every quantity, as it stands.
    pub fn gauges(&self, config: &Config, now: Timestamp) -> Gauges {
        self.windows.gauges(&self.estimate, self.mode(now), &config.control)
    }
}
