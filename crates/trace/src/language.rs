use serde::{Deserialize, Serialize};

/// The language of text meant for people. Text for the model is always English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Simplified Chinese.
    Chinese,
}

impl Language {
    /// The language that a person who wrote `text` reads, if the text is long enough to tell.
    pub fn of(text: &str) -> Option<Self> {
        let holds = |first, last| text.chars().any(|c| (first..=last).contains(&c));
        // Japanese shares the Han characters, and gives itself away by its kana.
        if holds('\u{4e00}', '\u{9fff}') && !holds('\u{3040}', '\u{30ff}') {
            return Some(Self::Chinese);
        }
        text.split_whitespace().nth(3).map(|_| Self::English)
    }

    /// Chooses between two wordings of one message.
    pub fn pick<T>(self, english: T, chinese: T) -> T {
        match self {
            Self::English => english,
            Self::Chinese => chinese,
        }
    }
}

/// A text that is worded before it is known who will read it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bilingual {
    /// For the model and the record too.
    pub english: String,
    /// In Simplified Chinese.
    pub chinese: String,
}

impl Bilingual {
    /// Both wordings, without the secrets in what they quote.
    pub fn new(english: impl AsRef<str>, chinese: impl AsRef<str>) -> Self {
        Self { english: crate::redact(english.as_ref()), chinese: crate::redact(chinese.as_ref()) }
    }

    /// Several in one line.
    pub fn join(parts: &[Self]) -> Self {
        let (english, chinese): (Vec<_>, Vec<_>) = parts.iter().map(|part| (&*part.english, &*part.chinese)).unzip();
        Self { english: english.join("; "), chinese: chinese.join("；") }
    }

    /// The wording for a reader of `language`.
    pub fn to(&self, language: Language) -> &str {
        language.pick(&self.english, &self.chinese)
    }
}
