//! The files of one working copy as they were last seen. A look at one file reads one row.

use std::collections::HashMap;
use std::path::Path;

use rusqlite::{Connection, OptionalExtension, params};

use crate::Result;
use crate::entry::Entry;
use crate::name::Name;
use crate::sql::{Sql, json};
use crate::survey::Survey;

pub(crate) struct Inventory<'a> {
    db: &'a Connection,
    id: i64,
    pub(crate) survey: Survey,
    /// When all of it was last looked at, in nanoseconds.
    pub(crate) found: i64,
}

/// A folder that has been listed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Folder {
    /// Absent if its files must be looked at again whatever their stamps.
    pub(crate) fingerprint: Option<i64>,
    pub(crate) mode: Option<u32>,
}

/// A file that wants room among the objects.
pub(crate) struct Ranked {
    pub(crate) name: Name,
    pub(crate) rank: u8,
    pub(crate) size: u64,
    pub(crate) is_kept: bool,
}

impl<'a> Inventory<'a> {
    pub(crate) fn find(db: &'a Connection, working_copy: &Path) -> Result<Option<Self>> {
        let mut query = db.prepare_cached("SELECT id, survey, found FROM surveys WHERE root = ?")?;
        let row: Option<(i64, String, i64)> =
            query.query_row([Name::of(working_copy)], |row| row.try_into()).optional()?;
        Ok(row.map(|(id, survey, found)| Self {
            db,
            id,
            survey: serde_json::from_str(&survey).unwrap_or_default(),
            found,
        }))
    }

    pub(crate) fn find_or_begin(db: &'a Connection, working_copy: &Path, now: i64) -> Result<Self> {
        if let Some(known) = Self::find(db, working_copy)? {
            return Ok(known);
        }
        let survey = Survey::default();
        db.run("INSERT INTO surveys VALUES (NULL, ?, ?, ?)", params![Name::of(working_copy), now, json(&survey)])?;
        Ok(Self { db, id: db.last_insert_rowid(), survey, found: now })
    }

    pub(crate) fn set_survey(&mut self, survey: Survey, found: i64) -> Result<()> {
        self.db.run("UPDATE surveys SET survey = ?, found = ? WHERE id = ?", params![json(&survey), found, self.id])?;
        (self.survey, self.found) = (survey, found);
        Ok(())
    }

    fn entries(&self, condition: &str, params: impl rusqlite::Params) -> Result<Vec<(Name, Entry)>> {
        self.entries_from("files", condition, params)
    }

    /// Unless the `table` names an index, SQLite prefers the primary key, and reads all of a working copy's files.
    fn entries_from(&self, table: &str, condition: &str, params: impl rusqlite::Params) -> Result<Vec<(Name, Entry)>> {
        let sql = format!("SELECT name, entry, claimant FROM {table} WHERE survey = ?1 AND {condition}");
        let rows: Vec<(Name, String, Option<i64>)> = self.db.rows(&sql, params)?;
        let read = |(name, entry, claimant): (Name, String, _)| {
            Some((name, Entry { claimant, ..serde_json::from_str(&entry).ok()? }))
        };
        Ok(rows.into_iter().filter_map(read).collect())
    }

    pub(crate) fn entry(&self, name: &Name) -> Result<Option<Entry>> {
        let mut found = self.entries("folder = ?2 AND name = ?3", params![self.id, name.parent(), name])?;
        Ok(found.pop().map(|(_, entry)| entry))
    }

    pub(crate) fn entries_in(&self, folder: &Name) -> Result<Vec<(Name, Entry)>> {
        self.entries("folder = ?2", params![self.id, folder])
    }

    /// The files in `folder` and in the folders below it.
    pub(crate) fn entries_below(&self, folder: &Name) -> Result<Vec<(Name, Entry)>> {
        if folder.0.is_empty() {
            return self.entries("true", [self.id]);
        }
        // `0` follows `/`.
        let [first, end] = [b"/", b"0"].map(|next| Name([&folder.0[..], next].concat()));
        let deeper = self.entries("folder >= ?2 AND folder < ?3", params![self.id, first, end])?;
        Ok([self.entries_in(folder)?, deeper].concat())
    }

    /// The files that have the content `object`.
    pub(crate) fn copies_of(&self, object: &str) -> Result<Vec<(Name, Entry)>> {
        self.entries_from("files INDEXED BY kept_files", "object = ?2 LIMIT 20", params![self.id, object])
    }

    pub(crate) fn claimed_by(&self, step: i64) -> Result<Vec<(Name, Entry)>> {
        self.entries_from("files INDEXED BY claimed_files", "claimant = ?2", params![self.id, step])
    }

    pub(crate) fn put(&self, name: &Name, entry: &Entry) -> Result<()> {
        let (size, object) = (entry.stamp.size as i64, entry.version.object().map(|(object, _)| object));
        let row = params![self.id, name.parent(), name, json(entry), entry.rank(name), size, object, entry.claimant];
        self.db.run("INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
    }

    pub(crate) fn remove(&self, name: &Name) -> Result<()> {
        let sql = "DELETE FROM files WHERE survey = ? AND folder = ? AND name = ?";
        self.db.run(sql, params![self.id, name.parent(), name])
    }

    /// How many files want room, their size in all, and how many of them have none.
    pub(crate) fn demand(&self) -> Result<(usize, u64, usize)> {
        let sql = "SELECT count(*), coalesce(sum(size), 0), count(*) - count(object)
                   FROM files INDEXED BY ranked_files WHERE survey = ? AND rank IS NOT NULL";
        let (count, size, waiting): (i64, i64, i64) = self.db.rows(sql, [self.id])?.pop().unwrap_or_default();
        Ok((count as usize, size as u64, waiting as usize))
    }

    pub(crate) fn ranked(&self) -> Result<Vec<Ranked>> {
        let sql = "SELECT name, rank, size, object IS NOT NULL
                   FROM files INDEXED BY ranked_files WHERE survey = ? AND rank IS NOT NULL";
        let ranked = |(name, rank, size, is_kept): (_, _, i64, _)| Ranked { name, rank, size: size as u64, is_kept };
        Ok(self.db.rows(sql, [self.id])?.into_iter().map(ranked).collect())
    }

    pub(crate) fn folders(&self) -> Result<HashMap<Name, Folder>> {
        let rows = self.db.rows("SELECT name, fingerprint, mode FROM folders WHERE survey = ?", [self.id])?;
        Ok(rows.into_iter().map(|(name, fingerprint, mode)| (name, Folder { fingerprint, mode })).collect())
    }

    /// Without a mode, the folder keeps the one that is on record.
    pub(crate) fn put_folder(&self, name: &Name, Folder { fingerprint, mode }: Folder) -> Result<()> {
        let sql = "INSERT INTO folders VALUES (?1, ?2, ?3, ?4)
                   ON CONFLICT DO UPDATE SET fingerprint = ?3, mode = coalesce(?4, mode)";
        self.db.run(sql, params![self.id, name, fingerprint, mode])
    }

    pub(crate) fn remove_folder(&self, name: &Name) -> Result<()> {
        self.db.run("DELETE FROM folders WHERE survey = ? AND name = ?", params![self.id, name])
    }
}
