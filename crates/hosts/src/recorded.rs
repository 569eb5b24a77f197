//! Finding recorded sessions, and telling their formats apart.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde_json::Value;

use crate::lines::Lines;
use crate::setup::Host;
use crate::{Error, Origin, Site, Transcript, claude, codex, dsh, runs};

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
    Listing::below(folders).logs.into_iter().map(|log| log.file).collect()
}

/// What some folders hold, by the first lines of each file.
#[derive(Default)]
pub struct Listing {
    /// The logs of any host, oldest session first.
    pub logs: Vec<Log>,
    /// Why each file that may have been a log is not among them.
    pub unreadable: Vec<Error>,
}

/// A host's log, of which only the start has been read.
pub struct Log {
    /// Where it is.
    pub file: PathBuf,
    /// Where its session began, if the start says so.
    pub site: Option<Site>,
    start: Timestamp,
}

impl Listing {
    /// Looks at every file of JSON lines below `folders`.
    pub fn below(folders: &[impl AsRef<Path>]) -> Self {
        let walk = folders.iter().flat_map(walkdir::WalkDir::new).flatten();
        let files = walk.map(walkdir::DirEntry::into_path).filter(|file| JSON_LINES.is_match(&file.to_string_lossy()));
        let (of_dsh, others): (Vec<_>, Vec<_>) = files.partition(|file| dsh::log::is_named_like_one(file));
        let mut listing = Self::default();
        for file in dsh::log::newest_copies(of_dsh) {
            // A damaged log is listed where its name says what it is, so that reading it names the damage.
            let log = Log::open(&file).ok().flatten();
            listing.logs.push(log.unwrap_or(Log { file, site: None, start: Timestamp::default() }));
        }
        for file in others {
            match Log::open(&file) {
                Ok(log) => listing.logs.extend(log),
                Err(error) => listing.unreadable.push(error),
            }
        }
        // A fork may start when its original does, and is then the younger file.
        let written = |file: &Path| file.metadata().and_then(|file| file.created().or_else(|_| file.modified())).ok();
        listing.logs.sort_by_cached_key(|log| (log.start, written(&log.file), log.file.clone()));
        listing
    }
}

impl Log {
    /// The log in `file`, if it is one and has a session in it.
    fn open(file: &Path) -> Result<Option<Self>, Error> {
        let mut lines = Lines::open(file)?;
        let first = lines.next().ok_or_else(|| Error::Empty(file.to_owned()))??;
        let log = |start: Option<Timestamp>, cwd: Option<&str>, origin: Option<Origin>| {
            let site = cwd.map(|cwd| Site { cwd: cwd.to_owned(), origin });
            Some(Self { file: file.to_owned(), site, start: start? })
        };
        Ok(Format::of(&first).and_then(|format| match format {
            Format::Dsh => {
                log(Timestamp::from_millisecond(first["createdAt"].as_i64()?).ok(), first["cwd"].as_str(), None)
            }
            Format::Claude => {
                let row = [first].into_iter().chain(lines.flatten()).find(|row| claude::log::time(row).is_some())?;
                let cwd = row["cwd"].as_str();
                log(claude::log::time(&row), cwd, cwd.and_then(claude::log::origin))
            }
            Format::Codex => log(codex::log::time(&first), codex::log::folder(&first), codex::log::origin(&first)),
        }))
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
