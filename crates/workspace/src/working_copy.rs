//! Finding the working copy that a path lies in, from the disk alone.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// Where git keeps its own files for a working copy.
pub struct GitFolders {
    /// Those of this working copy, such as its HEAD.
    pub own: PathBuf,
    /// Those that it shares with the other working copies of its repository, such as the branches.
    pub common: PathBuf,
}

impl GitFolders {
    /// Those of the working copy whose top is `folder`.
    pub fn of(folder: &Path) -> Option<Self> {
        let mut own = folder.join(".git");
        if !own.is_dir() {
            own = folder.join(fs::read_to_string(own).ok()?.strip_prefix("gitdir:")?.trim());
        }
        let common = fs::read_to_string(own.join("commondir")).map_or(own.clone(), |path| own.join(path.trim()));
        Some(Self { own, common })
    }
}

/// Whether `folder` is the top of a working copy of git's.
pub fn is_working_copy(folder: &Path) -> bool {
    folder.join(".git").exists()
}

/// The top of the nearest working copy that `path` lies in.
pub fn working_copy_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| is_working_copy(folder))
}

/// As [`working_copy_of`], for a session that began in the working copy at `home`. A repository or a submodule inside
/// `home` is a part of it, and one made by `git worktree` is not.
pub fn working_copy_for_session(path: &Path, home: &Path) -> Option<PathBuf> {
    if !path.starts_with(home) || is_too_wide(home) {
        return working_copy_of(path).map(Path::to_owned);
    }
    let is_linked = |folder: &Path| GitFolders::of(folder).is_some_and(|git| git.own != git.common);
    path.ancestors().find(|folder| *folder == home || is_linked(folder)).map(Path::to_owned)
}

/// Whether `folder` is or holds the user's home folder, and so is no project.
pub fn is_too_wide(folder: &Path) -> bool {
    static HOME: LazyLock<Option<PathBuf>> = LazyLock::new(|| dunce::canonicalize(std::env::home_dir()?).ok());
    folder.parent().is_none() || HOME.as_ref().is_some_and(|home| home.starts_with(folder))
}
