use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};

use crate::{AtPath, Error, Result};

const PATIENCE: Duration = Duration::from_secs(10);

/// Excludes other threads and processes until it is dropped. The system releases it if the holder dies.
#[derive(Debug)]
pub struct Lock {
    _file: File,
}

impl Lock {
    /// Waits a bounded time for the lock at `path`.
    pub fn acquire(path: &Path) -> Result<Self> {
        path.parent().map_or(Ok(()), fs::create_dir_all).at("create", path)?;
        let file = File::options().create(true).truncate(false).write(true).open(path).at("create", path)?;
        let start = Instant::now();
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Self { _file: file }),
                Err(TryLockError::Error(cause)) => return Err(cause).at("lock", path),
                Err(TryLockError::WouldBlock) if start.elapsed() > PATIENCE => {
                    return Err(Error::Busy(path.to_owned()));
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(2)),
            }
        }
    }
}
