//! Is it installed, and is it firing?

mod connections;
mod dsh;
mod findings;

use anyhow::Result;
use lessons::Library;
use serde_json::json;
use skills::{Scope, Shelves};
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
    let mut findings = Findings::default();
    findings.add(
        "version",
        Level::Ok,
        app.language().pick(
            format!("{}, with its home in {}", env!("CARGO_PKG_VERSION"), app.home.root().display()),
            format!("{}，数据目录为 {}", env!("CARGO_PKG_VERSION"), app.home.root().display()),
        ),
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
            findings.add(name, Level::Fail, error);
        }
    }
    let healthy = findings.0.iter().all(|finding| finding.level != Level::Fail);
    let line = |Finding { check, level, detail, .. }: &Finding| {
        let mark = match level {
            Level::Ok => app.language().pick("ok  ", "正常"),
            Level::Warn => app.language().pick("warn", "注意"),
            Level::Fail => app.language().pick("FAIL", "故障"),
        };
        format!("{mark}  {check:8}  {detail}")
    };
    let shown = findings.0.iter().filter(|finding| args.details || !finding.is_internal);
    app.print(&json!({ "ok": healthy, "findings": findings.0 }), shown.map(line))?;
    Ok(Exit::passed(healthy))
}

fn config(app: &App, findings: &mut Findings) -> Result<()> {
    app.settings.errors.iter().for_each(|error| findings.add("config", Level::Fail, error));
    app.settings.warnings.iter().for_each(|warning| findings.add("config", Level::Warn, warning));
    if app.settings.errors.is_empty() {
        findings.add("config", Level::Ok, app.language().pick("valid", "设置有效"));
    }
    Ok(())
}

fn lessons(app: &App, findings: &mut Findings) -> Result<()> {
    let library = Library::open(&app.home, &app.settings.config.lessons)?;
    library.refresh(|_, _| ())?;
    let place = app.place()?;
    library.enter(&place)?;
    findings.add(
        "lessons",
        Level::Ok,
        app.language().pick(
            format!("{} in {}", library.count()?, library.root().display()),
            format!("{} 条，位于 {}", library.count()?, library.root().display()),
        ),
    );
    for fault in library.faults()? {
        findings.add(
            "lessons",
            Level::Warn,
            app.language().pick(
                format!("left out {}: {}", fault.path, fault.problem),
                format!("已跳过 {}：{}", fault.path, fault.problem),
            ),
        );
    }
    findings.add(
        "rules",
        Level::Ok,
        app.language().pick(
            format!("{} in force here", library.rules(&place)?.len()),
            format!("此处有 {} 条生效", library.rules(&place)?.len()),
        ),
    );
    for fault in library.broken_rules(&place)? {
        findings.add(
            "rules",
            Level::Warn,
            app.language().pick(
                format!("{} is not enforced: {}", fault.path, fault.problem),
                format!("{} 未生效：{}", fault.path, fault.problem),
            ),
        );
    }
    Ok(())
}

fn server(app: &App, findings: &mut Findings) -> Result<()> {
    if let Some(server) = app.server() {
        let (description, waiting) = (server.describe()?, server.waiting(&app.library()?)?);
        findings.add(
            "server",
            if waiting == 0 { Level::Ok } else { Level::Warn },
            app.language().pick(
                format!("{description}; {waiting} changes are queued"),
                format!("{description}；{waiting} 项改动等待发送"),
            ),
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
        findings.add(
            "skills",
            Level::Ok,
            app.language().pick(
                format!("{} in {}", entries.len(), shelf.root().display()),
                format!("{} 个，位于 {}", entries.len(), shelf.root().display()),
            ),
        );
        connections::check_links(app, shelf, findings)?;
        let ignored = entries.iter().filter(|entry| !entry.lint.errors.is_empty()).count();
        if ignored > 0 {
            findings.add(
                "skills",
                Level::Warn,
                app.language().pick(
                    format!("{ignored} of them cannot be loaded; `steersman skill lint` says why"),
                    format!("其中 {ignored} 个无法加载；`steersman skill lint` 会说明原因"),
                ),
            );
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
