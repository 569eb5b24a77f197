//! Sessions and the places that they work in, as lists.

use jiff::{SignedDuration, Timestamp};
use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};
use store::Result;

use crate::Evidence;
use crate::record::time;

/// A host that is killed never ends its turn, so one that has been quiet for this long no longer counts as running.
const LONGEST_QUIET: SignedDuration = SignedDuration::from_mins(15);

/// Begins each query. `?1` is the time before which a session is no longer running.
const SETS: &str = "WITH
    running(id) AS (SELECT id FROM sessions WHERE is_open AND (seen > ?1
        OR (SELECT at FROM calls WHERE session = sessions.id ORDER BY number DESC LIMIT 1) > ?1)),
    troubled(id) AS (SELECT session FROM moments WHERE is_trouble UNION SELECT session FROM decisions
        WHERE kind IN ('hold', 'unverified')
            OR (kind = 'notice' AND reason NOT IN ('mode-switch', 'oscillation', 'entropy'))),
    wrong(id) AS (SELECT id FROM troubled UNION SELECT parent FROM sessions JOIN troubled USING (id) WHERE parent NOT NULL)";

const SUMMARY: &str = "SELECT started, seen, id, project, title, parent, id IN running, id IN wrong,
    (SELECT count(DISTINCT number) FROM calls WHERE session = listed.id),
    (SELECT count(*) FROM calls WHERE session = listed.id AND signature IS NOT NULL),
    (SELECT group_concat(DISTINCT help) FROM moments WHERE session = listed.id), host FROM";

/// `?2` and `?3` are the project and the words of a [`Selection`].
const SELECTED: &str = "project = coalesce(?2, project) AND (?3 = '' OR id IN (SELECT session FROM moments
    WHERE ?3 != '' AND detail ->> 'kind' = 'prompt' AND instr(lower(detail ->> 'text'), lower(?3))))";

/// A working copy in which sessions have run.
#[derive(Clone, Debug, Serialize)]
pub struct Place {
    /// Its top.
    pub root: String,
    /// The key of its project.
    pub project: String,
    /// The project's remote, or else a folder.
    pub identity: String,
}

/// Which sessions to list.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Filter {
    /// Every one.
    All,
    /// Those with a held turn, a stopped call, lost work, a stuck agent, or a turn that ended on a failed check.
    Wrong,
    /// Those in the middle of a turn.
    Running,
}

/// A part of all sessions.
#[derive(Clone, Copy, Debug)]
pub struct Selection<'a> {
    /// How they went.
    pub filter: Filter,
    /// The key of their project.
    pub project: Option<&'a str>,
    /// One of their prompts holds this text.
    pub words: &'a str,
}

/// A line in a listing of sessions.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "fields are documented where their names do not say it all")]
pub struct Summary {
    pub id: String,
    pub project: String,
    pub title: String,
    /// The name of its host, which earlier releases did not store.
    pub host: Option<String>,
    /// For a subagent, the session that the user talks to.
    pub parent: Option<String>,
    pub started: Timestamp,
    /// The start of its latest turn.
    pub seen: Timestamp,
    pub is_running: bool,
    pub went_wrong: bool,
    pub calls: u32,
    pub failures: u32,
    /// The names of the ways in which it was helped.
    pub helps: Vec<String>,
}

impl Filter {
    fn condition(self) -> &'static str {
        match self {
            Self::All => "parent IS NULL",
            Self::Wrong => "parent IS NULL AND id IN wrong",
            Self::Running => "parent IS NULL AND id IN running",
        }
    }
}

impl Evidence {
    /// Notes that a session has begun a turn in `place`.
    pub(crate) fn note_turn(
        &self,
        session: &str,
        parent: Option<&str>,
        place: &Place,
        host: &str,
        now: Timestamp,
    ) -> Result<()> {
        let (Place { root, project, identity }, now) = (place, now.as_millisecond());
        self.run("INSERT OR REPLACE INTO places VALUES (?, ?, ?, ?)", params![root, project, identity, now])?;
        let sql = "INSERT INTO sessions(id, project, title, started, seen, parent, root, host, is_open)
            VALUES (?1, ?2, '', ?3, ?3, ?4, ?5, ?6, 1)
            ON CONFLICT DO UPDATE SET seen = ?3, parent = ?4, root = ?5, host = ?6, is_open = 1";
        self.run(sql, params![session, project, now, parent, root, host])
    }

    pub(crate) fn note_turn_end(&self, session: &str) -> Result<()> {
        self.run("UPDATE sessions SET is_open = 0 WHERE id = ?", [session])
    }

    /// The working copies, the most recently used first.
    pub fn places(&self) -> Result<Vec<Place>> {
        self.rows("SELECT root, project, identity FROM places ORDER BY seen DESC", [], |row| {
            let (root, project, identity) = row.try_into()?;
            Ok(Place { root, project, identity })
        })
    }

    /// How many sessions there are, without subagents.
    pub fn session_count(&self, Selection { filter, project, words }: Selection, now: Timestamp) -> Result<u32> {
        let sql = format!("{SETS} SELECT count(*) FROM sessions WHERE {} AND {SELECTED}", filter.condition());
        Ok(self.rows(&sql, params![quiet_since(now), project, words], |row| row.get(0))?[0])
    }

    /// `limit` sessions after the first `skip`, the most recently used first, and then their subagents.
    pub fn sessions(&self, selection: Selection, skip: u32, limit: u32, now: Timestamp) -> Result<Vec<Summary>> {
        let Selection { filter, project, words } = selection;
        let sql = format!(
            "{SETS}, page AS (SELECT * FROM sessions WHERE {} AND {SELECTED} ORDER BY seen DESC LIMIT ?4 OFFSET ?5)
             {SUMMARY} (SELECT * FROM page UNION ALL SELECT * FROM sessions WHERE parent IN (SELECT id FROM page)) AS listed
             ORDER BY parent NOT NULL, seen DESC",
            filter.condition()
        );
        self.rows(&sql, params![quiet_since(now), project, words, limit, skip], summary)
    }

    /// The start of a session's first prompt, if it has had one.
    pub fn title(&self, id: &str) -> Result<Option<String>> {
        Ok(self.rows("SELECT title FROM sessions WHERE id = ? AND title != ''", [id], |row| row.get(0))?.pop())
    }

    /// A session and its subagents, in the order in which they began.
    pub fn family(&self, id: &str, now: Timestamp) -> Result<Vec<Summary>> {
        let sql = format!("{SETS} {SUMMARY} sessions AS listed WHERE id = ?2 OR parent = ?2 ORDER BY started");
        self.rows(&sql, params![quiet_since(now), id], summary)
    }

    /// A text that changes whenever something has been added to the record.
    pub fn pulse(&self) -> Result<String> {
        let sql = "SELECT concat_ws(' ', (SELECT max(id) FROM calls), (SELECT max(id) FROM decisions),
            (SELECT max(id) FROM moments), (SELECT max(at) FROM hooks), (SELECT max(at) FROM problems),
            (SELECT sum(is_open) FROM sessions))";
        Ok(self.rows(sql, [], |row| row.get(0))?.remove(0))
    }
}

fn quiet_since(now: Timestamp) -> i64 {
    now.as_millisecond() - LONGEST_QUIET.as_millis() as i64
}

fn summary(row: &Row) -> rusqlite::Result<Summary> {
    let helps: Option<String> = row.get(10)?;
    Ok(Summary {
        started: time(row, 0)?,
        seen: time(row, 1)?,
        id: row.get(2)?,
        project: row.get(3)?,
        title: row.get(4)?,
        host: row.get(11)?,
        parent: row.get(5)?,
        is_running: row.get(6)?,
        went_wrong: row.get(7)?,
        calls: row.get(8)?,
        failures: row.get(9)?,
        helps: helps.iter().flat_map(|helps| helps.split(',')).map(String::from).collect(),
    })
}
