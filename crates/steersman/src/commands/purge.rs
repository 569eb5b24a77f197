use std::io::{self, IsTerminal};

use anyhow::{Result, bail, ensure};
use jiff::Timestamp;
use lessons::Lesson;
use runtime::Sessions;
use serde_json::json;

use crate::app::App;
use crate::exit::Exit;

#[derive(clap::Args)]
pub(crate) struct Args {
    kind: Kind,
    name: String,
    /// Do not ask first
    #[arg(long)]
    yes: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Lesson,
    Skill,
}

pub(crate) fn run(app: &App, Args { kind, name, yes }: Args) -> Result<Exit> {
    let evidence = app.evidence()?;
    let confirm = || if yes { Ok(()) } else { confirm(&name) };
    match kind {
        Kind::Lesson => {
            let library = app.library()?;
            let id = library.find_ever(&name, &app.place()?)?;
            confirm()?;
            let said = |lesson: &Lesson| {
                format!("{}\n{}\n", lesson.text(), lesson.origin().map(|origin| origin.signature).unwrap_or_default())
            };
            let text: String = library.purge(&id)?.iter().map(said).collect();
            evidence.purge(id.path(), id.name(), &text)?;
            Sessions::open(&app.home)?.0.purge(&text)?;
            app.shelf().purge_proposals(id.name())?;
            app.send_changes(&library);
        }
        Kind::Skill => {
            confirm()?;
            app.shelf().purge(&name, Timestamp::now())?;
            evolve::forget(&app.home, &name)?;
            evidence.purge(&name, &name, "")?;
        }
    }
    let reminder = "DSH's own session logs and your backups may still hold it, so change any secret that was in it.";
    app.print(&json!({ "purged": name }), [format!("Erased {name} and its history. {reminder}")])
}

fn confirm(name: &str) -> Result<()> {
    ensure!(io::stdin().is_terminal(), "this erases {name} for good; add --yes to go ahead");
    eprint!("Erase {name} and its history for good? [y/N] ");
    let answer = io::stdin().lines().next().transpose()?.unwrap_or_default();
    if !trace::listed("y yes", &answer.trim().to_lowercase()) {
        bail!("nothing was erased");
    }
    Ok(())
}
