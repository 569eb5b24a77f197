//! The search for a better skill.
//!
//! It is a deterministic function of the rollouts and the rewrites, and each of those is stored as it comes in. So an
//! interrupted run resumes by simply starting again.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use skills::{Config, Draft, Proposal, Shelf, Skill, Suggestion};
use store::{Home, Lock};
use trace::text::content_key;

use crate::model::{Error, Model};
use crate::pool::{Candidate, Pool};
use crate::rollout::{Outcome, Stage};
use crate::tasks::{Task, Tasks};
use crate::{state, wording};

const BATCH: usize = 3;

/// What a search found.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Evolved {
    /// Why it ended.
    pub stop: Stop,
    /// How many candidates beat their parents.
    pub improved: usize,
    /// The held-out tasks that the original passed, that the best candidate passed, and that there are.
    pub held_out: Option<[usize; 3]>,
    /// The best candidate, if it beat the original on those.
    pub proposal: Option<Proposal>,
    /// The rollouts that it used.
    pub rollouts: usize,
    /// The tokens that it used.
    pub tokens: u32,
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stop {
    /// Another round could exceed the budget of rollouts.
    Rollouts,
    /// Another rewrite could exceed the budget of tokens.
    Tokens,
    /// The candidates pass the training tasks, or the model has no more ideas.
    NothingToLearn,
}

#[derive(Default, Serialize, Deserialize)]
struct Progress {
    /// Stands for the skill and the tasks. If either changes, the search starts afresh.
    subject: String,
    outcomes: BTreeMap<String, Outcome>,
    /// The model's rewrite in each round, or `None` if it was unusable.
    rewrites: BTreeMap<usize, Option<String>>,
    /// Counts those that were interrupted too.
    rollouts: usize,
    tokens: u32,
}

#[derive(Deserialize, JsonSchema)]
struct Rewrite {
    /// The whole new body, in Markdown.
    body: String,
}

struct Search<'a> {
    shelf: &'a Shelf,
    original: &'a Skill,
    stage: Stage<'a>,
    model: Model<'a>,
    file: PathBuf,
    progress: Progress,
    /// The outcomes that this run has needed so far, stored or new.
    used: BTreeSet<String>,
    now: Timestamp,
    report: &'a mut dyn FnMut(usize, usize),
}

fn progress_file(home: &Home, name: &str) -> PathBuf {
    home.own("evolve").join(format!("{name}.json"))
}

/// Erases what an unfinished search has stored of the skill `name`.
pub fn forget(home: &Home, name: &str) -> Result<()> {
    let file = progress_file(home, name);
    if file.exists() {
        std::fs::remove_file(&file).with_context(|| format!("cannot remove {}", file.display()))
    } else {
        Ok(())
    }
}

/// Searches for a better body for the skill `name`, and proposes it if it does better on tasks that it never saw.
pub fn evolve(
    home: &Home,
    config: &Config,
    name: &str,
    tasks: &Path,
    now: Timestamp,
    mut report: impl FnMut(usize, usize),
) -> Result<Evolved> {
    let shelf = Shelf::new(home, config);
    let original = shelf.owned(name)?;
    let tasks = Tasks::read(tasks)?;
    let least = tasks.validation.len() + round_cost(&tasks) + 2 * tasks.held_out.len();
    ensure!(
        config.evolve.rollouts >= least,
        "one round with these tasks needs {least} rollouts; raise `evolve.rollouts`"
    );
    let _lock = Lock::acquire(&home.lock(&format!("evolve-{name}")))?;
    let subject = content_key(json!([original.revision(), tasks]).to_string());
    let file = progress_file(home, name);
    let stored: Progress = state::load(&file)?;
    let progress = if stored.subject == subject { stored } else { Progress { subject, ..Progress::default() } };

    let stage = Stage { config: &config.evolve, home, name, folder: &shelf.root().join(name) };
    let model = Model::new(&config.llm, progress.tokens)?;
    let mut search = Search {
        shelf: &shelf,
        original: &original,
        stage,
        model,
        file,
        progress,
        used: BTreeSet::new(),
        now,
        report: &mut report,
    };
    let evolved = search.run(&tasks).context("stopped; the same command resumes from here")?;
    forget(home, name)?;
    Ok(evolved)
}

/// The most rollouts that a round takes: the parent and the child on a batch, and the child on the validation tasks.
fn round_cost(tasks: &Tasks) -> usize {
    2 * BATCH.min(tasks.training.len()) + tasks.validation.len()
}

/// The training tasks of a round. They come in turn, and begin again when all have been used.
fn batch(tasks: &Tasks, round: usize) -> Vec<Task> {
    let size = BATCH.min(tasks.training.len());
    tasks.training.iter().cycle().skip(round * BATCH).take(size).cloned().collect()
}

fn passes(outcomes: &[Outcome]) -> usize {
    outcomes.iter().filter(|outcome| outcome.passed).count()
}

fn body(text: &str) -> Draft {
    Draft { body: Some(text.to_owned()), ..Draft::default() }
}

impl Search<'_> {
    fn run(&mut self, tasks: &Tasks) -> Result<Evolved> {
        let mut pool = Pool(vec![self.validated(self.original.body(), tasks)?]);
        let stop = self.grow(&mut pool, tasks)?;
        let best = &pool.best().body;
        let mut held_out = None;
        let mut proposal = None;
        if best != self.original.body() {
            let before = passes(&self.outcomes(self.original.body(), &tasks.held_out)?);
            let after = passes(&self.outcomes(best, &tasks.held_out)?);
            let scores = [before, after, tasks.held_out.len()];
            held_out = Some(scores);
            if after > before {
                proposal = Some(self.propose(best, scores)?);
            }
        }
        Ok(Evolved {
            stop,
            improved: pool.0.len() - 1,
            held_out,
            proposal,
            rollouts: self.progress.rollouts,
            tokens: self.model.spent,
        })
    }

    fn propose(&self, best: &str, [before, after, all]: [usize; 3]) -> skills::Result<Proposal> {
        let name = self.stage.name;
        let suggestion = Suggestion {
            title: format!("rewrite {name}"),
            reason: "It passes more of the tasks that the search never saw.".to_owned(),
            evidence: vec![format!("of {all} held-out tasks, the original passes {before} and the rewrite {after}")],
            edits: vec![(name.to_owned(), Some(self.original.clone()), Some(body(best)))],
        };
        self.shelf.propose(suggestion, self.now)
    }

    fn grow(&mut self, pool: &mut Pool, tasks: &Tasks) -> Result<Stop> {
        let mut dice = fastrand::Rng::with_seed(0);
        // A round that finds only what is stored costs no rollout, so their budget alone would not end the search.
        let patience = 2 + tasks.training.len();
        let mut idle_rounds = 0;
        for round in 0.. {
            if idle_rounds > patience {
                break;
            }
            let before = self.used.len();
            let interrupted = self.progress.rollouts - self.progress.outcomes.len();
            if before + interrupted + round_cost(tasks) + 2 * tasks.held_out.len() > self.stage.config.rollouts {
                return Ok(Stop::Rollouts);
            }
            let parent = pool.parent(&mut dice).body.clone();
            let batch = batch(tasks, round);
            let attempts = self.outcomes(&parent, &batch)?;
            let child = match passes(&attempts) < batch.len() {
                true => match self.rewrite(round, &parent, &batch, &attempts) {
                    Err(error) if matches!(error.downcast_ref(), Some(Error::Budget)) => return Ok(Stop::Tokens),
                    child => child?,
                },
                false => None,
            };
            if let Some(child) = child.filter(|child| pool.0.iter().all(|known| known.body != *child))
                && passes(&self.outcomes(&child, &batch)?) > passes(&attempts)
            {
                pool.0.push(self.validated(&child, tasks)?);
            }
            idle_rounds = if self.used.len() == before { idle_rounds + 1 } else { 0 };
        }
        Ok(Stop::NothingToLearn)
    }

    fn rewrite(&mut self, round: usize, parent: &str, batch: &[Task], attempts: &[Outcome]) -> Result<Option<String>> {
        if let Some(stored) = self.progress.rewrites.get(&round) {
            return Ok(stored.clone());
        }
        let attempts: Vec<_> = batch
            .iter()
            .zip(attempts)
            .map(|(task, Outcome { passed, log })| json!({ "task": task.prompt, "passed": passed, "log": log }))
            .collect();
        let material = json!({ "description": self.original.description(), "body": parent, "attempts": attempts });
        let reply = self.model.ask::<Rewrite>(wording::REWRITE, &material);
        self.progress.tokens = self.model.spent;
        let child = match reply {
            Ok(rewrite) => {
                let preview = self.shelf.preview_edit(self.stage.name, &body(&rewrite.body), self.now);
                preview.ok().map(|skill| skill.body().to_owned())
            }
            Err(Error::Reply(_)) => None,
            Err(error) => {
                // The tokens are spent all the same.
                self.save()?;
                return Err(error.into());
            }
        };
        self.progress.rewrites.insert(round, child.clone());
        self.save()?;
        Ok(child)
    }

    fn save(&self) -> Result<()> {
        state::save(&self.file, &self.progress)
    }

    fn validated(&mut self, body: &str, tasks: &Tasks) -> Result<Candidate> {
        let outcomes = self.outcomes(body, &tasks.validation)?;
        Ok(Candidate { body: body.to_owned(), passed: outcomes.iter().map(|outcome| outcome.passed).collect() })
    }

    fn outcomes(&mut self, body: &str, tasks: &[Task]) -> Result<Vec<Outcome>> {
        tasks.iter().map(|task| self.outcome(body, task)).collect()
    }

    fn outcome(&mut self, body: &str, task: &Task) -> Result<Outcome> {
        let key = content_key(json!([body, task]).to_string());
        self.used.insert(key.clone());
        if let Some(stored) = self.progress.outcomes.get(&key) {
            return Ok(stored.clone());
        }
        let budget = self.stage.config.rollouts;
        ensure!(
            self.progress.rollouts < budget,
            "interrupted rollouts have used up the budget; raise `evolve.rollouts`"
        );
        (self.report)(self.progress.rollouts, budget);
        self.progress.rollouts += 1;
        self.save()?;
        let outcome = self.stage.roll_out(self.original.with_body(body).text(), task)?;
        self.progress.outcomes.insert(key, outcome.clone());
        self.save()?;
        Ok(outcome)
    }
}
