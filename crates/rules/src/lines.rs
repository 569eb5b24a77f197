//! The lines that a change adds. One that it only moves or indents is not among them.

use std::collections::HashMap;

use gates::ChangedFile;
use shell::Effect;
use trace::{Call, Edit};

use crate::Scene;
use crate::accesses::effects;

/// By file.
#[derive(Debug, Default)]
pub(crate) struct AddedLines(HashMap<String, Vec<String>>);

impl AddedLines {
    /// What is left of the lines that came, once each that went has cancelled one: in its own file first.
    pub(crate) fn of(files: &[ChangedFile]) -> Self {
        let (mut added, mut spare) = (Vec::new(), HashMap::new());
        for file in files {
            let mut gone = HashMap::new();
            file.removed_text.lines().for_each(|line| *gone.entry(line.trim()).or_insert(0) += 1);
            added.extend(file.added_text.lines().filter(|line| !take(&mut gone, line)).map(|line| (&file.path, line)));
            gone.into_iter().for_each(|(line, count)| *spare.entry(line).or_insert(0) += count);
        }
        let mut lines = Self::default();
        for (file, line) in added.into_iter().filter(|(_, line)| !take(&mut spare, line)) {
            lines.0.entry(file.clone()).or_default().push(line.to_owned());
        }
        lines
    }

    pub(crate) fn to(&self, file: &str) -> &[String] {
        self.0.get(file).map_or(&[], Vec::as_slice)
    }
}

fn take(counts: &mut HashMap<&str, usize>, line: &str) -> bool {
    counts.get_mut(line.trim()).filter(|count| **count > 0).map(|count| *count -= 1).is_some()
}

impl Scene<'_> {
    /// The texts that `call` says it will put into the project's files, and those that will leave them.
    pub(crate) fn planned_changes(&self, call: &Call) -> Vec<ChangedFile> {
        let mut changes = Vec::new();
        for (effect, at) in effects(call) {
            let old = || self.text(effect.path()).unwrap_or_default();
            let edits = call.file_changes().iter().find(|it| std::ptr::eq(&it.effect, effect)).map(|it| &it.edits[..]);
            let (removed_text, added_text) =
                match (effect, edits, call.commands().get(at).and_then(|it| it.written_text())) {
                    (Effect::Delete { .. }, ..) => (old(), String::new()),
                    (_, Some(edits @ [_, ..]), _) => edited(old(), edits),
                    (Effect::Truncate(_), _, Some(text)) => (old(), text),
                    (Effect::Change(_), _, Some(text)) => (String::new(), text),
                    _ => continue,
                };
            let path = self.inside(effect.path()).unwrap_or(effect.path()).to_owned();
            changes.push(ChangedFile { path, added_text, removed_text, ..ChangedFile::default() });
        }
        changes
    }
}

/// A text before and after `edits`. An edit may replace a part of a line, and a pattern is about the whole of it.
fn edited(mut before: String, edits: &[Edit]) -> (String, String) {
    let mut after = before.clone();
    for Edit { from, to } in edits {
        match from.as_deref() {
            None => after.clone_from(to),
            Some(from) if !from.is_empty() && after.contains(from) => after = after.replacen(from, to, 1),
            Some(from) => {
                before.extend(["\n", from]);
                after.extend(["\n", to]);
            }
        }
    }
    (before, after)
}
