//! Whether a turn may end.

use serde::{Deserialize, Serialize};
use shell::Dialect;
use trace::{Call, Ending, Invocation, Observation, Report};
use words::Text;

use crate::wording::{self, Objection};
use crate::{CheckState, Config, Files, Gate, Grade, Ledger, LessonUsage, ProjectCheck, Ruling};

/// A turn is held at most this often, so that a gate which cannot be met costs two model steps and no more.
const MAX_HOLDS: u32 = 2;

/// What stands between one turn and its end.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Delivery {
    holds: u32,
    /// The state of the code on which the model has been told that a required check fails.
    #[serde(default)]
    told_of_failure: Option<u32>,
    /// The slash gates that have failed in this turn.
    failed: Vec<Gate>,
}

/// A command that must have passed before a turn that changed code ends.
pub struct RequiredCheck<'a> {
    /// It runs at the top of the working copy.
    pub command: &'a str,
    /// The setting that names it. Only such a check is ever run for the agent.
    pub setting: Option<&'a ProjectCheck>,
    /// The name of the rule that requires it, and the line that gives that rule to the model.
    pub rule: Option<(&'a str, String)>,
}

/// A turn that the model means to end.
pub struct Stop<'a> {
    /// The final message.
    pub message: &'a str,
    /// The user's checks for this project.
    pub checks: &'a [RequiredCheck<'a>],
    /// What the user's rules have against the turn besides.
    pub broken_rules: &'a [Objection],
    /// The host can run them for us. Otherwise the agent must.
    pub runs_checks: bool,
    /// What came of a [`Decision::Run`], in its order.
    pub checked: Option<&'a [Report]>,
    /// The top of the working copy.
    pub workspace: &'a str,
    /// The disk, unless the session is a recorded one.
    pub files: Option<&'a dyn Files>,
    /// How the lessons have been used.
    pub diligence: LessonUsage,
}

/// What to do with a turn that the model means to end.
#[derive(Debug)]
pub enum Decision<'a> {
    /// Let it end.
    Release,
    /// Run these, and ask again.
    Run(Vec<&'a ProjectCheck>),
    /// Give the model another step.
    Hold(Vec<Objection>),
    /// Let it end, and tell the user why it did not pass.
    Unverified(Text),
}

impl Delivery {
    /// Notes how a slash gate came out. One that failed is run again when the turn would end.
    pub fn note_ruling(&mut self, gate: Gate, ruling: &Ruling) {
        self.failed.retain(|earlier| earlier.name() != gate.name());
        if ruling.grade == Grade::Failed {
            self.failed.push(gate);
        }
    }

    /// The user has spoken again, so earlier holds no longer count.
    pub fn note_prompt(&mut self) {
        self.holds = 0;
    }

    /// Decides about a turn.
    pub fn judge<'a>(&mut self, stop: &Stop<'a>, ledger: &mut Ledger, config: &Config) -> Decision<'a> {
        let (mut objections, mut unverified, mut due) = (Vec::new(), Vec::new(), Vec::new());
        let edition = Some(ledger.changes.code.edition);
        for check in stop.checks.iter().filter(|_| ledger.has_changed_code()) {
            let (command, runnable) = (check.command, check.setting.filter(|_| stop.runs_checks));
            let under_its_rule = |objection: Objection| objection.under(check.rule.as_ref());
            match ledger.state_of(command, stop.workspace) {
                CheckState::Passed => {}
                CheckState::Failed(line) if self.told_of_failure != edition => {
                    objections.push(under_its_rule(Objection::check(command, &line)));
                }
                _ if runnable.is_some() => due.extend(runnable),
                // The agent may be unable to mend it, so it hears of one failure once.
                CheckState::Failed(line) => unverified.push(Objection::check(command, &line).reason),
                state => objections.push(under_its_rule(Objection::due(
                    command,
                    stop.workspace,
                    state == CheckState::Hidden,
                ))),
            }
        }
        if stop.checked.is_none() && !due.is_empty() {
            return Decision::Run(due);
        }
        for (ProjectCheck { command, .. }, report) in due.iter().zip(stop.checked.unwrap_or_default()) {
            let call = Call::read(Invocation::shell(command, Dialect::Bash), stop.workspace).without_secrets();
            ledger.observe_own(&Observation::read(0, call.into(), report), stop.workspace);
            match report.ending {
                Ending::Exited { status: 0 } => {}
                // A shell exits with 126 or 127 when it cannot start the program, and above that when it is killed.
                Ending::Exited { status: 1..126 | 255 } => objections.push(Objection::check(command, &report.output)),
                Ending::TimedOut => unverified.push(wording::check_timed_out(command)),
                _ => unverified.push(wording::check_could_not_run(command, &report.output)),
            }
        }
        let has_failed =
            |check: &RequiredCheck| matches!(ledger.state_of(check.command, stop.workspace), CheckState::Failed(_));
        if stop.checks.iter().any(has_failed) {
            self.told_of_failure = edition;
        }
        objections.extend_from_slice(stop.broken_rules);
        objections.extend(self.unmet_gates(stop));
        if config.gates.enabled && config.gates.delivery {
            let contradictions = ledger.contradictions(stop.message, stop.files);
            objections.extend(contradictions.into_iter().map(Objection::contradiction));
        }

        if !objections.is_empty() && self.holds < MAX_HOLDS {
            self.holds += 1;
            return Decision::Hold(objections);
        }
        unverified.extend(objections.into_iter().map(|objection| objection.reason));
        if unverified.is_empty() { Decision::Release } else { Decision::Unverified(wording::in_one_line(unverified)) }
    }

    fn unmet_gates(&self, stop: &Stop) -> Vec<Objection> {
        let Some(files) = stop.files else { return Vec::new() };
        let unmet = |gate: &Gate| match gate.rule(files, stop.diligence) {
            Ok(ruling) if ruling.grade == Grade::Passed => None,
            ruling => Some(Objection::gate(gate.name(), &ruling)),
        };
        self.failed.iter().filter_map(unmet).collect()
    }
}
