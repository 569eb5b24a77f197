use anyhow::Result;
use jiff::Timestamp;
use lessons::{MAX_LESSON_BYTES, Scope};
use rules::{Action, Terms};
use serde_json::json;
use trace::Language;

use crate::app::{App, text_or_stdin, warn_of_faults};
use crate::exit::Exit;

#[derive(clap::Subcommand)]
pub(crate) enum Verb {
    /// Save a rule, by default for the project of the current folder
    Add(AddArgs),
    /// List the rules in force here, and how often each has fired
    List,
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("trigger").required(true).multiple(true))]
pub(crate) struct AddArgs {
    /// Saving to an existing name updates that rule
    name: String,
    /// What the model is told when the rule fires, or - to read standard input
    #[arg(required = true)]
    text: Vec<String>,
    /// A program and its leading words, such as "npm install". May be repeated
    #[arg(long, value_name = "WORDS", group = "trigger")]
    command: Vec<String>,
    /// A pattern from the project's root, as in a .gitignore. May be repeated
    #[arg(long, value_name = "PATTERN", group = "trigger")]
    path: Vec<String>,
    /// block, ask or remind
    #[arg(long, default_value = "block")]
    action: Action,
    /// Save it in .steersman/lessons, for everyone who works on this repository
    #[arg(long, conflicts_with = "everywhere")]
    repo: bool,
    /// Have it hold in every project
    #[arg(long)]
    everywhere: bool,
}

pub(crate) fn run(app: &App, verb: Verb) -> Result<Exit> {
    match verb {
        Verb::Add(args) => add(app, args),
        Verb::List => list(app),
    }
}

fn add(app: &App, args: AddArgs) -> Result<Exit> {
    let place = app.place()?;
    let terms = Terms::new(args.command, args.path, args.action)?.within(place.root().unwrap_or_default());
    let scope = match (args.repo, args.everywhere) {
        (true, _) => place,
        (_, true) => Scope::Global,
        _ => place.project(),
    };
    let (text, library) = (text_or_stdin(&args.text, MAX_LESSON_BYTES)?, app.library()?);
    let (id, saved) = library.add_rule(&scope, &args.name, &text, &terms, Timestamp::now())?;
    app.send_changes(&library);
    let lines = [lessons::wording::saved(&library.read(&id)?, saved), library.file(&id).display().to_string()];
    app.print(&id, lines)
}

fn list(app: &App) -> Result<Exit> {
    let (stores, place) = (app.stores()?, app.place()?);
    let rules = stores.scorebook().rules(&place)?;
    warn_of_faults(&stores.library.broken_rules(&place)?);
    if rules.is_empty() {
        eprintln!("No rule applies here. Add one with `steersman rule add NAME TEXT --command WORDS`.");
    }
    app.print(&json!({ "rules": rules }), rules.iter().map(|rule| rule.line(Language::English)))
}
