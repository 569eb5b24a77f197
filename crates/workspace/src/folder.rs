//! The disk as the gates see it.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use gates::Files;
use store::{AtPath, Home};
use trace::path;
use walkdir::WalkDir;

use crate::GitFolders;
use crate::git::{Git, TIMEOUT};

const MAX_TEXT_BYTES: u64 = 64 << 20;
const SEARCH_TIME: Duration = Duration::from_secs(1);

/// The files of a working copy, seen from one of its folders.
pub struct Folder {
    /// Where relative paths start.
    pub cwd: PathBuf,
    /// The top of the working copy.
    pub working_copy: PathBuf,
}

impl Folder {
    fn locate(&self, path: &str) -> PathBuf {
        let as_typed = Home::new(&self.cwd).resolve(path);
        // A list of claims written on Windows should verify everywhere.
        if as_typed.exists() { as_typed } else { Home::new(&self.cwd).resolve(&path.replace('\\', "/")) }
    }
}

impl Files for Folder {
    fn exists(&self, path: &str) -> Result<bool, String> {
        match self.locate(path).try_exists() {
            Err(error) if error.kind() == std::io::ErrorKind::NotADirectory => Ok(false),
            answer => answer.at("look at", Path::new(path)).map_err(|error| error.to_string()),
        }
    }

    fn text(&self, path: &str) -> Result<String, String> {
        store::read_text(&self.locate(path), MAX_TEXT_BYTES).map_err(|error| error.to_string())
    }

    fn may_hold(&self, name: &str) -> bool {
        if self.exists(name) != Ok(false) {
            return true;
        }
        let start = Instant::now();
        let walk = WalkDir::new(&self.working_copy).into_iter().filter_entry(|entry| entry.file_name() != ".git");
        // A search that runs out of time has not shown the file to be missing.
        walk.flatten()
            .any(|entry| start.elapsed() > SEARCH_TIME || path::ends_in(&entry.path().to_string_lossy(), name))
    }

    fn has_git_hook(&self, name: &str) -> bool {
        let git = Git::at(&self.working_copy, Instant::now() + TIMEOUT);
        let settings = git.args(["config", "--type=path", "--get-all", "core.hooksPath"]).text().unwrap_or_default();
        // The last is our own, which keeps git from running any.
        let configured = settings.lines().nth_back(1).map(|folder| self.working_copy.join(folder));
        let folder = configured.or_else(|| Some(GitFolders::of(&self.working_copy)?.common.join("hooks")));
        folder.is_some_and(|folder| folder.join(name).is_file())
    }
}
