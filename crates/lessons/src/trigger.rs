//! Reading a lesson as a rule.

use std::path::Path;

use rules::{Rule, RuleError, Terms};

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
        Terms::from_front_matter(&self.document.front)
    }

    /// Whether it is a rule that can be enforced.
    pub fn is_rule(&self) -> bool {
        matches!(self.terms_of_rule(), Ok(Some(_)))
    }

    pub(crate) fn rule(&self, file: &Path) -> Result<Option<Rule>, RuleError> {
        let Some(terms) = self.terms_of_rule()? else { return Ok(None) };
        let real = dunce::canonicalize(file).unwrap_or_else(|_| file.to_owned());
        let file = trace::path::resolve("/", &real.to_string_lossy());
        Ok(Some(Rule { name: self.id.name().to_owned(), text: self.text(), file, terms, ..Rule::default() }))
    }
}
