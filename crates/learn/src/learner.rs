//! Following one session's calls.

use serde::{Deserialize, Serialize};
use trace::shell::{Command, Effect};
use trace::text::{fingerprint, head};
use trace::{Call, Class, Failure, Observation, Outcome, path};

use crate::Case;
use crate::episode::{Episode, OwnFiles, goal_keys};
use crate::fix::{Likeness, prepares};

/// The failed attempts that make a fix hard-won.
const HARD_WON: u32 = 3;
const MAX_EPISODES: usize = 12;
/// An episode ends unresolved this many calls after its goal was last missed.
const PATIENCE: u32 = 30;
const MAX_STEPS_KEPT: usize = 12;
const MAX_WORDS: usize = 32;
const MAX_CHARS: usize = 400;

/// What a call has shown.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants are documented")]
pub enum Finding {
    /// An error that a lesson could be about. `goal` stands for a command whose success would show that it is gone.
    Sighted { signature: String, goal: Option<String> },
    /// A lesson to save.
    Lesson(Case),
    /// The goal of a failure was reached, this many calls later.
    Cleared { signature: String, calls: u32 },
    /// The command that this stands for works, and the session has done nothing to make it so.
    Works { goal: String },
}

/// The open episodes of one session.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Learner {
    episodes: Vec<Episode>,
    own: OwnFiles,
    has_prepared: bool,
    /// The index of the latest call that was refused or asked for wider rights.
    last_refusal: Option<u32>,
    has_invited: bool,
}

impl Learner {
    /// Takes in a call whose outcome is known. `workspace` is the top of the working copy.
    pub fn observe(&mut self, observation: &Observation, workspace: &str) -> Vec<Finding> {
        let (index, call) = (observation.index, &*observation.call);
        self.episodes.retain(|episode| index.saturating_sub(episode.last_missed) <= PATIENCE);
        if observation.outcome == Outcome::Refusal || call.widens_rights {
            self.last_refusal = Some(index);
            self.episodes.iter_mut().for_each(|episode| episode.tainted = true);
        }
        match &observation.outcome {
            Outcome::Success => self.succeeded(index, call, workspace),
            Outcome::Failure(failure) => self.failed(index, call, failure, workspace),
            Outcome::Unknown | Outcome::Refusal | Outcome::Pending => Vec::new(),
        }
    }

    /// Whether to ask the model for its own words on a fix. Only a hard-won one is worth that, and only once.
    pub fn invites_for(&mut self, case: &Case) -> bool {
        case.fix.is_some() && case.attempts >= HARD_WON && !std::mem::replace(&mut self.has_invited, true)
    }

    fn succeeded(&mut self, index: u32, call: &Call, workspace: &str) -> Vec<Finding> {
        self.own.note(call);
        if call.script().is_none() && !call.effects().is_empty() {
            self.episodes.iter_mut().for_each(|episode| episode.edited = true);
        }
        let (commands, mut findings) = (abridged(call), Vec::new());
        for (at, command) in commands.iter().enumerate() {
            // `pytest || true` says nothing of pytest. Behind a pipe its output is seen, and a failure would have been.
            let is_proof = !command.masked || commands[at + 1..].iter().all(|next| !next.is("true :"));
            let (own, episodes) = (&self.own, std::mem::take(&mut self.episodes));
            for mut episode in episodes {
                match episode.reached_by(command, own).filter(|_| is_proof && index > episode.last_missed) {
                    Some(likeness) => findings.extend(self.close(&episode, command, likeness, index, workspace)),
                    None => {
                        episode.note_step(command);
                        self.episodes.push(episode);
                    }
                }
            }
            if is_proof && !self.has_prepared && !command.is("cd echo") {
                findings.extend(goal_keys(command, workspace).map(|goal| Finding::Works { goal }));
            }
            self.has_prepared |= prepares(command);
        }
        findings
    }

    fn close(
        &self,
        episode: &Episode,
        command: &Command,
        likeness: Likeness,
        index: u32,
        workspace: &str,
    ) -> Vec<Finding> {
        let fix = episode.fix(command, likeness, index, workspace, &self.own).filter(|_| episode.can_teach(&self.own));
        let cleared = Finding::Cleared {
            signature: episode.failure.signature.clone(),
            calls: index.saturating_sub(episode.since),
        };
        [cleared].into_iter().chain(fix.map(|fix| Finding::Lesson(episode.case(workspace, Some(fix))))).collect()
    }

    fn failed(&mut self, index: u32, call: &Call, failure: &Failure, workspace: &str) -> Vec<Finding> {
        let commands = abridged(call);
        let Some(mut new) = Episode::open(index, &commands, failure) else { return Vec::new() };
        self.own.note(call);
        // Whatever is tried straight after a refusal may be a way around it.
        new.tainted = self.last_refusal.is_some_and(|refusal| index.saturating_sub(refusal) <= 2);
        let done: Vec<_> = commands.iter().take_while(|command| command.words != new.goal.words).collect();
        self.has_prepared |= done.iter().any(|command| prepares(command));
        for episode in &mut self.episodes {
            done.iter().for_each(|command| episode.note_step(command));
        }
        // Tests that fail have at least run, so what they lacked before is there.
        let is_supplied = |old: &mut Episode| {
            failure.class == Class::Tests && old.missing().is_some() && old.goal.words == new.goal.words
        };
        let supplied: Vec<_> = self.episodes.extract_if(.., is_supplied).collect();
        let mut findings: Vec<_> =
            supplied.iter().flat_map(|old| self.close(old, &new.goal, Likeness::Same, index, workspace)).collect();
        for episode in &mut self.episodes {
            if episode.reached_by(&new.goal, &self.own).is_some() && episode.failure.signature != failure.signature {
                (episode.attempts, episode.last_missed) = (episode.attempts + 1, index);
            }
        }
        // The error is still there, so nothing that was done about it so far has helped.
        if let Some(old) = self.episodes.extract_if(.., |old| old.failure.signature == failure.signature).next() {
            let is_another_try = old.goal.words != new.goal.words
                && (old.reached_by(&new.goal, &self.own).is_some() || old.is_probed_by(&new.goal));
            (new.since, new.attempts, new.tainted) = (old.since, old.attempts + 1, old.tainted || new.tainted);
            new.goal = if is_another_try { old.goal } else { new.goal };
        }
        if new.can_teach(&self.own) {
            findings.push(Finding::Sighted {
                signature: failure.signature.clone(),
                goal: new.goal_key(workspace, &self.own),
            });
            findings.extend(new.is_a_fact().then(|| Finding::Lesson(new.case(workspace, None))));
        }
        self.episodes.push(new);
        self.episodes.drain(..self.episodes.len().saturating_sub(MAX_EPISODES));
        findings
    }
}

impl Episode {
    fn note_step(&mut self, command: &Command) {
        let is_an_edit = |effect: &Effect| match effect {
            Effect::Change(file) | Effect::Truncate(file) | Effect::Replace(file) | Effect::Move { to: file, .. } => {
                let is_output = path::extension(file).is_some_and(|kind| trace::listed("log out", &kind));
                !(effect.is_void()
                    || is_output
                    || (command.is("cp ln") && self.failure.line.contains(path::name(file))))
            }
            Effect::Create(_) | Effect::Delete { .. } => false,
        };
        let changes_work = command.is("patch")
            || (command.is("git") && trace::listed("apply checkout stash restore reset", command.subcommand()));
        self.edited |= changes_work || command.effects.iter().any(is_an_edit);
        let is_known = self.tried.contains(&fingerprint(&command.words))
            || self.steps.iter().any(|known| known.words == command.words);
        if !command.only_looks() && !is_known && self.steps.len() < MAX_STEPS_KEPT {
            self.steps.push(command.clone());
        }
    }
}

/// The commands of a call, each cut down to what a saved session can afford.
fn abridged(call: &Call) -> Vec<Command> {
    let cut = |words: &[String]| -> Vec<_> {
        words.iter().take(MAX_WORDS).map(|word| head(word, MAX_CHARS).to_owned()).collect()
    };
    let abridge = |command: &Command| Command {
        program: head(&command.program, MAX_CHARS).to_owned(),
        args: cut(&command.args),
        words: [cut(command.launcher()), cut(&command.args)].concat(),
        text: head(&command.text, MAX_CHARS).to_owned(),
        cwd: command.cwd.clone(),
        place: command.place.clone(),
        input: command.input.as_ref().map(|input| head(input, MAX_CHARS).to_owned()),
        reads: Vec::new(),
        effects: command.effects.iter().take(MAX_WORDS).cloned().collect(),
        addresses: Vec::new(),
        ..*command
    };
    call.commands().iter().map(abridge).collect()
}
