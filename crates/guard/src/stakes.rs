//! What would be lost at a path by the record of the snapshots, or by the disk where there is no record.

use trace::path;

use crate::disposable::{
    is_generated, is_ignored_output, is_marked_as_recreated, is_private, is_remade, output_folder,
};
use crate::losses::{Assessor, Losses};
use crate::{Entry, GitState, Stake, View};

impl Assessor<'_> {
    /// Whether the snapshots know whose the files at `path` are, so that neither names nor the session need be asked.
    pub(crate) fn is_recorded(&self, path: &str) -> bool {
        let is_followed = |view: &dyn View| view.record().is_some_and(|record| record.follows(path));
        self.view.is_some_and(is_followed) && !path.contains(path::UNKNOWN)
    }

    /// What removing `path` would lose, if the snapshots follow it.
    pub(crate) fn recorded(&self, path: &str) -> Option<Losses> {
        Some(self.losses_of(self.stakes(path)?, path))
    }

    /// What is at `path` and could not be brought back if it were written over, however harmless that may be meant.
    pub(crate) fn unkept(&self, path: &str) -> Losses {
        let path = &self.locate(path);
        let is_a_file = self.view.is_some_and(|view| view.expand(path).entries.iter().any(|entry| entry.has_content));
        let stakes = is_a_file.then(|| self.stakes(path)).flatten().unwrap_or_default();
        self.losses_of(stakes.into_iter().filter(|stake| !stake.is_kept).collect(), path)
    }

    fn stakes(&self, path: &str) -> Option<Vec<Stake>> {
        let mut stakes = self.view?.record().filter(|_| self.is_recorded(path))?.at_stake(path)?;
        // The snapshots keep no history, so only the session knows that a repository is its own.
        stakes.retain(|stake| !(path::name(&stake.path) == ".git" && self.is_own(&stake.path)));
        Some(stakes)
    }

    /// The files at or below `path`, of which git has no copy, that are neither made again nor the session's.
    pub(crate) fn unversioned(&self, view: &dyn View, path: &str, state: Option<GitState>) -> Losses {
        if let Some(losses) = self.recorded(path) {
            return losses;
        }
        let is_marked = |folder: &str| {
            // Most folders have neither marker, and so need not be listed.
            let has = |marker: &str| !view.expand(&format!("{folder}/{marker}")).entries.is_empty();
            let says_so = || {
                let children = view.expand(&format!("{folder}/*")).entries;
                is_marked_as_recreated(children.iter().map(|child| path::name(&child.path)))
            };
            path::below(self.workspace, folder).is_none() && (has("pyvenv.cfg") || has("CACHEDIR.TAG")) && says_so()
        };
        if path.rmatch_indices('/').any(|(end, _)| is_marked(&path[..end])) && !self.is_found(path) {
            return Losses::default();
        }
        let skip = |path: &str| self.is_scratch(path) || is_marked(path) && !self.is_found(path);
        let listing = view.files(path, &skip);
        let is_ours = |file: &Entry| {
            let was_born_in_a_call = file.born.is_some_and(|born| self.earlier.ran_at(born));
            self.is_own(&file.path) || (was_born_in_a_call && !self.is_found(&file.path))
        };
        let is_output = |file: &str| {
            let relative = self.relative(file);
            !is_private(file)
                && (is_generated(relative) || state != Some(GitState::Untracked) && is_ignored_output(relative))
        };
        let files = listing.entries.into_iter().filter(|file| file.has_content && !is_ours(file));
        let stakes = files.map(|file| Stake { is_output: is_output(&file.path), is_kept: false, path: file.path });
        let losses = self.losses_of(stakes.collect(), path);
        let is_waived = self.is_own(path)
            || output_folder(&format!("{}/", self.relative(path))).is_some_and(|it| self.is_given_up(it));
        Losses { uncertain: listing.cut_short && !is_waived, ..losses }
    }

    /// Build output that is not kept is asked about until the user has once agreed to lose its whole folder.
    fn losses_of(&self, stakes: Vec<Stake>, removed: &str) -> Losses {
        let mut losses = Losses::default();
        let mut known = std::collections::HashMap::new();
        for Stake { path, is_output, .. } in stakes {
            let as_folder = format!("{}/", self.relative(&path));
            if let Some(folder) = output_folder(&as_folder).filter(|_| is_output) {
                if *known.entry(folder.to_owned()).or_insert_with(|| self.is_given_up(folder)) {
                    continue;
                }
                let goes_whole = path::below(&path::resolve(self.workspace, folder), removed).is_some();
                losses.outputs.extend(goes_whole.then(|| folder.to_owned()));
            }
            losses.names.push(path);
        }
        losses
    }

    fn is_given_up(&self, folder: &str) -> bool {
        self.view.and_then(View::record).is_some_and(|record| record.is_given_up(folder))
    }

    fn relative<'p>(&self, path: &'p str) -> &'p str {
        path::below(path, self.workspace).unwrap_or(path)
    }

    /// Whether the name alone says that a tool makes `path` again. With a disk to ask, only the surest names count.
    pub(crate) fn is_made_again(&self, path: &str) -> bool {
        if self.view.is_none() || path.contains(path::UNKNOWN) { is_generated(path) } else { is_remade(path) }
    }
}
