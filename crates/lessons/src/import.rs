//! Bringing in what people have: a folder of Markdown, or a rule from an instruction file.

use std::fs;
use std::path::Path;

use instructions::Proposal;
use jiff::Timestamp;
use serde::Serialize;
use store::{AtPath, Lock};

use crate::indexing::markdown_files;
use crate::writing::clean_text;
use crate::{Draft, Fault, Kind, LessonId, Library, MAX_LESSON_BYTES, Result, Scope};

/// What an import did.
#[derive(Debug, Default, Serialize)]
pub struct Import {
    /// The lessons that are new.
    pub imported: Vec<LessonId>,
    /// How many were in the store already.
    pub unchanged: usize,
    /// The files that could not be taken.
    pub skipped: Vec<Fault>,
}

impl Library {
    /// Copies the Markdown files below `folder`, leaving the folder as it is. Importing twice changes nothing.
    ///
    /// A file in a folder named after a kind keeps that kind. Nothing is overwritten: a name that is taken by
    /// another text gets a number.
    pub fn import(&self, folder: &Path, scope: &Scope, now: Timestamp) -> Result<Import> {
        fs::read_dir(folder).at("read the folder", folder)?;
        let mut files: Vec<_> = markdown_files(folder).collect();
        files.sort();
        let mut import = Import::default();
        for source in files {
            let path = folder.join(source.path());
            // Lessons of a project, in a copy of another store, stay with their project.
            let scope = if *scope == Scope::Global { source.scope() } else { scope.clone() };
            let read = || -> Result<_> {
                let id = LessonId::new(&scope, source.kind(), source.name())?;
                Ok((clean_text(&id, &store::read_text(&path, MAX_LESSON_BYTES)?)?, id))
            };
            match read() {
                Ok((text, id)) => match self.add_beside(id, &text, now)? {
                    Some(id) => import.imported.push(id),
                    None => import.unchanged += 1,
                },
                Err(error) => import.skipped.push(Fault { path: source.path().to_owned(), problem: error.to_string() }),
            }
        }
        Ok(import)
    }

    /// Saves a proposed rule, unless it is there already. As in [`Self::import`], nothing is overwritten.
    pub fn import_rule(&self, proposal: &Proposal, scope: &Scope, now: Timestamp) -> Result<Option<LessonId>> {
        let id = LessonId::new(scope, Kind::Preferences, &proposal.name)?;
        let Draft { id, text, .. } = Draft::rule(id, &proposal.text, &proposal.terms)?;
        let text = clean_text(&id, &text)?;
        self.add_beside(id, &text, now)
    }

    /// Stores `text` under the first free name, unless one of the names before it already holds that text.
    fn add_beside(&self, wanted: LessonId, text: &str, now: Timestamp) -> Result<Option<LessonId>> {
        let _lock = Lock::acquire(&self.lock)?;
        let mut id = wanted.clone();
        for number in 2.. {
            if !self.file(&id).exists() {
                break;
            }
            if store::read_text(&self.file(&id), MAX_LESSON_BYTES).is_ok_and(|there| there.trim() == text.trim()) {
                return Ok(None);
            }
            id = LessonId::new(&wanted.scope(), wanted.kind(), &format!("{wanted}-{number}"))?;
        }
        self.replace(&id, text.as_bytes(), "replaced", now)?;
        Ok(Some(id))
    }
}
