//! `lesson edit`. It works on a copy, so that the history and redaction apply as they do to any save.

use std::path::Path;

use anyhow::{Context, Result};
use jiff::Timestamp;
use lessons::{LessonId, Library, MAX_LESSON_BYTES, Source};
use serde_json::json;
use store::Document;

use crate::app::{App, text_or_stdin};
use crate::exit::Exit;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// NAME, TYPE/NAME, or the path below the store
    name: String,
    /// Read the new text from standard input
    #[arg(value_name = "-", value_parser = ["-"], hide_possible_values = true, conflicts_with = "text")]
    stdin: Option<String>,
    /// The new text, in place of opening $VISUAL or $EDITOR
    #[arg(long, allow_hyphen_values = true)]
    text: Option<String>,
}

pub(crate) fn run(app: &App, library: &Library, args: Args) -> Result<Exit> {
    let id = library.find(&args.name, &app.place()?)?;
    let source = library.source(&id)?;
    let save = |text: &str| save(library, &id, &source, text);
    let Edit { changed, redacted } = match args.text.or(args.stdin) {
        Some(text) => save(&text_or_stdin(&[text], MAX_LESSON_BYTES)?)?,
        None => in_editor(&source.text, save)?,
    };
    if redacted {
        eprintln!("steersman: a secret in the text was replaced with [redacted]");
    }
    let line = match changed {
        true => format!("Updated {id}. `steersman lesson restore {id}` undoes it."),
        false => format!("{id} is unchanged."),
    };
    app.print(
        &json!({ "name": id.name(), "file": library.file(&id), "changed": changed, "redacted": redacted }),
        [line],
    )
}

struct Edit {
    changed: bool,
    redacted: bool,
}

fn save(library: &Library, id: &LessonId, source: &Source, text: &str) -> Result<Edit> {
    let (old, new) = (Document::parse(&source.text), Document::parse(text));
    anyhow::ensure!(!new.body.trim().is_empty(), lessons::Error::Empty);
    let text = match new.front.is_empty() && Document::split_fences(text.trim_start()).is_none() {
        true => Document { front: old.front.clone(), body: new.body }.render(),
        false => text.to_owned(),
    };
    let changed = Document::parse(&text) != old;
    if changed {
        library.edit(id, &text, &source.stamp, Timestamp::now())?;
    }
    Ok(Edit { changed, redacted: trace::redact(&text) != text })
}

/// Saves what the user makes of `text`. If that fails, their work stays in a file that the error names.
fn in_editor(text: &str, save: impl Fn(&str) -> Result<Edit>) -> Result<Edit> {
    let copy = tempfile::Builder::new().prefix("lesson-").suffix(".md").tempfile()?.into_temp_path();
    std::fs::write(&copy, text)?;
    let edit = |copy: &Path| {
        edit::edit_file(copy).context("the editor failed; set $VISUAL or $EDITOR, or use --text")?;
        save(&store::read_text(copy, MAX_LESSON_BYTES)?)
    };
    match edit(&copy) {
        Err(error) if std::fs::read(&copy).is_ok_and(|bytes| bytes != text.as_bytes()) => {
            Err(error.context(format!("the lesson is unchanged, and your text is in {}", copy.keep()?.display())))
        }
        outcome => outcome,
    }
}
