//! Trying a prompt, a call or a rule, through the functions behind `recall`, `guard` and `rule add --dry-run`.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use lessons::{Recalled, Why};
use rules::Rule;
use runtime::Judge;
use serde::{Deserialize, Serialize};
use shell::Dialect;
use trace::Invocation;
use words::{Text, say, text};
use workspace::Project;

use crate::Dashboard;
use crate::lesson_views::Whereabouts;
use crate::mirror::{Time, each, mirror};
use crate::terms::Terms;

const MAX_TRIED_BYTES: usize = 10_000;
/// Stands in for the top of a working copy that is not known.
const ANY_ROOT: &str = "/project";
/// DSH waits 20 seconds for an answer.
const TRIAL_TIME: Duration = Duration::from_secs(12);
const FIRINGS_SHOWN: usize = 20;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", content = "text", rename_all = "camelCase")]
pub(crate) enum TriedCall {
    Command(String),
    /// `FILE`, or `FILE: LINE`.
    Write(String),
    Read(String),
}

mirror!(enum Stance = runtime::Stance { Allow, Warn, Ask, Block });
mirror!(struct Judgement = runtime::Judgement { verdict: Stance, account: String, is_built_in: bool });
mirror!(struct PastFiring = runtime::PastFiring { at: Time, call: Option<String> });

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(crate) enum Rehearsal {
    Recalled { lessons: Vec<Given>, message: String },
    Silent { why: String },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Given {
    id: Whereabouts,
    why: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Trial {
    effect: String,
    sessions: usize,
    cut_short: bool,
    fired: usize,
    /// The latest few.
    firings: Vec<PastFiring>,
}

impl Dashboard<'_> {
    pub(crate) fn try_prompt(self, project: String, prompt: String) -> Result<Rehearsal> {
        let given = |Recalled { lesson, why }| Given { id: lesson.id.into(), why: why_given(why).to(self.language) };
        Ok(match self.book.library.rehearse(&prompt, &self.enter(&project)?, &|lesson| self.book.worth(lesson))? {
            lessons::Rehearsal::Recalled(recall) => Rehearsal::Recalled {
                lessons: recall.lessons.into_iter().map(given).collect(),
                message: recall.message,
            },
            lessons::Rehearsal::Silent(why) => Rehearsal::Silent { why: why.to(self.language) },
        })
    }

    pub(crate) fn judge(self, project: String, tried: TriedCall) -> Result<Judgement> {
        let (TriedCall::Command(text) | TriedCall::Write(text) | TriedCall::Read(text)) = &tried;
        ensure!(text.len() <= MAX_TRIED_BYTES, say!(self.language, "page-too-long-to-try", limit = MAX_TRIED_BYTES));
        let invocation = match tried {
            TriedCall::Command(_) => Invocation::shell(text, Dialect::Bash),
            TriedCall::Write(_) => rules::example_write(text),
            TriedCall::Read(_) => rules::example_read(text),
        };
        let (place, working_copy) = (self.enter(&project)?, self.working_copy(&project)?);
        let judge = Judge {
            config: &self.config.guard,
            library: self.book.library,
            snapshots: working_copy.is_some().then_some(self.snapshots),
            project: &working_copy.unwrap_or(Project { identity: project, working_copy: ANY_ROOT.into() }),
            place: &place,
            language: self.language,
        };
        Ok(judge.judge(invocation, place.root().unwrap_or(ANY_ROOT), self.now)?.into())
    }

    pub(crate) fn try_rule(self, project: String, terms: Terms) -> Result<Trial> {
        let terms = terms.checked_in(&self.enter(&project)?)?;
        let project = self.working_copy(&project)?.with_context(|| say!(self.language, "page-no-folder"))?;
        let effect = rules::wording::effect(&terms, self.language);
        let rule = Rule { name: "tried".to_owned(), terms, ..Rule::default() };
        let runtime::Trial { sessions, cut_short, firings } =
            runtime::Trial::of(&[rule], self.home, &project, TRIAL_TIME)?;
        Ok(Trial {
            effect,
            sessions,
            cut_short,
            fired: firings.len(),
            firings: each(firings.into_iter().take(FIRINGS_SHOWN)),
        })
    }
}

fn why_given(why: Why) -> Text {
    match why {
        Why::Matched(hit) if hit.matched.is_empty() => text!("page-given-meaning"),
        Why::Matched(hit) => text!("page-given-words", words = Text::joined(hit.matched, text!("common-comma"))),
        Why::SameError => text!("page-given-error"),
        Why::SameCommand => text!("page-given-command"),
        Why::Runbook => text!("page-given-runbook"),
        Why::Preference => text!("page-given-preference"),
    }
}
