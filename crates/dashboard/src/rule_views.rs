//! What holds in a project: its rules, and its runbook.

use anyhow::ensure;
use lessons::{Entry, Scope};
use rules::{Action, Firing, Objection, Roots, Ruling, Terms};
use serde::Deserialize;
use serde_json::json;
use shell::Dialect;
use trace::text::slug;
use trace::{Call, Intent, Invocation};

use crate::paging::paged;
use crate::{Answer, Dashboard};

const FIRINGS_SHOWN: u32 = 20;
const MAX_TRIED_BYTES: usize = 10_000;
/// Stands in for the top of a working copy that is not known.
const ANY_ROOT: &str = "/project";

/// What a rule is to fire on, or what is tried against the rules.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Trigger {
    Command(String),
    Path(String),
}

impl Trigger {
    fn text(&self) -> &str {
        let (Self::Command(text) | Self::Path(text)) = self;
        text
    }
}

impl Dashboard<'_> {
    pub(crate) fn rules(self, project: &str, page: u32) -> Answer {
        let place = self.enter(project)?;
        let mut answer = paged(self.book.rules(&place)?, page);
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
    pub(crate) fn add_rule(self, project: &str, trigger: Trigger, action: Action, text: &str) -> Answer {
        let (library, place) = (self.book.library, self.enter(project)?);
        let name = free_name(trigger.text(), &library.list(Some(&place))?);
        let terms = match trigger {
            Trigger::Command(command) => Terms::new(vec![command], Vec::new(), action),
            Trigger::Path(path) => Terms::new(Vec::new(), vec![path], action),
        };
        let terms = terms?.within(place.root().unwrap_or_default());
        Ok(json!(library.add_rule(&place.project(), &name, text, &terms, self.now)?.0))
    }

    /// What the rules would say to running a command, or to writing a file. Nothing is run or written.
    pub(crate) fn try_rules(self, project: &str, trigger: Trigger) -> Answer {
        ensure!(trigger.text().len() <= MAX_TRIED_BYTES, "at most {MAX_TRIED_BYTES} bytes can be tried");
        let place = self.enter(project)?;
        let invocation = match trigger {
            Trigger::Command(command) => Invocation::shell(&command, Dialect::Bash),
            Trigger::Path(path) => {
                Invocation { intent: Intent::Write { path, whole: true, edits: Vec::new() }, ..Invocation::default() }
            }
        };
        let (book, root) = (self.book.library.rulebook(&place)?, place.root().unwrap_or(ANY_ROOT));
        let Ruling { objection, reminders } =
            book.judge(&Call::read(invocation, root), Roots { root, workspace: root, view: None });
        let verdict = |action, firing: &Firing| json!({ "action": action, "text": firing.rule.text });
        let objection = objection.iter().map(|objection| match objection {
            Objection::Blocks(firing) => verdict(Action::Block, firing),
            Objection::Asks(firing) | Objection::Tampers(firing) => verdict(Action::Ask, firing),
        });
        Ok(objection.chain(reminders.iter().map(|firing| verdict(Action::Remind, firing))).collect())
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
