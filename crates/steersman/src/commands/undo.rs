use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jiff::Timestamp;
use serde_json::json;
use snapshots::{Plan, Request, Snapshots, wording};
use workspace::Project;

use crate::app::{App, confirm, current_folder};
use crate::exit::Exit;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Take back all that the agent has done since this snapshot. The default is the last turn that changed files
    id: Option<String>,
    /// List this working copy's snapshots, newest first
    #[arg(long, conflicts_with_all = ["id", "only", "dry_run"])]
    list: bool,
    /// Take back only these files and folders
    #[arg(long, value_name = "PATH", num_args = 1..)]
    only: Vec<PathBuf>,
    /// Show what would be done, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Do not ask first
    #[arg(long)]
    yes: bool,
}

pub(crate) fn run(app: &App, Args { id, list, only, dry_run, yes }: Args) -> Result<Exit> {
    let snapshots = Snapshots::new(&app.home, &app.settings.config.snapshots);
    let here = current_folder()?;
    let root = snapshots.working_copy(&Project::of(&here).root)?;
    if list {
        let listed = snapshots.list(&root, Timestamp::now())?;
        if listed.is_empty() {
            eprintln!("No call has changed a file in {} yet.", root.display());
        }
        return app.print(&json!({ "snapshots": listed }), listed.iter().map(wording::listed));
    }
    let only = only.iter().map(|path| from_the_top(&root, &here, path)).collect::<Result<_>>()?;
    let request = Request { snapshot: id, session: None, only, dry_run };
    let report = |plan: &Plan, is_preview| wording::report(plan, is_preview, "steersman undo", app.language());
    if !dry_run && !yes {
        let plan = snapshots.undo(&root, &Request { dry_run: true, ..request.clone() }, Timestamp::now())?;
        for line in report(&plan, true) {
            eprintln!("{line}");
        }
        confirm("take these changes back")?;
    }
    let plan = snapshots.undo(&root, &request, Timestamp::now())?;
    if let Some(entry) = runtime::entry_of_undo(&root, &plan, Timestamp::now()) {
        // The files are back, so a failure here is only reported.
        if let Err(error) = app.evidence().and_then(|evidence| Ok(evidence.store(&[entry])?)) {
            eprintln!("steersman: the report will not know of this: {error}");
        }
    }
    app.print(&plan, report(&plan, dry_run))
}

/// The file may be gone, so its path is worked out without the disk.
fn from_the_top(root: &Path, here: &Path, path: &Path) -> Result<String> {
    let text = |path: &Path| trace::path::resolve("/", &path.to_string_lossy());
    let full = text(&here.join(path));
    let below = trace::path::below(&full, &text(root)).map(String::from);
    below.with_context(|| format!("{} is outside the working copy {}", path.display(), root.display()))
}
