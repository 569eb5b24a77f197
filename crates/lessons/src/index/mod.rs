//! The SQLite cache of the lessons' terms.

mod query;
mod update;

use std::collections::HashMap;
use std::path::Path;

use rusqlite::{Connection, Row};
use serde::Serialize;
use store::{Result, database};

pub(crate) use update::{Change, Reading, Stamp};

use crate::rank::Corpus;
use crate::{Kind, LessonId, Scope};

/// Part of the file's name. Raise it when the schema or the tokenizer changes, and the index is built anew.
pub(crate) const FORMAT: u32 = 4;

/// Files indexed in one transaction. Searches and other processes get their turn between two batches.
pub(crate) const BATCH: usize = 1000;

const CACHE_KIB: i32 = 4000;

const SCHEMA: &str = "
    CREATE TABLE lessons(
        id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, scope TEXT NOT NULL, kind TEXT NOT NULL,
        name TEXT NOT NULL COLLATE NOCASE, title TEXT NOT NULL, modified INTEGER NOT NULL, size INTEGER NOT NULL,
        content TEXT, fault TEXT, rule TEXT, flaw TEXT, key TEXT COLLATE NOCASE);
    CREATE INDEX lessons_by_key ON lessons(key);
    CREATE INDEX lessons_by_name ON lessons(name);
    CREATE INDEX lessons_by_kind ON lessons(kind, scope);
    CREATE INDEX lessons_with_faults ON lessons(path) WHERE fault IS NOT NULL;
    CREATE INDEX rules_by_scope ON lessons(scope) WHERE rule IS NOT NULL;
    CREATE VIRTUAL TABLE texts USING fts5(terms, tokenize = 'ascii');
    CREATE TABLE terms(id INTEGER PRIMARY KEY, term TEXT NOT NULL UNIQUE, lessons INTEGER NOT NULL);
    CREATE VIRTUAL TABLE spellings USING fts5(term, tokenize = 'trigram', detail = none, columnsize = 0);
    CREATE TABLE totals(lessons INTEGER NOT NULL, terms INTEGER NOT NULL);
    INSERT INTO totals VALUES (0, 0);";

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
        let index = Self(database::open_cache(path, SCHEMA)?);
        index.size_cache()?;
        Ok(index)
    }

    /// Leaves a file that has proved damaged for the one that takes its place at `path`.
    pub(crate) fn renew(&mut self, path: &Path) -> Result<()> {
        database::renew_cache(&mut self.0, path, SCHEMA)?;
        self.size_cache()
    }

    fn size_cache(&self) -> Result<()> {
        Ok(self.0.pragma_update(None, "cache_size", -CACHE_KIB)?)
    }

    pub(crate) fn contents(&self) -> Result<HashMap<LessonId, String>> {
        self.rows("SELECT path, content FROM lessons WHERE fault IS NULL", [], |row| Ok((id(row)?, row.get(1)?)))
    }

    pub(crate) fn corpus(&self) -> Result<Corpus> {
        let mut totals = self.0.prepare_cached("SELECT lessons, terms FROM totals")?;
        Ok(totals.query_row([], |row| Ok(Corpus { lessons: row.get(0)?, terms: row.get(1)? }))?)
    }

    /// The lessons that reach `place`, or all of them, in the order of their names.
    pub(crate) fn entries(&self, place: Option<&Scope>) -> Result<Vec<Entry>> {
        let sql = "SELECT path, title FROM lessons WHERE fault IS NULL AND (?1 IS NULL OR scope IN ('', ?1, ?2))
                   ORDER BY name";
        self.rows(sql, [place.map(project), place.map(Scope::prefix)], |row| {
            Ok(Entry { id: id(row)?, title: row.get(1)? })
        })
    }

    /// The lessons of one kind that reach `place`: the project's own first, then the most recent. Rules are left out,
    /// since they wait for their triggers.
    pub(crate) fn of_kind(&self, kind: Kind, place: &Scope) -> Result<Vec<LessonId>> {
        let sql = "SELECT path FROM lessons WHERE kind = ? AND scope IN ('', ?, ?) AND fault IS NULL AND rule IS NULL
                   ORDER BY scope DESC, modified DESC LIMIT 200";
        self.rows(sql, [kind.name(), &project(place), &place.prefix()], id)
    }

    /// As [`Self::of_kind`], without the lessons that apply in every project.
    pub(crate) fn own_of_kind(&self, kind: Kind, place: &Scope) -> Result<Vec<LessonId>> {
        if *place == Scope::Global {
            return Ok(Vec::new());
        }
        let sql = "SELECT path FROM lessons WHERE kind = ? AND scope IN (?, ?) AND fault IS NULL AND rule IS NULL
                   ORDER BY scope DESC, modified DESC LIMIT 200";
        self.rows(sql, [kind.name(), &project(place), &place.prefix()], id)
    }

    /// The rules that reach `place`, as they are stored, in the order of their names.
    pub(crate) fn rules(&self, place: &Scope) -> Result<Vec<(LessonId, String)>> {
        let sql = "SELECT path, rule FROM lessons WHERE rule IS NOT NULL AND scope IN ('', ?, ?) ORDER BY name, path";
        self.rows(sql, [project(place), place.prefix()], |row| Ok((id(row)?, row.get(1)?)))
    }

    /// The same in any order and without their ids, which costs each call of a hook less.
    pub(crate) fn stored_rules(&self, place: &Scope) -> Result<Vec<String>> {
        let sql = "SELECT rule FROM lessons WHERE rule IS NOT NULL AND scope IN ('', ?, ?)";
        self.rows(sql, [project(place), place.prefix()], |row| row.get(0))
    }

    /// The lessons that are meant as rules and cannot be enforced, each with the reason.
    pub(crate) fn broken_rules(&self) -> Result<Vec<(LessonId, String)>> {
        let sql = "SELECT path, flaw FROM lessons WHERE flaw IS NOT NULL ORDER BY path";
        self.rows(sql, [], |row| Ok((id(row)?, row.get(1)?)))
    }

    pub(crate) fn named(&self, name: &str) -> Result<Vec<LessonId>> {
        self.rows("SELECT path FROM lessons WHERE name = ? ORDER BY path", [name], id)
    }

    pub(crate) fn keyed(&self, key: &str) -> Result<Vec<LessonId>> {
        self.rows("SELECT path FROM lessons WHERE key = ? ORDER BY path", [key], id)
    }

    /// The lessons that reach `place` and whose keys begin with `prefix`, the most recent first.
    pub(crate) fn keyed_from(&self, prefix: &str, place: &Scope) -> Result<Vec<LessonId>> {
        let sql = "SELECT path FROM lessons INDEXED BY lessons_by_key WHERE key > ?1 AND key < ?1 || '~'
                   AND scope IN ('', ?2, ?3) ORDER BY modified DESC LIMIT 50";
        self.rows(sql, [prefix, &project(place), &place.prefix()], id)
    }

    pub(crate) fn faults(&self) -> Result<Vec<(LessonId, String)>> {
        let fault = |row: &Row| Ok((id(row)?, row.get(1)?));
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

/// What the column `scope` holds for the lessons of the whole project.
fn project(place: &Scope) -> String {
    place.project().prefix()
}

fn id(row: &Row) -> rusqlite::Result<LessonId> {
    LessonId::at(row.get(0)?).ok_or(rusqlite::Error::InvalidQuery)
}
