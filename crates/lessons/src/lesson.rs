//! What a lesson says.

use serde_json::Value;
use store::Document;
use trace::text::{digest, one_line};

use crate::LessonId;
use crate::tidy::tidied;

/// A lesson as it may be shown: its secrets, which a hand edit can bring in, are already redacted.
#[derive(Clone, Debug)]
pub struct Lesson {
    /// Where it is stored.
    pub id: LessonId,
    pub(crate) document: Document,
}

/// Front matter that carries the lesson itself, in collections that keep it there.
const CONTENT_KEYS: [&str; 8] =
    ["description", "summary", "problem", "root_cause", "solution", "fix", "verification", "lesson"];

impl Lesson {
    /// Reads the text of a lesson's file.
    pub fn parse(id: LessonId, text: &str) -> Self {
        Self { id, document: Document::parse(&tidied(&trace::redact(text))) }
    }

    /// The stated title, else the first line.
    pub fn title(&self) -> String {
        // Front matter with a typo in it stays in the body, and its fence is no title.
        let mut lines = self.document.body.lines().filter(|line| line.contains(char::is_alphanumeric));
        let first_line = || lines.next().map(|line| line.trim_start_matches(['#', ' ']).trim_start_matches("title:"));
        one_line(self.document.text("title").or_else(first_line).unwrap_or(self.id.name()), 120)
    }

    /// What the lesson says, without the bookkeeping in its front matter.
    pub fn text(&self) -> String {
        let body = &self.document.body;
        let stated = ["title"].iter().chain(&CONTENT_KEYS).filter_map(|key| self.document.text(key));
        let mut parts: Vec<_> = stated.filter(|value| !body.contains(value)).collect();
        parts.push(body);
        parts.join("\n").trim().to_owned()
    }

    /// What follows its front matter.
    pub fn body(&self) -> &str {
        self.document.body.trim()
    }

    /// Changes whenever the text does.
    pub fn revision(&self) -> String {
        digest(self.text())
    }

    /// As [`Self::revision`], and unique within a store.
    pub fn content_key(&self) -> String {
        trace::text::content_key(self.text())
    }

    pub(crate) fn terms(&self, tokenizer: &mut terms::Tokenizer) -> Vec<String> {
        tokenizer.terms(&format!("{}\n{}", self.labels(), self.text()))
    }

    /// The words that say what the lesson is about. They count on top of its text.
    fn labels(&self) -> String {
        let mut labels = vec![self.id.name().to_owned(), self.title()];
        let holds_tags = |key: &str| trace::listed("tags keywords", &key.to_lowercase());
        for (_, tags) in self.document.front.iter().filter(|(key, _)| holds_tags(key)) {
            let tags = tags.as_array().map_or(std::slice::from_ref(tags), Vec::as_slice);
            labels.extend(tags.iter().filter_map(Value::as_str).map(String::from));
        }
        labels.join("\n")
    }
}
