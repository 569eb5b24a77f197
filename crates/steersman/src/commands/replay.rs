use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use evidence::Decision;
use runtime::{Replay, Replayed, Sites};
use store::Home;
use trace::text::one_line;

use crate::app::App;
use crate::exit::Exit;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Session logs of DSH, Claude Code or Codex, folders of them, or files of runs
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub(crate) fn run(app: &App, args: &Args) -> Result<Exit> {
    let (_scratch, mut replay) = in_scratch(app.settings.config.clone())?;
    let (mut reader, mut sites) = (hosts::Reader::default(), Sites::default());
    for file in logs(&args.files)? {
        for transcript in reader.read(&file)? {
            let replayed = replay.play_at(&mut sites, transcript?);
            app.print(&replayed, std::iter::once_with(|| timeline(&replayed)))?;
        }
    }
    Ok(Exit::Success)
}

/// A replay, and the folder of its lessons, which goes when it is dropped.
pub(crate) fn in_scratch(config: settings::Config) -> Result<(tempfile::TempDir, Replay)> {
    let scratch = tempfile::tempdir().context("cannot make a scratch folder")?;
    let replay = Replay::in_scratch(&Home::new(scratch.path()), config)?;
    Ok((scratch, replay))
}

/// The files, with each folder replaced by the session logs below it.
pub(crate) fn logs(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        let found = if path.is_dir() { hosts::logs_below(&[path]) } else { vec![path.clone()] };
        ensure!(!found.is_empty(), "{} holds no session log", path.display());
        files.extend(found);
    }
    Ok(files)
}

fn timeline(Replayed { id, health, events, calls, .. }: &Replayed) -> String {
    let mark = |Decision { kind, reason, text, .. }: &Decision| {
        format!("      ► {} ({}): {}", kind.name(), one_line(reason, 60), one_line(text, 400))
    };
    let mut lines = vec![format!("{id}: {} calls, health {health}", calls.len())];
    let mut events = events.iter().peekable();
    for call in calls {
        while let Some(event) = events.next_if(|event| event.call.is_none_or(|at| at < call.number)) {
            lines.push(mark(event));
        }
        lines.push(format!(
            "{:4}  {:7}  {:.2} {:12}  {}",
            call.number,
            call.outcome,
            call.p_hat,
            call.mode,
            one_line(&call.summary, 80)
        ));
        lines.extend(call.error.iter().map(|error| format!("      {error}")));
    }
    lines.extend(events.map(mark));
    lines.join("\n") + "\n"
}
