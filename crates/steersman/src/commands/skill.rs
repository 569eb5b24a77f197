use std::path::{Path, PathBuf};

use anyhow::Result;
use jiff::Timestamp;
use serde_json::json;
use skills::{Change, Entry, Lint, Shelves};
use trace::text::one_line;

use crate::app::{App, shelves};
use crate::commands::lesson::print_versions;
use crate::exit::Exit;

#[derive(clap::Subcommand)]
pub(crate) enum Verb {
    /// List this project's skills and the global ones, whoever wrote them
    List {
        /// List archived skills instead
        #[arg(long)]
        archived: bool,
    },
    /// Print a skill
    Show(Versioned),
    /// List a skill's earlier versions
    History(Named),
    /// Show the last change to a skill, or all since a version
    Diff(Versioned),
    /// Bring back an archived skill, or undo the last change to one
    Restore(Versioned),
    /// Keep a skill however long it goes unused
    Pin(Named),
    /// Let the curator retire a skill again
    Unpin(Named),
    /// Take a skill out of use; `restore` brings it back
    Archive(Named),
    /// Explain why DSH would ignore a skill. Exits 1 if it would
    Lint {
        /// Files, folders or names. The default is every skill
        #[arg(value_name = "SKILL")]
        skills: Vec<String>,
    },
}

impl Verb {
    /// The one skill that it is about.
    fn name(&self) -> Option<&str> {
        match self {
            Self::List { .. } | Self::Lint { .. } => None,
            Self::Show(skill) | Self::Diff(skill) | Self::Restore(skill) => Some(&skill.name),
            Self::History(skill) | Self::Pin(skill) | Self::Unpin(skill) | Self::Archive(skill) => Some(&skill.name),
        }
    }
}

#[derive(clap::Args)]
pub(crate) struct Named {
    name: String,
}

#[derive(clap::Args)]
pub(crate) struct Versioned {
    name: String,
    /// An earlier version, as numbered by `history`
    #[arg(long, value_name = "N")]
    version: Option<u32>,
}

pub(crate) fn run(app: &App, verb: Verb) -> Result<Exit> {
    let (global, now) = (app.shelf(), Timestamp::now());
    let shelves = shelves(&global)?;
    let shelf = verb.name().map_or(&global, |name| shelves.holding(name));
    let done = |verb: &str, name: &str| app.print(&shelf.find(name, now)?, [format!("{verb} {name}.")]);
    match verb {
        Verb::List { archived } => list(app, &if archived { shelves.archived(now) } else { shelves.list(now) }),
        Verb::Show(Versioned { name, version }) => {
            let entry = shelf.find(&name, now)?;
            let text = match version {
                Some(_) => {
                    let (_, files) = shelf.earlier(&name, version)?;
                    files.get("SKILL.md").and_then(|bytes| store::decode(bytes)).unwrap_or_default()
                }
                None => entry.skill.text().to_owned(),
            };
            let mut shown = json!(entry);
            shown["text"] = text.as_str().into();
            app.print(&shown, [text.trim_end().to_owned()])
        }
        Verb::History(Named { name }) => print_versions(app, &shelf.versions(&name, now)?),
        Verb::Diff(Versioned { name, version }) => {
            let diff = shelf.changes_since(&name, version, now)?;
            app.print(&json!({ "diff": diff }), diff.lines().map(String::from))
        }
        Verb::Restore(Versioned { name, version }) => {
            shelf.restore(&name, version, now)?;
            done("Restored", &name)
        }
        Verb::Pin(Named { name }) => {
            shelf.change(&name, &Change::Pin(true), now)?;
            done("Pinned", &name)
        }
        Verb::Unpin(Named { name }) => {
            shelf.change(&name, &Change::Pin(false), now)?;
            done("Unpinned", &name)
        }
        Verb::Archive(Named { name }) => {
            shelf.archive(&name, now)?;
            done("Archived", &name)
        }
        Verb::Lint { skills } => lint(app, &shelves, &skills, now),
    }
}

fn list(app: &App, entries: &[Entry]) -> Result<Exit> {
    if entries.is_empty() {
        eprintln!("No skills.");
    }
    let width = entries.iter().map(|entry| entry.name.len()).max().unwrap_or_default();
    let line = |Entry { name, scope, status, uses, description, lint, .. }: &Entry| {
        let note =
            lint.errors.first().map_or_else(|| one_line(description, 70), |error| format!("ignored by DSH: {error}"));
        format!("{name:width$}  {:7}  {:8}  {uses:3} uses  {note}", scope.name(), status.name())
    };
    app.print(&json!({ "skills": entries }), entries.iter().map(line))
}

fn lint(app: &App, shelves: &Shelves, named: &[String], now: Timestamp) -> Result<Exit> {
    let of_entry = |entry: Entry| (entry.path, entry.lint);
    let of_name = |name: &String| -> Result<(PathBuf, Lint)> {
        let path = Path::new(name);
        let file = if path.is_dir() { path.join("SKILL.md") } else { path.to_owned() };
        match shelves.holding(name).find(name, now) {
            Ok(entry) if !file.exists() => Ok(of_entry(entry)),
            _ => Ok((file.clone(), skills::lint(&file)?)),
        }
    };
    let files: Vec<_> = if named.is_empty() {
        shelves.list(now).into_iter().map(of_entry).collect()
    } else {
        named.iter().map(of_name).collect::<Result<_>>()?
    };
    let ignored = files.iter().filter(|(_, lint)| !lint.errors.is_empty()).count();
    let lines = files.iter().flat_map(|(path, Lint { errors, warnings })| {
        let findings = errors.iter().map(|text| ("ignored", text)).chain(warnings.iter().map(|text| ("note", text)));
        findings.map(|(level, text)| format!("{}: {level}: {text}", path.display()))
    });
    let report: Vec<_> = files
        .iter()
        .map(|(path, lint)| json!({ "path": path, "errors": lint.errors, "warnings": lint.warnings }))
        .collect();
    app.print(&json!({ "files": report }), lines.chain([format!("{} checked; DSH ignores {ignored}.", files.len())]))?;
    Ok(Exit::passed(ignored == 0))
}
