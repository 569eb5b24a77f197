//! Lessons that are rules: writing them, and the rulebook of a place.

use std::sync::Arc;

use jiff::Timestamp;
use rules::{Rule, Rulebook, Terms};
use serde::Serialize;
use store::Document;

use crate::moving::without_personal_paths;
use crate::{Draft, Error, Fault, Kind, LessonId, Library, Result, Saved, Scope};

const MAX_RULEBOOKS: usize = 64;

/// A rule, with the lesson that holds it.
#[derive(Clone, Debug, Serialize)]
pub struct RuleLesson {
    /// The lesson.
    #[serde(flatten)]
    pub id: LessonId,
    /// What it says.
    pub text: String,
    /// When it fires, and what then.
    #[serde(flatten)]
    pub terms: Terms,
}

impl Draft {
    /// The lesson at `id` that is a rule with this text.
    pub fn rule(id: LessonId, text: &str, terms: &Terms) -> Result<Self> {
        let mut document = Document { body: text.trim().to_owned(), ..Document::default() };
        if document.body.is_empty() {
            return Err(Error::Empty);
        }
        for (key, triggers) in [("command", &terms.commands), ("path", &terms.paths)] {
            match triggers.as_slice() {
                [] => {}
                [only] => _ = document.front.insert(key.into(), only.as_str().into()),
                several => _ = document.front.insert(key.into(), several.into()),
            }
        }
        document.front.insert("action".into(), terms.action.name().into());
        let text = match id.scope().root() {
            Some(root) => without_personal_paths(&document.render(), root),
            None => document.render(),
        };
        Ok(Self { id, text, supersedes: None })
    }
}

impl Library {
    /// Saves a rule for `scope`, in place of any lesson of that name there.
    pub fn add_rule(
        &self,
        scope: &Scope,
        name: &str,
        text: &str,
        terms: &Terms,
        now: Timestamp,
    ) -> Result<(LessonId, Saved)> {
        let new = LessonId::new(scope, Kind::Preferences, name)?.moved_to(scope);
        let namesakes = self.ask(|index| index.named(new.name()))?;
        let id = namesakes.into_iter().find(|id| id.scope() == *scope).unwrap_or(new);
        let saved = self.save(&Draft::rule(id.clone(), text, terms)?, now)?;
        Ok((id, saved))
    }

    /// The rules in force in `place`, in the order of their names.
    pub fn rules(&self, place: &Scope) -> Result<Vec<RuleLesson>> {
        let listed = |(id, Rule { text, terms, .. })| RuleLesson { id, text, terms };
        Ok(self.indexed_rules(place)?.map(listed).collect())
    }

    /// The same, ready to judge calls.
    pub fn rulebook(&self, place: &Scope) -> Result<Arc<Rulebook>> {
        self.freshness.settle();
        if let Some(book) = self.rulebooks.lock().get(place) {
            return Ok(Arc::clone(book));
        }
        let changes_before = self.changes_announced();
        let book = Arc::new(Rulebook::new(self.indexed_rules(place)?.map(|(_, rule)| rule)));
        let mut books = self.rulebooks.lock();
        if books.len() >= MAX_RULEBOOKS {
            books.clear();
        }
        // A change that came in meanwhile may be missing from this book.
        if self.changes_announced() == changes_before {
            books.insert(place.clone(), Arc::clone(&book));
        }
        Ok(book)
    }

    /// The files that are meant as rules in `place` and block nothing.
    pub fn broken_rules(&self, place: &Scope) -> Result<Vec<Fault>> {
        let broken = self.ask(|index| index.broken_rules())?.into_iter();
        let here = broken.filter(|(id, _)| !id.is_in_repository() || id.scope() == *place);
        Ok(here.map(|(id, problem)| Fault { path: self.file(&id).display().to_string(), problem }).collect())
    }

    fn indexed_rules(&self, place: &Scope) -> Result<impl Iterator<Item = (LessonId, Rule)>> {
        let rows = self.ask(|index| index.rules(place))?;
        Ok(rows.into_iter().filter_map(|(id, rule)| Some((id, serde_json::from_str(&rule).ok()?))))
    }
}
