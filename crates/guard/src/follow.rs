//! Keeping up with a call: what each of its commands makes, reads, moves and saves, for the later ones' sake.

use trace::path::{self, UNKNOWN};
use trace::shell::{Command, Effect, Link, Place};

use crate::Entry;
use crate::disposable::{is_private, is_usually_tracked};
use crate::git::{self, Saved};
use crate::losses::Assessor;

const READERS: &str = "cat head tail sed awk jq yq nl bat sort uniq tr cut grep envsubst get-content gc";
const COPIERS: &str = "cp mv copy-item cpi move-item mi";
const TESTS: &str = "test [ [[ test-path";
/// More words than this in one command are not looked up.
const MAX_FILES: usize = 16;

impl Assessor<'_> {
    /// Notes what a command does, so that a later one may remove or replace what is then safe.
    pub(crate) fn follow(&mut self, command: &Command) {
        self.has_listed_crontab |= command.is("crontab") && command.has("-l");
        if command.place == Place::Here {
            self.follow_operands(command);
            if command.is("git") && !command.only_looks() {
                self.follow_git(command);
            }
            command.effects.iter().for_each(|effect| self.follow_effect(effect));
        }
        // What comes next runs even if the saving failed.
        if command.masked && !matches!(command.link, Link::And | Link::Pipe) {
            self.saved = Saved::default();
        }
    }

    /// Notes that `words` were read, as far as they name files.
    pub(crate) fn follow_reading(&mut self, words: impl Iterator<Item = String>) {
        let files = self.files_among(words);
        self.change.read.extend(files);
    }

    /// Any other word may be a pattern or a secret, and is not kept.
    fn files_among(&self, words: impl Iterator<Item = String>) -> Vec<String> {
        let is_file = |path: &String| match self.view {
            Some(view) => view.expand(path).entries.iter().any(|entry| entry.has_content),
            None => is_usually_tracked(path) || is_private(path),
        };
        let plain = words.take(MAX_FILES).filter(|word| !path::is_pattern(word) && !word.contains(char::is_control));
        plain.map(|word| self.locate(&word)).filter(is_file).collect()
    }

    fn follow_operands(&mut self, command: &Command) {
        let operands = || command.operands("").into_iter().map(|word| command.resolve(word.trim_matches(['"', '\''])));
        if command.is(READERS) && !(command.is("sed") && command.has("-i --in-place")) {
            self.follow_reading(command.reads.iter().cloned());
        } else if command.is(TESTS) {
            let files = self.files_among(operands());
            self.tested.extend(files);
        } else if command.is(COPIERS) {
            let files = self.files_among(operands().rev().skip(1));
            self.change.copied.extend(files);
        }
    }

    fn follow_git(&mut self, command: &Command) {
        let folder = git::folder(command);
        let Some(repository) = self.repository(&folder) else { return };
        self.change.git.branches.extend(git::new_branch(command));
        if git::stashes(command) {
            let taken = self.unsaved(&repository, std::slice::from_ref(&repository), &git::stashed_states(command));
            // With no disk, only what is known to be the user's counts against it.
            let is_own = taken.names.is_empty() && (self.view.is_none() || !taken.uncertain);
            self.change.git.stashed_own_work = Some(is_own && self.change.git.stashed_own_work != Some(false));
        }
        self.saved.follow(
            command,
            &repository,
            self.locate(&format!("{folder}/.")).trim_end_matches("/.") == repository,
        );
        if self.view.is_none() && repository == self.workspace {
            self.remember_saved(command, &folder);
        }
    }

    /// With no disk, later calls have only this to tell them what was saved.
    fn remember_saved(&mut self, command: &Command, folder: &str) {
        let states = self.saved.states.clone();
        match command.subcommand() {
            "add" => self.follow_reading(command.operands("-C").into_iter().map(|word| path::resolve(folder, word))),
            "commit" => self.change.git.accounted.extend(states),
            "stash" if git::stashes(command) || git::is_stash(command, "pop apply") => {
                self.change.git.set_aside = Some(states)
            }
            _ => {}
        }
    }

    pub(crate) fn follow_effect(&mut self, effect: &Effect) {
        let path = self.locate(effect.path());
        if effect.is_void() || path.starts_with(UNKNOWN) {
            return;
        }
        if path::is_pattern(&path) {
            return self.follow_pattern(effect, path);
        }
        let there = self.view.map(|view| view.expand(&path).entries.pop());
        let is_ours = |entry: &Entry| {
            self.is_own(&path) || self.is_scratch(&path) || entry.born.is_some_and(|born| self.earlier.ran_at(born))
        };
        match (effect, there) {
            (Effect::Delete { .. }, _) => {}
            (Effect::Move { from, .. }, there) => {
                let is_folder = there.flatten().is_some_and(|entry| entry.is_folder)
                    || self.change.made.contains(&path) && path::extension(&path).is_none();
                if self.removal(&Place::Here, from, true).any().is_some() {
                    self.change.found.insert(if is_folder && !path::is_pattern(from) {
                        path::resolve(&path, path::name(from))
                    } else {
                        path
                    });
                }
            }
            // An edit replaces the file, and so gives it a new birth time. It is the user's all the same.
            (_, Some(Some(entry))) if !entry.is_folder && !is_ours(&entry) => _ = self.change.found.insert(path),
            (Effect::Change(_), None) => _ = self.change.edited.insert(path),
            (_, Some(Some(_))) => {}
            (_, None) if path == self.workspace => {}
            _ => _ = self.change.made.insert(path),
        }
    }

    /// Files that are moved by a pattern are as much the user's in their new folder.
    fn follow_pattern(&mut self, effect: &Effect, pattern: String) {
        let Effect::Move { from, .. } = effect else { return };
        let moved = self.removal(&Place::Here, from, true);
        let folder = path::resolve(&pattern, "..");
        self.change.found.extend(moved.names.iter().map(|file| path::resolve(&folder, path::name(file))));
        self.change.found.extend(moved.any().map(|_| pattern));
    }
}
