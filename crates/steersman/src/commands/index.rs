use anyhow::Result;
use lessons::Library;
use serde_json::json;

use crate::app::{App, progress, warn_of_faults};
use crate::exit::Exit;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Empty the index and read every file again
    #[arg(long)]
    rebuild: bool,
}

pub(crate) fn run(app: &App, args: &Args) -> Result<Exit> {
    let library = Library::open(&app.home, &app.settings.config.lessons)?;
    if args.rebuild {
        library.rebuild(progress("Indexing"))?;
    } else {
        library.refresh(progress("Indexing"))?;
    }
    let (count, faults) = (library.count()?, library.faults()?);
    warn_of_faults(&faults);
    app.embed(&library)?;
    if let Some(server) = app.server() {
        server.sync(&library, None, progress("Sending"))?;
    }
    app.print(
        &json!({ "lessons": count, "skipped": faults }),
        [format!("Lessons indexed in {}: {count}", library.root().display())],
    )
}
