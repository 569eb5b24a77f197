//! Contents, filed by their hash. They may hold secrets, so only their owner can read them.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use sha2::{Digest, Sha256};
use store::AtPath;

pub(crate) struct Objects {
    pub(crate) folder: PathBuf,
}

pub(crate) fn id_of(content: &[u8]) -> String {
    Sha256::digest(content).iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Objects {
    pub(crate) fn file(&self, id: &str) -> PathBuf {
        self.folder.join(id)
    }

    pub(crate) fn put(&self, content: &[u8]) -> store::Result<String> {
        let id = id_of(content);
        let file = self.file(&id);
        // A power cut can leave an object short, and then it is written again.
        if !self.has(&id, content.len() as u64) {
            let write = || {
                let mut draft = tempfile::NamedTempFile::new_in(&self.folder)?;
                draft.write_all(content)?;
                draft.persist(&file).map(drop).map_err(io::Error::from)
            };
            write().at("write", &file)?;
        }
        Ok(id)
    }

    /// The content, if it is there and whole.
    pub(crate) fn get(&self, id: &str) -> Option<Vec<u8>> {
        fs::read(self.file(id)).ok().filter(|content| id_of(content) == id)
    }

    pub(crate) fn has(&self, id: &str, size: u64) -> bool {
        self.file(id).metadata().is_ok_and(|known| known.len() == size)
    }

    /// The names of all that are there, and of the drafts that a kill has left.
    pub(crate) fn list(&self) -> store::Result<Vec<String>> {
        let listing = fs::read_dir(&self.folder).at("read", &self.folder)?.flatten();
        Ok(listing.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect())
    }

    /// Deletes all the others. No snapshot may be under way.
    pub(crate) fn keep_only(&self, ids: &HashSet<String>) -> store::Result<()> {
        let mut others = self.list()?.into_iter().filter(|id| !ids.contains(id)).map(|id| self.file(&id));
        others.try_for_each(|file| fs::remove_file(&file).at("remove", &file))
    }
}
