//! Reading a lesson as a rule.

use std::path::Path;

use rules::{Action, Rule, RuleError, Terms};
use serde_json::Value;

use crate::Lesson;
use crate::tidy::split_rule;

impl Lesson {
    /// Its terms, if it is a rule, or why it is not the rule that it is meant to be.
    pub fn terms_of_rule(&self) -> Result<Option<Terms>, RuleError> {
        if let Some((front, _)) = split_rule(&self.document.body)
            && let Err(problem) = store::yaml::parse_map(front)
        {
            return Err(RuleError::Unreadable(trace::text::one_line(&problem, 200)));
        }
        let (commands, paths) = (self.texts("command"), self.texts("path"));
        let has_no_trigger = [&commands, &paths].iter().all(|texts| texts.as_ref().is_ok_and(Vec::is_empty));
        match self.document.text("action").map(str::parse::<Action>) {
            None | Some(Err(_)) if has_no_trigger => Ok(None),
            None => Err(RuleError::NoAction),
            Some(action) => Terms::new(commands?, paths?, action?).map(Some),
        }
    }

    /// Whether it is a rule that can be enforced.
    pub fn is_rule(&self) -> bool {
        matches!(self.terms_of_rule(), Ok(Some(_)))
    }

    pub(crate) fn rule(&self, file: &Path) -> Result<Option<Rule>, RuleError> {
        let Some(terms) = self.terms_of_rule()? else { return Ok(None) };
        let real = dunce::canonicalize(file).unwrap_or_else(|_| file.to_owned());
        let file = trace::path::resolve("/", &real.to_string_lossy());
        Ok(Some(Rule { name: self.id.name().to_owned(), text: self.text(), file, terms }))
    }

    /// The text or the texts under a key of the front matter.
    fn texts(&self, key: &'static str) -> Result<Vec<String>, RuleError> {
        let found = self.document.front.iter().find(|(name, _)| name.trim().eq_ignore_ascii_case(key));
        let values = match found {
            Some((_, Value::Array(values))) => values.as_slice(),
            Some((_, value)) => std::slice::from_ref(value),
            None => &[],
        };
        values.iter().map(|value| value.as_str().map(String::from).ok_or(RuleError::NotText(key))).collect()
    }
}
