//! What holds in a project: its rules, and its runbook.

use std::path::Path;

use anyhow::ensure;
use lessons::{Entry, Scope};
use rules::{Action, Firing, Ruling, Scene, Terms};
use runtime::{CountedRule, DiskCheckout};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use shell::Dialect;
use trace::text::slug;
use trace::{Call, Invocation, Language};

use crate::paging::paged;
use crate::{Answer, Dashboard};

const FIRINGS_SHOWN: u32 = 20;
const MAX_TRIED_BYTES: usize = 10_000;
/// Stands in for the top of a working copy that is not known.
const ANY_ROOT: &str = "/project";

/// A call that is tried against the rules.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Tried {
    Command(String),
    /// `FILE`, or `FILE: LINE`.
    Path(String),
    Read(String),
}

/// What a rule does, in both languages, since only the page knows which it is shown in.
pub(crate) fn effect(terms: &Terms) -> Value {
    json!([Language::English, Language::Chinese].map(|language| rules::wording::effect(terms, language)))
}

impl Dashboard<'_> {
    pub(crate) fn rules(self, project: &str, page: u32) -> Answer {
        let place = self.enter(project)?;
        let row = |counted: CountedRule| {
            let mut row = json!(counted);
            row["effect"] = effect(&counted.rule.terms);
            row
        };
        let mut answer = paged(self.book.rules(&place)?.into_iter().map(row).collect(), page);
        answer["broken"] = json!(self.book.library.broken_rules(&place)?);
        Ok(answer)
    }

    /// Where the rule that a lesson holds has lately fired.
    pub(crate) fn firings(self, id: &lessons::LessonId) -> Answer {
        let scope = id.scope();
        let project = (scope != Scope::Global).then(|| scope.key());
        Ok(json!(self.book.evidence.firings(id.name(), project, FIRINGS_SHOWN)?))
    }

    /// The rule is named after its trigger, and never takes the place of another lesson.
    pub(crate) fn add_rule(self, project: &str, when: &Map<String, Value>, text: &str) -> Answer {
        let (library, place) = (self.book.library, self.enter(project)?);
        let terms = Terms::from_fields(when)?.checked_within(place.root(), |path| Path::new(path).exists())?;
        let trigger = [&terms.commands, &terms.paths, &terms.reads, &terms.require].into_iter().flatten().next();
        let name = free_name(trigger.map_or("", String::as_str), &library.list(Some(&place))?);
        Ok(json!(library.add_rule(&place.project(), &name, text, &terms, self.now)?.0))
    }

    /// What the rules would say to a call, before which no check has passed. Nothing is run, read or written.
    pub(crate) fn try_rules(self, project: &str, tried: &Tried) -> Answer {
        let (Tried::Command(text) | Tried::Path(text) | Tried::Read(text)) = tried;
        ensure!(text.len() <= MAX_TRIED_BYTES, "at most {MAX_TRIED_BYTES} bytes can be tried");
        let place = self.enter(project)?;
        let invocation = match tried {
            Tried::Command(_) => Invocation::shell(text, Dialect::Bash),
            Tried::Path(_) => rules::example_write(text),
            Tried::Read(_) => rules::example_read(text),
        };
        let (book, root) = (self.book.library.rulebook(&place)?, place.root().unwrap_or(ANY_ROOT));
        let scene = Scene { checkout: place.root().map(|_| &DiskCheckout as _), ..Scene::at(root) };
        let Ruling { objections, reminders } = book.judge(&Call::read(invocation, root), &scene);
        let verdict = |action, firing: &Firing| json!({ "action": action, "text": firing.rule.text });
        let objections = objections.iter().map(|objection| verdict(objection.action(), objection.firing()));
        Ok(objections.chain(reminders.iter().map(|firing| verdict(Action::Remind, firing))).collect())
    }

    pub(crate) fn runbook(self, project: &str) -> Answer {
        let runbook = self.book.runbook(&self.enter(project)?)?;
        let mut lines = Vec::new();
        for line in runbook.lines() {
            let lesson = self.book.score(line.lesson);
            lines.push(json!({ "job": line.job, "run": line.run, "isOnce": line.is_once, "lesson": lesson }));
        }
        Ok(json!({ "lines": lines, "isGiven": self.config.learning.briefing }))
    }
}

/// A name made of `words`, with a number if it is taken.
fn free_name(words: &str, taken: &[Entry]) -> String {
    let stem = slug(words, 40);
    let stem = if stem.is_empty() { "rule" } else { &stem };
    let is_free = |name: &String| taken.iter().all(|entry| entry.id.name() != name);
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    std::iter::once(stem.to_owned()).chain(numbered).find(is_free).expect("there is no last number")
}
