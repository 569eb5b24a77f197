//! What the checks have found.

use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Level {
    Ok,
    Warn,
    Fail,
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

#[derive(Default)]
pub(super) struct Findings(pub(super) Vec<Finding>);

impl Findings {
    pub(super) fn add(&mut self, check: &'static str, level: Level, detail: impl ToString) {
        self.0.push(Finding { check, level, detail: detail.to_string(), is_internal: false });
    }

    pub(super) fn add_internal(&mut self, check: &'static str, detail: String) {
        self.0.push(Finding { check, level: Level::Ok, detail, is_internal: true });
    }
}
