//! The rules in force in a project, and writing one.

use anyhow::{Context, Result, ensure};
use lessons::{LessonId, RuleLesson, Scope};
use runtime::CountedRule;
use serde::{Deserialize, Serialize};
use trace::text::slug;
use words::say;

use crate::Dashboard;
use crate::changing::Outdated;
use crate::lesson_views::{Edited, Whereabouts};
use crate::mirror::{each, mirror};
use crate::paging::{Paged, paged};
use crate::terms::{Action, Terms};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Rules {
    list: Paged<RuleRow>,
    broken: Vec<BrokenRule>,
    /// The project has a working copy on the disk.
    has_folder: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct RuleRow {
    id: Whereabouts,
    text: String,
    action: Action,
    effect: String,
    fired: u32,
    stamp: String,
}

mirror!(struct BrokenRule = lessons::Fault { path: String, problem: String });

/// Where a new rule holds.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Reach {
    Project,
    Repository,
    Everywhere,
}

impl Dashboard<'_> {
    pub(crate) fn rules(self, project: String, page: u32) -> Result<Rules> {
        let place = self.enter(&project)?;
        let row = |CountedRule { rule: RuleLesson { id, text, terms }, fired }| {
            let (effect, stamp) = (rules::wording::effect(&terms, self.language), self.state_of(&id)?.1);
            Ok(RuleRow { id: id.into(), text, action: terms.action.into(), effect, fired, stamp })
        };
        Ok(Rules {
            list: paged(self.book.rules(&place)?, page, row)?,
            broken: each(self.book.library.broken_rules(&place)?),
            has_folder: place.root().is_some(),
        })
    }

    /// The rule is named after its trigger, and never takes the place of another lesson. Adding it again does nothing.
    pub(crate) fn add_rule(self, project: String, reach: Reach, terms: Terms, text: String) -> Result<Edited> {
        let (_alone, library, place) = (self.lock()?, self.book.library, self.enter(&project)?);
        let terms = terms.checked_in(&place)?;
        let scope = match reach {
            Reach::Project => place.project(),
            Reach::Everywhere => Scope::Global,
            Reach::Repository => {
                ensure!(place.root().is_some(), say!(self.language, "page-no-folder"));
                place.clone()
            }
        };
        let mut taken = library.archived();
        taken.extend(library.list(None)?.into_iter().map(|entry| entry.id));
        taken.retain(|id| id.scope().reaches(&place) || scope == Scope::Global);
        let trigger = [&terms.commands, &terms.paths, &terms.reads, &terms.require].into_iter().flatten().next();
        let draft =
            library.rule_draft(&scope, &free_name(trigger.map_or("", String::as_str), &taken), &text, &terms)?;

        let stored = lessons::Lesson::parse(draft.id.clone(), &draft.text).text();
        let is_the_same = |rule: &RuleLesson| rule.id.scope() == scope && rule.terms == terms && rule.text == stored;
        if library.rules(&place)?.iter().any(is_the_same) {
            return Ok(lessons::Saved::default().into());
        }
        Ok(library.save(&draft, self.now)?.into())
    }

    pub(crate) fn save_rule(self, path: String, terms: Terms, text: String, stamp: String) -> Result<Edited> {
        let (_alone, id, source) = self.lesson_as_shown(&path, &stamp)?;
        let terms = terms.checked_in(&self.enter(id.scope().key())?)?;
        Ok(self.book.library.edit_rule(&id, &text, &terms, &source.context(Outdated)?.stamp, self.now)?.into())
    }
}

/// A name made of `words`, with a number if it is taken.
fn free_name(words: &str, taken: &[LessonId]) -> String {
    let stem = slug(words, 40);
    let stem = if stem.is_empty() { "rule" } else { &stem };
    let is_free = |name: &String| taken.iter().all(|id| !id.name().eq_ignore_ascii_case(name));
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    std::iter::once(stem.to_owned()).chain(numbered).find(is_free).expect("there is no last number")
}
