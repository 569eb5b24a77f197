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
        let (_lock, moved, file) = (Lock::acquire(&self.lock)?, id.moved_to(scope), self.safe_file(id)?);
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
        Ok(if is_still_as_learnt { Lesson::parse(id.clone(), &text).vouched_for() } else { text })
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
    let parts: Vec<_> = folder.split('/').map(regex::escape).collect();
    let pattern = format!(r"(^|[^\w./\\-]){}(?:([/\\])([\w.*])|[/\\]?(\.?(?:[^\w.-]|$)))", parts.join(r"[/\\]"));
    let Some(paths) = Regex::new(&pattern).ok().filter(|_| folder != "/") else { return text.to_owned() };
    let shorten = |found: &regex::Captures| match found.get(3) {
        Some(first_letter) => format!("{}{before_a_file}{}", &found[1], first_letter.as_str()),
        None => format!("{}{alone}{}", &found[1], &found[4]),
    };
    paths.replace_all(text, shorten).into_owned()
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
}
