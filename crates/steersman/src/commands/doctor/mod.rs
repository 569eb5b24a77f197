//! Is it installed, and is it firing?

mod connections;
mod dsh;
mod findings;

use anyhow::Result;
use lessons::{Fault, Library};
use serde_json::json;
use skills::{Scope, Shelves};
use words::text;
use workspace::Project;

use self::findings::{Finding, Findings, Level};
use crate::app::{App, current_folder, local};
use crate::exit::Exit;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Also show when each of DSH's hooks last fired
    #[arg(long)]
    details: bool,
}

type Check = fn(&App, &mut Findings) -> Result<()>;

pub(crate) fn run(app: &App, args: &Args) -> Result<Exit> {
    let language = app.language();
    let mut findings = Findings { language, all: Vec::new() };
    findings.add(
        "version",
        Level::Ok,
        text!("doctor-version", version = env!("CARGO_PKG_VERSION"), home = app.home.root()),
    );
    let checks: [(&str, Check); _] = [
        ("config", config),
        ("hosts", connections::check),
        ("plugin", dsh::check),
        ("lessons", lessons),
        ("server", server),
        ("skills", skills),
        ("problem", problems),
    ];
    for (name, check) in checks {
        if let Err(error) = check(app, &mut findings) {
            findings.add(name, Level::Fail, error.to_string());
        }
    }
    let healthy = findings.all.iter().all(|finding| finding.level != Level::Fail);
    let line =
        |Finding { check, level, detail, .. }: &Finding| format!("{}  {check:8}  {detail}", level.mark().to(language));
    let shown = findings.all.iter().filter(|finding| args.details || !finding.is_internal);
    app.print(&json!({ "ok": healthy, "findings": findings.all }), shown.map(line))?;
    Ok(Exit::passed(healthy))
}

fn config(app: &App, findings: &mut Findings) -> Result<()> {
    for error in &app.settings.errors_with_outcome() {
        findings.add("config", Level::Fail, error);
    }
    for warning in &app.settings.warnings {
        findings.add("config", Level::Warn, warning);
    }
    if app.settings.errors.is_empty() {
        findings.add("config", Level::Ok, text!("doctor-config-valid"));
    }
    Ok(())
}

fn lessons(app: &App, findings: &mut Findings) -> Result<()> {
    let library = Library::open(&app.home, &app.settings.config.lessons)?;
    library.refresh(|_, _| ())?;
    let place = app.place()?;
    library.enter(&place)?;
    findings.add("lessons", Level::Ok, text!("doctor-lessons", count = library.count()?, folder = library.root()));
    for Fault { path, problem } in library.faults()? {
        findings.add("lessons", Level::Warn, text!("doctor-lesson-left-out", path, problem));
    }
    findings.add("rules", Level::Ok, text!("doctor-rules", count = library.rules(&place)?.len()));
    for Fault { path, problem } in library.broken_rules(&place)? {
        findings.add("rules", Level::Warn, text!("doctor-rule-not-enforced", path, problem));
    }
    Ok(())
}

fn server(app: &App, findings: &mut Findings) -> Result<()> {
    if let Some(server) = app.server() {
        let description = server.describe()?;
        let waiting = server.waiting(&app.library()?)?;
        let level = if waiting == 0 { Level::Ok } else { Level::Warn };
        findings.add("server", level, text!("doctor-server", description, waiting));
    }
    Ok(())
}

fn skills(app: &App, findings: &mut Findings) -> Result<()> {
    let shelf = app.shelf();
    let shelves = Shelves::new(&shelf, &Project::of(&current_folder()?));
    if let Some(problem) = shelves.problem() {
        findings.add("skills", Level::Warn, problem.to_string());
    }
    for shelf in shelves.each().filter(|shelf| shelf.scope() == Scope::Global || shelf.root().is_dir()) {
        let entries = shelf.list(jiff::Timestamp::now());
        findings.add("skills", Level::Ok, text!("doctor-skills", count = entries.len(), folder = shelf.root()));
        connections::check_links(app, shelf, findings)?;
        let unloadable = entries.iter().filter(|entry| !entry.lint.errors.is_empty()).count();
        if unloadable > 0 {
            findings.add("skills", Level::Warn, text!("doctor-skills-unloadable", count = unloadable));
        }
    }
    Ok(())
}

fn problems(app: &App, findings: &mut Findings) -> Result<()> {
    // Scripts that were written for DSH alone look for its name.
    let check = if connections::is_any_in_use() { "problem" } else { "in DSH" };
    for problem in app.evidence()?.problems()? {
        findings.add(check, Level::Warn, format!("{} ({})", problem.what, local(problem.at)));
    }
    Ok(())
}
