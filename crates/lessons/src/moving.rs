//! Changing where a lesson applies.

use std::fs;

use jiff::Timestamp;
use regex::Regex;
use store::{AtPath, Lock};

use crate::writing::clean_text;
use crate::{Error, Lesson, LessonId, Library, Result, Scope};

impl Library {
    /// Makes a project's lesson apply in every project, and returns where it now lies.
    pub fn promote(&self, id: &LessonId, now: Timestamp) -> Result<LessonId> {
        if id.scope() == Scope::Global || self.file(&id.globally()).exists() {
            return Err(Error::AlreadyGlobal(id.name().to_owned()));
        }
        self.move_to(id, &Scope::Global, now)
    }

    /// Moves a lesson to `scope`, and returns where it now lies. Its old place keeps the history.
    pub fn move_to(&self, id: &LessonId, scope: &Scope, now: Timestamp) -> Result<LessonId> {
        if id.scope() == *scope {
            return Ok(id.clone());
        }
        let _lock = Lock::acquire(&self.lock)?;
        let file = self.safe_file(id)?;
        let moved = id.moved_to(scope);
        if self.file(&moved).exists() {
            return Err(Error::Taken(id.name().to_owned()));
        }
        let bytes = match scope.root() {
            Some(root) => self.for_everyone(id, root)?.into_bytes(),
            None => fs::read(&file).at("read", &file)?,
        };
        self.replace(&moved, &bytes, "replaced", now)?;
        self.remove(id, if *scope == Scope::Global { "promoted" } else { "moved" }, now)?;
        Ok(moved)
    }

    /// A lesson's file as it may go into the repository at `root`.
    fn for_everyone(&self, id: &LessonId, root: &str) -> Result<String> {
        let source = self.source(id)?.text;
        let text = clean_text(id, &without_personal_paths(&source, root))?;
        let is_still_as_learnt = Lesson::parse(id.clone(), &source).is_ours();
        Ok(if is_still_as_learnt { Lesson::parse(id.clone(), &text).with_current_revision() } else { text })
    }
}

/// `text` with paths in the working copy at `root` made relative, and the user's own folder as `~`.
pub(crate) fn without_personal_paths(text: &str, root: &str) -> String {
    let text = replace_folder(text, root, "", ".");
    match std::env::home_dir() {
        Some(home) => replace_folder(&text, &trace::path::resolve("/", &home.to_string_lossy()), "~/", "~"),
        None => text,
    }
}

/// Puts `before_a_file` for `folder/`, and `alone` for the folder itself, where that is the start of a path.
fn replace_folder(text: &str, folder: &str, before_a_file: &str, alone: &str) -> String {
    if folder == "/" {
        return text.to_owned();
    }
    let parts: Vec<_> = folder.split('/').map(regex::escape).collect();
    let Ok(spellings) = Regex::new(&parts.join(r"[/\\]")) else { return text.to_owned() };
    let is_in_a_name = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.' | '-');
    let mut shortened = String::new();
    let mut copied = 0;
    for found in spellings.find_iter(text) {
        let (before, after) = (&text[..found.start()], &text[found.end()..]);
        if found.start() < copied || before.ends_with(is_in_a_name) || before.ends_with(['/', '\\']) {
            continue;
        }
        let (short, rest) = match after.strip_prefix(['/', '\\']) {
            // Without its folder, such a name would be taken for a flag.
            Some(file) if file.starts_with('-') => (alone, after),
            Some(file) if file.starts_with(is_in_a_name) || file.starts_with('*') => (before_a_file, file),
            Some(rest) => (alone, rest),
            // A dot with nothing after it ends a sentence. Otherwise this is another folder's name.
            None if after.strip_prefix('.').unwrap_or(after).starts_with(is_in_a_name) => continue,
            None => (alone, after),
        };
        shortened += &text[copied..found.start()];
        shortened += short;
        copied = text.len() - rest.len();
    }
    shortened + &text[copied..]
}

#[cfg(test)]
mod tests {
    use super::replace_folder;

    #[test]
    fn only_a_whole_folder_at_the_start_of_a_path_is_shortened() {
        for (text, expected) in [
            ("run `/srv/app/bin/test` in /srv/app.", "run `bin/test` in .."),
            ("cd /srv/app && cat /srv/app/.env", "cd . && cat .env"),
            ("/srv/apple, /mnt/srv/app/x and /srv/app.old", "/srv/apple, /mnt/srv/app/x and /srv/app.old"),
        ] {
            assert_eq!(replace_folder(text, "/srv/app", "", "."), expected);
        }
    }

    #[test]
    fn a_path_that_follows_straight_on_the_folder_is_shortened_too() {
        for (text, expected) in [
            ("PYTHONPATH=/srv/app:/srv/app/src pytest", "PYTHONPATH=.:src pytest"),
            ("diff /srv/app/ /srv/app/old /srv/app/-x", "diff . old ./-x"),
        ] {
            assert_eq!(replace_folder(text, "/srv/app", "", "."), expected);
        }
    }
}
