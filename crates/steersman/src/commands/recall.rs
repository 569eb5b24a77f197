//! `search` and `recall`.

use anyhow::{Result, ensure};
use lessons::{Audience, Context, Hit, Recall, Recalled, Why};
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
    let audience = Audience { place: &place, context: &Context::default(), worth: &worth };
    let recall = |text: &str| with_warning(library, library.recall(text, &audience));
    if args.batch {
        return batch::run(|row: Row| Ok(to_json(recall(&row.text)?.as_ref())));
    }
    let prompt = args.text()?;
    let Some(recall) = recall(&prompt)? else {
        let why = silence(&app.settings.config.lessons, &prompt, library.search(&prompt, &place, 1)?.first());
        return app
            .print(&json!({ "hits": [], "text": "", "why": why }), [format!("Nothing would be recalled: {why}.")]);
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

fn silence(config: &lessons::Config, prompt: &str, best: Option<&Hit>) -> String {
    match (config.suppressor(prompt), best) {
        _ if !config.recall.enabled || config.inject_top_k == 0 => "recall is switched off in the settings".to_owned(),
        (Some(keyword), _) => format!("the prompt holds the suppress keyword {keyword:?}"),
        _ if terms::is_follow_up(prompt) => "the prompt is a follow-up, with no subject of its own".to_owned(),
        (None, Some(best)) if best.score >= config.recall.threshold => {
            format!(
                "the best match, {}, is not about this request or its error, or has lost its standing; see `steersman report`",
                best.id
            )
        }
        (None, Some(best)) => {
            format!("the best match, {}, scores {:.2} and needs {}", best.id, best.score, config.recall.threshold)
        }
        (None, None) => "no lesson shares a word with the prompt".to_owned(),
    }
}
