//! The record of live sessions, added up.

use std::collections::BTreeMap;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::Serialize;
use store::Result;

use crate::Evidence;
use crate::record::time;

/// The figures of one day.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Day {
    /// In the user's time zone.
    pub date: Date,
    /// Sessions that began.
    pub sessions: u32,
    /// Errors, each counted once for each session that met it.
    pub errors: u32,
    /// Those of them that an earlier session of the same project had met.
    pub repeated_errors: u32,
    /// Characters of the messages that the model was given.
    pub characters: u32,
}

/// How long errors lasted.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Recoveries {
    /// How many errors cleared.
    pub count: usize,
    /// The median number of calls from the error to the success.
    pub median_calls: Option<u32>,
}

impl Evidence {
    /// Each day from `since` on that had a session at work.
    pub fn days(&self, since: Timestamp, zone: &TimeZone) -> Result<Vec<Day>> {
        let mut days = BTreeMap::new();
        let mut add = |sql: &str, count: fn(&mut Day, u32)| {
            for (at, value) in self.rows(sql, [since.as_millisecond()], |row| Ok((time(row, 0)?, row.get(1)?)))? {
                let date = zone.to_datetime(at).date();
                count(days.entry(date).or_insert(Day { date, ..Day::default() }), value);
            }
            Result::Ok(())
        };
        add("SELECT started, 1 FROM sessions WHERE started >= ? AND parent IS NULL", |day, one| day.sessions += one)?;
        let errors = "SELECT * FROM (
            SELECT min(at) AS first, row_number() OVER (PARTITION BY project, signature ORDER BY min(calls.id)) > 1
            FROM calls JOIN sessions ON sessions.id = session WHERE signature IS NOT NULL GROUP BY session, signature
        ) WHERE first >= ?";
        add(errors, |day, repeated| {
            day.errors += 1;
            day.repeated_errors += repeated;
        })?;
        // The model reads an objection only if its call is refused.
        let said = "SELECT at, length(text) FROM decisions WHERE at >= ? AND (is_for_the_model
            OR kind IN ('rule', 'ask') AND call NOT NULL AND EXISTS (
                SELECT 1 FROM moments WHERE moments.session = decisions.session AND moments.next_call = decisions.next_call
                AND detail ->> 'answer' IN ('blocked', 'denied', 'unanswered')))";
        add(said, |day, length| day.characters += length)?;
        Ok(days.into_values().collect())
    }

    /// The errors that have cleared since `since`, with a lesson given for them or without.
    pub fn recoveries(&self, advised: bool, since: Timestamp) -> Result<Recoveries> {
        let sql = "SELECT calls FROM recoveries WHERE advised = ? AND at >= ? ORDER BY calls";
        let calls: Vec<u32> = self.rows(sql, rusqlite::params![advised, since.as_millisecond()], |row| row.get(0))?;
        Ok(Recoveries { count: calls.len(), median_calls: calls.get(calls.len() / 2).copied() })
    }

    /// How often each rule, by its name, has fired in the project with this key.
    pub fn rule_counts(&self, project: &str) -> Result<BTreeMap<String, u32>> {
        let sql = "SELECT reason, count(*) FROM decisions JOIN sessions ON sessions.id = session
            WHERE kind = 'rule' AND project = ? GROUP BY reason";
        Ok(self.rows(sql, [project], |row| row.try_into())?.into_iter().collect())
    }

    /// How many decisions of each kind have been made since `since`.
    pub fn decision_counts(&self, since: Timestamp) -> Result<BTreeMap<String, u32>> {
        let sql = "SELECT kind, count(*) FROM decisions WHERE at >= ? GROUP BY kind";
        Ok(self.rows(sql, [since.as_millisecond()], |row| row.try_into())?.into_iter().collect())
    }
}
