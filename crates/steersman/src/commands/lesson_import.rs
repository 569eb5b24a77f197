//! `lesson import`, of a folder of lessons or of one instruction file.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::Result;
use instructions::{Left, Proposal, Reading};
use jiff::Timestamp;
use lessons::{Library, MAX_LESSON_BYTES, Scope};
use serde_json::json;
use trace::text::one_line;
use trace::{Language, path};

use crate::app::{App, confirm, warn_of_faults};
use crate::exit::Exit;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A folder of lessons, or an instruction file
    path: PathBuf,
    /// Keep a folder's lessons to the project of the current folder, as a file's rules always are
    #[arg(long)]
    project: bool,
    /// Save every rule that a file suggests, without asking
    #[arg(long)]
    yes: bool,
}

pub(crate) fn run(app: &App, library: &Library, args: &Args) -> Result<Exit> {
    let place = app.place()?;
    if args.path.is_file() {
        return import_file(app, library, args, &place);
    }
    let scope = if args.project { place.project() } else { Scope::Global };
    let import = library.import(&args.path, &scope, Timestamp::now())?;
    warn_of_faults(&import.skipped);
    let (new, skipped) = (import.imported.len(), import.skipped.len());
    app.print(&import, [format!("Imported {new}; {} already there; {skipped} left out.", import.unchanged)])?;
    Ok(Exit::passed(skipped == 0))
}

fn import_file(app: &App, library: &Library, Args { path: file, yes, .. }: &Args, place: &Scope) -> Result<Exit> {
    let markdown = store::read_text(file, MAX_LESSON_BYTES)?;
    let in_force = library.rules(place)?;
    let is_in_force = |proposal: &Proposal| in_force.iter().any(|rule| rule.terms.cover(&proposal.terms));
    let Reading { proposals, left } = Reading::of(&markdown, &folder_of(file, place));
    let (unchanged, proposals): (Vec<_>, Vec<_>) = proposals.into_iter().partition(is_in_force);

    let asks = !yes && io::stdin().is_terminal();
    let language = app.language();
    let (mut imported, mut lines) = (Vec::new(), Vec::new());
    for proposal in &proposals {
        match asks {
            true => eprintln!("{}", shown(proposal, language)),
            false => lines.push(shown(proposal, language)),
        }
        if *yes || (asks && confirm("save this rule").is_ok()) {
            imported.extend(library.import_rule(proposal, &place.project(), Timestamp::now())?);
        }
    }
    if !left.is_empty() {
        lines.push("No rule was made of these sentences:".to_owned());
        lines.extend(
            left.iter().map(|Left { line, text }| printable(&format!("    line {line}: {}", one_line(text, 160)))),
        );
        lines.push(
            "This command knows only a few wordings. To have your agent write rules for the orders among them, send it \
             `steersman rule propose` as a prompt (in DSH, with a slash before it)."
                .to_owned(),
        );
    }
    let (proposed, known) = (proposals.len(), unchanged.len());
    lines.push(match (proposed, *yes || asks) {
        (0, _) if known == 0 => format!("Found nothing in {} that this command can make a rule of.", file.display()),
        (1.., false) => format!("Proposed {proposed}; {known} already in force. Add --yes to save them."),
        _ => format!("Saved {} for this project; {known} already in force.", imported.len()),
    });
    app.print(&json!({ "proposals": proposals, "imported": imported, "unchanged": known, "left": left }), lines)
}

fn shown(Proposal { name, text, terms, line }: &Proposal, language: Language) -> String {
    printable(&format!("{name}  {}\n    line {line}: {text}", rules::wording::effect(terms, language)))
}

/// A cloned file must not move the cursor, and so hide what is being agreed to.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "")
}

/// The folder of the project that `file` speaks for. One in a hidden folder, such as `.claude`, speaks for the parent.
fn folder_of(file: &Path, place: &Scope) -> String {
    let parent = std::path::absolute(file).ok().and_then(|file| dunce::canonicalize(file.parent()?).ok());
    let parent = path::resolve("/", &parent.unwrap_or_default().to_string_lossy());
    let below = place.root().and_then(|root| path::below(&parent, root)).unwrap_or_default();
    below.split('/').take_while(|part| !part.starts_with('.')).collect::<Vec<_>>().join("/")
}
