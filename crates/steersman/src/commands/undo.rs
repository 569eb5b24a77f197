use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use jiff::Timestamp;
use serde_json::json;
use snapshots::{Listing, Plan, Request, Snapshots, wording};
use workspace::Project;

use crate::app::{App, confirm, current_folder, warn_of};
use crate::exit::Exit;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Take back all that this snapshot's session has done since. The default is the last turn that changed files
    id: Option<String>,
    /// The id, where `preview` stands first as it does in a chat
    #[arg(hide = true)]
    previewed: Option<String>,
    /// List this working copy's snapshots under their prompts, newest first
    #[arg(long, conflicts_with_all = ["id", "only", "all", "lost", "dry_run", "plan"])]
    list: bool,
    /// Take back only these files and folders, whoever may have changed them
    #[arg(long, value_name = "PATH", num_args = 1..)]
    only: Vec<PathBuf>,
    /// Also take back the changes that may be yours
    #[arg(long)]
    all: bool,
    /// Only bring back the files of yours that were lost
    #[arg(long)]
    lost: bool,
    /// Show what would be done, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Do exactly what the dry run that printed this id has shown, or nothing
    #[arg(long, value_name = "ID")]
    plan: Option<String>,
    /// Do not ask first
    #[arg(long)]
    yes: bool,
}

impl Args {
    /// Takes the chat's words `list` and `preview` for the flags that they stand for.
    fn with_chat_words(self) -> Result<Self> {
        Ok(match (self.id.as_deref(), self.previewed.as_deref()) {
            (Some("list"), None) => Self { list: true, ..self },
            (Some("preview"), id) | (id, Some("preview")) => Self { id: id.map(String::from), dry_run: true, ..self },
            (_, Some(word)) => bail!("`undo` takes one id, and `{word}` is a second. Name files after --only"),
            _ => self,
        })
    }
}

pub(crate) fn run(app: &App, args: Args) -> Result<Exit> {
    let args = args.with_chat_words()?;
    let snapshots = app.snapshots();
    let exit = Location::here(&snapshots).and_then(|location| match args.list {
        true => list(app, &snapshots, &location.working_copy),
        false => undo(app, &snapshots, &location, args),
    });
    warn_of(snapshots.take_problems().unwrap_or_default());
    exit
}

fn list(app: &App, snapshots: &Snapshots, working_copy: &Path) -> Result<Exit> {
    let Listing { snapshots, refusals } = snapshots.list(working_copy, Timestamp::now())?;
    warn_of(refusals.iter().map(|refusal| wording::refused(refusal, app.language())));
    if snapshots.is_empty() {
        eprintln!("No call has changed a file in {} yet.", working_copy.display());
    }
    app.print(&json!({ "snapshots": snapshots }), wording::listing(&snapshots, app.language()))
}

fn undo(app: &App, snapshots: &Snapshots, location: &Location, args: Args) -> Result<Exit> {
    let Args { id, only, all, lost, dry_run, plan, yes, .. } = args;
    let only = only.iter().map(|path| location.name(path)).collect();
    let mut request = Request { snapshot: id, session: None, only, lost, all, dry_run, shown: plan };
    let report = |plan: &Plan, is_preview| wording::report(plan, is_preview, "steersman undo", app.language());
    if !dry_run && !yes {
        let preview =
            snapshots.undo(&location.working_copy, &Request { dry_run: true, ..request.clone() }, Timestamp::now())?;
        if preview.acts() {
            report(&preview, true).iter().for_each(|line| eprintln!("{line}"));
            confirm("take these changes back")?;
        }
        request.shown = Some(preview.plan);
    }
    let plan = snapshots.undo(&location.working_copy, &request, Timestamp::now())?;
    if let Some(entry) = runtime::entry_of_undo(&location.working_copy, &plan, Timestamp::now()) {
        // The files are back, so a failure here is only reported.
        if let Err(error) = app.evidence().and_then(|evidence| Ok(evidence.store(&[entry])?)) {
            eprintln!("steersman: the report will not know of this: {error}");
        }
    }
    let binding = (dry_run && plan.acts()).then(|| wording::binding(&plan, app.language()));
    app.print(&plan, report(&plan, dry_run).into_iter().chain(binding))?;
    Ok(Exit::passed(!plan.has_failed()))
}

/// Where the user is.
pub(crate) struct Location {
    /// The top of the working copy.
    pub(crate) working_copy: PathBuf,
    folder: PathBuf,
}

impl Location {
    pub(crate) fn here(snapshots: &Snapshots) -> Result<Self> {
        let folder = current_folder()?;
        Ok(Self { working_copy: snapshots.working_copy(&Project::of(&folder).working_copy)?, folder })
    }

    /// A path as the snapshots show it. The file may be gone, so this is worked out without the disk.
    pub(crate) fn name(&self, path: &Path) -> String {
        let text = |path: &Path| trace::path::resolve("/", &path.to_string_lossy());
        let full = text(&self.folder.join(path));
        trace::path::below(&full, &text(&self.working_copy)).unwrap_or(&full).to_owned()
    }
}
