//! Finding recorded sessions, and telling their formats apart.

use std::path::{Path, PathBuf};

use crate::dsh::log;
use crate::lines::Lines;
use crate::{Error, Transcript, runs};

/// The session logs below `folder`, oldest session first.
pub fn logs_below(folder: &Path) -> Vec<PathBuf> {
    log::below(folder)
}

/// The sessions in a host's log or a file of runs, which may be compressed with zstd or gzip.
pub fn read(path: &Path) -> Result<Box<dyn Iterator<Item = Result<Transcript, Error>>>, Error> {
    let mut lines = Lines::open(path)?;
    let first = lines.next().ok_or_else(|| Error::Empty(path.to_owned()))??;
    if log::is_header(&first) {
        return Ok(Box::new([log::read(&first, lines)].into_iter()));
    }
    let mut first = Some(Ok(first));
    Ok(Box::new(std::iter::from_fn(move || {
        let line = first.take().or_else(|| lines.next())?;
        Some(line.and_then(|run| runs::read(run).map_err(|problem| lines.error(problem))))
    })))
}
