use words::Language;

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
