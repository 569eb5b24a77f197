//! Is it installed, and is it firing?

mod connections;
mod dsh;
mod findings;
mod wording;

use anyhow::Result;
use lessons::Library;
use serde_json::json;
use skills::{Scope, Shelves};
use workspace::Project;

use self::findings::{Finding, Findings, Level};
use self::wording::Wording;
use crate::app::{App, current_folder, local};
use crate::exit::Exit;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Also show when each of DSH's hooks last fired
    #[arg(long)]
    details: bool,
}

type Check = fn(&App, Wording, &mut Findings) -> Result<()>;

pub(crate) fn run(app: &App, args: &Args) -> Result<Exit> {
    let mut findings = Findings::default();
    let say = Wording(app.language());
    findings.add("version", Level::Ok, say.version(app.home.root()));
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
        if let Err(error) = check(app, say, &mut findings) {
            findings.add(name, Level::Fail, error);
        }
    }
    let healthy = findings.0.iter().all(|finding| finding.level != Level::Fail);
    let line = |Finding { check, level, detail, .. }: &Finding| format!("{}  {check:8}  {detail}", say.mark(*level));
    let shown = findings.0.iter().filter(|finding| args.details || !finding.is_internal);
    app.print(&json!({ "ok": healthy, "findings": findings.0 }), shown.map(line))?;
    Ok(Exit::passed(healthy))
}

fn config(app: &App, say: Wording, findings: &mut Findings) -> Result<()> {
    for error in &app.settings.errors_with_outcome() {
        findings.add("config", Level::Fail, error);
    }
    for warning in &app.settings.warnings {
        findings.add("config", Level::Warn, warning);
    }
    if app.settings.errors.is_empty() {
        findings.add("config", Level::Ok, say.config_is_valid());
    }
    Ok(())
}

fn lessons(app: &App, say: Wording, findings: &mut Findings) -> Result<()> {
    let library = Library::open(&app.home, &app.settings.config.lessons)?;
    library.refresh(|_, _| ())?;
    let place = app.place()?;
    library.enter(&place)?;
    findings.add("lessons", Level::Ok, say.lessons(library.count()?, library.root()));
    for fault in library.faults()? {
        findings.add("lessons", Level::Warn, say.lesson_left_out(&fault));
    }
    findings.add("rules", Level::Ok, say.rules(library.rules(&place)?.len()));
    for fault in library.broken_rules(&place)? {
        findings.add("rules", Level::Warn, say.rule_not_enforced(&fault));
    }
    Ok(())
}

fn server(app: &App, say: Wording, findings: &mut Findings) -> Result<()> {
    if let Some(server) = app.server() {
        let description = server.describe()?;
        let waiting = server.waiting(&app.library()?)?;
        let level = if waiting == 0 { Level::Ok } else { Level::Warn };
        findings.add("server", level, say.server(&description, waiting));
    }
    Ok(())
}

fn skills(app: &App, say: Wording, findings: &mut Findings) -> Result<()> {
    let shelf = app.shelf();
    let shelves = Shelves::new(&shelf, &Project::of(&current_folder()?));
    if let Some(problem) = shelves.problem() {
        findings.add("skills", Level::Warn, problem.to_string());
    }
    for shelf in shelves.each().filter(|shelf| shelf.scope() == Scope::Global || shelf.root().is_dir()) {
        let entries = shelf.list(jiff::Timestamp::now());
        findings.add("skills", Level::Ok, say.skills(entries.len(), shelf.root()));
        connections::check_links(app, say, shelf, findings)?;
        let unloadable = entries.iter().filter(|entry| !entry.lint.errors.is_empty()).count();
        if unloadable > 0 {
            findings.add("skills", Level::Warn, say.unloadable_skills(unloadable));
        }
    }
    Ok(())
}

fn problems(app: &App, _: Wording, findings: &mut Findings) -> Result<()> {
    // Scripts that were written for DSH alone look for its name.
    let check = if connections::is_any_in_use() { "problem" } else { "in DSH" };
    for problem in app.evidence()?.problems()? {
        findings.add(check, Level::Warn, format!("{} ({})", problem.what, local(problem.at)));
    }
    Ok(())
}
