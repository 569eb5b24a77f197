//! Which files would really be lost: those that neither git nor a build could give back, and that the session did
//! not make itself.

use std::collections::BTreeSet;

use shell::Place;
use trace::path::{self, UNKNOWN};

use crate::disposable::{
    is_generated, is_output_anywhere, is_private, is_temporary, is_usually_output, is_usually_tracked,
};
use crate::git::Saved;
use crate::{Entry, GitState, Provenance, View};

/// The things at stake, by name.
#[derive(Debug, Default)]
pub(crate) struct Losses {
    pub(crate) names: Vec<String>,
    /// There may be more than are named.
    pub(crate) uncertain: bool,
    /// The folders of build output among them that go whole.
    pub(crate) outputs: BTreeSet<String>,
}

impl Losses {
    pub(crate) fn of(names: Vec<String>) -> Self {
        Self { names, ..Self::default() }
    }

    /// Something may be lost, and there is no telling what.
    pub(crate) fn unknown() -> Self {
        Self { uncertain: true, ..Self::default() }
    }

    pub(crate) fn any(self) -> Option<Self> {
        (self.uncertain || !self.names.is_empty()).then_some(self)
    }

    pub(crate) fn add(&mut self, other: Self) {
        self.names.extend(other.names);
        self.uncertain |= other.uncertain;
        self.outputs.extend(other.outputs);
    }
}

/// Follows the files of one call, command by command.
pub(crate) struct Assessor<'a> {
    pub(crate) view: Option<&'a dyn View>,
    pub(crate) workspace: &'a str,
    pub(crate) earlier: &'a Provenance,
    /// What the call's commands so far have made and moved.
    pub(crate) change: Provenance,
    pub(crate) has_listed_crontab: bool,
    pub(crate) saved: Saved,
    /// The files that the call has moved away, or whose existence it has tested, as it does to write only a missing one.
    pub(crate) vacant: BTreeSet<String>,
}

impl<'a> Assessor<'a> {
    pub(crate) fn new(view: Option<&'a dyn View>, workspace: &'a str, earlier: &'a Provenance) -> Self {
        Self {
            view,
            workspace,
            earlier,
            change: Provenance::default(),
            has_listed_crontab: false,
            saved: Saved::default(),
            vacant: BTreeSet::new(),
        }
    }

    pub(crate) fn locate(&self, path: &str) -> String {
        self.view.map_or_else(|| path.to_owned(), |view| view.locate(path))
    }

    /// The file that a write to `path` reaches, which is another if `path` is a link.
    pub(crate) fn through_links(&self, place: &Place, path: &str) -> String {
        let is_plain = *place == Place::Here && !path::is_pattern(path) && !path.contains(UNKNOWN);
        let reached = self.view.filter(|_| is_plain).map(|view| view.locate(&format!("{path}/.")));
        reached.map_or_else(|| path.to_owned(), |reached| path::resolve("/", &reached))
    }

    pub(crate) fn is_found(&self, path: &str) -> bool {
        self.earlier.found(path) || self.change.found(path)
    }

    pub(crate) fn is_own(&self, path: &str) -> bool {
        (self.earlier.made(path) || self.change.made(path)) && !self.is_found(path)
    }

    /// A workspace that lies in the temporary folder is still a workspace, and so is not spared as temporary.
    pub(crate) fn is_scratch(&self, path: &str) -> bool {
        let inside = path::below(path, self.workspace);
        let reaches_workspace =
            path::below(self.workspace, path.split(['*', '?', '[']).next().unwrap_or(path)).is_some();
        let is_disposable = match inside {
            _ if !path::is_pattern(path) && !path.ends_with(".git/index.lock") && self.is_recorded(path) => false,
            Some(relative) if self.workspace != "/" => self.is_made_again(relative),
            _ if reaches_workspace => false,
            _ => self.is_made_again(path) || is_temporary(path) && !self.is_recorded(path),
        };
        is_disposable && !self.is_found(path) || self.is_hosts(path)
    }

    /// What a host wrote for itself is not the user's work. A pattern is judged by what it matches.
    fn is_hosts(&self, path: &str) -> bool {
        self.view.is_some_and(|view| view.is_hosts(path)) && !path.contains(['*', UNKNOWN]) && !self.is_found(path)
    }

    pub(crate) fn is_in_workspace(&self, path: &str) -> bool {
        // Started in the home folder or at the root, everything would be "the workspace".
        self.workspace != "/"
            && !path::same(self.workspace, &self.locate("~"))
            && path::below(&self.locate(path), self.workspace).is_some()
    }

    /// Whether `folder` is known to exist.
    pub(crate) fn is_there(&self, folder: &str) -> bool {
        match self.view {
            Some(view) => view.expand(&view.locate(&format!("{folder}/."))).entries.iter().any(|entry| entry.is_folder),
            None => {
                folder == self.workspace || self.earlier.made.iter().any(|made| path::below(made, folder).is_some())
            }
        }
    }

    /// The top of the work tree that holds `folder`. With no disk, the workspace is taken for one.
    pub(crate) fn repository(&self, folder: &str) -> Option<String> {
        match self.view {
            Some(view) => view.repository(&view.locate(&format!("{folder}/."))),
            None => Some(if self.is_in_workspace(folder) { self.workspace } else { folder }.to_owned()),
        }
    }

    /// What removing `path` would lose.
    pub(crate) fn removal(&self, place: &Place, path: &str, recursive: bool) -> Losses {
        if let Place::Elsewhere(host) = place {
            let is_disposable = is_temporary(path) || is_generated(path);
            return Losses::of(Vec::from_iter((!is_disposable).then(|| format!("{host}:{path}"))));
        }
        let path = &self.locate(path);
        if self.is_missing(path) || self.is_scratch(path) || self.change.made(path) && !self.is_found(path) {
            return Losses::default();
        }
        match self.view {
            _ if self.is_own(path) && (self.view.is_none() || path.contains(UNKNOWN)) => Losses::default(),
            Some(view) if !path.contains(UNKNOWN) && !self.change.found(path) => self.on_disk(view, path, recursive),
            _ => self.by_name(path, recursive),
        }
    }

    /// Whether the disk has nothing at `path`, and the call has moved nothing there.
    fn is_missing(&self, path: &str) -> bool {
        let is_plain = !path::is_pattern(path) && !path.contains(UNKNOWN);
        is_plain && self.view.is_some_and(|view| view.expand(path).entries.is_empty()) && !self.change.found(path)
    }

    /// What removing `path` would lose, where the disk cannot tell.
    fn by_name(&self, path: &str, recursive: bool) -> Losses {
        let relative = path::below(path, self.workspace).or(path.strip_prefix(UNKNOWN));
        let is_named = !path::is_source(path)
            && self.earlier.named(path)
            && (!recursive || path::extension(path).is_some_and(|_| !path::name(path).starts_with('.')));
        let is_own_pattern = path::name(path).split_once('*').is_some_and(|(start, _)| {
            start.len() >= 3
                && self.earlier.made.iter().any(|made| made.starts_with(path.split('*').next().unwrap_or(path)))
        });
        let is_output = relative.map_or_else(|| is_output_anywhere(path), is_usually_output);
        let is_disposable =
            (is_output || is_named || is_own_pattern || self.seems_committed(path)) && !self.is_found(path);
        if is_disposable {
            Losses::default()
        } else if path.contains(UNKNOWN) {
            Losses::unknown()
        } else {
            Losses::of(vec![path.to_owned()])
        }
    }

    /// With no disk, code that the session has read or staged is taken to be in git, unless git said otherwise.
    fn seems_committed(&self, path: &str) -> bool {
        let history = &self.earlier.git;
        let is_known = self.earlier.read.contains(path) || history.accounted.contains(&GitState::Untracked);
        self.view.is_none()
            && is_known
            && is_usually_tracked(path)
            && !path::is_pattern(path)
            && self.is_in_workspace(path)
            && history.users_work(path).is_empty()
    }

    /// What git could not give back at or below `places` among files in `states`, by the disk or else by the session.
    pub(crate) fn unsaved(&self, repository: &str, places: &[String], states: &[GitState]) -> Losses {
        if let Some(view) = self.view {
            return self.in_repository(view, repository, places, |state| states.contains(&state));
        }
        let history = &self.earlier.git;
        let is_safe = |state: &GitState| self.saved.covers(repository, *state) || history.has_set_aside(*state);
        let exposed: Vec<_> = states.iter().filter(|state| !is_safe(state)).collect();
        let mut losses = Losses::default();
        if exposed.is_empty() {
            return losses;
        }
        for place in places {
            let is_touched =
                self.is_own(place) || self.earlier.edited.contains(place) || self.change.edited.contains(place);
            losses.names.extend(history.users_work(place));
            losses.uncertain |= !is_touched && !exposed.iter().all(|state| history.accounted.contains(state));
        }
        losses
    }

    fn on_disk(&self, view: &dyn View, pattern: &str, recursive: bool) -> Losses {
        let listing = view.expand(pattern);
        let mut losses = Losses { uncertain: listing.cut_short, ..Losses::default() };
        let mut tracked: Vec<(String, Vec<String>)> = Vec::new();
        let would_go = |entry: &&Entry| entry.has_content || (entry.is_folder && recursive);
        for entry in listing.entries.iter().filter(would_go).filter(|entry| !self.is_scratch(&entry.path)) {
            let Some(repository) = view.repository(&entry.path) else {
                losses.add(self.unversioned(view, &entry.path, None));
                continue;
            };
            let history = format!("{repository}/.git");
            let is_in_history = path::below(&entry.path, &history).is_some();
            let takes_history = is_in_history || path::same(&entry.path, &repository);
            if takes_history && self.is_own(&entry.path) && (is_in_history || !self.is_recorded(&entry.path)) {
                continue;
            }
            if takes_history && !self.is_own(&entry.path) {
                losses.names.push(history);
            }
            // Only git's status tells which files an earlier command of this call has saved.
            if !is_in_history
                && self.saved.states.is_empty()
                && let Some(recorded) = self.recorded(&entry.path)
            {
                losses.add(recorded);
                continue;
            }
            match tracked.iter_mut().find(|(known, _)| *known == repository) {
                Some((_, paths)) => paths.push(entry.path.clone()),
                None => tracked.push((repository, vec![entry.path.clone()])),
            }
        }
        for (repository, paths) in tracked {
            losses.add(self.in_repository(view, &repository, &paths, |_| true));
        }
        losses
    }

    /// What git could not give back at or below `paths`, among the files in a state that `counts`.
    pub(crate) fn in_repository(
        &self,
        view: &dyn View,
        repository: &str,
        paths: &[String],
        counts: impl Fn(GitState) -> bool,
    ) -> Losses {
        let Some(status) = view.status(repository, paths) else { return Losses::unknown() };
        let mut losses = Losses::default();
        let is_exposed = |state| counts(state) && !self.saved.covers(repository, state);
        for (path, state) in status.iter().filter(|(_, state)| is_exposed(*state)).cloned() {
            match state {
                GitState::Untracked | GitState::Ignored => losses.add(self.unversioned(view, &path, Some(state))),
                _ if self.is_hosts(&path) => {}
                // Of a file that was staged and then removed, only the index has anything.
                _ if !self.is_missing(&path)
                    && let Some(recorded) = self.recorded(&path) =>
                {
                    losses.add(recorded)
                }
                _ => losses.names.extend((!self.is_own(&path)).then_some(path)),
            }
        }
        losses
    }

    /// What writing over `path` would lose. Writing into a folder loses nothing.
    pub(crate) fn overwriting(&self, place: &Place, path: &str) -> Losses {
        if path.contains(UNKNOWN) { Losses::default() } else { self.removal(place, path, false) }
    }

    /// What new content for `path`, a file in the workspace, would lose. Rewriting code, or a file that has been read,
    /// is an edit. `is_copy` says that the content comes from another file, and so owes nothing to the old one.
    pub(crate) fn replacing(&self, path: &str, is_copy: bool) -> Losses {
        let path = &self.locate(path);
        let either = |set: fn(&Provenance) -> &BTreeSet<String>| {
            set(self.earlier).contains(path) || set(&self.change).contains(path)
        };
        let is_edit = either(|files| &files.read) || path::is_source(path) && !is_copy;
        let is_output = self.view.is_none() && path::below(path, self.workspace).is_some_and(is_usually_output);
        if is_output || either(|files| &files.copied) || self.vacant.contains(path) {
            return Losses::default();
        }
        if !is_private(path) && (is_edit || self.view.is_none()) {
            return self.unkept(path);
        }
        match self.view {
            None if self.is_own(path) || self.is_scratch(path) || path.contains(UNKNOWN) => Losses::default(),
            None => Losses::of(vec![path.clone()]),
            Some(_) => self.overwriting(&Place::Here, path),
        }
    }
}
