use anyhow::Result;
use jiff::Timestamp;
use lessons::{Draft, LessonId, MAX_LESSON_BYTES, Scope};
use serde_json::json;

use crate::app::{App, text_or_stdin};
use crate::exit::Exit;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// patterns, entities, preferences (given in every session) or experiences
    #[arg(value_name = "TYPE")]
    kind: String,
    /// Saving to an existing name updates that lesson
    name: String,
    /// Markdown, or - to read standard input. Put -- before a text that starts with a hyphen
    #[arg(required = true)]
    text: Vec<String>,
    /// Keep the lesson to the project of the current folder
    #[arg(long)]
    project: bool,
    /// Archive the lesson that this one replaces
    #[arg(long, value_name = "NAME")]
    supersedes: Option<String>,
}

pub(crate) fn run(app: &App, args: Args) -> Result<Exit> {
    let place = app.place()?;
    let id = LessonId::new(if args.project { &place } else { &Scope::Global }, args.kind.parse()?, &args.name)?;
    let text = text_or_stdin(&args.text, MAX_LESSON_BYTES)?;
    let library = app.library()?;
    let draft = Draft { id, text, supersedes: args.supersedes.map(|name| library.find(&name, &place)).transpose()? };
    let saved = library.save(&draft, Timestamp::now())?;
    app.send_changes(&library);
    app.note_lesson_use(evidence::LessonUse::Save);
    if saved.redacted {
        eprintln!("steersman: a secret in the text was replaced with [redacted]");
    }
    let file = library.file(&draft.id);
    let line = format!("{} {}", if saved.updated { "Updated" } else { "Saved" }, file.display());
    app.print(
        &json!({ "name": draft.id.name(), "file": file, "updated": saved.updated, "redacted": saved.redacted }),
        [line],
    )
}
