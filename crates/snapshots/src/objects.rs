//! Contents, filed by their hash. They may hold secrets, so only their owner can read them.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use store::AtPath;

pub(crate) struct Objects {
    pub(crate) folder: PathBuf,
}

pub(crate) fn id_of(content: &[u8]) -> String {
    Sha256::digest(content).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Makes a folder that no one else can enter.
pub(crate) fn create_private(folder: &Path) -> store::Result<()> {
    folder.parent().map_or(Ok(()), fs::create_dir_all).at("create", folder)?;
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).at("create", folder)
}

impl Objects {
    pub(crate) fn file(&self, id: &str) -> PathBuf {
        self.folder.join(id)
    }

    pub(crate) fn put(&self, content: &[u8]) -> store::Result<String> {
        let id = id_of(content);
        let file = self.file(&id);
        // A power cut can leave an object short, and then it is written again.
        if !file.metadata().is_ok_and(|known| known.len() == content.len() as u64) {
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

    /// Deletes all the others, and the drafts that a kill has left. No snapshot may be under way.
    pub(crate) fn keep_only(&self, ids: &HashSet<String>) -> store::Result<()> {
        for entry in fs::read_dir(&self.folder).at("read", &self.folder)?.flatten() {
            if !ids.contains(&*entry.file_name().to_string_lossy()) {
                fs::remove_file(entry.path()).at("remove", &entry.path())?;
            }
        }
        Ok(())
    }
}
