//! The vectors that models have made, by the key of their text, so that no text is embedded twice.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, params};
use store::{Error, Result, database};

const SCHEMA: &str = "CREATE TABLE vectors(model TEXT NOT NULL, content TEXT NOT NULL, vector BLOB NOT NULL, PRIMARY KEY(model, content))";

pub(crate) struct VectorCache {
    connection: Connection,
    file: PathBuf,
}

impl VectorCache {
    pub(crate) fn open(file: &Path) -> Result<Self> {
        Ok(Self { connection: database::open_cache(file, SCHEMA)?, file: file.to_owned() })
    }

    pub(crate) fn get(&mut self, model: &str, content: &str) -> Result<Vec<f32>> {
        let sql = "SELECT vector FROM vectors WHERE model = ? AND content = ?";
        let bytes: Vec<u8> =
            self.run(|cache| cache.prepare_cached(sql)?.query_row([model, content], |row| row.get(0)))?;
        Ok(bytes.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect())
    }

    pub(crate) fn put(&mut self, model: &str, content: &str, values: &[f32]) -> Result<()> {
        let bytes: Vec<_> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        let sql = "INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)";
        self.run(|cache| cache.execute(sql, params![model, content, bytes]).map(drop))
    }

    /// Drops the vectors of every text but `contents`, down to the bytes in the file.
    pub(crate) fn keep_only(&mut self, contents: &HashSet<String>) -> Result<()> {
        let sql = "DELETE FROM vectors WHERE content NOT IN (SELECT value FROM json_each(?))";
        let contents = serde_json::json!(contents).to_string();
        self.run(|cache| cache.execute(sql, [&contents]).and_then(|_| cache.execute_batch("VACUUM")))
    }

    /// Does `work`, on a new cache if this one turns out to be damaged.
    fn run<T>(&mut self, work: impl Fn(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        match work(&self.connection).map_err(Error::from) {
            Err(error) if error.is_damage() => {
                database::renew_cache(&mut self.connection, &self.file, SCHEMA)?;
                Ok(work(&self.connection)?)
            }
            done => done,
        }
    }
}
