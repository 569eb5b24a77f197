//! A project's runbook and rules, as a section for an instruction file.

use serde::Serialize;
use trace::Language;

use crate::moving::without_personal_paths;
use crate::{Library, Result, RuleLesson, Runbook, Scope};

/// What [`Library::export`] makes.
#[derive(Debug, Serialize)]
pub struct Export {
    /// Markdown, or nothing if the project has nothing to say.
    pub text: String,
}

impl Library {
    /// The section for `place`. Rules for every project are the user's own, and so stay out of a file that is shared.
    pub fn export(&self, place: &Scope, runbook: &Runbook) -> Result<Export> {
        let commands: String = runbook.lines().iter().map(|line| format!("- {line}\n")).collect();
        let rules: String =
            self.rules(place)?.iter().filter(|rule| rule.id.scope() != Scope::Global).map(item).collect();
        let parts = [("Commands that work here", commands), ("Rules", rules)];
        let filled = parts.iter().filter(|(_, list)| !list.is_empty());
        let body: String = filled.map(|(title, list)| format!("\n### {title}\n\n{list}")).collect();
        let text = if body.is_empty() { body } else { format!("## Working in this project\n{body}") };
        Ok(Export { text: without_personal_paths(&text, place.root().unwrap_or("/")) })
    }
}

/// The rule's text keeps its own lines, so that the file is later seen to hold it.
fn item(rule: &RuleLesson) -> String {
    let indent = |line: &str| if line.is_empty() { "\n".to_owned() } else { format!("  {line}\n") };
    let text: String = rule.text.lines().map(indent).collect();
    format!("- {}  - Steersman {}.\n", text.trim_start(), rules::wording::effect(&rule.terms, Language::English))
}
