//! The files that a call is seen to write or read, under each of their names.

use guard::View;
use shell::{Effect, Place};
use trace::{Call, path};

/// The working copy in which a call is judged.
#[derive(Clone, Copy)]
pub struct Roots<'a> {
    /// Its top, with links resolved.
    pub root: &'a str,
    /// The same, spelt as the calls spell it.
    pub workspace: &'a str,
    /// Without a disk, links and patterns are taken as they are written.
    pub view: Option<&'a dyn View>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AccessKind {
    Reads,
    Writes,
    /// If it is a folder, all that it holds goes too.
    Removes,
}

#[derive(Debug)]
pub(crate) struct Access {
    /// Absolute.
    pub(crate) path: String,
    pub(crate) kind: AccessKind,
}

impl Roots<'_> {
    /// `path` from the project's root, if it is inside.
    pub(crate) fn inside<'p>(&self, path: &'p str) -> Option<&'p str> {
        path::below(path, self.root).or_else(|| path::below(path, self.workspace))
    }

    pub(crate) fn writes(&self, call: &Call) -> Vec<Access> {
        let mut accesses = Vec::new();
        for effect in call.effects() {
            match effect {
                Effect::Delete { path, recursive: true } => self.add(path, AccessKind::Removes, &mut accesses),
                Effect::Move { from, to } => {
                    self.add(from, AccessKind::Removes, &mut accesses);
                    self.add(to, AccessKind::Writes, &mut accesses);
                    self.add(&format!("{to}/{}", path::name(from)), AccessKind::Writes, &mut accesses);
                }
                effect => self.add(effect.path(), AccessKind::Writes, &mut accesses),
            }
        }
        accesses
    }

    pub(crate) fn reads(&self, call: &Call) -> Vec<Access> {
        let looking = call.commands().iter().filter(|command| command.place == Place::Here && command.only_reads());
        let printing = looking.filter(|command| !command.is("echo printf"));
        let operands = printing.flat_map(|command| command.values_and_operands().map(|arg| command.resolve(arg)));
        // An operand may as well be a word to search for.
        let exists = |path: &String| self.view.is_none_or(|view| !view.expand(&view.locate(path)).entries.is_empty());
        let mut accesses = Vec::new();
        for path in call.looked_at().into_iter().chain(operands.filter(exists)) {
            self.add(&path, AccessKind::Reads, &mut accesses);
        }
        accesses
    }

    fn add(&self, written: &str, kind: AccessKind, accesses: &mut Vec<Access>) {
        let mut names = vec![written.to_owned()];
        if let Some(view) = self.view {
            let located = view.locate(written);
            if path::is_pattern(&located) {
                names.extend(view.expand(&located).entries.into_iter().map(|entry| entry.path));
            } else if kind != AccessKind::Removes {
                // A write goes through a link at the end of the path too, and a removal does not.
                names.push(view.locate(&format!("{located}/.")));
            }
            names.push(located);
        }
        names.dedup();
        accesses.extend(names.into_iter().map(|path| Access { path, kind }));
    }
}
