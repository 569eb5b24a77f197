use anyhow::{Context, Result};
use jiff::Timestamp;
use lessons::Lesson;
use runtime::Sessions;
use serde_json::json;

use crate::app::{App, confirm, shelves};
use crate::exit::Exit;

#[derive(clap::Args)]
pub(crate) struct Args {
    kind: Kind,
    /// The lesson's or the skill's name
    name: Option<String>,
    /// Do not ask first
    #[arg(long)]
    yes: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Lesson,
    Skill,
    Snapshots,
}

pub(crate) fn run(app: &App, Args { kind, name, yes }: Args) -> Result<Exit> {
    let name = match kind {
        Kind::Snapshots => name.is_none().then(|| "snapshots".to_owned()).context("`purge snapshots` takes no name")?,
        Kind::Lesson | Kind::Skill => name.context("name the lesson or the skill to erase")?,
    };
    let evidence = app.evidence()?;
    let confirm = || if yes { Ok(()) } else { confirm(&format!("erase {name} for good")) };
    let mut keepers = "Each host's own session logs";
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
        Kind::Snapshots => {
            confirm()?;
            app.snapshots().purge()?;
            return app.print(&json!({ "purged": name }), ["Erased the snapshots of every working copy.".to_owned()]);
        }
        Kind::Skill => {
            let global = app.shelf();
            let shelves = shelves(&global)?;
            let shelf = shelves.holding(&name);
            confirm()?;
            shelf.purge(&name, Timestamp::now())?;
            match shelf.scope() {
                skills::Scope::Global => evolve::forget(&app.home, &name)?,
                skills::Scope::Project => keepers = "Git, other working copies, each host's own session logs",
            }
            evidence.purge(&name, &name, "")?;
        }
    }
    let reminder = format!("{keepers} and your backups may still hold it, so change any secret that was in it.");
    app.print(&json!({ "purged": name }), [format!("Erased {name} and its history. {reminder}")])
}
