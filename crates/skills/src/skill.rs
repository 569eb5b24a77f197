use std::path::Path;

use jiff::Timestamp;
use serde_json::{Map, Value, json};
use store::{Document, yaml};
use trace::text::digest;

use crate::{Error, Result};

pub(crate) const FILE: &str = "SKILL.md";
/// The largest SKILL.md that is read.
pub(crate) const MAX_FILE_BYTES: u64 = 2 << 20;
const MAX_NAME_BYTES: usize = 64;
/// dsh-self-evolve's stamp. We write the same one, so that its users can switch in both directions.
const STAMP: &str = "dsh-self-evolve";

/// The text of a SKILL.md.
#[derive(Clone, Debug)]
pub struct Skill {
    pub(crate) text: String,
    pub(crate) document: Document,
}

pub(crate) fn is_kebab_case(name: &str) -> bool {
    name.split('-')
        .all(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()))
}

pub(crate) fn checked_name(name: &str) -> Result<&str> {
    if name.len() <= MAX_NAME_BYTES && is_kebab_case(name) && trace::redact(name) == name {
        return Ok(name);
    }
    Err(Error::BadName(trace::text::one_line(&trace::redact(name), 80)))
}

/// A time as JavaScript's `toISOString` spells it.
pub(crate) fn iso(time: Timestamp) -> String {
    format!("{time:.3}")
}

impl Skill {
    pub(crate) fn parse(text: String) -> Self {
        Self { document: Document::parse(&text), text }
    }

    pub(crate) fn read(file: &Path) -> Result<Self> {
        Ok(Self::parse(store::read_text(file, MAX_FILE_BYTES)?))
    }

    /// A skill with our stamp, and nothing in it yet.
    pub(crate) fn stamped(name: &str, now: Timestamp) -> Self {
        let metadata = json!({ "authoredBy": STAMP, "createdAt": iso(now), "updatedAt": iso(now), "version": 0 });
        let front = [("name", json!(name)), ("description", json!("")), ("metadata", metadata)];
        let front = front.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
        Self::parse(Document { front, body: String::new() }.render())
    }

    /// The whole file.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What the catalog says of it.
    pub fn description(&self) -> &str {
        self.document.text("description").unwrap_or_default()
    }

    /// The instructions.
    pub fn body(&self) -> &str {
        &self.document.body
    }

    /// Changes whenever what the model reads does. A pin or a status leaves it, and a rollback brings it back.
    pub fn revision(&self) -> String {
        digest(format!("{}\n{}", self.description(), self.body()))
    }

    pub(crate) fn metadata(&self) -> &Value {
        self.document.front.get("metadata").unwrap_or(&Value::Null)
    }

    pub(crate) fn is_ours(&self) -> bool {
        self.metadata()["authoredBy"] == STAMP
    }

    pub(crate) fn is_pinned(&self) -> bool {
        let pinned = &self.metadata()["pinned"];
        *pinned == true || pinned.as_str().is_some_and(|word| trace::listed("true yes on", &word.to_lowercase()))
    }

    pub(crate) fn is_marked_stale(&self) -> bool {
        self.metadata()["status"] == "stale"
    }

    pub(crate) fn version(&self) -> u64 {
        let version = &self.metadata()["version"];
        version.as_u64().or_else(|| version.as_str()?.parse().ok()).unwrap_or(1)
    }

    pub(crate) fn created_at(&self) -> Option<Timestamp> {
        self.metadata()["createdAt"].as_str()?.parse().ok()
    }

    pub(crate) fn updated_at(&self) -> Option<Timestamp> {
        self.metadata()["updatedAt"].as_str()?.parse().ok()
    }

    /// The skill with other front matter. Keys and comments that `edit` leaves alone stay as they were typed.
    pub(crate) fn with_front(&self, edit: impl FnOnce(&mut Map<String, Value>)) -> Result<Self> {
        let (text, rest) = self.parts();
        let mut front = self.document.front.clone();
        edit(&mut front);
        let text = yaml::update(text, &front).map_err(Error::Invalid)?;
        Ok(Self::parse(format!("---\n{}\n---\n{rest}", text.trim_end_matches('\n'))))
    }

    /// The skill with these keys of its metadata set, or removed where the value is null.
    pub(crate) fn with_metadata(&self, changes: &[(&str, Value)]) -> Result<Self> {
        self.with_front(|front| {
            let Some(Value::Object(metadata)) = front.get_mut("metadata") else { return };
            for (key, value) in changes {
                if value.is_null() {
                    metadata.shift_remove(*key);
                } else {
                    metadata.insert((*key).into(), value.clone());
                }
            }
        })
    }

    /// The skill with other instructions.
    pub fn with_body(&self, body: &str) -> Self {
        Self::parse(format!("---\n{}---\n\n{}\n", self.parts().0, body.trim_end().trim_start_matches('\n')))
    }

    /// The text of the front matter, and the text after it.
    fn parts(&self) -> (&str, &str) {
        let (front, rest) = Document::split_fences(self.text.trim_start()).unwrap_or(("", &self.text));
        (front.trim_start_matches([' ', '\n']), rest)
    }
}
