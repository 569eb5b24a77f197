use anyhow::{Result, ensure};
use jiff::Timestamp;
use lessons::{Entry, Library, Scope};
use serde_json::json;
use store::Version;
use words::say;

use crate::app::{App, local};
use crate::exit::Exit;
use crate::projects::Projects;

#[derive(clap::Subcommand)]
pub(crate) enum Verb {
    /// List the lessons that apply in the current folder
    List {
        /// Include other projects' lessons
        #[arg(long)]
        all: bool,
        /// List archived and superseded lessons instead
        #[arg(long)]
        archived: bool,
    },
    /// Print a lesson
    Show(Versioned),
    /// Change a lesson, in your editor or from a text
    Edit(super::lesson_edit::Args),
    /// List a lesson's earlier versions
    History(Named),
    /// Take a lesson out of use; `restore` brings it back
    Archive(Named),
    /// Bring back an archived lesson, or undo the last change to one
    Restore(Versioned),
    /// Make a lesson of this project apply in every project
    Promote(Named),
    /// Change where a lesson applies
    Move {
        #[command(flatten)]
        lesson: Named,
        #[arg(long)]
        to: Destination,
    },
    /// Let your team find a lesson, through the OpenViking server
    Share(Named),
    /// Take a shared lesson back
    Unshare(Named),
    /// Copy a folder of Markdown files into the store, or make rules from an AGENTS.md or CLAUDE.md
    Import(super::lesson_import::Args),
    /// Print this project's runbook and rules as a section for an AGENTS.md or CLAUDE.md
    Export,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Destination {
    /// .steersman/lessons in this working copy, for everyone who works on it
    Repo,
    /// Your home, for this project
    Project,
    /// Your home, for every project
    Everywhere,
}

#[derive(clap::Args)]
pub(crate) struct Named {
    /// NAME, TYPE/NAME, or the path below the store
    name: String,
}

#[derive(clap::Args)]
pub(crate) struct Versioned {
    #[command(flatten)]
    lesson: Named,
    /// An earlier version, as numbered by `history`
    #[arg(long, value_name = "N")]
    version: Option<u32>,
}

pub(crate) fn run(app: &App, verb: Verb) -> Result<Exit> {
    let library = app.library()?;
    let only_reads = matches!(verb, Verb::List { .. } | Verb::Show(_) | Verb::History(_) | Verb::Export);
    let exit = carry_out(app, &library, verb)?;
    if !only_reads {
        app.send_changes(&library);
    }
    Ok(exit)
}

fn carry_out(app: &App, library: &Library, verb: Verb) -> Result<Exit> {
    let (place, now) = (app.place()?, Timestamp::now());
    let share = |name: &str, shared: bool, outcome: &str| {
        let id = library.find(name, &place)?;
        ensure!(!id.is_in_repository(), "{id} is in the repository, so git shares it");
        app.required_server()?.share(&id, shared)?;
        app.print(&id, [format!("{id} {outcome}")])
    };
    match verb {
        Verb::Share(Named { name }) => share(&name, true, "is shared with your team, and so are later edits to it."),
        Verb::Unshare(Named { name }) => share(&name, false, "is no longer shared."),
        Verb::List { all, archived } => list(app, library, (!all).then_some(&place), archived),
        Verb::Show(Versioned { lesson, version }) => show(app, library, &place, &lesson.name, version),
        Verb::Edit(args) => super::lesson_edit::run(app, library, args),
        Verb::History(Named { name }) => print_versions(app, &library.versions(&library.find_ever(&name, &place)?)),
        Verb::Archive(Named { name }) => {
            let id = library.find(&name, &place)?;
            library.archive(&id, now)?;
            app.print(&id, [format!("Archived {id}. `steersman lesson restore` brings it back.")])
        }
        Verb::Restore(Versioned { lesson, version }) => {
            let id = library.find_ever(&lesson.name, &place)?;
            let number = library.restore(&id, version, now)?;
            app.print(&json!({ "name": id.name(), "version": number }), [format!("Restored version {number} of {id}.")])
        }
        Verb::Promote(Named { name }) => {
            let id = library.find(&name, &place)?;
            let global = library.promote(&id, now)?;
            app.evidence()?.rename_subject(id.path(), global.path())?;
            app.print(&global, [format!("{global} now applies in every project.")])
        }
        Verb::Move { lesson, to } => {
            let id = library.find(&lesson.name, &place)?;
            let (scope, outcome) = match to {
                Destination::Repo => (place, "is in this repository. Commit it, so that everyone gets it"),
                Destination::Project => (place.project(), "applies in this project"),
                Destination::Everywhere => (Scope::Global, "applies in every project"),
            };
            let moved = library.move_to(&id, &scope, now)?;
            app.evidence()?.rename_subject(id.path(), moved.path())?;
            app.print(&moved, [format!("{moved} {outcome}: {}", library.file(&moved).display())])
        }
        Verb::Import(args) => super::lesson_import::run(app, library, &args),
        Verb::Export => export(app, &place),
    }
}

fn show(app: &App, library: &Library, place: &Scope, name: &str, version: Option<u32>) -> Result<Exit> {
    app.use_server(library);
    let id = library.find_ever(name, place).or_else(|error| library.find_remote(name, place).map_err(|_| error))?;
    let is_current = version.is_none() && (library.file(&id).exists() || id.origin().is_some());
    let lesson = if is_current { library.read(&id)? } else { library.read_version(&id, version)? };
    let mut shown = json!(Entry { id, title: lesson.title() });
    shown["text"] = lesson.text().into();
    shown["current"] = is_current.into();
    app.print(&shown, [lesson.text()])
}

fn export(app: &App, place: &Scope) -> Result<Exit> {
    let stores = app.stores()?;
    let export = stores.library.export(place, &stores.scorebook().runbook(place)?)?;
    if export.text.is_empty() {
        eprintln!("This project has no runbook and no rules yet.");
    }
    app.print(&export, export.text.lines().map(String::from))
}

fn list(app: &App, library: &Library, place: Option<&Scope>, archived: bool) -> Result<Exit> {
    let entries = if archived {
        library
            .archived_entries()
            .into_iter()
            .filter(|entry| place.is_none_or(|place| entry.id.scope().reaches(place)))
            .collect()
    } else {
        library.list(place)?
    };
    if entries.is_empty() && !archived {
        eprintln!("{}", say!(app.language(), "lessons-none"));
    }
    let projects = Projects::known(app);
    let line = |Entry { id, title }: &Entry| match id.scope() {
        Scope::Global => format!("{}/{id}  {title}", id.kind().name()),
        Scope::Project(key) => format!("{}/{id}  [{}]  {title}", id.kind().name(), projects.label(&key)),
        Scope::Repository { root, .. } => {
            format!("{}/{id}  [{}]  {title}", id.kind().name(), say!(app.language(), "lessons-in-repository", root))
        }
    };
    app.print(&json!({ "lessons": entries }), entries.iter().map(line))
}

pub(crate) fn print_versions(app: &App, versions: &[Version]) -> Result<Exit> {
    if versions.is_empty() {
        eprintln!("No earlier versions.");
    }
    let line = |version: &Version| format!("{:3}  {} {}", version.number, version.reason, local(version.until));
    app.print(&json!({ "versions": versions }), versions.iter().map(line))
}
