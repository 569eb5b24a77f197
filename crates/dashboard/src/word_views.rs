//! The page's language and its words.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use settings::LanguageSetting;
use words::Language;

use crate::Dashboard;
use crate::mirror::mirror;

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum LanguageTag {
    En,
    Zh,
}

impl From<LanguageTag> for Language {
    fn from(tag: LanguageTag) -> Self {
        match tag {
            LanguageTag::En => Self::English,
            LanguageTag::Zh => Self::Chinese,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Settings {
    /// Unless it is left to the browser.
    language: Option<LanguageTag>,
}

mirror!(struct Template = words::Template { one: String, other: String });

/// Both languages at once, so that the page can switch, and can say that the server has gone.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Words {
    en: BTreeMap<String, Template>,
    zh: BTreeMap<String, Template>,
}

impl Dashboard<'_> {
    pub(crate) fn settings(self) -> Result<Settings> {
        let language = match self.config.language {
            LanguageSetting::Auto => None,
            LanguageSetting::En => Some(LanguageTag::En),
            LanguageSetting::Zh => Some(LanguageTag::Zh),
        };
        Ok(Settings { language })
    }

    pub(crate) fn words(self) -> Result<Words> {
        let templates = |language| {
            words::templates(language, "page").into_iter().map(|(id, it)| (id.to_owned(), it.into())).collect()
        };
        Ok(Words { en: templates(Language::English), zh: templates(Language::Chinese) })
    }
}
