use std::path::{Path, PathBuf};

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
