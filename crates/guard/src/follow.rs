//! Keeping up with a call: what each of its commands makes, reads, moves and saves, for the later ones' sake.

use shell::{Command, Effect, Kind, Link, Place};
use trace::path::{self, UNKNOWN};

use crate::disposable::{is_private, is_usually_tracked};
use crate::git::{self, Saved};
use crate::losses::Assessor;

/// More words than this in one command are not looked up.
const MAX_FILES: usize = 16;

impl Assessor<'_> {
    /// Notes what a command does, so that a later one may remove or replace what is then safe.
    pub(crate) fn follow(&mut self, command: &Command) {
        self.has_listed_crontab |= command.is("crontab") && command.has("-l");
        if command.place == Place::Here {
            self.follow_operands(command);
            if command.is("git") && !command.only_reads() {
                self.follow_git(command);
            }
            for effect in &command.effects {
                self.follow_effect(effect);
            }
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
        plain.map(|word| self.through_links(&Place::Here, &word)).filter(is_file).collect()
    }

    fn follow_operands(&mut self, command: &Command) {
        let operands = || command.operands().into_iter().map(|word| command.resolve(word.trim_matches(['"', '\''])));
        let edits_in_place =
            command.effects.iter().any(|effect| matches!(effect, Effect::Change(file) if command.reads.contains(file)));
        if command.is_a(Kind::PrintsFiles) && !edits_in_place {
            self.follow_reading(command.reads.iter().cloned());
        } else if command.is_a(Kind::Condition) {
            let files = self.files_among(operands());
            self.vacant.extend(files);
        } else if command.is_a(Kind::Copy) {
            let files = self.files_among(operands().rev().skip(1));
            // A move empties the place. Whatever the disk shows there at a later call is new, and has no copy.
            let moves = command.effects.iter().any(|effect| matches!(effect, Effect::Move { .. }));
            if moves && self.view.is_some() { self.vacant.extend(files) } else { self.change.copied.extend(files) }
        }
    }

    fn follow_git(&mut self, command: &Command) {
        let folder = command.folder();
        let Some(repository) = self.repository(&folder) else { return };
        self.change.git.branches.extend(git::new_branch(command));
        if command.is_stash("push save") {
            let taken = self.unsaved(&repository, std::slice::from_ref(&repository), &git::stashed_states(command));
            // With no disk, only what is known to be the user's counts against it.
            let is_own = taken.names.is_empty() && (self.view.is_none() || !taken.uncertain);
            self.change.git.stashed_own_work = Some(is_own && self.change.git.stashed_own_work != Some(false));
        }
        let is_at_top = self.locate(&format!("{folder}/.")).trim_end_matches("/.") == repository;
        self.saved.follow(command, &repository, is_at_top);
        if self.view.is_none() && repository == self.workspace {
            self.remember_saved(command, &folder);
        }
    }

    /// With no disk, later calls have only this to tell them what was saved.
    fn remember_saved(&mut self, command: &Command, folder: &str) {
        let states = self.saved.states.clone();
        match command.verb() {
            "add" => self.follow_reading(command.operands().into_iter().map(|word| path::resolve(folder, word))),
            "commit" => self.change.git.accounted.extend(states),
            "stash" if command.is_stash("push save pop apply") => self.change.git.set_aside = Some(states),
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
        match effect {
            Effect::Delete { .. } => {}
            Effect::Move { from, .. } => self.follow_move(from, path),
            _ => self.follow_write(effect, path),
        }
    }

    /// What is the user's stays so under its new name.
    fn follow_move(&mut self, from: &str, to: String) {
        if self.removal(&Place::Here, from, true).any().is_none() {
            return;
        }
        let there = self.view.and_then(|view| view.expand(&to).entries.pop());
        let is_folder = there.is_some_and(|entry| entry.is_folder)
            || (self.change.made.contains(&to) && path::extension(&to).is_none());
        let moved = if is_folder && !path::is_pattern(from) { path::resolve(&to, path::name(from)) } else { to };
        self.change.found.insert(moved);
    }

    fn follow_write(&mut self, effect: &Effect, path: String) {
        let Some(view) = self.view else {
            if matches!(effect, Effect::Change(_)) {
                self.change.edited.insert(path);
            } else if path != self.workspace {
                self.change.made.insert(path);
            }
            return;
        };
        let Some(entry) = view.expand(&path).entries.pop() else {
            self.change.made.insert(path);
            return;
        };
        let is_ours =
            self.is_own(&path) || self.is_scratch(&path) || entry.born.is_some_and(|born| self.earlier.ran_at(born));
        // An edit replaces the file, and so gives it a new birth time. It is the user's all the same.
        if !entry.is_folder && !is_ours {
            self.change.found.insert(path);
        }
    }

    /// Files that are moved by a pattern are as much the user's in their new folder.
    fn follow_pattern(&mut self, effect: &Effect, pattern: String) {
        let Effect::Move { from, .. } = effect else { return };
        let moved = self.removal(&Place::Here, from, true);
        let folder = path::resolve(&pattern, "..");
        self.change.found.extend(moved.names.iter().map(|file| path::resolve(&folder, path::name(file))));
        if moved.any().is_some() {
            self.change.found.insert(pattern);
        }
    }
}
