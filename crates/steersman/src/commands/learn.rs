use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use jiff::Timestamp;
use lessons::{Entry, Learnt, Library, Scope};
use runtime::{Replay, Sites};
use serde_json::json;
use trace::Language;

use crate::app::{App, counted, progress};
use crate::commands::replay::{in_scratch, logs};
use crate::commands::report;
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
    let (_scratch, replay) = in_scratch(config)?;
    let mut player =
        Player { replay, reader: hosts::Reader::default(), sites: Sites::default(), read: Read::default() };
    let skipped = player.play_all(&files)?;
    let Player { replay, read, .. } = player;

    let library = app.library()?;
    let saved = adopt(&replay, &library, dry_run)?;
    if !dry_run {
        let evidence = app.evidence()?;
        for sighting in replay.scorebook().evidence.sightings()? {
            evidence.note_sighting(&sighting)?;
        }
    }

    let projects = Projects::known(app);
    let line = |Entry { id, title }: &Entry| format!("{id}  [{}]  {title}", projects.label(id.scope().key()));
    let verb = if dry_run { "Would save" } else { "Saved" };
    let total = match saved.len() {
        0 => read.why_nothing_is_saved(replay.scorebook().library.count()? as usize),
        count => format!("{verb} {} from {}.", counted(count, "lesson"), counted(read.sessions, "session")),
    };
    let mut unmended = replay.scorebook().unmended(Timestamp::UNIX_EPOCH)?;
    unmended.retain(|error| !library.mends(&error.error, &Scope::Project(error.project.clone())));
    app.print(
        &json!({ "dryRun": dry_run, "sessions": read.sessions, "lessons": saved, "unmendedErrors": unmended }),
        saved.iter().map(line).chain([total]).chain(report::unmended(app, &unmended, Language::English)),
    )?;
    Ok(Exit::passed(skipped == 0))
}

/// How much has been played.
#[derive(Default)]
struct Read {
    sessions: usize,
    calls: usize,
    failures: usize,
}

impl Read {
    /// What was read, and why none of the `taught` lessons is saved.
    fn why_nothing_is_saved(&self, taught: usize) -> String {
        let (sessions, calls) = (counted(self.sessions, "session"), counted(self.calls, "call"));
        let why = match (self.failures, taught) {
            (0, 0) => "a lesson comes from a command that fails and is then fixed".to_owned(),
            (_, 0) => "no failure had a clear fix, in which the same command passes with no edit between".to_owned(),
            _ => format!("all that they teach ({}) is known already, or was withdrawn", counted(taught, "lesson")),
        };
        format!("Read {sessions} with {calls}, of which {} failed.\nThere is nothing to save: {why}.", self.failures)
    }
}

/// Plays one log after another into the scratch store.
struct Player {
    replay: Replay,
    reader: hosts::Reader,
    sites: Sites,
    read: Read,
}

impl Player {
    /// Returns how many files were left out. If there is only one, its fault is an error.
    fn play_all(&mut self, files: &[PathBuf]) -> Result<usize> {
        let mut advance = progress("Reading");
        let mut skipped = 0;
        for (done, file) in files.iter().enumerate() {
            match self.play(file) {
                Ok(()) => {}
                Err(error) if files.len() == 1 => return Err(error.into()),
                Err(error) => {
                    eprintln!("steersman: left out: {error}");
                    skipped += 1;
                }
            }
            advance(done + 1, files.len());
        }
        Ok(skipped)
    }

    fn play(&mut self, file: &Path) -> Result<(), hosts::Error> {
        for transcript in self.reader.read(file)? {
            let replayed = self.replay.play_at(&mut self.sites, transcript?);
            self.read.sessions += 1;
            self.read.calls += replayed.times.len();
            self.read.failures += replayed.calls.iter().filter(|call| call.error.is_some()).count();
        }
        Ok(())
    }
}

/// Copies what `replay` has learnt into `library`, and returns the lessons that are news there.
fn adopt(replay: &Replay, library: &Library, dry_run: bool) -> Result<Vec<Entry>> {
    let learnt = replay.scorebook().library;
    let mut saved = Vec::new();
    for entry in learnt.list(None)? {
        let lesson = library.name_learnt(learnt.read(&entry.id)?);
        let effect =
            if dry_run { library.effect_of_adopting(&lesson) } else { library.adopt(&lesson, Timestamp::now())? };
        if effect == Learnt::Nothing {
            continue;
        }
        if !dry_run && let Some(time) = replay.learnt_at(&entry.id) {
            library.backdate(&lesson.id, time)?;
        }
        saved.push(Entry { id: lesson.id, ..entry });
    }
    Ok(saved)
}

fn all_logs(app: &App) -> Result<Vec<PathBuf>> {
    let folders = hosts::log_folders(&app.home);
    let logs = hosts::logs_below(&folders);
    let searched: Vec<_> = folders.iter().map(|folder| folder.to_string_lossy()).collect();
    ensure!(!logs.is_empty(), "there are no sessions yet in {}", searched.join(", "));
    Ok(logs)
}
