use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use hosts::{Origin, Transcript};
use jiff::Timestamp;
use lessons::{Entry, Learnt};
use serde_json::json;
use workspace::Project;

use crate::app::{App, progress};
use crate::commands::replay::{in_scratch, logs};
use crate::exit::Exit;
use crate::projects::Projects;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Session logs, folders of them, or files of runs. The default is all your sessions in DSH, Claude Code and Codex
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Show what would be learnt, and save nothing
    #[arg(long)]
    dry_run: bool,
}

/// Everything is learnt in a scratch store first, so that what is kept does not depend on how often this has run.
pub(crate) fn run(app: &App, Args { files, dry_run }: Args) -> Result<Exit> {
    let files = if files.is_empty() { all_logs(app)? } else { logs(&files)? };
    let mut config = app.settings.config.clone();
    config.learning.enabled = true;
    let (_scratch, mut replay) = in_scratch(config)?;
    let (mut advance, mut sessions, mut skipped) = (progress("Reading"), 0, 0);
    let (mut reader, mut projects) = (hosts::Reader::default(), HashMap::new());
    for (done, file) in files.iter().enumerate() {
        let played = reader.read(file).and_then(|mut transcripts| {
            transcripts.try_for_each(|transcript| {
                let transcript = transcript?;
                match transcript.project {
                    Some(_) => replay.play(transcript),
                    None => {
                        // Asking git takes longer than playing most sessions.
                        let known = projects.entry((transcript.cwd.clone(), transcript.origin.clone()));
                        replay.play_in(known.or_insert_with(|| project_of(&transcript)), transcript)
                    }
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
            Ok(()) => {}
        }
        advance(done + 1, files.len());
    }
    drop(advance);

    let (learnt, library, mut saved) = (replay.scorebook(), app.library()?, Vec::new());
    for entry in learnt.library.list(None)? {
        let lesson = library.name_learnt(learnt.library.read(&entry.id)?);
        let effect =
            if dry_run { library.effect_of_adopting(&lesson) } else { library.adopt(&lesson, Timestamp::now())? };
        if effect == Learnt::Nothing {
            continue;
        }
        if let Some(time) = replay.learnt_at(&entry.id).filter(|_| !dry_run) {
            library.backdate(&lesson.id, time)?;
        }
        saved.push(Entry { id: lesson.id, ..entry });
    }
    if !dry_run {
        let evidence = app.evidence()?;
        learnt.evidence.sightings()?.iter().try_for_each(|sighting| evidence.note_sighting(sighting))?;
    }
    let projects = Projects::known(app);
    let line = |Entry { id, title }: &Entry| format!("{id}  [{}]  {title}", projects.label(id.scope().key()));
    let total =
        format!("{} {} lessons from {sessions} sessions.", if dry_run { "Would save" } else { "Saved" }, saved.len());
    app.print(
        &json!({ "dryRun": dry_run, "sessions": sessions, "lessons": saved }),
        saved.iter().map(line).chain([total]),
    )?;
    Ok(Exit::passed(skipped == 0))
}

fn all_logs(app: &App) -> Result<Vec<PathBuf>> {
    let folders = hosts::log_folders(&app.home);
    let logs = hosts::logs_below(&folders);
    let searched: Vec<_> = folders.iter().map(|folder| folder.to_string_lossy()).collect();
    ensure!(!logs.is_empty(), "there are no sessions yet in {}", searched.join(", "));
    Ok(logs)
}

/// Where the session's folder is gone, git cannot say which project it was, and the log may.
fn project_of(Transcript { cwd, origin, .. }: &Transcript) -> Project {
    let folder = Path::new(cwd);
    match origin.as_ref().filter(|_| !folder.is_dir()) {
        Some(Origin::Remote(url)) => Project::of_remote(url, folder.to_owned()),
        Some(Origin::Worktree { root, of }) => Project { root: root.into(), ..Project::of(of.as_ref()) },
        None => Project::of(folder),
    }
}
