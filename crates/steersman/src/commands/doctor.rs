//! Is it installed, and is it firing?

use std::fs;
use std::path::Path;

use anyhow::Result;

use lessons::Library;
use serde::Serialize;
use serde_json::{Value, json};
use skills::{Scope, Shelves};
use workspace::Project;

use crate::app::{App, current_folder, local};
use crate::exit::Exit;
use crate::{launcher, profiles};

const PACKAGE: &str = "dsh-steersman";

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Level {
    Ok,
    Warn,
    Fail,
}

#[derive(Serialize)]
struct Finding {
    check: &'static str,
    level: Level,
    detail: String,
}

#[derive(Default)]
struct Findings(Vec<Finding>);

impl Findings {
    fn add(&mut self, check: &'static str, level: Level, detail: impl ToString) {
        self.0.push(Finding { check, level, detail: detail.to_string() });
    }
}

type Check = fn(&App, &mut Findings) -> Result<()>;

pub(crate) fn run(app: &App) -> Result<Exit> {
    let mut findings = Findings::default();
    findings.add(
        "version",
        Level::Ok,
        format!("{}, with its home in {}", env!("CARGO_PKG_VERSION"), app.home.root().display()),
    );
    let checks: [(&str, Check); _] = [
        ("config", config),
        ("plugin", plugin),
        ("lessons", lessons),
        ("server", server),
        ("skills", skills),
        ("hooks", hooks),
    ];
    for (name, check) in checks {
        if let Err(error) = check(app, &mut findings) {
            findings.add(name, Level::Fail, error);
        }
    }
    let healthy = findings.0.iter().all(|finding| finding.level != Level::Fail);
    let line = |Finding { check, level, detail }: &Finding| {
        let mark = match level {
            Level::Ok => "ok",
            Level::Warn => "warn",
            Level::Fail => "FAIL",
        };
        format!("{mark:4}  {check:8}  {detail}")
    };
    app.print(&json!({ "ok": healthy, "findings": findings.0 }), findings.0.iter().map(line))?;
    Ok(Exit::passed(healthy))
}

fn config(app: &App, findings: &mut Findings) -> Result<()> {
    app.settings.errors.iter().for_each(|error| findings.add("config", Level::Fail, error));
    app.settings.warnings.iter().for_each(|warning| findings.add("config", Level::Warn, warning));
    if app.settings.errors.is_empty() {
        findings.add("config", Level::Ok, "valid");
    }
    Ok(())
}

fn plugin(app: &App, findings: &mut Findings) -> Result<()> {
    let profiles = profiles::all(&app.home).into_iter();
    let installed: Vec<_> = profiles
        .filter(|profile| profile.plugins.iter().any(|name| name == PACKAGE))
        .map(|profile| profile.name)
        .collect();
    let launcher = launcher::path(&app.home);
    if installed.is_empty() {
        findings.add(
            "plugin",
            Level::Warn,
            "not in any DSH profile; add it with `dsh plugin --profile web add dsh-steersman.tgz`",
        );
    } else if launcher.exists() {
        findings.add(
            "plugin",
            Level::Ok,
            format!("in {}; its command line is {}", installed.join(", "), launcher.display()),
        );
    } else {
        findings.add(
            "plugin",
            Level::Warn,
            format!("in {}, but {} is missing; DSH writes it when it starts", installed.join(", "), launcher.display()),
        );
    }
    Ok(())
}

fn lessons(app: &App, findings: &mut Findings) -> Result<()> {
    let library = Library::open(&app.home, &app.settings.config.lessons)?;
    library.refresh(|_, _| ())?;
    let place = app.place()?;
    library.enter(&place)?;
    findings.add("lessons", Level::Ok, format!("{} in {}", library.count()?, library.root().display()));
    for fault in library.faults()? {
        findings.add("lessons", Level::Warn, format!("left out {}: {}", fault.path, fault.problem));
    }
    findings.add("rules", Level::Ok, format!("{} in force here", library.rules(&place)?.len()));
    for fault in library.broken_rules(&place)? {
        findings.add("rules", Level::Warn, format!("{} is not enforced: {}", fault.path, fault.problem));
    }
    Ok(())
}

fn server(app: &App, findings: &mut Findings) -> Result<()> {
    if let Some(server) = app.server() {
        let (description, waiting) = (server.describe()?, server.waiting(&app.library()?)?);
        findings.add(
            "server",
            if waiting == 0 { Level::Ok } else { Level::Warn },
            format!("{description}; {waiting} changes are queued"),
        );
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
        findings.add("skills", Level::Ok, format!("{} in {}", entries.len(), shelf.root().display()));
        let ignored = entries.iter().filter(|entry| !entry.lint.errors.is_empty()).count();
        if ignored > 0 {
            findings.add(
                "skills",
                Level::Warn,
                format!("DSH ignores {ignored} of them; `steersman skill lint` says why"),
            );
        }
    }
    let root = shelf.root();
    let agents = std::env::var("DSH_AGENTS_HOME").unwrap_or_else(|_| "~/.agents".to_owned());
    let rows = profiles::rows(&app.home)?;
    let custom =
        rows.iter().filter_map(|row| row.config["customSkillDirs"].as_array()).flatten().filter_map(Value::as_str);
    let real = |folder: &Path| fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
    let is_root = |folder: &str| real(&app.home.resolve(folder)) == real(root);
    if !["skills", &format!("{agents}/skills")].into_iter().chain(custom).any(is_root) {
        let advice = "add it to `customSkillDirs` in the row `skill-filesystem`, or unset `skillsRoot`";
        findings.add("skills", Level::Warn, format!("DSH does not scan {}; {advice}", root.display()));
    }
    Ok(())
}

fn hooks(app: &App, findings: &mut Findings) -> Result<()> {
    let evidence = app.evidence()?;
    let hooks = evidence.hooks()?;
    if hooks.iter().all(|hook| hook.what != "step") {
        findings.add("hooks", Level::Warn, "no prompt has reached Steersman yet; restart DSH after installing it");
    }
    hooks
        .iter()
        .for_each(|hook| findings.add("hooks", Level::Ok, format!("{} last fired {}", hook.what, local(hook.at))));
    for problem in evidence.problems()? {
        findings.add("in DSH", Level::Warn, format!("{} ({})", problem.what, local(problem.at)));
    }
    Ok(())
}
