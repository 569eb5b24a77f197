//! Which skills in projects the agent of this home wrote.
//!
//! A stamp proves nothing in a repository, since a teammate's agent writes the same one, and a name may pass to another
//! skill. So `authored/<name>` lists when each of our skills of that name was created. It does not name the project,
//! whose identity changes when it is moved or gains a remote.

use std::fs;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use store::AtPath;

use crate::skill::iso;
use crate::{Result, Skill};

const MAX_RECORD_BYTES: u64 = 1 << 20;

/// The folder of records. Names have been checked, and writers hold the lock.
pub(crate) struct Authorship(PathBuf);

impl Authorship {
    pub(crate) fn in_folder(store: &Path) -> Self {
        Self(store.join("authored"))
    }

    /// Whether the agent wrote this very skill.
    pub(crate) fn covers(&self, name: &str, skill: &Skill) -> bool {
        skill.created_at().is_some_and(|created| self.read(name).is_ok_and(|times| times.contains(&created)))
    }

    pub(crate) fn add(&self, name: &str, created: Timestamp) -> Result<()> {
        let mut times = self.read(name)?;
        times.push(created);
        self.write(name, &times)
    }

    pub(crate) fn remove(&self, name: &str, created: &[Timestamp]) -> Result<()> {
        let mut times = self.read(name)?;
        times.retain(|time| !created.contains(time));
        self.write(name, &times)
    }

    fn read(&self, name: &str) -> Result<Vec<Timestamp>> {
        match store::read_text(&self.0.join(name), MAX_RECORD_BYTES) {
            Err(error) if error.is_missing() => Ok(Vec::new()),
            text => Ok(text?.lines().filter_map(|line| line.trim().parse().ok()).collect()),
        }
    }

    fn write(&self, name: &str, times: &[Timestamp]) -> Result<()> {
        let file = self.0.join(name);
        if !times.is_empty() {
            store::write_private(&file, times.iter().map(|time| iso(*time) + "\n").collect::<String>())?;
        } else if file.exists() {
            fs::remove_file(&file).at("remove", &file)?;
        }
        Ok(())
    }
}
