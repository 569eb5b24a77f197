//! Whether a file is exactly what a file tool was asked to make of it, so that no one else had a hand in it.

use trace::{Edit, FileChange, path};

use crate::contents::Content;
use crate::name::Name;

pub(crate) fn is_as_asked(asked: &[FileChange], file: &Name, old: &Content, new: &Content) -> bool {
    let file = file.to_string();
    let mut about_it: Vec<_> = asked.iter().filter(|it| path::name(it.effect.path()) == path::name(&file)).collect();
    // The tool may have written through a link of another name.
    if about_it.is_empty() {
        about_it.extend(asked);
    }
    let (Some(old), Some(new)) = (text(old), text(new)) else { return false };
    let gives_it = |edits: &[Edit], count| applied(edits, &old, count).trim_end() == new.trim_end();
    // Where the host does not tell the texts, that the tool names the file is all there is to go by.
    about_it.iter().any(|it| it.edits.is_empty() || gives_it(&it.edits, 1) || gives_it(&it.edits, usize::MAX))
}

fn text(content: &Content) -> Option<String> {
    match content {
        Content::Absent => Some(String::new()),
        Content::File { bytes, .. } => store::decode(bytes),
        Content::Link(_) => None,
    }
}

/// `text` after `edits`, each of which replaces up to `count` places.
fn applied(edits: &[Edit], text: &str, count: usize) -> String {
    let edited = edits.iter().fold(text.to_owned(), |text, Edit { from, to }| match from.as_deref() {
        None => to.clone(),
        Some("") => text + to,
        Some(from) => text.replacen(from, to, count),
    });
    edited.replace("\r\n", "\n")
}
