//! Lessons: the list, the runbook, and one lesson with its record and its history.

use std::collections::HashSet;

use anyhow::{Context, Result};
use lessons::{Entry, LessonId, Saved, Scope, Source};
use serde::Serialize;
use store::Lock;

use crate::changing::{Outdated, ensure_as_shown, stamp};
use crate::mirror::{Outcomes, Time, Version, each, mirror};
use crate::paging::{Paged, paged};
use crate::terms::Terms;
use crate::{Dashboard, markdown};

const MAX_HITS: usize = 200;
const FIRINGS_SHOWN: u32 = 20;
/// In the filter by project, this stands for the lessons that apply everywhere.
const GLOBAL: &str = "*";

mirror!(enum LessonKind = lessons::Kind { Patterns, Entities, Preferences, Experiences });
mirror!(enum Standing = learn::Standing { Unproven, Confirmed, Failing, Obsolete, Broken });
mirror!(enum Doubt = learn::Doubt { NoFix, Bypass, PassingError, AnotherCommand, UnclearCause });
mirror!(enum Job = learn::Job { Setup, Test, Lint, Types, Build });
mirror!(struct Scored = runtime::Scored { id: Whereabouts, title: String, record: Outcomes, standing: Standing, learnt: bool });
mirror!(struct Firing = evidence::Firing { mark: i64, at: Time, session: String, title: String, call: Option<String> });
mirror!(struct Edited = Saved { redacted: bool });

/// Which lesson it is, and where it applies.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Whereabouts {
    name: String,
    path: String,
    kind: LessonKind,
    project: Option<String>,
    is_in_repository: bool,
    /// Where it comes from, if it is only on a server.
    origin: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct LessonRow {
    id: Whereabouts,
    title: String,
    is_withheld: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct LessonPage {
    lesson: Scored,
    html: String,
    /// Its whole file, unless it is archived.
    source: Option<String>,
    stamp: String,
    /// Why it is withheld.
    doubt: Option<Doubt>,
    versions: Vec<Version>,
    rule: Option<RulePage>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct RulePage {
    terms: Terms,
    text: String,
    effect: String,
    firings: Vec<Firing>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct EarlierLesson {
    html: String,
    /// From that version to the latest.
    patch: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Runbook {
    lines: Vec<RunbookLine>,
    is_given: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct RunbookLine {
    job: Job,
    run: String,
    is_once: bool,
    lesson: Scored,
    stamp: String,
}

impl From<LessonId> for Whereabouts {
    fn from(id: LessonId) -> Self {
        Self {
            name: id.name().to_owned(),
            path: id.path().to_owned(),
            kind: id.kind().into(),
            project: Some(id.scope().key().to_owned()).filter(|key| !key.is_empty()),
            is_in_repository: id.is_in_repository(),
            origin: id.origin().map(String::from),
        }
    }
}

impl Dashboard<'_> {
    pub(crate) fn lessons(self, query: String, project: String, archived: bool, page: u32) -> Result<Paged<LessonRow>> {
        let (library, query) = (self.book.library, query.trim());
        let place = match project.as_str() {
            "" => None,
            GLOBAL => Some(Scope::Global),
            // A project whose last lesson was archived is known no longer.
            key => Some(self.enter(key).unwrap_or_else(|_| Scope::Project(key.to_owned()))),
        };
        let mut entries = match (archived, query) {
            (true, "") => library.archived_entries(),
            (true, _) => library.search_archive(query),
            (false, "") => library.list(None)?,
            (false, _) => {
                let hits = library.search_words(query, place.as_ref(), MAX_HITS)?;
                hits.into_iter().map(|hit| Entry { id: hit.id, title: hit.title }).collect()
            }
        };
        entries.retain(|entry| place.as_ref().is_none_or(|place| entry.id.scope().key() == place.key()));
        let rules = self.rules_among(&entries)?;
        entries.retain(|entry| !rules.contains(&entry.id));
        paged(entries, page, |Entry { id, title }| {
            let is_withheld = library.read(&id).is_ok_and(|lesson| lesson.doubt().is_some());
            Ok(LessonRow { id: id.into(), title, is_withheld })
        })
    }

    /// The rules in force have a list of their own.
    fn rules_among(self, entries: &[Entry]) -> Result<HashSet<LessonId>> {
        let mut rules = HashSet::new();
        for scope in entries.iter().map(|entry| entry.id.scope()).collect::<HashSet<_>>() {
            rules.extend(self.book.library.rules(&scope)?.into_iter().map(|rule| rule.id));
        }
        Ok(rules)
    }

    pub(crate) fn runbook(self, project: String) -> Result<Runbook> {
        let runbook = self.book.runbook(&self.enter(&project)?)?;
        let line = |lessons::Line { job, run, is_once, lesson }| {
            let stamp = self.state_of(&lesson.id)?.1;
            Ok(RunbookLine { job: job.into(), run, is_once, lesson: self.book.score(lesson).into(), stamp })
        };
        let lines = runbook.lines().into_iter().map(line).collect::<Result<_>>()?;
        Ok(Runbook { lines, is_given: self.config.learning.briefing })
    }

    pub(crate) fn lesson(self, path: String) -> Result<LessonPage> {
        let (library, id) = (self.book.library, self.lesson_at(&path)?);
        let (source, stamp) = self.state_of(&id)?;
        let lesson = if source.is_some() { library.read(&id) } else { library.read_version(&id, None) }?;
        let rule = |terms: rules::Terms| {
            let scope = id.scope();
            let project = (scope != Scope::Global).then(|| scope.key());
            anyhow::Ok(RulePage {
                text: lesson.body().to_owned(),
                effect: rules::wording::effect(&terms, self.language),
                terms: terms.into(),
                firings: each(self.book.evidence.firings(id.name(), project, FIRINGS_SHOWN)?),
            })
        };
        Ok(LessonPage {
            lesson: self.book.score(&lesson).into(),
            html: markdown::to_html(&lesson.text()),
            source: source.map(|source| source.text),
            stamp,
            doubt: lesson.doubt().map(Doubt::from),
            versions: each(library.versions(&id)),
            rule: lesson.terms_of_rule().ok().flatten().map(rule).transpose()?,
        })
    }

    pub(crate) fn earlier_lesson(self, path: String, version: u32) -> Result<EarlierLesson> {
        let (library, id) = (self.book.library, self.lesson_at(&path)?);
        let latest =
            self.state_of(&id)?.0.map_or_else(|| library.earlier_source(&id, None), |source| Ok(source.text))?;
        let [old, new] = [library.earlier_source(&id, Some(version))?, latest]
            .map(|text| store::Snapshot::from([("lesson.md".to_owned(), text.into_bytes())]));
        let html = markdown::to_html(&library.read_version(&id, Some(version))?.text());
        Ok(EarlierLesson { html, patch: skills::diff(id.name(), &old, &new) })
    }

    pub(crate) fn save_lesson(self, path: String, text: String, stamp: String) -> Result<Edited> {
        let (_alone, id, source) = self.lesson_as_shown(&path, &stamp)?;
        Ok(self.book.library.edit(&id, &text, &source.context(Outdated)?.stamp, self.now)?.into())
    }

    pub(crate) fn archive_lesson(self, path: String, stamp: String) -> Result<()> {
        let (_alone, id, _) = self.lesson_as_shown(&path, &stamp)?;
        Ok(self.book.library.archive(&id, self.now)?)
    }

    pub(crate) fn restore_lesson(self, path: String, version: Option<u32>, stamp: String) -> Result<()> {
        let (_alone, id, _) = self.lesson_as_shown(&path, &stamp)?;
        Ok(self.book.library.restore(&id, version, self.now).map(drop)?)
    }

    /// A lesson's file, unless it is archived, and its stamp.
    pub(crate) fn state_of(self, id: &LessonId) -> Result<(Option<Source>, String)> {
        let library = self.book.library;
        let source = library.file(id).exists().then(|| library.source(id)).transpose()?;
        let stamp = stamp(source.as_ref().map(|source| source.stamp.as_str()), &library.versions(id));
        Ok((source, stamp))
    }

    pub(crate) fn lesson_as_shown(self, path: &str, shown: &str) -> Result<(Lock, LessonId, Option<Source>)> {
        let (alone, id) = (self.lock()?, self.lesson_at(path)?);
        let (source, stamp) = self.state_of(&id)?;
        ensure_as_shown(&stamp, shown)?;
        Ok((alone, id, source))
    }

    /// Only a lesson that the store knows is ever opened, whatever path is sent.
    fn lesson_at(self, path: &str) -> lessons::Result<LessonId> {
        self.book.library.find_ever(path, &Scope::Global)
    }
}
