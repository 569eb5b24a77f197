//! Lessons that are rules: reading their triggers, writing them, and the rulebook of a place.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use jiff::Timestamp;
use rules::{Action, Flaw, Rule, Rulebook, Terms};
use serde::Serialize;
use serde_json::Value;
use store::Document;

use crate::moving::without_personal_paths;
use crate::{Draft, Error, Fault, Kind, Lesson, LessonId, Library, Result, Saved, Scope};

const MAX_RULEBOOKS: usize = 64;

trace::patterns! {
    /// What tells a rule's front matter, even where it is no valid YAML.
    ACTION = r#"(?im)^\s*action\s*:\s*["']?(?:block|ask|remind)"#;
    TITLE_ON_TOP = r"\A\s*([^\s-][^\n]*)\n\s*(?s:(---[ \t]*\n.*?\n---)[ \t]*(?:\n|\z))";
    /// To YAML, the star of `path: *.lock` begins an alias.
    BARE_STAR = r"(?im)^(\s*(?:path\s*:|-)[ \t]+)([*!][^\s']*)";
}

/// A rule, with the lesson that holds it.
#[derive(Clone, Debug, Serialize)]
pub struct Ruled {
    /// The lesson.
    #[serde(flatten)]
    pub id: LessonId,
    /// What it says.
    pub text: String,
    /// When it fires, and what then.
    #[serde(flatten)]
    pub terms: Terms,
}

/// A rule's file as people type it, made into plain front matter. Any other text stays as it is.
pub(crate) fn tidied(text: &str) -> Cow<'_, str> {
    let (title, rest) = match TITLE_ON_TOP.captures(text) {
        Some(found) => (format!("{}\n", &found[1]), &text[found.get(2).map_or(0, |fenced| fenced.start())..]),
        None => (String::new(), text.trim_start()),
    };
    match Document::split_fences(rest).filter(|(front, _)| ACTION.is_match(front)) {
        Some((front, body)) => format!("---{}---\n{title}{body}", BARE_STAR.replace_all(front, "$1'$2'")).into(),
        None => text.into(),
    }
}

impl Lesson {
    /// Its terms, if it is a rule, or why it is not the rule that it is meant to be.
    pub fn terms_of_rule(&self) -> std::result::Result<Option<Terms>, Flaw> {
        if let Some((front, _)) =
            Document::split_fences(&self.document.body).filter(|(front, _)| ACTION.is_match(front))
            && let Err(problem) = store::yaml::parse_map(front)
        {
            return Err(Flaw::Unreadable(trace::text::one_line(&problem, 200)));
        }
        let (commands, paths) = (self.texts("command"), self.texts("path"));
        let has_no_trigger = [&commands, &paths].iter().all(|texts| texts.as_ref().is_ok_and(Vec::is_empty));
        match self.document.text("action").map(str::parse::<Action>) {
            None | Some(Err(_)) if has_no_trigger => Ok(None),
            None => Err(Flaw::NoAction),
            Some(action) => Terms::new(commands?, paths?, action?).map(Some),
        }
    }

    /// Whether it is a rule that can be enforced.
    pub fn is_rule(&self) -> bool {
        matches!(self.terms_of_rule(), Ok(Some(_)))
    }

    pub(crate) fn rule(&self, file: &Path) -> std::result::Result<Option<Rule>, Flaw> {
        let Some(terms) = self.terms_of_rule()? else { return Ok(None) };
        let real = dunce::canonicalize(file).unwrap_or_else(|_| file.to_owned());
        let file = trace::path::resolve("/", &real.to_string_lossy());
        Ok(Some(Rule { name: self.id.name().to_owned(), text: self.text(), file, terms }))
    }

    /// The text or the texts under a key of the front matter.
    fn texts(&self, key: &'static str) -> std::result::Result<Vec<String>, Flaw> {
        let found = self.document.front.iter().find(|(name, _)| name.trim().eq_ignore_ascii_case(key));
        let values = match found {
            Some((_, Value::Array(values))) => values.as_slice(),
            Some((_, value)) => std::slice::from_ref(value),
            None => &[],
        };
        values.iter().map(|value| value.as_str().map(String::from).ok_or(Flaw::NotText(key))).collect()
    }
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
    pub fn rules(&self, place: &Scope) -> Result<Vec<Ruled>> {
        let listed = |(id, Rule { text, terms, .. })| Ruled { id, text, terms };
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
