use std::path::PathBuf;

use anyhow::Result;
use jiff::Timestamp;
use lessons::{Entry, Learnt};
use serde_json::json;
use workspace::Project;

use crate::app::{App, progress};
use crate::commands::replay::{in_scratch, logs};
use crate::exit::Exit;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// DSH session logs, folders of them, or files of runs. The default is all of DSH's sessions
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Show what would be learnt, and save nothing
    #[arg(long)]
    dry_run: bool,
}

/// Everything is learnt in a scratch store first, so that what is kept does not depend on how often this has run.
pub(crate) fn run(app: &App, Args { files, dry_run }: Args) -> Result<Exit> {
    let sessions = app.home.root().join("sessions");
    anyhow::ensure!(!files.is_empty() || sessions.is_dir(), "DSH has no sessions yet in {}", sessions.display());
    let files = logs(&if files.is_empty() { vec![sessions] } else { files })?;
    let mut config = app.settings.config.clone();
    config.learning.enabled = true;
    let (_scratch, mut replay) = in_scratch(config)?;
    let (mut advance, mut sessions, mut skipped) = (progress("Reading"), 0, 0);
    for (done, file) in files.iter().enumerate() {
        let played = hosts::read(file).and_then(|mut transcripts| {
            transcripts.try_for_each(|transcript| {
                let transcript = transcript?;
                match transcript.project {
                    Some(_) => replay.play(transcript),
                    None => replay.play_in(&Project::of(transcript.cwd.as_ref()), transcript),
                };
                sessions += 1;
                Ok(())
            })
        });
        match played {
            Err(error) if files.len() == 1 => return Err(error.into()),
            Err(error) => {
                eprintln!("steersman: left out: {error}");
                skipped += 1;
            }
            Ok(()) => advance(done + 1, files.len()),
        }
    }
    drop(advance);

    let (learnt, library, mut saved) = (replay.scorebook(), app.library()?, Vec::new());
    for entry in learnt.library.list(None)? {
        let lesson = learnt.library.read(&entry.id)?;
        let effect =
            if dry_run { library.effect_of_adopting(&lesson) } else { library.adopt(&lesson, Timestamp::now())? };
        saved.extend((effect != Learnt::Nothing).then_some(entry));
    }
    if !dry_run {
        let evidence = app.evidence()?;
        learnt.evidence.sightings()?.iter().try_for_each(|sighting| evidence.note_sighting(sighting))?;
    }
    let line = |Entry { id, title }: &Entry| format!("{id}  [{}]  {title}", id.scope().key());
    let total =
        format!("{} {} lessons from {sessions} sessions.", if dry_run { "Would save" } else { "Saved" }, saved.len());
    app.print(
        &json!({ "dryRun": dry_run, "sessions": sessions, "lessons": saved }),
        saved.iter().map(line).chain([total]),
    )?;
    Ok(Exit::passed(skipped == 0))
}
