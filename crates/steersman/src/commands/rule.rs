use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use jiff::Timestamp;
use lessons::{MAX_LESSON_BYTES, Scope};
use rules::{Action, Rule, Terms};
use runtime::Trial;
use serde_json::json;
use trace::Language;
use workspace::Project;

use crate::app::{App, current_folder, text_or_stdin, warn_of_faults};
use crate::exit::Exit;

const TRIAL_TIME: Duration = Duration::from_secs(30);
const FIRINGS_SHOWN: usize = 20;

#[derive(clap::Subcommand)]
pub(crate) enum Verb {
    /// Save a rule, by default for the project of the current folder
    Add(Box<AddArgs>),
    /// List the rules in force here, and how often each has fired
    List,
    /// Take a rule out of force. `lesson restore` brings it back
    Remove { name: String },
    /// Print the prompt with which an agent proposes rules from AGENTS.md. In a chat, just send this command
    Propose {
        /// The default is every AGENTS.md and CLAUDE.md of the project
        #[arg(value_name = "FILE")]
        files: Vec<String>,
    },
}

#[derive(clap::Args)]
pub(crate) struct AddArgs {
    /// Saving to an existing name updates that rule
    name: String,
    /// What the model is told when the rule fires, or - to read standard input
    #[arg(required = true)]
    text: Vec<String>,
    /// block, ask or remind
    #[arg(long, default_value = "block")]
    action: Action,
    /// Save it in .steersman/lessons, for everyone who works on this repository
    #[arg(long, conflicts_with = "everywhere")]
    repo: bool,
    /// Have it hold in every project
    #[arg(long)]
    everywhere: bool,
    #[arg(long, hide = true)]
    session: bool,
    /// Show where it would have fired in this project's past sessions, and save nothing
    #[arg(long)]
    dry_run: bool,
    /// Refuse it unless it fires on this command, FILE or "FILE: added line". May be repeated
    #[arg(long, value_name = "EXAMPLE")]
    fires: Vec<String>,
    /// Refuse it if it fires on this. May be repeated
    #[arg(long, value_name = "EXAMPLE")]
    passes: Vec<String>,
    #[command(flatten)]
    triggers: Triggers,
    #[command(flatten)]
    conditions: Conditions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Triggers (any may fire it, and each may be repeated)")]
struct Triggers {
    /// A program and its leading words, such as "npm install"
    #[arg(long, value_name = "WORDS")]
    command: Vec<String>,
    /// A write to this pattern from the project's root, as in a .gitignore
    #[arg(long, value_name = "PATTERN")]
    path: Vec<String>,
    /// A read that would show such a file to the model
    #[arg(long, value_name = "PATTERN")]
    read: Vec<String>,
    /// The end of a turn that changed code
    #[arg(long)]
    finish: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Conditions (all must hold)")]
struct Conditions {
    /// With --command or --finish: this has not passed on the code as it is
    #[arg(long, value_name = "COMMAND")]
    require: Vec<String>,
    /// With --command or --path: the call acts on such a branch
    #[arg(long, value_name = "PATTERN")]
    branch: Vec<String>,
    /// With --path: a line that matches is added
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
    adds: Vec<String>,
    /// With --path: the file is new
    #[arg(long)]
    new: bool,
    /// With --path: the turn ends, and the session has not changed this too
    #[arg(long, value_name = "PATTERN")]
    with: Vec<String>,
    /// With --command: the command's own text matches
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
    matches: Vec<String>,
    /// With --command "git commit": the message does not match
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
    message: Vec<String>,
}

pub(crate) fn run(app: &App, verb: Verb) -> Result<Exit> {
    match verb {
        Verb::Add(args) => add(app, *args),
        Verb::List => list(app),
        Verb::Remove { name } => remove(app, &name),
        Verb::Propose { files } => {
            eprintln!(
                "steersman: this is work for an agent. Send this same command in a chat, or give it this prompt:"
            );
            let text = rules::wording::proposing(&files.join(" "));
            app.print(&json!({ "text": text }), [text.clone()])
        }
    }
}

fn add(app: &App, args: AddArgs) -> Result<Exit> {
    if args.session {
        bail!("a rule for one session is added in its chat: send this same command there, as a prompt");
    }
    let Triggers { command: commands, path: paths, read: reads, finish } = args.triggers;
    let Conditions { require, branch, adds, new, with, matches, message } = args.conditions;
    let terms = Terms {
        commands,
        paths,
        reads,
        finish,
        require,
        branch,
        adds,
        new,
        with,
        matches,
        message,
        action: args.action,
    };
    let (place, library) = (app.place()?, app.library()?);
    let terms = terms.checked_within(place.root(), |path| Path::new(path).exists())?;
    let rule = Rule { name: args.name, text: text_or_stdin(&args.text, MAX_LESSON_BYTES)?, terms, ..Rule::default() };
    rule.check_examples(&args.fires, &args.passes, place.root().unwrap_or("/"))?;
    let scope = match (args.repo, args.everywhere) {
        (true, _) => place,
        (_, true) => Scope::Global,
        _ => place.project(),
    };
    let draft = library.rule_draft(&scope, &rule.name, &rule.text, &rule.terms)?;
    if args.dry_run {
        return try_out(app, rule);
    }
    let saved = library.save(&draft, Timestamp::now())?;
    app.send_changes(&library);
    let file = library.file(&draft.id).display().to_string();
    app.print(&draft.id, [lessons::wording::saved(&library.read(&draft.id)?, saved), file])
}

fn try_out(app: &App, rule: Rule) -> Result<Exit> {
    let trial = Trial::of(std::slice::from_ref(&rule), &app.home, &Project::of(&current_folder()?), TRIAL_TIME)?;
    let effect = rules::wording::effect(&rule.terms, Language::English);
    let mut lines = vec![format!("The rule \"{}\" {effect}.", rule.name)];
    lines.extend(trial.lines(&rule.name, FIRINGS_SHOWN, Language::English));
    lines.push("Nothing was saved: this is a dry run.".to_owned());
    let Trial { sessions, cut_short, firings } = trial;
    app.print(
        &json!({ "dryRun": true, "effect": effect, "sessions": sessions, "cutShort": cut_short, "firings": firings }),
        lines,
    )
}

fn remove(app: &App, name: &str) -> Result<Exit> {
    let library = app.library()?;
    let id = library.find_rule(name, &app.place()?)?;
    library.archive(&id, Timestamp::now())?;
    app.send_changes(&library);
    app.print(&id, [format!("Removed the rule \"{id}\". `steersman lesson restore {id}` brings it back.")])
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
