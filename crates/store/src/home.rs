use std::path::{Path, PathBuf};

use crate::{Result, private, write, write_private};

/// The folders in the home that are ours. The home itself and its `skills` are DSH's too.
const OWN_FOLDERS: [&str; 3] = ["steersman", "cybernetics", "self-evolve"];

/// The folder that holds the one store of all hosts, and the places in it that are ours. It is DSH's home too.
#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    /// The home at `path`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// `$DSH_HOME`, else `~/.dsh`.
    pub fn from_environment() -> Option<Self> {
        let named = std::env::var("DSH_HOME").ok().filter(|path| !path.trim().is_empty());
        let path = expand_tilde(Path::new(named.as_deref().unwrap_or("~/.dsh")))?;
        std::path::absolute(path).ok().map(Self)
    }

    /// The home itself.
    pub fn root(&self) -> &Path {
        &self.0
    }

    /// A file or folder in `<home>/steersman`.
    pub fn own(&self, name: &str) -> PathBuf {
        self.0.join("steersman").join(name)
    }

    /// The lock that guards the writers of one store.
    pub fn lock(&self, store: &str) -> PathBuf {
        self.own("locks").join(format!("{store}.lock"))
    }

    /// Closes our folders to other users, if they are open.
    pub fn make_private(&self) {
        OWN_FOLDERS.iter().for_each(|folder| private::tighten(&self.0.join(folder)));
    }

    /// Writes a file that may lie in one of our folders, where it is private, or elsewhere, as in a repository.
    pub fn write(&self, path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
        if self.owns(path) { write_private(path, content) } else { write(path, content) }
    }

    /// Makes a folder, which is private if it lies in one of ours.
    pub fn create_folder(&self, path: &Path) -> std::io::Result<()> {
        if self.owns(path) { private::create_folder(path) } else { std::fs::create_dir_all(path) }
    }

    fn owns(&self, path: &Path) -> bool {
        OWN_FOLDERS.iter().any(|folder| path.starts_with(self.0.join(folder)))
    }

    /// A path from the settings: `~` is the user's folder, and a relative path starts at the home.
    pub fn resolve(&self, setting: &str) -> PathBuf {
        self.0.join(expand_tilde(Path::new(setting)).unwrap_or_else(|| setting.into()))
    }
}

fn expand_tilde(path: &Path) -> Option<PathBuf> {
    match path.strip_prefix("~") {
        Ok(rest) => Some(std::env::home_dir()?.join(rest)),
        Err(_) => Some(path.to_owned()),
    }
}
