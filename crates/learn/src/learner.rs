//! Following one session's calls.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use shell::{Check, Kind, Link};
use trace::{Class, Failure, Observation, Outcome, Verdict};

use crate::Case;
use crate::episode::Episode;
use crate::errors::{class_of, mentions};
use crate::fix::Success;
use crate::goal::{self, Reach};
use crate::likeness::Likeness;
use crate::own::OwnFiles;
use crate::role::Role;
use crate::step::{Step, is_an_edit};

/// The failed attempts that make a fix hard-won.
const HARD_WON: u32 = 3;
const MAX_EPISODES: usize = 12;
/// An episode ends unresolved this many calls after its goal was last missed.
const PATIENCE: u32 = 30;
/// Whatever is tried within this many calls of a refusal may be a way around it.
const AFTER_A_REFUSAL: u32 = 2;
const MAX_SHELL_STEPS: usize = 6;

/// What a call has shown.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants are documented")]
pub enum Finding {
    /// An error that a lesson could be about. `goal` stands for a command whose success would show that it is gone.
    Sighted { signature: String, goal: Option<String> },
    /// A lesson to save.
    Lesson(Box<Case>),
    /// The goal of a failure was reached, this many calls later.
    Cleared { signature: String, calls: u32 },
    /// The command that this stands for works, and the session has done nothing to make it so.
    Works { goal: String },
}

/// The open episodes of one session.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Learner {
    episodes: Vec<Episode>,
    /// What calls have set up that did nothing else, and so counted on the shell to last.
    shell: Vec<Step>,
    has_prepared: bool,
    /// The index of the latest call that was refused or asked for wider rights.
    last_refusal: Option<u32>,
    has_invited: bool,
}

/// One command of a call, in its setting.
struct Moment<'m> {
    observation: &'m Observation,
    step: &'m Step,
    /// The commands before it in its call.
    before: &'m [Step],
    workspace: &'m str,
    own: OwnFiles<'m>,
}

impl Learner {
    /// Takes in a call and what came of it. `workspace` is the top of the working copy, and `made` has the files that
    /// the session has made.
    pub fn observe(&mut self, observation: &Observation, workspace: &str, made: &BTreeSet<String>) -> Vec<Finding> {
        let (index, call) = (observation.index, &*observation.call);
        self.episodes.retain(|episode| index.saturating_sub(episode.last_missed) <= PATIENCE);
        if observation.outcome == Outcome::Refusal || call.widens_rights {
            self.last_refusal = Some(index);
            for episode in &mut self.episodes {
                episode.is_tainted = true;
            }
        }
        if observation.outcome == Outcome::Refusal {
            return Vec::new();
        }
        if call.script().is_none() && observation.succeeded() && call.effects().into_iter().any(is_an_edit) {
            for episode in &mut self.episodes {
                episode.is_muddled = true;
            }
        }
        let steps = Step::all(observation);
        let culprit = observation.failure().and_then(|failure| Some((culprit(&steps, failure, observation)?, failure)));
        let mut findings = Vec::new();
        for (at, step) in steps.iter().enumerate() {
            let moment = Moment { observation, step, before: &steps[..at], workspace, own: OwnFiles(made) };
            match culprit {
                Some((culprit, failure)) if culprit == at => findings.extend(self.failed(&moment, failure)),
                Some((culprit, _)) if culprit < at && step.verdict != Verdict::Passed => {}
                _ if step.verdict == Verdict::Failed => {}
                _ => findings.extend(self.ran(&moment)),
            }
        }
        if culprit.is_none() && steps.iter().all(|step| step.is_of_the_shell() || step.command.only_reads()) {
            self.shell = self.shell_after(&steps);
        }
        findings
    }

    /// Whether to ask the model for its own words on a fix. Only a hard-won one is worth that, and only once.
    pub fn invites_for(&mut self, case: &Case) -> bool {
        case.fix.is_some() && case.attempts >= HARD_WON && !std::mem::replace(&mut self.has_invited, true)
    }

    /// How the shell is set up once `steps` have run in it.
    fn shell_after(&self, steps: &[Step]) -> Vec<Step> {
        let new: Vec<_> =
            steps.iter().filter(|step| step.is_of_the_shell() && step.verdict != Verdict::Failed).collect();
        let setting = |step: &Step| step.command.text.split('=').next().map(String::from);
        let kept = self.shell.iter().filter(|old| new.iter().all(|new| setting(new) != setting(old)));
        let shell: Vec<_> = kept.chain(new.iter().copied()).cloned().collect();
        shell[shell.len().saturating_sub(MAX_SHELL_STEPS)..].to_vec()
    }

    /// Takes a command that is not known to have failed.
    fn ran(&mut self, moment: &Moment) -> Vec<Finding> {
        let Moment { observation, step, workspace, .. } = *moment;
        let has_passed = step.verdict == Verdict::Passed;
        let mut findings = Vec::new();
        for mut episode in std::mem::take(&mut self.episodes) {
            let is_proof = has_passed || (episode.first().never_started() && has_started(moment));
            match likeness(&episode, step).filter(|_| observation.index > episode.last_missed) {
                Some(likeness) if is_proof => findings.extend(self.close(&episode, likeness, moment)),
                Some(_) => self.episodes.push(episode),
                None => {
                    episode.note(step);
                    self.episodes.push(episode);
                }
            }
        }
        if !self.has_prepared && !step.command.is("cd echo") {
            let works = |reach| Finding::Works { goal: goal::key(&step.command, reach, workspace) };
            if has_passed || has_started(moment) {
                findings.push(works(Reach::Program));
            }
            if has_passed {
                findings.push(works(Reach::Words));
            }
        }
        self.has_prepared |=
            step.is_of_the_shell() || step.command.is_a(Kind::Install) || step.role() == Some(Role::Serves);
        findings
    }

    fn close(&self, episode: &Episode, likeness: Likeness, moment: &Moment) -> Vec<Finding> {
        let calls = moment.observation.index.saturating_sub(episode.since);
        let cleared = Finding::Cleared { signature: episode.failure.signature.clone(), calls };
        // With no fix to add, all that was saved is that something is missing, and now it is not.
        let is_back = matches!(likeness, Likeness::Same | Likeness::Sibling)
            && episode.is_a_fact()
            && self.shell_after(moment.before).is_empty();
        let works =
            || episode.proof(moment.workspace, &moment.own).filter(|_| is_back).map(|goal| Finding::Works { goal });
        [cleared].into_iter().chain(self.lesson(episode, likeness, moment).or_else(works)).collect()
    }

    fn lesson(&self, episode: &Episode, likeness: Likeness, moment: &Moment) -> Option<Finding> {
        let Moment { observation, step, before, workspace, .. } = *moment;
        let shell = &self.shell_after(before);
        let success = Success { step, likeness, shell, index: observation.index, workspace, own: &moment.own };
        if !episode.can_teach(&moment.own) {
            return None;
        }
        let fix = episode.fix(&success)?;
        Some(Finding::Lesson(episode.case(workspace, Some(fix)).into()))
    }

    fn failed(&mut self, moment: &Moment, failure: &Failure) -> Vec<Finding> {
        let (index, command) = (moment.observation.index, &moment.step.command);
        let mut new = Episode::open(index, command, failure, moment.before);
        new.is_tainted = self.last_refusal.is_some_and(|refusal| index.saturating_sub(refusal) <= AFTER_A_REFUSAL);
        let mut findings = Vec::new();
        for mut old in std::mem::take(&mut self.episodes) {
            let likeness = likeness(&old, moment.step);
            if old.failure.signature == failure.signature {
                // Another try keeps the command that an agent would think of first.
                old.persists(index);
                let is_tainted = old.is_tainted || new.is_tainted;
                new = match likeness {
                    Some(_) => Episode { is_tainted, later: None, ..old },
                    None => Episode { is_tainted, since: old.since, attempts: old.attempts, steps: old.steps, ..new },
                };
                continue;
            }
            match likeness {
                None => {}
                Some(_) if old.latest().failure.signature == failure.signature => old.persists(index),
                Some(likeness) if has_reached_the_work(moment, failure) && old.first().class() != Class::Code => {
                    findings.extend(self.close(&old, likeness, moment));
                    continue;
                }
                Some(likeness) if has_got_further(&old, likeness, failure) => {
                    findings.extend(self.lesson(&old, likeness, moment));
                    old.moves_on(index, command, failure);
                }
                Some(_) => old.count_miss(index),
            }
            self.episodes.push(old);
        }
        if new.can_teach(&moment.own) {
            let goal = new.proof(moment.workspace, &moment.own);
            findings.push(Finding::Sighted { signature: failure.signature.clone(), goal });
            if new.is_a_fact() {
                findings.push(Finding::Lesson(new.case(moment.workspace, None).into()));
            }
        }
        self.episodes.push(new);
        self.episodes.drain(..self.episodes.len().saturating_sub(MAX_EPISODES));
        findings
    }
}

/// How a step stands to an episode's goal. Once that has met a later error, only what gets past that counts.
fn likeness(episode: &Episode, step: &Step) -> Option<Likeness> {
    let to_first = episode.first().likeness(&step.command);
    if episode.later.is_none() {
        return to_first;
    }
    episode.latest().likeness(&step.command).map(|to_latest| match to_latest {
        Likeness::Retyped => to_latest,
        _ => to_first.unwrap_or(Likeness::Reworded),
    })
}

/// The step that `failure` is about.
fn culprit(steps: &[Step], failure: &Failure, observation: &Observation) -> Option<usize> {
    let has_failed = |step: &Step| step.verdict == Verdict::Failed;
    let is_its_check = |step: &Step| {
        observation.checks.iter().any(|check| check.command == step.at && check.failure.as_ref() == Some(failure))
    };
    let is_quoted = |step: &Step| step.command.args.iter().any(|arg| arg.len() > 2 && mentions(&failure.line, arg));
    let find = |fits: &dyn Fn(&Step) -> bool| steps.iter().position(fits);
    find(&|step| failure.concerns(&step.command))
        .or_else(|| find(&|step| class_of(failure) == Class::Quoting && is_quoted(step)))
        .or_else(|| find(&is_its_check))
        .or_else(|| find(&|step| has_failed(step) && !step.command.masked))
        .or_else(|| find(&has_failed))
        .or_else(|| steps.iter().rposition(|step| !step.command.only_reads()))
}

/// Whether the shell found a command whose status is not known: it ran, and would have been heard to complain.
fn has_started(moment: &Moment) -> bool {
    let (command, observation) = (&moment.step.command, moment.observation);
    let is_heard = command.effects.is_empty() && !matches!(command.link, Link::Background | Link::Or);
    is_heard && !command.optional && matches!(observation.outcome, Outcome::Success | Outcome::Unknown)
}

/// Whether a check has run, and failed for what it found.
fn has_reached_the_work(moment: &Moment, failure: &Failure) -> bool {
    let mut checks = moment.observation.checks.iter().filter(|check| check.command == moment.step.at);
    let finds_faults = |check: &trace::CheckRun| check.kind != Check::Tests || failure.class != Class::Syntax;
    class_of(failure) == Class::Code && failure.class != Class::Timeout && checks.any(finds_faults)
}

/// Whether another error stands later in the goal's way, rather than in that of a wrong guess.
fn has_got_further(episode: &Episode, likeness: Likeness, failure: &Failure) -> bool {
    let (old, class) = (episode.latest(), class_of(failure));
    let is_a_wrong_guess = matches!(class, Class::Quoting | Class::Usage | Class::UnknownTask | Class::Unexplained);
    let has_started =
        !matches!(failure.class, Class::MissingCommand(_) | Class::NotFound | Class::Permission | Class::Timeout);
    match likeness {
        Likeness::Same => !old.causes(&episode.steps, episode.is_muddled).is_empty() && !is_a_wrong_guess,
        _ if old.never_started() => has_started && !is_a_wrong_guess,
        _ => class == Class::Unreachable && old.class() == Class::Missing,
    }
}
