//! `verify`, `plan-gate` and `close-gate`.

use anyhow::{Error, Result};
use evidence::LessonUse;
use gates::{Claim, Gate, Grade, LessonUsage};
use jiff::Timestamp;
use workspace::Folder;

use crate::app::{App, current_folder};
use crate::exit::Exit;

#[derive(clap::Args)]
pub(crate) struct VerifyArgs {
    /// Files, each as PATH or PATH:contains=WORD, apart or joined by semicolons
    claims: Vec<String>,
    #[command(flatten)]
    minimum: Minimum,
}

#[derive(clap::Args)]
pub(crate) struct PlanArgs {
    /// The plan
    file: String,
}

#[derive(clap::Args)]
pub(crate) struct CloseArgs {
    /// The record of both verifiers' verdicts
    #[arg(long, value_name = "FILE")]
    acceptance: String,
    /// The files delivered, as for `verify`
    #[arg(long, value_name = "LIST", required = true, num_args = 1..)]
    claims: Vec<String>,
    #[command(flatten)]
    minimum: Minimum,
}

#[derive(clap::Args)]
struct Minimum {
    /// Fail with fewer claims than this
    #[arg(long, value_name = "N", default_value_t = 1)]
    require_claims: usize,
}

pub(crate) fn verify(app: &App, VerifyArgs { claims, minimum }: VerifyArgs) -> Result<Exit> {
    run(app, &Gate::Verify { claims: list(&claims)?, minimum: minimum.require_claims }, LessonUsage::default())
}

pub(crate) fn plan(app: &App, PlanArgs { file }: PlanArgs) -> Result<Exit> {
    run(app, &Gate::Plan { file }, LessonUsage::default())
}

pub(crate) fn close(app: &App, CloseArgs { acceptance, claims, minimum }: CloseArgs) -> Result<Exit> {
    let (evidence, place) = (app.evidence()?, app.place()?);
    let did = |lesson_use| {
        evidence.has_lesson_use(lesson_use, place.key(), app.settings.config.gates.claims_ttl(), Timestamp::now())
    };
    let diligence = LessonUsage { searched: did(LessonUse::Search)?, saved: did(LessonUse::Save)? };
    run(app, &Gate::Close { acceptance, claims: list(&claims)?, minimum: minimum.require_claims }, diligence)
}

fn list(arguments: &[String]) -> Result<Vec<Claim>> {
    Claim::list(&arguments.join(";")).map_err(Error::msg)
}

fn run(app: &App, gate: &Gate, diligence: LessonUsage) -> Result<Exit> {
    let cwd = current_folder()?;
    let ruling = gate.rule(&Folder { working_copy: cwd.clone(), cwd }, diligence).map_err(Error::msg)?;
    app.print(&ruling, gates::wording::report(&ruling))?;
    Ok(match ruling.grade {
        Grade::Passed => Exit::Success,
        Grade::Failed => Exit::Failed,
        Grade::Unreadable => Exit::Unreadable,
    })
}
