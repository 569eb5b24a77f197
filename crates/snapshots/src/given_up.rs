//! Folders of build output that the user has once agreed to lose. That yes lasts for the project.

use rusqlite::Connection;

use crate::sql::Sql;
use crate::{Result, Snapshots};

impl Snapshots {
    /// Notes the user's yes to losing `folders`, which are from the top of a working copy of `project`.
    pub fn give_up(&self, project: &str, folders: &[String]) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO given_up VALUES (?, ?)";
        self.with_database(|db| folders.iter().try_for_each(|folder| db.run(sql, [project, folder])))
    }
}

/// Whether `path` is or lies in such a folder.
pub(crate) fn covers(db: &Connection, project: &str, path: &str) -> Result<bool> {
    let folders: Vec<String> = db.column("SELECT folder FROM given_up WHERE project = ?", [project])?;
    Ok(folders.iter().any(|folder| trace::path::below(path, folder).is_some()))
}
