//! The SQLite cache of the lessons' terms.
//!
//! FTS5 finds candidates from the query's rarest terms, which bounds the work whatever the size of the store.
//! [`Ranker`] then scores those candidates on the whole query.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use rusqlite::{Connection, OptionalExtension, Row, Transaction, params};
use serde::Serialize;
use store::{Result, database};

use crate::rank::{Corpus, QueryTerm, Ranker, discount_background};
use crate::{Hit, Kind, Lesson, LessonId, Scope};
use terms::{Tokenizer, is_unspaced, lone_word};

/// Part of the file's name. Raise it when the schema or the tokenizer changes, and the index is built anew.
pub(crate) const FORMAT: u32 = 1;

const SCHEMA: &str = "
    CREATE TABLE lessons(
        id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, scope TEXT NOT NULL, kind TEXT NOT NULL,
        name TEXT NOT NULL COLLATE NOCASE, title TEXT NOT NULL, modified INTEGER NOT NULL, size INTEGER NOT NULL,
        content TEXT, fault TEXT);
    CREATE INDEX lessons_by_name ON lessons(name);
    CREATE INDEX lessons_by_kind ON lessons(kind, scope);
    CREATE INDEX lessons_with_faults ON lessons(path) WHERE fault IS NOT NULL;
    CREATE VIRTUAL TABLE texts USING fts5(terms, tokenize = 'ascii');
    CREATE TABLE terms(id INTEGER PRIMARY KEY, term TEXT NOT NULL UNIQUE, lessons INTEGER NOT NULL);
    CREATE VIRTUAL TABLE spellings USING fts5(term, tokenize = 'trigram', detail = none, columnsize = 0);
    CREATE TABLE totals(lessons INTEGER NOT NULL, terms INTEGER NOT NULL);
    INSERT INTO totals VALUES (0, 0);";

/// Rare terms are looked up until this many lessons have been named.
const POSTINGS_BUDGET: u32 = 1000;
const MIN_CANDIDATES: usize = 24;
/// A query of more terms has words enough that match exactly, and fragments of words would only add noise.
const MAX_TERMS_TO_EXPAND: usize = 8;

/// Tells whether a file has changed without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    /// Nanoseconds since the epoch.
    pub(crate) modified: i64,
    pub(crate) size: i64,
}

/// What became of one file.
pub(crate) enum Change {
    Read(Lesson, Stamp),
    Unreadable(LessonId, Stamp, String),
    Gone(LessonId),
}

/// A line in a listing of lessons.
#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    /// Where the lesson is stored.
    #[serde(flatten)]
    pub id: LessonId,
    /// Its title.
    pub title: String,
}

/// A file in the store that could not be read.
#[derive(Clone, Debug, Serialize)]
pub struct Fault {
    /// The file.
    pub path: String,
    /// Why.
    pub problem: String,
}

pub(crate) struct Index(Connection);

impl Index {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        database::open(path, &[SCHEMA]).map(Self)
    }

    pub(crate) fn in_memory() -> Result<Self> {
        database::in_memory(&[SCHEMA]).map(Self)
    }

    /// The stamp of each file when it was last read.
    pub(crate) fn stamps(&self) -> Result<HashMap<LessonId, Stamp>> {
        let stamp = |row: &Row| Ok((id(row)?, Stamp { modified: row.get(1)?, size: row.get(2)? }));
        self.rows("SELECT path, modified, size FROM lessons", [], stamp)
    }

    pub(crate) fn apply(&mut self, changes: &[Change], tokenizer: &mut Tokenizer) -> Result<()> {
        let transaction = self.0.transaction()?;
        let mut tally = Tally::default();
        for change in changes {
            let (Change::Read(Lesson { id, .. }, _) | Change::Unreadable(id, ..) | Change::Gone(id)) = change;
            remove(&transaction, id, &mut tally)?;
            match change {
                Change::Read(lesson, stamp) => {
                    let terms = lesson.terms(tokenizer).join(" ");
                    let row = insert(&transaction, id, *stamp, Ok(lesson))?;
                    transaction
                        .prepare_cached("INSERT INTO texts(rowid, terms) VALUES (?, ?)")?
                        .execute(params![row, terms])?;
                    tally.count(&terms, 1);
                }
                Change::Unreadable(_, stamp, fault) => drop(insert(&transaction, id, *stamp, Err(fault))?),
                Change::Gone(_) => {}
            }
        }
        tally.store(&transaction)?;
        Ok(transaction.commit()?)
    }

    /// Forgets everything, down to the bytes in the file.
    pub(crate) fn clear(&mut self) -> Result<()> {
        use rusqlite::config::DbConfig::SQLITE_DBCONFIG_RESET_DATABASE;
        // SQLite's own reset works on a damaged file too, and is safe while other processes have it open.
        self.0.set_db_config(SQLITE_DBCONFIG_RESET_DATABASE, true)?;
        let reset = self.0.execute_batch("VACUUM");
        self.0.set_db_config(SQLITE_DBCONFIG_RESET_DATABASE, false)?;
        reset?;
        Ok(self.0.execute_batch(&format!(
            "BEGIN; {SCHEMA} PRAGMA user_version = 1; COMMIT; PRAGMA wal_checkpoint(TRUNCATE)"
        ))?)
    }

    /// The best `top` lessons for `text` among those that reach `place`.
    pub(crate) fn search(&self, text: &str, place: Option<&Scope>, top: usize) -> Result<Vec<Hit>> {
        // One snapshot for all the look-ups below, which also spares each of them taking the read lock.
        let _snapshot = Transaction::new_unchecked(&self.0, rusqlite::TransactionBehavior::Deferred)?;
        let query = self.look_up(text)?;
        let expression = rarest(&query);
        if expression.is_empty() {
            return Ok(Vec::new());
        }
        let ranker = Ranker::new(&query, self.corpus()?);
        let sql = "
            SELECT path, title, terms FROM (
                SELECT lessons.id, path, title FROM texts CROSS JOIN lessons ON lessons.id = texts.rowid
                WHERE texts MATCH ?1 AND (?2 IS NULL OR scope IN ('', ?2)) ORDER BY bm25(texts) LIMIT ?3
            ) AS best CROSS JOIN texts ON texts.rowid = best.id";
        let candidates = i64::try_from(top.saturating_mul(2).max(MIN_CANDIDATES)).unwrap_or(i64::MAX);
        let mut hits: Vec<Hit> = self.rows(sql, params![expression, place.map(Scope::key), candidates], |row| {
            Ok(hit(id(row)?, row.get(1)?, ranker.score(row.get_ref(2)?.as_str()?.split(' '))))
        })?;
        hits.sort_by(|a, b| b.score.total_cmp(&a.score).then_with(|| a.id.cmp(&b.id)));
        discount_background(hits.iter_mut().map(|hit| &mut hit.score).collect());
        hits.truncate(top);
        Ok(hits)
    }

    /// What `lessons` would score for `text` if they were in the store.
    pub(crate) fn score(&self, text: &str, lessons: &[Lesson]) -> Result<Vec<Hit>> {
        let terms: Vec<_> = lessons.iter().map(|lesson| lesson.terms(&mut Tokenizer::default())).collect();
        let (query, mut corpus) = (self.look_up(text)?, self.corpus()?);
        corpus.lessons += lessons.len() as u32;
        corpus.terms += terms.iter().map(Vec::len).sum::<usize>() as f64;
        let ranker = Ranker::new(&query, corpus);
        let score = |(lesson, terms): (&Lesson, &Vec<String>)| {
            hit(lesson.id.clone(), lesson.title(), ranker.score(terms.iter().map(String::as_str)))
        };
        Ok(lessons.iter().zip(&terms).map(score).collect())
    }

    pub(crate) fn contents(&self) -> Result<HashMap<LessonId, String>> {
        self.rows("SELECT path, content FROM lessons WHERE fault IS NULL", [], |row| Ok((id(row)?, row.get(1)?)))
    }

    fn look_up(&self, text: &str) -> Result<Vec<QueryTerm>> {
        let mut terms = Tokenizer::default().terms(text);
        terms.sort_unstable();
        let terms: Vec<_> = terms.chunk_by(PartialEq::eq).collect();
        let expand = terms.len() <= MAX_TERMS_TO_EXPAND;
        let mut holders = self.0.prepare_cached("SELECT lessons FROM terms WHERE term = ?")?;
        let known = |repeats: &[String]| {
            let text = repeats[0].clone();
            let lessons = holders.query_row([&text], |row| row.get(0)).optional()?.unwrap_or(0);
            Ok(QueryTerm {
                embedded_in: if expand { self.containing(&text)? } else { Vec::new() },
                text,
                repeats: repeats.len(),
                lessons,
            })
        };
        terms.into_iter().map(known).collect()
    }

    /// The longer terms that hold `term`.
    fn containing(&self, term: &str) -> Result<Vec<String>> {
        let sql = match term.chars().count() {
            _ if lone_word(term).is_some() => return Ok(Vec::new()),
            1 if term.starts_with(is_unspaced) => {
                "SELECT term FROM terms WHERE instr(term, ?1) AND term != ?1 LIMIT 32"
            }
            3.. => "SELECT term FROM spellings WHERE term LIKE '%' || ?1 || '%' AND term != ?1 LIMIT 32",
            _ => return Ok(Vec::new()),
        };
        self.rows(sql, [term], |row| row.get(0))
    }

    pub(crate) fn corpus(&self) -> Result<Corpus> {
        let mut totals = self.0.prepare_cached("SELECT lessons, terms FROM totals")?;
        Ok(totals.query_row([], |row| Ok(Corpus { lessons: row.get(0)?, terms: row.get(1)? }))?)
    }

    /// The lessons that reach `place`, or all of them, in the order of their names.
    pub(crate) fn entries(&self, place: Option<&Scope>) -> Result<Vec<Entry>> {
        let sql =
            "SELECT path, title FROM lessons WHERE fault IS NULL AND (?1 IS NULL OR scope IN ('', ?1)) ORDER BY name";
        self.rows(sql, [place.map(Scope::key)], |row| Ok(Entry { id: id(row)?, title: row.get(1)? }))
    }

    /// The lessons of one kind that reach `place`: the project's own first, then the most recent.
    pub(crate) fn of_kind(&self, kind: Kind, place: &Scope) -> Result<Vec<LessonId>> {
        let sql = "SELECT path FROM lessons WHERE kind = ? AND scope IN ('', ?) AND fault IS NULL
                   ORDER BY scope DESC, modified DESC LIMIT 200";
        self.rows(sql, [kind.name(), place.key()], id)
    }

    pub(crate) fn named(&self, name: &str) -> Result<Vec<LessonId>> {
        self.rows("SELECT path FROM lessons WHERE name = ? ORDER BY path", [name], id)
    }

    /// The lessons that reach `place` and whose names begin with `prefix`, the most recent first.
    pub(crate) fn named_from(&self, prefix: &str, place: &Scope) -> Result<Vec<LessonId>> {
        let sql = "SELECT path FROM lessons INDEXED BY lessons_by_name WHERE name > ?1 AND name < ?1 || '~'
                   AND scope IN ('', ?2) ORDER BY modified DESC LIMIT 50";
        self.rows(sql, [prefix, place.key()], id)
    }

    pub(crate) fn faults(&self) -> Result<Vec<Fault>> {
        let fault = |row: &Row| Ok(Fault { path: row.get(0)?, problem: row.get(1)? });
        self.rows("SELECT path, fault FROM lessons WHERE fault IS NOT NULL ORDER BY path", [], fault)
    }

    fn rows<T, C: FromIterator<T>>(
        &self,
        sql: &str,
        params: impl rusqlite::Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<C> {
        Ok(self.0.prepare_cached(sql)?.query_map(params, read)?.collect::<rusqlite::Result<C>>()?)
    }
}

fn hit(id: LessonId, title: String, (score, matched): (f64, Vec<&str>)) -> Hit {
    Hit { id, title, score, matched: matched.into_iter().take(5).map(String::from).collect(), meaning: None }
}

fn id(row: &Row) -> rusqlite::Result<LessonId> {
    LessonId::at(row.get(0)?).ok_or(rusqlite::Error::InvalidQuery)
}

/// An FTS5 expression for as many of the rarest terms as the budget allows. Terms are alphanumeric, so it is safe.
fn rarest(query: &[QueryTerm]) -> String {
    let mut by_rarity: Vec<_> = query.iter().collect();
    by_rarity.sort_by_key(|term| term.lessons);
    let (mut postings, mut chosen) = (0, Vec::new());
    for term in by_rarity {
        if postings > 0 && postings + term.lessons > POSTINGS_BUDGET {
            break;
        }
        postings += term.lessons;
        chosen.extend((term.lessons > 0).then_some(&term.text));
        // With exact matches enough to fill the list, no embedded one could make it.
        chosen.extend(term.embedded_in.iter().filter(|_| (term.lessons as usize) < MIN_CANDIDATES));
    }
    chosen.iter().map(|term| format!("\"{term}\"")).collect::<Vec<_>>().join(" OR ")
}

fn insert(
    transaction: &Transaction,
    id: &LessonId,
    stamp: Stamp,
    read: std::result::Result<&Lesson, &str>,
) -> Result<i64> {
    let sql = "INSERT INTO lessons(path, scope, kind, name, title, modified, size, content, fault) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)";
    let (scope, title, content) =
        (id.scope(), read.map(Lesson::title).unwrap_or_default(), read.map(Lesson::content_key).ok());
    let fault = read.err();
    let values =
        params![id.path(), scope.key(), id.kind().name(), id.name(), title, stamp.modified, stamp.size, content, fault];
    Ok(transaction.prepare_cached(sql)?.insert(values)?)
}

fn remove(transaction: &Transaction, id: &LessonId, tally: &mut Tally) -> Result<()> {
    let sql = "SELECT id, (SELECT terms FROM texts WHERE rowid = id) FROM lessons WHERE path = ?";
    let found =
        transaction.prepare_cached(sql)?.query_row([id.path()], |row| Ok((row.get(0)?, row.get(1)?))).optional()?;
    let Some::<(i64, Option<String>)>((row, terms)) = found else { return Ok(()) };
    transaction.prepare_cached("DELETE FROM lessons WHERE id = ?")?.execute([row])?;
    if let Some(terms) = terms {
        transaction.prepare_cached("DELETE FROM texts WHERE rowid = ?")?.execute([row])?;
        tally.count(&terms, -1);
    }
    Ok(())
}

/// The change in the store's statistics over one transaction. FTS5 could tell how many lessons hold a term, but
/// only by walking all of them on every query.
#[derive(Default)]
struct Tally {
    lessons: i64,
    terms: i64,
    holders: HashMap<String, i64>,
}

impl Tally {
    fn count(&mut self, terms: &str, sign: i64) {
        self.lessons += sign;
        self.terms += sign * terms.split(' ').count() as i64;
        for term in terms.split(' ').collect::<HashSet<_>>() {
            match self.holders.get_mut(term) {
                Some(holders) => *holders += sign,
                None => drop(self.holders.insert(term.to_owned(), sign)),
            }
        }
    }

    fn store(self, transaction: &Transaction) -> Result<()> {
        transaction
            .execute("UPDATE totals SET lessons = lessons + ?, terms = terms + ?", [self.lessons, self.terms])?;
        let mut find = transaction.prepare_cached("SELECT id, lessons FROM terms WHERE term = ?")?;
        let run = |sql: &str, values: &[&dyn rusqlite::ToSql]| transaction.prepare_cached(sql)?.execute(values);
        for (term, change) in self.holders.into_iter().filter(|(_, change)| *change != 0) {
            match find
                .query_row([&term], |row| Ok((row.get::<_, i64>(0)?, row.get::<_, i64>(1)? + change)))
                .optional()?
            {
                None => {
                    run("INSERT INTO terms(term, lessons) VALUES (?, ?)", params![term, change])?;
                    run(
                        "INSERT INTO spellings(rowid, term) VALUES (?, ?)",
                        params![transaction.last_insert_rowid(), term],
                    )?
                }
                Some((row, ..=0)) => {
                    run("DELETE FROM terms WHERE id = ?", params![row])?;
                    run("DELETE FROM spellings WHERE rowid = ?", params![row])?
                }
                Some((row, lessons)) => run("UPDATE terms SET lessons = ? WHERE id = ?", params![lessons, row])?,
            };
        }
        Ok(())
    }
}
