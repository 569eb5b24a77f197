//! What is different about skills in a working copy: anyone may have put a link there, and our records lie elsewhere.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use store::{History, Home};
use trace::text::content_key;
use workspace::Project;

use crate::authorship::Authorship;
use crate::skill::FILE;
use crate::{Error, Result, Skill};

/// The folder in which several hosts look for a project's skills.
const FOLDER: &str = ".agents/skills";
const STORE: &str = "project-skills";

/// One working copy of a project.
pub(crate) struct WorkingCopy {
    home: Home,
    key: String,
    /// Its top, with links resolved.
    top: PathBuf,
}

impl WorkingCopy {
    pub(crate) fn new(home: &Home, project: &Project) -> Self {
        Self { home: home.clone(), key: project.key(), top: real(&project.working_copy) }
    }

    /// Where its skills really lie, or will.
    pub(crate) fn skills_folder(&self, global: &Path) -> Result<PathBuf> {
        let folder = self.resolve(FOLDER.as_ref())?;
        // Hosts offer what lies below the user's own folder in every project.
        let is_users_own = std::env::home_dir().is_some_and(|user| real(&user) == self.top);
        if is_users_own || folder == real(global) { Err(Error::NoProject(folder)) } else { Ok(folder) }
    }

    /// Where `folder` really lies, and the way from there to `root`. The way is relative, so it holds in every clone.
    pub(crate) fn way_from(&self, folder: &Path, root: &Path) -> Option<(PathBuf, PathBuf)> {
        let folder = self.resolve(folder).ok()?;
        let up: PathBuf = folder.strip_prefix(&self.top).ok()?.iter().map(|_| "..").collect();
        Some((folder, up.join(root.strip_prefix(&self.top).ok()?)))
    }

    /// Where a folder below the top really lies. A link on the way is followed only if it stays in the working copy.
    fn resolve(&self, below: &Path) -> Result<PathBuf> {
        let mut folder = self.top.clone();
        for part in below {
            folder.push(part);
            if !self.admits(&folder) {
                return Err(Error::LeadsOutside(folder));
            }
            folder = real(&folder);
        }
        Ok(folder)
    }

    /// Whether `path`, in a folder that is admitted, is anything but a link that leads out or into git's own files.
    pub(crate) fn admits(&self, path: &Path) -> bool {
        let is_inside = |target: PathBuf| {
            let below = target.strip_prefix(&self.top);
            below.is_ok_and(|below| !below.iter().any(|part| part.eq_ignore_ascii_case(".git")))
        };
        !path.is_symlink() || dunce::canonicalize(path).is_ok_and(is_inside)
    }

    fn store(&self) -> PathBuf {
        self.home.own(STORE).join("v1")
    }

    /// The folder in the home for the ledger and the archive, which all copies of a project share.
    pub(crate) fn state(&self) -> PathBuf {
        self.store().join(&self.key)
    }

    pub(crate) fn authorship(&self) -> Authorship {
        Authorship::in_folder(&self.store())
    }

    /// Each copy has a history of its own, or an undo in one worktree would bring in the text of another.
    pub(crate) fn history(&self) -> History {
        History::new(&self.home, &format!("{STORE}/{}", content_key(self.top.to_string_lossy().as_bytes())))
    }

    /// Erases the history of the skill `name` in every working copy, and the record of its author. `created` tells it
    /// from its namesakes in other projects.
    pub(crate) fn forget(&self, name: &str, mut created: Vec<Timestamp>) -> Result<()> {
        created.extend(creation_of(&self.history(), name));
        let histories = History::new(&self.home, STORE);
        for item in histories.items().iter().filter(|item| item.ends_with(&format!("/{name}"))) {
            if creation_of(&histories, item).is_some_and(|time| created.contains(&time)) {
                histories.erase(item)?;
            }
        }
        self.authorship().remove(name, &created)
    }
}

/// When the skill whose history is `item` was created.
fn creation_of(history: &History, item: &str) -> Option<Timestamp> {
    Skill::parse(store::decode(history.current(item).ok()?.get(FILE)?)?).created_at()
}

fn real(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}
