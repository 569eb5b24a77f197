//! Is it installed, and is it firing?

use std::fs;

use anyhow::Result;

use lessons::Library;
use serde::Serialize;
use serde_json::{Value, json};

use crate::app::{App, local};
use crate::{Exit, launcher};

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
    let checks: [(&str, Check); 4] = [("config", config), ("plugin", plugin), ("lessons", lessons), ("hooks", hooks)];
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
    let has_plugin = |profile: &fs::DirEntry| {
        let manifest = fs::read(profile.path().join("package.json")).unwrap_or_default();
        serde_json::from_slice::<Value>(&manifest).is_ok_and(|manifest| manifest["dependencies"].get(PACKAGE).is_some())
    };
    let profiles = fs::read_dir(app.home.root().join("profiles")).into_iter().flatten().flatten();
    let installed: Vec<_> =
        profiles.filter(has_plugin).map(|profile| profile.file_name().to_string_lossy().into_owned()).collect();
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
    findings.add("lessons", Level::Ok, format!("{} in {}", library.count()?, library.root().display()));
    for fault in library.faults()? {
        findings.add("lessons", Level::Warn, format!("left out {}: {}", fault.path, fault.problem));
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
