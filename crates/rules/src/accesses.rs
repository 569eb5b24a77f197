//! The files that a call is seen to write or read, under each of their names.

use shell::{Effect, Place};
use trace::{Call, path};

use crate::Scene;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AccessKind {
    Reads,
    Writes,
    /// If it is a folder, all that it holds goes too.
    Removes,
}

#[derive(Debug)]
pub(crate) struct Access<'c> {
    /// Absolute.
    pub(crate) path: String,
    /// From the project's root and in lower case, if it is inside.
    pub(crate) key: Option<String>,
    pub(crate) kind: AccessKind,
    /// What a write comes from, and how many of the call's commands come before that.
    pub(crate) origin: Option<(&'c Effect, usize)>,
}

/// What a call does to this machine's files, each with the place of its command.
pub(crate) fn effects(call: &Call) -> impl Iterator<Item = (&Effect, usize)> {
    let here = call.commands().iter().enumerate().filter(|(_, command)| command.place == Place::Here);
    let of_commands = here.flat_map(|(at, command)| command.effects.iter().map(move |effect| (effect, at)));
    of_commands.filter(|(effect, _)| !effect.is_void()).chain(call.file_changes().iter().map(|it| (&it.effect, 0)))
}

impl Scene<'_> {
    pub(crate) fn writes<'c>(&self, call: &'c Call) -> Vec<Access<'c>> {
        let mut accesses = Vec::new();
        for origin in effects(call) {
            let mut add = |path: &str, kind| {
                accesses.extend(self.accesses(path, kind).into_iter().map(|it| Access { origin: Some(origin), ..it }));
            };
            match origin.0 {
                Effect::Delete { path, recursive: true } => add(path, AccessKind::Removes),
                Effect::Move { from, to } => {
                    add(from, AccessKind::Removes);
                    add(to, AccessKind::Writes);
                    add(&format!("{to}/{}", path::name(from)), AccessKind::Writes);
                }
                effect => add(effect.path(), AccessKind::Writes),
            }
        }
        accesses
    }

    /// The files that a call looks at in any way, if only to list them.
    pub(crate) fn looks(&self, call: &Call) -> Vec<Access<'static>> {
        let looking = call.commands().iter().filter(|command| command.place == Place::Here && command.only_reads());
        let printing = looking.filter(|command| !command.is("echo printf"));
        let operands = printing.flat_map(|command| command.values_and_operands().map(|arg| command.resolve(arg)));
        // An operand may as well be a word to search for.
        let exists = |path: &String| self.view.is_none_or(|view| !view.expand(&view.locate(path)).entries.is_empty());
        let paths = call.looked_at().into_iter().chain(operands.filter(exists));
        paths.flat_map(|path| self.accesses(&path, AccessKind::Reads)).collect()
    }

    pub(crate) fn accesses(&self, written: &str, kind: AccessKind) -> Vec<Access<'static>> {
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
        let access = |path: String| Access { key: self.inside(&path).map(str::to_lowercase), path, kind, origin: None };
        names.into_iter().map(access).collect()
    }

    /// Whether `access` makes a file that is not there yet. Without a disk, any that is written whole counts.
    pub(crate) fn is_new(&self, Access { path: file, kind, origin, .. }: &Access) -> bool {
        let Some((effect, _)) = origin.filter(|_| *kind == AccessKind::Writes) else { return false };
        // A move is listed both as a renaming and as one into a folder.
        let is_folder =
            |folder| self.view.is_some_and(|view| view.expand(folder).entries.iter().any(|it| it.is_folder));
        match effect {
            Effect::Delete { .. } => false,
            Effect::Move { to, .. } if path::name(file) != path::name(to) && !is_folder(to) => false,
            _ if file.contains([path::UNKNOWN, '*']) => false,
            _ => self.has(file).map_or(!matches!(effect, Effect::Change(_)), |is_there| !is_there),
        }
    }
}
