//! The format of `apply_patch`.

use shell::Effect;
use trace::{Edit, FileChange};

/// What `patch` does, file by file.
pub(super) fn changes(patch: &str) -> Vec<FileChange> {
    let mut changes: Vec<FileChange> = Vec::new();
    for line in patch.lines() {
        let header = line.trim().strip_prefix("*** ").and_then(|header| header.split_once(": "));
        match header.map(|(verb, path)| (verb, path.trim().to_owned())) {
            Some(("Add File", path)) => {
                changes.push(FileChange { effect: Effect::Replace(path), edits: vec![empty_file()] })
            }
            Some(("Update File", path)) => changes.push(bare(Effect::Change(path))),
            Some(("Delete File", path)) => changes.push(bare(Effect::Delete { path, recursive: false })),
            // The hunks that follow go into the file under its new name, over whatever had that name.
            Some(("Move to", to)) => {
                if let Some(update) = changes.pop() {
                    changes.push(bare(Effect::Move { from: update.effect.path().to_owned(), to: to.clone() }));
                }
                changes.push(bare(Effect::Replace(to)));
            }
            _ => {
                if let Some(change) = changes.last_mut() {
                    add_line(&mut change.edits, line);
                }
            }
        }
    }
    changes
}

fn bare(effect: Effect) -> FileChange {
    FileChange { effect, edits: Vec::new() }
}

fn empty_file() -> Edit {
    Edit { from: None, to: String::new() }
}

/// Each hunk is one edit, with its context on both sides.
fn add_line(edits: &mut Vec<Edit>, line: &str) {
    let Some((mark @ ("@" | " " | "-" | "+"), text)) = line.split_at_checked(1) else { return };
    if mark == "@" || edits.is_empty() {
        edits.push(Edit { from: Some(String::new()), to: String::new() });
    }
    let Some(Edit { from, to }) = edits.last_mut() else { return };
    if let (" " | "-", Some(from)) = (mark, from) {
        from.extend([text, "\n"]);
    }
    if let " " | "+" = mark {
        to.extend([text, "\n"]);
    }
}
