//! Finding recorded sessions, and telling their formats apart.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde_json::Value;

use crate::lines::Lines;
use crate::setup::Host;
use crate::{Error, Transcript, claude, codex, dsh, runs};

/// The sessions of one file.
pub type Transcripts = Box<dyn Iterator<Item = Result<Transcript, Error>>>;

trace::patterns! {
    JSON_LINES = r"\.jsonl(?:\.zstd?|\.gz)?$";
}

/// Whose log a file is. Its first line tells.
#[derive(Clone, Copy)]
enum Format {
    Dsh,
    Claude,
    Codex,
}

impl Format {
    fn of(first: &Value) -> Option<Self> {
        match first {
            run if run.get("calls").is_some() => None,
            header if dsh::log::is_header(header) => Some(Self::Dsh),
            header if codex::log::is_header(header) => Some(Self::Codex),
            row if claude::log::is_row(row) => Some(Self::Claude),
            _ => None,
        }
    }
}

/// Where each host keeps its logs for this user, given DSH's home. The folders need not exist.
pub fn log_folders(home: &store::Home) -> Vec<PathBuf> {
    let others = Host::ALL.into_iter().filter_map(Host::setup).flat_map(|setup| setup.logs);
    [home.root().join("sessions")].into_iter().chain(others).collect()
}

/// The logs of any host below `folders`, oldest session first.
pub fn logs_below(folders: &[impl AsRef<Path>]) -> Vec<PathBuf> {
    let walk = folders.iter().flat_map(walkdir::WalkDir::new).flatten();
    let files = walk.map(walkdir::DirEntry::into_path).filter(|file| JSON_LINES.is_match(&file.to_string_lossy()));
    let (of_dsh, others): (Vec<_>, Vec<_>) = files.partition(|file| dsh::log::is_named_like_one(file));
    // A damaged log is listed where its name says what it is, so that reading it names the damage.
    let of_dsh = dsh::log::newest_copies(of_dsh).into_iter().map(|file| (start(&file).unwrap_or_default(), file));
    let others = others.into_iter().filter_map(|file| Some((start(&file)?, file)));
    let mut logs: Vec<_> = of_dsh.chain(others).collect();
    // A fork may start when its original does, and is then the younger file.
    let written = |file: &Path| file.metadata().and_then(|file| file.created().or_else(|_| file.modified())).ok();
    logs.sort_by_cached_key(|(start, file)| (*start, written(file), file.clone()));
    logs.into_iter().map(|(_, file)| file).collect()
}

/// When the session in `file` began, if it is a log with a session in it.
fn start(file: &Path) -> Option<Timestamp> {
    let mut lines = Lines::open(file).ok()?;
    let first = lines.next()?.ok()?;
    match Format::of(&first)? {
        Format::Dsh => Timestamp::from_millisecond(first["createdAt"].as_i64()?).ok(),
        Format::Claude => [first].into_iter().chain(lines.flatten()).find_map(|row| claude::log::time(&row)),
        Format::Codex => codex::log::time(&first),
    }
}

/// Reads one file after another. The history that a resumed or forked session repeats is given only once.
#[derive(Default)]
pub struct Reader {
    /// A fingerprint of each line that a later log may repeat.
    met: HashSet<u64>,
}

impl Reader {
    /// The sessions in a host's log or a file of runs, which may be compressed with zstd or gzip.
    pub fn read(&mut self, path: &Path) -> Result<Transcripts, Error> {
        let mut lines = Lines::open(path)?;
        let first = lines.next().ok_or_else(|| Error::Empty(path.to_owned()))??;
        let transcripts = match Format::of(&first) {
            Some(Format::Dsh) => return Ok(Box::new([dsh::log::read(&first, lines)].into_iter())),
            Some(Format::Claude) => claude::log::read(first, lines, &mut self.met)?,
            Some(Format::Codex) => vec![codex::log::read(&first, lines, &mut self.met)?],
            None => return Ok(read_runs(first, lines)),
        };
        // Without its folder there is no telling which project a session's lessons are for.
        let is_of_use = |transcript: &Transcript| !transcript.events.is_empty() && !transcript.cwd.is_empty();
        Ok(Box::new(transcripts.into_iter().filter(is_of_use).map(Ok)))
    }
}

fn read_runs(first: Value, mut lines: Lines) -> Transcripts {
    let mut first = Some(Ok(first));
    Box::new(std::iter::from_fn(move || {
        let line = first.take().or_else(|| lines.next())?;
        Some(line.and_then(|run| runs::read(run).map_err(|problem| lines.error(problem))))
    }))
}

/// The sessions in one file, as [`Reader::read`] gives them.
pub fn read(path: &Path) -> Result<Transcripts, Error> {
    Reader::default().read(path)
}
