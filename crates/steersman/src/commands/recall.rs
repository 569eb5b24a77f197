//! `search` and `recall`.

use anyhow::{Result, ensure};
use lessons::{Audience, Context, Hit, Recall, Recalled, Rehearsal, Why};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::app::{App, text_or_stdin};
use crate::batch;
use crate::exit::Exit;
use crate::search_backends::with_warning;

#[derive(clap::Args)]
pub(crate) struct SearchArgs {
    #[command(flatten)]
    query: RecallArgs,
    /// How many matches to show
    #[arg(long, default_value_t = 3, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    top: u16,
}

#[derive(clap::Args)]
pub(crate) struct RecallArgs {
    /// The words, or - to read standard input
    #[arg(required_unless_present = "batch", conflicts_with = "batch")]
    text: Vec<String>,
    /// Read {"text"} lines on standard input, and answer each with a {"hits"} line
    #[arg(long)]
    batch: bool,
}

#[derive(Deserialize)]
struct Row {
    text: String,
}

impl RecallArgs {
    fn text(&self) -> Result<String> {
        let text = text_or_stdin(&self.text, batch::MAX_LINE_BYTES)?;
        ensure!(!text.trim().is_empty(), "the text to look for is empty");
        Ok(text)
    }
}

pub(crate) fn search(app: &App, SearchArgs { query, top }: SearchArgs) -> Result<Exit> {
    let (library, place) = (app.library()?, app.place()?);
    app.widen_search(&library);
    let search = |text: &str| with_warning(&library, library.search(text, &place, top.into()));
    if query.batch {
        return batch::run(|row: Row| Ok(json!({ "hits": search(&row.text)? })));
    }
    let hits = search(&query.text()?)?;
    app.note_lesson_use(evidence::LessonUse::Search);
    if hits.is_empty() {
        eprintln!("No lesson matches.");
    }
    let line = |hit: &Hit| format!("{:5.2}  {}/{}  {}", hit.score, hit.id.kind().name(), hit.id.label(), hit.title);
    app.print(&json!({ "hits": hits }), hits.iter().map(line))
}

pub(crate) fn recall(app: &App, args: RecallArgs) -> Result<Exit> {
    let (stores, place) = (app.stores()?, app.place()?);
    let library = &stores.library;
    let worth = |lesson: &_| stores.scorebook().worth(lesson);
    app.widen_search(library);
    if args.batch {
        let audience = Audience { place: &place, context: &Context::default(), worth: &worth };
        return batch::run(|row: Row| {
            Ok(to_json(with_warning(library, library.recall(&row.text, &audience))?.as_ref()))
        });
    }
    let recall = match with_warning(library, library.rehearse(&args.text()?, &place, &worth))? {
        Rehearsal::Recalled(recall) => recall,
        Rehearsal::Silent(why) => {
            let why = why.english();
            let line = format!("Nothing would be recalled: {why}.");
            return app.print(&json!({ "hits": [], "text": "", "why": why }), [line]);
        }
    };
    let line = |given: &Recalled| format!("{} (score {:.2}): {}", given.lesson.id.label(), score(given), given.why);
    app.print(&to_json(Some(&recall)), recall.lessons.iter().map(line).chain([String::new(), recall.message.clone()]))
}

fn score(given: &Recalled) -> f64 {
    match &given.why {
        Why::Matched(hit) => hit.score,
        _ => 0.0,
    }
}

fn to_json(recall: Option<&Recall>) -> Value {
    let hit = |given: &Recalled| {
        let mut hit = json!(given.lesson.id);
        hit["score"] = score(given).into();
        hit["why"] = given.why.to_string().into();
        hit
    };
    let hits: Vec<_> = recall.iter().flat_map(|recall| &recall.lessons).map(hit).collect();
    json!({ "hits": hits, "text": recall.map_or("", |recall| &recall.message) })
}
