//! A message before it is known who will read it.

use std::collections::BTreeMap;
use std::path::Path;

use fluent_bundle::{FluentArgs, FluentValue};
use serde::{Deserialize, Serialize};

use crate::{Language, catalogue};

/// Something to be read. Its JSON is stored, so the id and the arguments of a message that has been stored must last.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
#[allow(missing_docs, reason = "the variants are documented")]
pub enum Text {
    /// The same in every language: a command, a name, or what an earlier release has worded already.
    Plain(String),
    /// A message may choose its wording by this.
    Count(u64),
    /// A message of the catalogue.
    Message {
        id: String,
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        args: BTreeMap<String, Text>,
    },
    /// Several in a row, with something between each two.
    Joined { parts: Vec<Text>, gap: Box<Text> },
}

impl Text {
    /// What [`crate::text!`] makes.
    pub fn message(id: impl Into<String>, args: impl IntoIterator<Item = (&'static str, Self)>) -> Self {
        Self::Message { id: id.into(), args: args.into_iter().map(|(name, value)| (name.to_owned(), value)).collect() }
    }

    /// The `parts`, with `gap` between each two.
    pub fn joined(parts: impl IntoIterator<Item: Into<Self>>, gap: impl Into<Self>) -> Self {
        Self::Joined { parts: parts.into_iter().map(Into::into).collect(), gap: Box::new(gap.into()) }
    }

    /// Its wording for a reader of `language`.
    pub fn to(&self, language: Language) -> String {
        match self {
            Self::Plain(text) => text.clone(),
            Self::Count(count) => count.to_string(),
            Self::Joined { parts, gap } => {
                parts.iter().map(|part| part.to(language)).collect::<Vec<_>>().join(&gap.to(language))
            }
            Self::Message { id, args } => {
                let value = |text: &Self| match text {
                    Self::Count(count) => FluentValue::from(count),
                    text => FluentValue::from(text.to(language)),
                };
                let values: FluentArgs = args.iter().map(|(name, text)| (name.as_str(), value(text))).collect();
                // A later release may have stored it, and its facts are still worth showing.
                let bare = || args.values().fold(id.clone(), |line, text| format!("{line} {}", text.to(language)));
                catalogue::format(language, id, &values).unwrap_or_else(bare)
            }
        }
    }

    /// Its wording for the model, and for scripts.
    pub fn english(&self) -> String {
        self.to(Language::English)
    }

    /// The same, with `change` made to all that it quotes, such as taking the secrets out.
    pub fn map_quotes(self, change: &dyn Fn(&str) -> String) -> Self {
        match self {
            Self::Plain(text) => Self::Plain(change(&text)),
            Self::Count(_) => self,
            Self::Message { id, args } => Self::Message {
                id,
                args: args.into_iter().map(|(name, text)| (name, text.map_quotes(change))).collect(),
            },
            Self::Joined { parts, gap } => {
                Self::Joined { parts: parts.into_iter().map(|part| part.map_quotes(change)).collect(), gap }
            }
        }
    }
}

impl Default for Text {
    fn default() -> Self {
        Self::Plain(String::new())
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self::Plain(text)
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self::Plain(text.to_owned())
    }
}

impl From<usize> for Text {
    fn from(count: usize) -> Self {
        Self::Count(count as u64)
    }
}

impl From<u32> for Text {
    fn from(count: u32) -> Self {
        Self::Count(count.into())
    }
}

/// A message chooses by it with the variants `[yes]` and `[no]`.
impl From<bool> for Text {
    fn from(holds: bool) -> Self {
        if holds { "yes" } else { "no" }.into()
    }
}

impl From<&Path> for Text {
    fn from(path: &Path) -> Self {
        Self::Plain(path.display().to_string())
    }
}

impl<T: Clone + Into<Self>> From<&T> for Text {
    fn from(value: &T) -> Self {
        value.clone().into()
    }
}
