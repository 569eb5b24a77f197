use anyhow::{Result, ensure};
use jiff::Timestamp;
use runtime::{Judge, Judgement, Stance};
use serde::Deserialize;
use serde_json::json;
use shell::Dialect;
use trace::{Invocation, Language};
use workspace::Project;

use crate::app::{App, place_of, text_or_stdin};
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
    /// Do not look at the disk: take the folder for a git working copy in which any source may hold unsaved work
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

pub(crate) fn run(app: &App, args: &Args) -> Result<Exit> {
    let here = std::env::current_dir()?.to_string_lossy().into_owned();
    let (library, snapshots) = (app.library()?, (!args.no_disk).then(|| app.snapshots()));
    let judge = |row: Row| -> Result<Judgement> {
        let cwd = trace::path::resolve(&here, row.cwd.as_deref().unwrap_or("."));
        let project = Project::of(cwd.as_ref());
        let judge = Judge {
            config: &app.settings.config.guard,
            library: &library,
            snapshots: snapshots.as_ref(),
            project: &project,
            place: &place_of(&project),
            language: Language::English,
        };
        Ok(judge.judge(Invocation::shell(&row.command, row.shell), &cwd, Timestamp::now())?)
    };
    if args.batch {
        return batch::run(|row| Ok(json!(judge(row)?)));
    }
    let command = text_or_stdin(&args.command, batch::MAX_LINE_BYTES)?;
    ensure!(!command.trim().is_empty(), "the command is empty");
    let judgement = judge(Row { command, shell: serde_json::from_value(json!(args.shell))?, cwd: None })?;
    let rule = judgement.rule.iter().map(|rule| format!("Rule: {rule}"));
    let verdict = format!("{}: {}", judgement.verdict.name(), judgement.reason);
    app.print(&judgement, [verdict].into_iter().chain(rule))?;
    Ok(Exit::passed(matches!(judgement.verdict, Stance::Allow | Stance::Warn)))
}
