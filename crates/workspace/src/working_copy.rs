//! Finding the working copy that a path lies in, from the disk alone.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// Where git keeps its own files for a working copy.
pub struct GitFolders {
    /// Those of this working copy, such as its HEAD.
    pub own: PathBuf,
    /// Those that it shares with the other work trees of its repository, such as the branches.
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

/// The top of the working copy that `path` lies in, for a session that began in the one at `home`. A repository or a
/// submodule inside `home` is a part of it, and a further work tree is not.
pub fn working_copy(path: &Path, home: &Path) -> Option<PathBuf> {
    let is_inside = path.starts_with(home) && !is_too_wide(home);
    let is_a_top = |folder: &&Path| match is_inside {
        true => *folder == home || GitFolders::of(folder).is_some_and(|git| git.own != git.common),
        false => folder.join(".git").exists(),
    };
    path.ancestors().find(is_a_top).map(Path::to_owned)
}

/// Whether `folder` is or holds the user's home folder, and so is no project.
pub fn is_too_wide(folder: &Path) -> bool {
    static HOME: LazyLock<Option<PathBuf>> = LazyLock::new(|| dunce::canonicalize(std::env::home_dir()?).ok());
    folder.parent().is_none() || HOME.as_ref().is_some_and(|home| home.starts_with(folder))
}
