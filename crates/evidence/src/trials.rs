//! What followed each lesson and skill.

use jiff::Timestamp;
use learn::{Record, Verdict};
use lessons::Lesson;
use rusqlite::params;
use serde::{Deserialize, Serialize};
use store::Result;

use crate::Evidence;

/// The numbers are those of [`Verdict`]. The last three are findings about a lesson, and no sign that it was given.
const COUNTS: &str = "count(*) FILTER (WHERE coalesce(verdict, 0) < 4), count(*) FILTER (WHERE verdict = 1),
    count(*) FILTER (WHERE verdict = 2), count(*) FILTER (WHERE verdict = 3), count(*) FILTER (WHERE verdict = 4),
    count(*) FILTER (WHERE verdict = 5), count(*) FILTER (WHERE verdict = 6)";

/// One revision of a lesson or of a skill.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subject {
    /// A lesson's path below the store, or a skill's name. Only the first ends in an extension.
    pub name: String,
    /// Changes whenever its text does, so that a rewrite starts with a clean record.
    pub revision: String,
}

impl From<&Lesson> for Subject {
    fn from(lesson: &Lesson) -> Self {
        Self { name: lesson.id.path().to_owned(), revision: lesson.revision() }
    }
}

/// One giving of a lesson or a skill in a session.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trial {
    /// What was given.
    pub subject: Subject,
    /// When.
    pub begun: Timestamp,
}

impl Evidence {
    /// Notes that a session was given `subject`.
    pub(crate) fn begin_trial(&self, subject: &Subject, session: &str, now: Timestamp) -> Result<()> {
        let sql = "INSERT INTO trials(subject, revision, session, at) VALUES (?, ?, ?, ?)";
        self.run(sql, params![subject.name, subject.revision, session, now.as_millisecond()])
    }

    /// Notes what came of a trial.
    pub(crate) fn end_trial(&self, Trial { subject, begun }: &Trial, session: &str, verdict: Verdict) -> Result<()> {
        let sql = "UPDATE trials SET verdict = ? WHERE subject = ? AND revision = ? AND session = ? AND at = ?";
        self.run(sql, params![verdict as u8, subject.name, subject.revision, session, begun.as_millisecond()])
    }

    /// Notes what a session has found out about a lesson, whether or not it was given.
    pub(crate) fn note_finding(
        &self,
        subject: &Subject,
        verdict: Verdict,
        session: &str,
        now: Timestamp,
    ) -> Result<()> {
        let sql = "INSERT INTO trials(subject, revision, session, at, verdict) VALUES (?, ?, ?, ?, ?)";
        self.run(sql, params![subject.name, subject.revision, session, now.as_millisecond(), verdict as u8])
    }

    /// Notes that the error of a lesson has been seen again, so that the lesson is not obsolete after all.
    pub(crate) fn revive(&self, name: &str) -> Result<()> {
        let sql = "UPDATE trials SET verdict = ? WHERE subject = ? AND verdict = ?";
        self.run(sql, params![Verdict::Lapsed as u8, name, Verdict::Obsolete as u8])
    }

    /// Carries a lesson's record over to its new path.
    pub fn rename_subject(&self, old: &str, new: &str) -> Result<()> {
        self.run("UPDATE trials SET subject = ? WHERE subject = ?", [new, old])
    }

    /// Starts a lesson's record afresh.
    pub fn forget_trials(&self, name: &str) -> Result<()> {
        self.run("DELETE FROM trials WHERE subject = ?", [name])
    }

    /// The record of one revision.
    pub fn record(&self, subject: &Subject) -> Result<Record> {
        let sql = format!("SELECT {COUNTS} FROM trials WHERE subject = ? AND revision = ?");
        Ok(self.rows(&sql, [&subject.name, &subject.revision], record)?[0])
    }

    /// The lessons and skills that have had a trial.
    pub fn subjects(&self) -> Result<Vec<String>> {
        self.rows("SELECT DISTINCT subject FROM trials", [], |row| row.get(0))
    }

    /// Notes how many calls it took to get past an error, and whether a lesson had been given for it.
    pub(crate) fn note_recovery(&self, calls: u32, advised: bool, now: Timestamp) -> Result<()> {
        self.run("INSERT INTO recoveries VALUES (?, ?, ?)", params![now.as_millisecond(), calls, advised])
    }
}

fn record(row: &rusqlite::Row) -> rusqlite::Result<Record> {
    let (given, cleared, persisted, held, obsolete, broken, lapsed) = row.try_into()?;
    Ok(Record { given, cleared, persisted, held, obsolete, broken, lapsed })
}
