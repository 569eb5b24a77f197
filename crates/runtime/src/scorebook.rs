//! Lessons and skills, side by side with what has followed them.

use evidence::{Day, Evidence, Helped, Recoveries, Recurring, Subject};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use learn::{Doubt, Effect, Record, Standing};
use lessons::{Kind, Lesson, LessonId, Library, Runbook, Scope};
use serde::Serialize;
use skills::{Shelf, Skill};
use trace::Language;
use words::{say, text};

const UNMENDED_SHOWN: usize = 10;

/// The stores that a judgement of lessons and skills rests on.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the types say it all")]
pub struct Scorebook<'a> {
    pub library: &'a Library,
    pub shelf: &'a Shelf,
    pub evidence: &'a Evidence,
}

/// A lesson and its record.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs, reason = "fields are documented where their names do not say it all")]
pub struct Scored {
    #[serde(flatten)]
    pub id: LessonId,
    pub title: String,
    pub record: Record,
    pub standing: Standing,
    /// It is in the home, and as it was learnt, so the curator may archive it.
    pub learnt: bool,
}

/// A lesson of an earlier release that is not given until it is learnt again.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Withheld {
    #[serde(flatten)]
    pub id: LessonId,
    pub why: Doubt,
}

/// A skill that does worse since its last patch.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs, reason = "fields are documented where their names do not say it all")]
pub struct Regression {
    pub name: String,
    pub before: Record,
    pub since: Record,
    /// The command that rolls it back.
    pub rollback: String,
}

/// What has happened lately. Only its `effect` speaks of a cause.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "the types say it all")]
pub struct Report {
    pub helped: Helped,
    pub days: Vec<Day>,
    pub decisions: std::collections::BTreeMap<String, u32>,
    pub recovery_with_lesson: Recoveries,
    pub recovery_without_lesson: Recoveries,
    pub best_lessons: Vec<Scored>,
    pub worst_lessons: Vec<Scored>,
    pub unmended_errors: Vec<Recurring>,
    pub regressed_skills: Vec<Regression>,
    /// What the holdout shows, if any session was drawn for one.
    pub effect: Option<Effect>,
}

pub(crate) fn skill_subject(name: &str, skill: &Skill) -> Subject {
    Subject { name: name.to_owned(), revision: skill.revision() }
}

impl Scorebook<'_> {
    /// A lesson with its record. Recall must not depend on the evidence, so a record that cannot be read is empty.
    pub fn score(self, lesson: &Lesson) -> Scored {
        let record = self.evidence.record(&lesson.into()).unwrap_or_default();
        Scored {
            id: lesson.id.clone(),
            title: lesson.title(),
            record,
            standing: record.standing(),
            learnt: lesson.is_ours() && !lesson.id.is_in_repository(),
        }
    }

    /// The record of one revision of a skill.
    pub fn skill_record(self, name: &str, skill: &Skill) -> Record {
        self.evidence.record(&skill_subject(name, skill)).unwrap_or_default()
    }

    /// What a lesson is worth to recall.
    pub fn worth(self, lesson: &Lesson) -> f64 {
        lesson.worth(self.score(lesson).record)
    }

    /// The runbook of a project on this system.
    pub fn runbook(self, place: &Scope) -> lessons::Result<Runbook> {
        self.library.runbook(place, std::env::consts::OS, |lesson| self.score(lesson).record)
    }

    /// The lessons that have been tried in their present text, best first.
    pub fn tried_lessons(self) -> store::Result<Vec<Scored>> {
        let ids = self.evidence.subjects()?.into_iter().filter_map(LessonId::at);
        let lessons = ids.filter_map(|id| self.library.read(&id).ok());
        let mut tried: Vec<_> = lessons.map(|lesson| self.score(&lesson)).collect();
        tried.retain(|scored| scored.record != Record::default());
        tried.sort_by(|a, b| b.record.merit().total_cmp(&a.record.merit()));
        Ok(tried)
    }

    /// The lessons that have lost their standing. Unless it is a dry run, those that we wrote are archived.
    pub fn curate_lessons(self, dry_run: bool, now: Timestamp) -> lessons::Result<Vec<Scored>> {
        let mut fallen = self.tried_lessons()?;
        fallen.retain(|scored| scored.standing.complaint().is_some());
        for Scored { id, .. } in fallen.iter().filter(|scored| scored.learnt && !dry_run) {
            self.library.retire(id, now)?;
            // If it is restored or learnt again, that is a new start.
            self.evidence.forget_trials(id.path())?;
        }
        Ok(fallen)
    }

    /// The lessons of every project that are withheld.
    pub fn withheld(self) -> lessons::Result<Vec<Withheld>> {
        let ids = self.library.list(None)?.into_iter().map(|entry| entry.id);
        let withheld = |id| Some(Withheld { why: self.library.read(&id).ok()?.doubt()?, id });
        Ok(ids.filter(|id| id.kind() == Kind::Experiences).filter_map(withheld).collect())
    }

    /// The errors that sessions have met most often since `since`, and that no lesson mends.
    pub fn unmended(self, since: Timestamp) -> store::Result<Vec<Recurring>> {
        let is_unmended = |it: &Recurring| !self.library.mends(&it.error, &Scope::Project(it.project.clone()));
        Ok(self.evidence.recurring(since)?.into_iter().filter(is_unmended).take(UNMENDED_SHOWN).collect())
    }

    /// The skills that do worse since their last patch.
    pub fn regressions(self) -> store::Result<Vec<Regression>> {
        let regression = |name: String| {
            let skill = self.shelf.owned(&name).ok()?;
            let (number, earlier) = self.shelf.before_last_patch(&name, &skill)?;
            let (before, since) = (self.skill_record(&name, &earlier), self.skill_record(&name, &skill));
            let rollback = format!("steersman skill restore {name} --version {number}");
            since.is_worse_than(before).then_some(Regression { name, before, since, rollback })
        };
        Ok(self.evidence.subjects()?.into_iter().filter_map(regression).collect())
    }

    /// The report on the last `days`.
    pub fn report(self, days: u16, now: Timestamp) -> store::Result<Report> {
        const SHOWN: usize = 5;
        let since = now.checked_sub(SignedDuration::from_hours(24 * i64::from(days))).unwrap_or(Timestamp::MIN);
        let samples = self.evidence.samples(since)?;
        let tried = self.tried_lessons()?;
        let is_confirmed = |scored: &&Scored| scored.standing == Standing::Confirmed;
        let is_poor = |scored: &&Scored| scored.record.merit() < 0.5 || scored.standing.complaint().is_some();
        Ok(Report {
            helped: self.evidence.helped(since)?,
            days: self.evidence.days(since, &TimeZone::system())?,
            decisions: self.evidence.decision_counts(since)?,
            recovery_with_lesson: self.evidence.recoveries(true, since)?,
            recovery_without_lesson: self.evidence.recoveries(false, since)?,
            best_lessons: tried.iter().filter(is_confirmed).take(SHOWN).cloned().collect(),
            worst_lessons: tried.iter().rev().filter(is_poor).take(SHOWN).cloned().collect(),
            unmended_errors: self.unmended(since)?,
            regressed_skills: self.regressions()?,
            effect: (!samples.is_empty()).then(|| Effect::of(&samples)),
        })
    }
}

impl Regression {
    /// What has happened, and how to take it back.
    pub fn line(&self, language: Language) -> String {
        let share = |record: Record| text!("skills-share", bad = record.persisted + record.held, all = record.given);
        let Self { name, rollback, since, before } = self;
        say!(language, "skills-regression", name, since = share(*since), before = share(*before), rollback)
    }
}
