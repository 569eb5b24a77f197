use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};

use crate::{AtPath, Error, Result, private};

pub(crate) const PATIENCE: Duration = Duration::from_secs(10);

/// Excludes other threads and processes until it is dropped. The system releases it if the holder dies.
#[derive(Debug)]
pub struct Lock {
    file: File,
}

impl Drop for Lock {
    /// Closing is not enough: a process that another thread is just starting holds a copy of the open file.
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}

impl Lock {
    /// Waits a bounded time for the lock at `path`.
    pub fn acquire(path: &Path) -> Result<Self> {
        Self::acquire_within(path, PATIENCE)
    }

    /// Waits no longer than `patience` for the lock at `path`.
    pub fn acquire_within(path: &Path, patience: Duration) -> Result<Self> {
        Self::wait_for(path, patience, File::try_lock)
    }

    /// As [`Self::acquire_within`], but lets in others who share the lock.
    pub fn share_within(path: &Path, patience: Duration) -> Result<Self> {
        Self::wait_for(path, patience, File::try_lock_shared)
    }

    fn wait_for(
        path: &Path,
        patience: Duration,
        attempt: fn(&File) -> std::result::Result<(), TryLockError>,
    ) -> Result<Self> {
        path.parent().map_or(Ok(()), private::create_folder).at("create", path)?;
        let file = private::file_options().read(true).open(path).at("create", path)?;
        let start = Instant::now();
        loop {
            match attempt(&file) {
                Ok(()) => return Ok(Self { file }),
                Err(TryLockError::Error(cause)) => return Err(cause).at("lock", path),
                Err(TryLockError::WouldBlock) if start.elapsed() > patience => {
                    return Err(Error::Busy(path.to_owned()));
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(2)),
            }
        }
    }
}
