//! Lessons that are rules: writing them, and the rulebook of a place.

use std::path::Path;
use std::sync::Arc;

use jiff::Timestamp;
use rules::{Rule, RuleError, Rulebook, Terms};
use serde::Serialize;
use store::Document;

use crate::moving::without_personal_paths;
use crate::{Draft, Error, Fault, Kind, Lesson, LessonId, Library, Result, Saved, Scope};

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
        let document = Document { front: terms.to_front_matter(), body: text.trim().to_owned() };
        if document.body.is_empty() {
            return Err(Error::Empty);
        }
        if Lesson::parse(id.clone(), &document.render()).terms_of_rule().ok().flatten().as_ref() != Some(terms) {
            return Err(RuleError::Redacted.into());
        }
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
        let draft = self.rule_draft(scope, name, text, terms)?;
        let saved = self.save(&draft, now)?;
        Ok((draft.id, saved))
    }

    /// As [`Self::edit`], for a rule's text and terms. The rest of its front matter stays.
    pub fn edit_rule(&self, id: &LessonId, text: &str, terms: &Terms, stamp: &str, now: Timestamp) -> Result<Saved> {
        let mut rule = Document::parse(&Draft::rule(id.clone(), text, terms)?.text);
        let mut blank = Terms::default();
        let mut keys = vec!["action"];
        keys.extend(blank.lists().map(|(key, _)| key));
        keys.extend(blank.switches().map(|(key, _)| key));
        let others = self.read(id)?.document.front.into_iter();
        rule.front.extend(others.filter(|(key, _)| !keys.contains(&key.trim().to_lowercase().as_str())));
        self.edit(id, &rule.render(), stamp, now)
    }

    /// What [`Self::add_rule`] would save.
    pub fn rule_draft(&self, scope: &Scope, name: &str, text: &str, terms: &Terms) -> Result<Draft> {
        let new = LessonId::new(scope, Kind::Preferences, name)?.moved_to(scope);
        let namesakes = self.ask(|index| index.named(new.name()))?;
        Draft::rule(namesakes.into_iter().find(|id| id.scope() == *scope).unwrap_or(new), text, terms)
    }

    /// As [`Self::find`], for a lesson that is a rule or is meant as one.
    pub fn find_rule(&self, name: &str, place: &Scope) -> Result<LessonId> {
        let id = self.find(name, place)?;
        if self.read(&id)?.terms_of_rule() == Ok(None) { Err(Error::NotARule(id.name().to_owned())) } else { Ok(id) }
    }

    /// Refuses a `text` for the lesson at `id` that is meant as a rule and could not fire.
    pub(crate) fn check_as_a_rule(&self, id: &LessonId, text: &str) -> Result<()> {
        let earlier = self.read(id).ok().and_then(|lesson| lesson.terms_of_rule().ok()?);
        match Lesson::parse(id.clone(), text).terms_of_rule() {
            // A note may well have a key such as `path`.
            Err(RuleError::NoAction) if earlier.is_none() => {}
            Ok(terms) if terms == earlier => {}
            terms => {
                _ = terms?
                    .map(|it| it.checked_within(id.scope().root(), |path| Path::new(path).exists()))
                    .transpose()?
            }
        }
        Ok(())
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
        let book = Arc::new(Rulebook::from_stored(self.ask(|index| index.stored_rules(place))?));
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
        let here = broken.filter(|(id, _)| id.scope().reaches(place));
        Ok(here.map(|(id, problem)| Fault { path: self.file(&id).display().to_string(), problem }).collect())
    }

    fn indexed_rules(&self, place: &Scope) -> Result<impl Iterator<Item = (LessonId, Rule)>> {
        let rows = self.ask(|index| index.rules(place))?;
        Ok(rows.into_iter().filter_map(|(id, rule)| Some((id, Rule::from_stored(&rule)?))))
    }
}
