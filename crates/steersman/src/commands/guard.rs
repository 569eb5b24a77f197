use anyhow::{Result, ensure};
use guard::{Guard, Provenance, Verdict, View, wording};
use jiff::Timestamp;
use lessons::Library;
use rules::{Checkout, Rulebook, Ruling, Scene};
use runtime::DiskCheckout;
use serde::{Deserialize, Serialize};
use serde_json::json;
use shell::Dialect;
use snapshots::Snapshots;
use trace::{Call, Invocation, Language};
use workspace::Project;

use crate::app::{App, place_of, text_or_stdin};
use crate::batch;
use crate::exit::Exit;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The shell command, in quotes, or - to read standard input. It is never run
    #[arg(required_unless_present = "batch", conflicts_with = "batch")]
    command: Vec<String>,
    /// The shell that it is written for
    #[arg(long, default_value = "bash", value_parser = ["bash", "powershell"])]
    shell: String,
    /// Do not look at the disk: take the folder for a git working copy in which any source may hold unsaved work
    #[arg(long)]
    no_disk: bool,
    /// Read {"command","shell","cwd"} lines on standard input, and answer each with a {"verdict","reason"} line
    #[arg(long)]
    batch: bool,
}

#[derive(Deserialize)]
struct Row {
    command: String,
    #[serde(default)]
    shell: Dialect,
    cwd: Option<String>,
}

#[derive(Serialize)]
struct Judgement {
    verdict: &'static str,
    rule: Option<String>,
    reason: String,
}

pub(crate) fn run(app: &App, args: &Args) -> Result<Exit> {
    let here = std::env::current_dir()?.to_string_lossy().into_owned();
    let judge = Judge {
        config: &app.settings.config.guard,
        library: app.library()?,
        snapshots: app.snapshots(),
        here,
        has_disk: !args.no_disk,
    };
    if args.batch {
        return batch::run(|row| Ok(json!(judge.judge(row)?)));
    }
    let command = text_or_stdin(&args.command, batch::MAX_LINE_BYTES)?;
    ensure!(!command.trim().is_empty(), "the command is empty");
    let judgement = judge.judge(Row { command, shell: serde_json::from_value(json!(args.shell))?, cwd: None })?;
    let rule = judgement.rule.iter().map(|rule| format!("Rule: {rule}"));
    app.print(&judgement, [format!("{}: {}", judgement.verdict, judgement.reason)].into_iter().chain(rule))?;
    Ok(Exit::passed(matches!(judgement.verdict, "allow" | "warn")))
}

struct Judge<'a> {
    config: &'a guard::Config,
    library: Library,
    snapshots: Snapshots,
    here: String,
    has_disk: bool,
}

impl Judge<'_> {
    fn judge(&self, row: Row) -> Result<Judgement> {
        let cwd = trace::path::resolve(&self.here, row.cwd.as_deref().unwrap_or("."));
        let call = Call::read(Invocation::shell(&row.command, row.shell), &cwd);
        let project = Project::of(cwd.as_ref());
        let root = project.working_copy.to_string_lossy();
        let disk = runtime::disk(&self.snapshots, &project.working_copy, &project.key(), Timestamp::now());
        let view = self.has_disk.then_some(&disk as &dyn View);
        let place = place_of(&project);
        self.library.follow(&place)?;
        let rulebook = self.library.rulebook(&place)?;
        let (settings, workspace) = (Rulebook::of_settings(self.config), project.working_copy_from(cwd.as_ref()));
        let checkout = self.has_disk.then_some(&DiskCheckout as &dyn Checkout);
        let scene = Scene { workspace: &workspace, view, checkout, ..Scene::at(&root) };
        let mut ruling = rulebook.judge(&call, &scene);
        ruling.join(settings.judge(&call, &scene));

        let workspace = if self.has_disk { &root } else { cwd.as_str() };
        let guard = Guard { config: self.config, view, workspace, provenance: &Provenance::default() };
        Ok(strictest(&ruling, guard.judge(&call).0))
    }
}

fn strictest(ruling: &Ruling, verdict: Verdict) -> Judgement {
    let (verdict, rule, reason) = match (ruling.objections.first(), verdict, ruling.reminders.first()) {
        (first, Verdict::Ask(risk), _) if first.is_none_or(|objection| objection.firing().rule.is_a_setting) => {
            ("ask", Some(risk.rule.clone()), wording::dry_run(&risk, Language::English))
        }
        (Some(objection), ..) => (
            objection.action().name(),
            Some(objection.firing().rule.name.clone()),
            rules::wording::objections_with_remedies(&ruling.objections),
        ),
        (None, _, Some(firing)) => ("warn", Some(firing.rule.name.clone()), rules::wording::reminder(firing)),
        (None, _, None) => ("allow", None, "no rule sees an irreversible loss in it".to_owned()),
    };
    Judgement { verdict, rule, reason }
}
