//! Short forms for the statements of this crate.

use rusqlite::{Connection, Params, Row};
use serde::Serialize;

use crate::Result;

pub(crate) trait Sql {
    fn run(&self, sql: &str, params: impl Params) -> Result<()>;

    /// Each row as a tuple.
    fn rows<T>(&self, sql: &str, params: impl Params) -> Result<Vec<T>>
    where
        T: for<'r> TryFrom<&'r Row<'r>, Error = rusqlite::Error>;

    /// The first column of each row.
    fn column<T: rusqlite::types::FromSql>(&self, sql: &str, params: impl Params) -> Result<Vec<T>> {
        Ok(self.rows::<(T,)>(sql, params)?.into_iter().map(|(value,)| value).collect())
    }
}

impl Sql for Connection {
    fn run(&self, sql: &str, params: impl Params) -> Result<()> {
        Ok(self.prepare_cached(sql)?.execute(params).map(drop)?)
    }

    fn rows<T>(&self, sql: &str, params: impl Params) -> Result<Vec<T>>
    where
        T: for<'r> TryFrom<&'r Row<'r>, Error = rusqlite::Error>,
    {
        Ok(self.prepare_cached(sql)?.query_map(params, |row| row.try_into())?.collect::<rusqlite::Result<_>>()?)
    }
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("what is stored serialises")
}
