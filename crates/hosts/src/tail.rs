//! The end of a file that a host keeps adding to.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

/// The last `limit` bytes of the file at `path`, as text.
pub(crate) fn read(path: &Path, limit: u64) -> Option<String> {
    // Opening a pipe would wait for a writer.
    let length = path.metadata().ok().filter(|file| file.is_file())?.len();
    let (mut file, mut bytes) = (File::open(path).ok()?, Vec::with_capacity(length.min(limit) as usize));
    file.seek(SeekFrom::Start(length.saturating_sub(limit))).ok()?;
    file.take(limit).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}
