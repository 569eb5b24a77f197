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
}
