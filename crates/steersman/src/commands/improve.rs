//! `review`, `evolve` and `proposal`.

use std::path::PathBuf;

use anyhow::Result;
use evolve::{Evolved, Stop};
use jiff::Timestamp;
use serde_json::json;
use skills::{Proposal, State};

use crate::app::{App, local, progress, warn_of};
use crate::exit::Exit;

#[derive(clap::Args)]
pub(crate) struct EvolveArgs {
    skill: String,
    /// A YAML list of tasks, each with a prompt, a check and a folder
    #[arg(long, value_name = "FILE")]
    tasks: PathBuf,
}

#[derive(clap::Subcommand)]
pub(crate) enum Verb {
    /// List the proposals
    List,
    /// Print a proposal's reason, evidence and patch
    Show {
        id: String,
        /// Print only the patch, for `git apply` in the folder of skills
        #[arg(long)]
        patch: bool,
    },
    /// Make its changes; `skill restore` undoes them
    Accept { id: String },
    /// Turn it down. The same change is not proposed again
    Reject { id: String },
}

fn line(Proposal { id, created_at, state, title, .. }: &Proposal) -> String {
    format!("{id}  {:8}  {}  {title}", json!(state).as_str().unwrap_or_default(), local(*created_at))
}

pub(crate) fn review(app: &App) -> Result<Exit> {
    let (stores, llm) = (app.stores()?, &app.settings.config.skills.llm);
    let reviewed = evolve::review(&app.home, stores.scorebook(), llm, Timestamp::now(), progress("Reviewing"))?;
    warn_of(&reviewed.problems);
    let total = match (reviewed.kept.len(), reviewed.proposals.len()) {
        (0, 0) if reviewed.tokens == 0 && reviewed.problems.is_empty() => {
            "Nothing has changed or gained evidence since the last review.".to_owned()
        }
        (kept, proposed) => {
            format!("Kept as they are: {kept}. Proposals: {proposed}. Tokens used: {}.", reviewed.tokens)
        }
    };
    app.print(&reviewed, reviewed.proposals.iter().map(line).chain([total]))?;
    Ok(Exit::passed(reviewed.problems.is_empty()))
}

pub(crate) fn evolve(app: &App, EvolveArgs { skill, tasks }: &EvolveArgs) -> Result<Exit> {
    let evolved =
        evolve::evolve(&app.home, &app.settings.config.skills, skill, tasks, Timestamp::now(), progress("Rollouts"))?;
    let Evolved { stop, held_out, proposal, rollouts, tokens, .. } = &evolved;
    let why = match stop {
        Stop::Rollouts => "the budget of rollouts allows no further round",
        Stop::Tokens => "the budget of tokens allows no further rewrite",
        Stop::NothingToLearn => "further rounds found nothing new to try",
    };
    let scores = held_out.map_or("No rewrite did better than the original.".to_owned(), |[before, after, of]| {
        format!("Of {of} held-out tasks, the original passes {before} and the best rewrite {after}.")
    });
    let lines = [
        format!("Stopped after {rollouts} rollouts and {tokens} tokens: {why}."),
        scores,
        proposal.as_ref().map_or("Nothing is proposed.".to_owned(), line),
    ];
    app.print(&evolved, lines)
}

pub(crate) fn proposal(app: &App, verb: Verb) -> Result<Exit> {
    let shelf = app.shelf();
    let decide = |id: &str, accept| {
        let proposal = shelf.decide(id, accept, Timestamp::now())?;
        app.print(&proposal, [line(&proposal)])
    };
    match verb {
        Verb::List => {
            let proposals = shelf.proposals();
            if proposals.iter().all(|proposal| proposal.state != State::Open) {
                eprintln!("No proposal is open. `steersman review` and `steersman evolve` make them.");
            }
            app.print(&json!({ "proposals": proposals }), proposals.iter().map(line))
        }
        Verb::Show { id, patch } => {
            let proposal = shelf.proposal(&id)?;
            let mut lines = Vec::new();
            if !patch {
                lines.extend([line(&proposal), proposal.reason.clone()]);
                lines.extend(proposal.evidence.iter().map(|fact| format!("- {fact}")));
            }
            lines.push(proposal.patch.strip_suffix('\n').unwrap_or(&proposal.patch).to_owned());
            app.print(&proposal, lines)
        }
        Verb::Accept { id } => decide(&id, true),
        Verb::Reject { id } => decide(&id, false),
    }
}
