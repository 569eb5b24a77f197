//! All that a rule may know besides the call. Each fact is asked for only once a trigger has matched.

use gates::{ChangedFile, Ledger};
use guard::View;
use trace::path;

/// The working copy in which a call is judged. A condition whose fact is missing does not hold, but for `require`.
#[derive(Clone, Copy, Default)]
pub struct Scene<'a> {
    /// Its top, with links resolved.
    pub root: &'a str,
    /// The same, spelt as the calls spell it.
    pub workspace: &'a str,
    /// The tops of the other working copies that the call reaches into, which have rules and checks of their own.
    pub others: &'a [&'a str],
    /// Without a disk, links and patterns are taken as they are written.
    pub view: Option<&'a dyn View>,
    /// Its branches and the texts of its files.
    pub checkout: Option<&'a dyn Checkout>,
    /// What has passed. Without it, nothing has.
    pub ledger: Option<&'a Ledger>,
    /// What the turn has done to its files so far, with their lines.
    pub turn: Option<&'a dyn Fn() -> Vec<ChangedFile>>,
}

/// What git and the disk say. Paths are absolute, and a `folder` is any in the repository, which need not exist yet.
pub trait Checkout {
    /// The branch that is checked out.
    fn branch(&self, folder: &str) -> Option<String>;

    /// The one that was before it.
    fn previous_branch(&self, _folder: &str) -> Option<String> {
        None
    }

    /// All the local ones.
    fn branches(&self, folder: &str) -> Vec<String> {
        Vec::from_iter(self.branch(folder))
    }

    /// The branches of the remote that the settings send `branch` to, if that is not only its namesake.
    fn push_targets(&self, _folder: &str, _branch: &str) -> Option<Vec<String>> {
        None
    }

    /// The text of a file.
    fn text(&self, _file: &str) -> Option<String> {
        None
    }
}

impl<'a> Scene<'a> {
    /// A working copy of which nothing is known but its top.
    pub fn at(root: &'a str) -> Self {
        Self { root, workspace: root, ..Self::default() }
    }

    /// `path` from the project's root, if it is inside.
    pub(crate) fn inside<'p>(&self, path: &'p str) -> Option<&'p str> {
        path::below(path, self.root).or_else(|| path::below(path, self.workspace))
    }

    /// Whether a command in `folder` works on this working copy, or may.
    pub(crate) fn is_worked_on_from(&self, folder: &str) -> bool {
        let is_nearer = |other: &&str| other.len() > self.workspace.len() && path::below(folder, other).is_some();
        let is_inside = self.inside(folder).is_some()
            || self.view.is_some_and(|view| self.inside(&view.locate(&format!("{folder}/."))).is_some());
        folder.contains(path::UNKNOWN) || (is_inside && !self.others.iter().any(is_nearer))
    }

    /// Whether anything is at `path`, if the disk can tell.
    pub(crate) fn has(&self, path: &str) -> Option<bool> {
        self.view.map(|view| !view.expand(path).entries.is_empty())
    }

    pub(crate) fn text(&self, file: &str) -> Option<String> {
        self.checkout?.text(file)
    }
}
