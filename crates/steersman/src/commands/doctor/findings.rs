//! What the checks have found.

use serde::Serialize;
use words::{Language, Text, text};

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Level {
    Ok,
    Warn,
    Fail,
}

impl Level {
    pub(super) fn mark(self) -> Text {
        match self {
            Self::Ok => text!("doctor-ok"),
            Self::Warn => text!("doctor-warn"),
            Self::Fail => text!("doctor-fail"),
        }
    }
}

#[derive(Serialize)]
pub(super) struct Finding {
    pub(super) check: &'static str,
    pub(super) level: Level,
    pub(super) detail: String,
    /// It speaks of our insides, so a person sees it only on request.
    #[serde(skip)]
    pub(super) is_internal: bool,
}

pub(super) struct Findings {
    pub(super) language: Language,
    pub(super) all: Vec<Finding>,
}

impl Findings {
    pub(super) fn add(&mut self, check: &'static str, level: Level, detail: impl Into<Text>) {
        self.all.push(Finding { check, level, detail: detail.into().to(self.language), is_internal: false });
    }

    pub(super) fn add_internal(&mut self, check: &'static str, detail: String) {
        self.all.push(Finding { check, level: Level::Ok, detail, is_internal: true });
    }
}
