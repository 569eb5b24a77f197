use anyhow::{Result, ensure};
use guard::{Guard, Provenance, Verdict, View, wording};
use serde::{Deserialize, Serialize};
use serde_json::json;
use trace::shell::Dialect;
use trace::{Call, Invocation, Language};
use workspace::{Disk, Project};

use crate::app::{App, text_or_stdin};
use crate::batch;
use crate::exit::Exit;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The shell command, in quotes, or - to read standard input. It is never run
    #[arg(required_unless_present = "batch", conflicts_with = "batch")]
    command: Vec<String>,
    /// The shell that it is written for
    #[arg(long, default_value = "bash", value_parser = ["bash", "powershell"])]
    shell: String,
    /// Do not look at the disk: take the folder for a git work tree in which any source may hold unsaved work
    #[arg(long)]
    no_disk: bool,
    /// Read {"command","shell","cwd"} lines on standard input, and answer each with a {"verdict","reason"} line
    #[arg(long)]
    batch: bool,
}

#[derive(Deserialize)]
struct Row {
    command: String,
    #[serde(default)]
    shell: Dialect,
    cwd: Option<String>,
}

#[derive(Serialize)]
struct Judgement {
    verdict: &'static str,
    rule: Option<String>,
    reason: String,
}

pub(crate) fn run(app: &App, args: &Args) -> Result<Exit> {
    let here = std::env::current_dir()?.to_string_lossy().into_owned();
    if args.batch {
        return batch::run(|row| Ok(json!(judge(app, row, &here, !args.no_disk))));
    }
    let command = text_or_stdin(&args.command, batch::MAX_LINE_BYTES)?;
    ensure!(!command.trim().is_empty(), "the command is empty");
    let judgement =
        judge(app, Row { command, shell: serde_json::from_value(json!(args.shell))?, cwd: None }, &here, !args.no_disk);
    app.print(&judgement, [format!("{}: {}", judgement.verdict, judgement.reason)])?;
    Ok(Exit::passed(judgement.verdict != "ask"))
}

fn judge(app: &App, row: Row, here: &str, has_disk: bool) -> Judgement {
    let cwd = trace::path::resolve(here, row.cwd.as_deref().unwrap_or("."));
    let call = Call::read(Invocation::shell(&row.command, row.shell), &cwd);
    let workspace = if has_disk { Project::of(cwd.as_ref()).root.to_string_lossy().into_owned() } else { cwd };
    let disk = Disk::default();
    let view = has_disk.then_some(&disk as &dyn View);
    match (Guard {
        config: &app.settings.config.guard,
        view,
        workspace: &workspace,
        provenance: &Provenance::default(),
    })
    .judge(&call)
    .0
    {
        Verdict::Allow => {
            Judgement { verdict: "allow", rule: None, reason: "no rule sees an irreversible loss in it".to_owned() }
        }
        Verdict::Warn(advice) => Judgement { verdict: "warn", rule: Some(advice.rule), reason: advice.text },
        Verdict::Ask(risk) => {
            Judgement { verdict: "ask", reason: wording::dry_run(&risk, Language::English), rule: Some(risk.rule) }
        }
    }
}
