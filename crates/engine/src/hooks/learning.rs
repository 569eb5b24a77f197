//! Saving what a session's failures teach, and keeping score of what it was given.

use std::env::consts::OS;

use evidence::{Decision, Deed, Kind, Sighting, Subject};
use guard::{Guard, Provenance, Verdict};
use learn::{Case, Concern, Finding, Learner, Trials, wording};
use lessons::{Learnt, Lesson, LessonId};
use serde_json::json;
use trace::{Call, Invocation, Observation};

use crate::Action;
use crate::exchange::{Exchange, Reply};
use crate::scorebook::lesson_subject;

/// A fix that took this many failed attempts is worth the model's own words.
const HARD_WON: u32 = 3;

#[derive(Default)]
pub(crate) struct State {
    learner: Learner,
    trials: Trials<i64>,
    /// The lessons that this session has taught, and so need not be told.
    pub(crate) taught: Vec<LessonId>,
    invited: bool,
}

impl Exchange<'_> {
    pub(crate) fn learning_outcome(&mut self, observation: &Observation) {
        if let Some(failure) = observation.failure() {
            self.session.learning.trials.failed(&failure.signature);
        }
        if self.who.off {
            return;
        }
        let (project, now) = (self.session.project.key(), self.now);
        for finding in self.session.learning.learner.observe(observation, &self.session.workspace) {
            match finding {
                Finding::Sighted { signature, goal } => {
                    let sighting =
                        Sighting { project: project.clone(), signature, session: self.who.family().into(), goal };
                    self.check(self.engine.evidence.note_sighting(&sighting));
                }
                Finding::Lesson(case) if self.engine.config.learning.enabled => self.learn(case, &observation.call),
                Finding::Lesson(_) => {}
                Finding::Cleared { signature, calls } => {
                    let advised = self.session.learning.trials.cleared(&signature);
                    self.record(|live| live.evidence.note_recovery(calls, advised, now));
                }
                Finding::Works { goal } => {
                    let signatures = self.record(|live| live.evidence.failures_of(&project, &goal));
                    signatures.iter().flatten().for_each(|signature| self.note_obsolete(signature));
                }
            }
        }
    }

    fn learn(&mut self, mut case: Case, call: &Call) {
        if case.fix.take_if(|fix| fix.commands().any(|command| self.would_need_approval(command, call))).is_some() {
            return;
        }
        let library = &self.engine.library;
        let saved = Lesson::of_case(&case, &self.session.place(), OS)
            .and_then(|lesson| Ok((library.learn(&lesson, self.now)?, lesson)));
        let Some((learnt, lesson)) = self.check(saved).filter(|(learnt, _)| *learnt != Learnt::Nothing) else { return };
        self.did(Deed::Save);
        let state = &mut self.session.learning;
        state.taught.retain(|id| *id != lesson.id);
        state.taught.push(lesson.id.clone());

        let mut text = lesson.text();
        if case.fix.is_some() && case.attempts >= HARD_WON && !std::mem::replace(&mut state.invited, true) {
            let invitation = wording::invitation(lesson.id.name());
            text = format!("{text}\n\n{invitation}");
            self.act(Action::Say {
                text: invitation,
                summary: format!("{}{}", self.language().pick("Learnt: ", "已学到："), lesson.id),
            });
        }
        if learnt == Learnt::New {
            self.decide(Kind::Learn, &case.failure.line, &text);
        } else {
            // A replay reports only new lessons. A live session's timeline shows an update too.
            let (decision, who, now) =
                (Decision { call: self.call, kind: Kind::Learn, reason: case.failure.line, text }, self.who, self.now);
            self.record(|live| live.evidence.note_decision(&who.id, &decision, now));
        }
    }

    /// The guard may have passed a command because nothing was at stake this time. A lesson is for other times.
    fn would_need_approval(&self, command: &str, like: &Call) -> bool {
        let invocation =
            Invocation { tool: like.tool.clone(), arguments: json!({ "command": command }), ..Invocation::default() };
        let mut config = self.engine.config.guard.clone();
        config.guard.enabled = true;
        let guard = Guard {
            config: &config,
            view: None,
            workspace: &self.session.workspace,
            provenance: &Provenance::default(),
        };
        matches!(guard.judge(&Call::read(invocation, &like.cwd)).0, Verdict::Ask(_))
    }

    fn note_obsolete(&mut self, signature: &str) {
        let (who, now) = (self.who, self.now);
        for lesson in self.engine.library.about_error(signature, &self.session.place()).unwrap_or_default() {
            let is_at_stake = lesson.origin().is_some_and(|origin| origin.system == OS && !origin.fix_lasts());
            if is_at_stake && self.engine.scorebook().score(&lesson).record.obsolete == 0 {
                let begin =
                    |evidence: &evidence::Evidence| evidence.begin_trial(&lesson_subject(&lesson), &who.id, now);
                self.record(|live| live.evidence.end_trial(begin(&live.evidence)?, learn::Verdict::Obsolete));
            }
        }
    }

    /// Notes that the model has been given something. A recorded session never saw it, and keeps no score.
    pub(crate) fn begin_trial(&mut self, subject: &Subject, concern: Concern) {
        let (who, now) = (self.who, self.now);
        if let Some(trial) = self.record(|live| live.evidence.begin_trial(subject, &who.id, now)) {
            self.session.learning.trials.begin(trial, concern);
        }
    }

    pub(crate) fn trials_held(&mut self) {
        self.session.learning.trials.held();
    }

    pub(crate) fn learning_turn_end(&mut self) {
        for (trial, verdict) in self.session.learning.trials.conclude() {
            self.record(|live| live.evidence.end_trial(trial, verdict));
        }
    }

    /// `/steersman forget NAME`.
    pub(crate) fn forget_command(&mut self, name: &str) -> Reply {
        let id = self.engine.library.find(name, &self.session.place())?;
        self.engine.library.forget(&id, self.now)?;
        let reply = self.language().pick(
            format!("Withdrew {id}. It will not be learnt again, unless you run `steersman lesson restore {id}`."),
            format!("已撤回 {id}，不会再次学习；可用 `steersman lesson restore {id}` 恢复。"),
        );
        let summary = format!("{}{id}", self.language().pick("Withdrawn: ", "已撤回："));
        self.say(Kind::Warn, "forgotten", wording::withdrawn(id.name()), summary);
        Ok(reply)
    }
}
