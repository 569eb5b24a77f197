//! Following one session's calls.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use shell::{Check, Command, Kind, Link};
use trace::{Class, Failure, Observation, Outcome, Verdict};

use crate::Case;
use crate::change::Change;
use crate::culprit::{culprit, is_its_own};
use crate::episode::Episode;
use crate::errors::{class_of, is_in_the_words};
use crate::fix::Pass;
use crate::site::Site;
use crate::step::{Step, matters, sets_up_the_shell};

/// The failed attempts that make a fix hard-won.
const HARD_WON: u32 = 3;
const MAX_EPISODES: usize = 12;
/// An episode ends unresolved this many calls after its command last failed.
const PATIENCE: u32 = 30;
/// Whatever is tried within this many calls of a refusal may be a way around it.
const AFTER_A_REFUSAL: u32 = 2;
const MAX_SHELL_STEPS: usize = 6;

/// What a call has shown.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants are documented")]
pub enum Finding {
    /// An error of the project or the machine, to be counted.
    Sighted { signature: String },
    /// A program that the agent meant to run is not there. That is worth a lesson only if it stays so.
    Missing(Box<Case>),
    /// A fix has been seen to work.
    Mended(Box<Case>),
    /// A command that failed has passed, this many calls later.
    Cleared { signature: String, calls: u32 },
}

/// The open episodes of one session.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Learner {
    open: Vec<Episode>,
    /// What calls have set up that did nothing else, and so counted on the shell to last.
    shell: Vec<Step>,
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
    site: Site<'m>,
}

impl Learner {
    /// Takes in a call and what came of it. `top` is the top of the working copy, and `made` has the files that the
    /// session has made.
    pub fn observe(&mut self, observation: &Observation, top: &str, made: &BTreeSet<String>) -> Vec<Finding> {
        let (index, call, site) = (observation.index, &*observation.call, Site { top, made });
        self.open.retain(|episode| index.saturating_sub(episode.last_missed) <= PATIENCE);
        if observation.outcome == Outcome::Refusal || call.widens_rights {
            self.last_refusal = Some(index);
            self.open.iter_mut().for_each(|episode| episode.is_tainted = true);
        }
        if observation.outcome == Outcome::Refusal {
            return Vec::new();
        }
        let edits = observation.succeeded() && call.file_changes().iter().any(|change| matters(&change.effect, site));
        if edits || call.consults_an_agent() || call.is_opaque() {
            self.open.iter_mut().for_each(|episode| episode.is_muddled = true);
        }
        let steps = Step::all(observation);
        let culprit = observation.failure().and_then(|failure| Some((culprit(&steps, failure, observation)?, failure)));
        let mut findings = Vec::new();
        for (at, step) in steps.iter().enumerate() {
            let moment = Moment { observation, step, before: &steps[..at], site };
            match culprit {
                Some((culprit, failure)) if culprit == at => findings.extend(self.failed(&moment, failure)),
                Some((culprit, _)) if culprit < at && step.verdict != Verdict::Passed => {}
                _ if step.verdict == Verdict::Failed => {}
                _ => findings.extend(self.ran(&moment)),
            }
        }
        if culprit.is_none() && steps.iter().all(|step| sets_up_the_shell(&step.command) || step.command.only_reads()) {
            self.shell = self.shell_after(&steps);
        }
        findings
    }

    /// Between two turns the user may change anything, so no failure is paired with a pass in a later one.
    pub fn end_turn(&mut self) {
        self.open.clear();
    }

    /// Whether to ask the model for its own words on a fix. Only a hard-won one is worth that, and only once.
    pub fn invites_for(&mut self, case: &Case) -> bool {
        case.fix.is_some() && case.attempts >= HARD_WON && !std::mem::replace(&mut self.has_invited, true)
    }

    /// How the shell is set up once `steps` have run in it.
    fn shell_after(&self, steps: &[Step]) -> Vec<Step> {
        let new: Vec<_> =
            steps.iter().filter(|step| sets_up_the_shell(&step.command) && step.verdict != Verdict::Failed).collect();
        let setting = |step: &Step| step.command.text.split('=').next().map(String::from);
        let kept = self.shell.iter().filter(|old| new.iter().all(|new| setting(new) != setting(old)));
        let shell: Vec<_> = kept.chain(new.iter().copied()).cloned().collect();
        shell[shell.len().saturating_sub(MAX_SHELL_STEPS)..].to_vec()
    }

    /// Takes a command that is not known to have failed.
    fn ran(&mut self, moment: &Moment) -> Vec<Finding> {
        let Moment { observation, step, site, .. } = *moment;
        let mut findings = Vec::new();
        for mut episode in std::mem::take(&mut self.open) {
            match episode.failed().change(&step.command).filter(|_| observation.index > episode.last_missed) {
                Some(change) if has_passed(moment, &episode) => {
                    findings.extend(self.close(&episode, change, moment));
                    continue;
                }
                Some(_) => {}
                None => episode.note(step, site),
            }
            self.open.push(episode);
        }
        findings
    }

    fn close(&self, episode: &Episode, change: Change, moment: &Moment) -> Vec<Finding> {
        let Moment { observation, step, before, site } = *moment;
        let calls = observation.index.saturating_sub(episode.since);
        let cleared = Finding::Cleared { signature: episode.failure.signature.clone(), calls };
        let fix = episode.fix(&Pass { step, change, shell: &self.shell_after(before), index: observation.index, site });
        [cleared].into_iter().chain(fix.map(|fix| Finding::Mended(episode.case(site.top, Some(fix)).into()))).collect()
    }

    fn failed(&mut self, moment: &Moment, failure: &Failure) -> Vec<Finding> {
        let Moment { observation, step: Step { command, .. }, before, site } = *moment;
        let index = observation.index;
        let mut new = Episode::open(index, command, failure, &[&self.shell, before].concat());
        new.is_tainted = !is_its_own(command, failure, observation)
            || self.last_refusal.is_some_and(|refusal| index.saturating_sub(refusal) <= AFTER_A_REFUSAL);
        let mut findings = Vec::new();
        if new.can_teach(site) {
            findings.push(Finding::Sighted { signature: failure.signature.clone() });
            if failure.concerns(command) {
                findings.push(Finding::Missing(new.case(site.top, None).into()));
            }
        }
        for mut old in std::mem::take(&mut self.open) {
            let change = old.failed().change(command);
            if old.failure.signature == failure.signature {
                // Another try keeps the command that an agent would think of first.
                old.persists(index);
                old.is_tainted |= new.is_tainted;
                if change.is_some() {
                    new = old;
                } else {
                    (new.since, new.attempts, new.steps) = (old.since, old.attempts, old.steps);
                    new.is_tainted = old.is_tainted;
                }
                continue;
            }
            match change {
                Some(change) if has_reached_the_work(moment, failure) && old.failed().class() != Class::Code => {
                    findings.extend(self.close(&old, change, moment));
                    continue;
                }
                Some(change) => old.moves_on(index, command, change, failure),
                None => {}
            }
            self.open.push(old);
        }
        self.open.push(new);
        self.open.drain(..self.open.len().saturating_sub(MAX_EPISODES));
        findings
    }
}

/// Whether a command has got past an episode's error. Where its status is hidden, that error must have been in sight.
fn has_passed(&Moment { observation, step, .. }: &Moment, episode: &Episode) -> bool {
    let Command { effects, link, optional, .. } = &step.command;
    // After `||`, a script looks the same whether its command passed or not.
    if matches!(link, Link::Background | Link::Or) {
        return false;
    }
    let comes_at_once = episode.failed().never_started() || is_in_the_words(&episode.failure);
    let filters = observation.call.commands()[step.at..].windows(2).take_while(|pair| pair[0].link == Link::Pipe);
    let shows_its_end = *link == Link::Pipe && filters.into_iter().all(|pair| pair[1].is_a(Kind::PassThrough));
    let is_heard = match observation.outcome {
        Outcome::Success => comes_at_once || shows_its_end,
        Outcome::Unknown => comes_at_once,
        _ => false,
    };
    step.verdict == Verdict::Passed || (is_heard && effects.is_empty() && !optional)
}

/// Whether a check has run, and failed for what it found in the code.
fn has_reached_the_work(moment: &Moment, failure: &Failure) -> bool {
    let mut checks = moment.observation.checks.iter().filter(|check| check.command == moment.step.at);
    let finds_faults = |check: &trace::CheckRun| check.kind != Check::Tests || failure.class != Class::Syntax;
    class_of(failure) == Class::Code && checks.any(finds_faults)
}
