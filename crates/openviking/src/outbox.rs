//! The queue for the server: the difference between the lessons as they are and what it has confirmed.
//!
//! Nothing has to be enqueued, so no crash can lose an entry, and an edit by hand is sent like any other.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Instant;

use lessons::{LessonId, Library};
use rusqlite::{Connection, Statement, params};
use store::{Lock, database};

use crate::Server;
use crate::client::{Error, SHARED_ROOT};
use crate::uri::{escape, unescape};

const FORMAT_1: &str = "
    CREATE TABLE sent(link TEXT NOT NULL, uri TEXT NOT NULL, content TEXT NOT NULL, PRIMARY KEY(link, uri));
    CREATE TABLE shared(server TEXT NOT NULL, path TEXT NOT NULL, PRIMARY KEY(server, path));";

struct Outbox {
    connection: Connection,
    file: PathBuf,
}

/// An address on the server, and the lesson that belongs there, if any does.
type Delivery = (String, Option<LessonId>);

impl Outbox {
    /// A damaged outbox is set aside. Every lesson is then sent again, and none counts as shared.
    fn open(file: &Path) -> store::Result<Self> {
        Ok(Self { connection: database::open_or_renew(file, &[FORMAT_1])?.0, file: file.to_owned() })
    }

    fn run(&self, sql: &str, params: impl rusqlite::Params) -> store::Result<()> {
        self.with_statement(sql, |statement| statement.execute(params).map(drop))
    }

    fn pairs(&self, sql: &str, key: &str) -> store::Result<HashMap<String, String>> {
        self.with_statement(sql, |statement| statement.query_map([key], |row| row.try_into())?.collect())
    }

    fn with_statement<T>(
        &self,
        sql: &str,
        work: impl FnOnce(&mut Statement) -> rusqlite::Result<T>,
    ) -> store::Result<T> {
        let result = self.connection.prepare(sql).and_then(|mut statement| work(&mut statement));
        database::condemning(Some(&self.file), result)
    }
}

impl Server {
    fn outbox(&self) -> store::Result<Outbox> {
        Outbox::open(&self.outbox)
    }

    /// Stands for this store on this server, so that a change of either deletes nothing that another has sent.
    fn link(&self, library: &Library) -> Result<String, Error> {
        let (server, root) = (self.client.url(), self.client.own_root()?);
        Ok(trace::text::content_key(format!("{server}\n{root}\n{}", library.root().display())))
    }

    fn server_key(&self) -> String {
        trace::text::content_key(self.client.url())
    }

    /// Marks a lesson as one for the team to see, or takes the mark away. The next [`Self::sync`] acts on it.
    pub fn share(&self, id: &LessonId, shared: bool) -> Result<(), Error> {
        let sql = if shared {
            "INSERT OR IGNORE INTO shared VALUES (?, ?)"
        } else {
            "DELETE FROM shared WHERE server = ? AND path = ?"
        };
        Ok(self.outbox()?.run(sql, params![self.server_key(), id.path()])?)
    }

    /// How many changes the server has not confirmed.
    pub fn waiting(&self, library: &Library) -> Result<usize, Error> {
        Ok(self.deliveries(&self.outbox()?, library)?.len())
    }

    fn deliveries(&self, outbox: &Outbox, library: &Library) -> Result<Vec<Delivery>, Error> {
        let mut shared = outbox.pairs("SELECT path, '' FROM shared WHERE server = ?", &self.server_key())?;
        // A later lesson of the same name has not been shared by anyone.
        for (gone, _) in shared.extract_if(|path, _| !library.root().join(path).exists()) {
            outbox.run("DELETE FROM shared WHERE server = ? AND path = ?", params![self.server_key(), gone])?;
        }
        let mut sent = outbox.pairs("SELECT uri, content FROM sent WHERE link = ?", &self.link(library)?)?;
        let (own, team) = (self.client.own_root()?, format!("{SHARED_ROOT}/{}", self.client.user()?));
        // While the index is being built anew, a lesson that it lacks has not been deleted.
        let is_gone = |uri: &String| match (uri.strip_prefix(&own), uri.strip_prefix(&team)) {
            // A copy under a name that was not escaped makes way for one that is.
            (Some(path), _) | (_, Some(path)) if escape(&unescape(path)) != path => true,
            (Some(path), _) => !library.root().join(unescape(&path[1..])).exists(),
            (_, path) => path.is_some_and(|path| !shared.contains_key(&unescape(&path[1..]))),
        };
        let mut writes = Vec::new();
        for (id, content) in library.contents()? {
            // Git carries these, and the server would give them to every branch.
            if id.is_in_repository() {
                continue;
            }
            for root in [Some(&own), shared.contains_key(id.path()).then_some(&team)].into_iter().flatten() {
                let uri = format!("{root}/{}", escape(id.path()));
                let confirmed = sent.remove(&uri);
                if confirmed.as_ref() != Some(&content) {
                    writes.push((uri, Some(id.clone())));
                }
            }
        }
        Ok(sent.into_keys().filter(is_gone).map(|uri| (uri, None)).chain(writes).collect())
    }

    /// Sends the changes that are waiting, until `deadline` if there is one, and returns how many still are.
    pub fn sync(
        &self,
        library: &Library,
        deadline: Option<Instant>,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<usize, Error> {
        let _lock = Lock::acquire(&self.lock)?;
        let outbox = self.outbox()?;
        let deliveries = self.deliveries(&outbox, library)?;
        let link = self.link(library)?;
        let mut refused = None;
        for (done, (uri, id)) in deliveries.iter().enumerate() {
            if deadline.is_some_and(|deadline| Instant::now() > deadline) {
                return Ok(deliveries.len() - done);
            }
            progress(done, deliveries.len());
            // One lesson that cannot be read, or that the server will not take, must not keep the others from it.
            let lesson = match id.as_ref().map(|id| library.read(id)).transpose() {
                Ok(lesson) => lesson,
                Err(unreadable) => {
                    refused = Some(unreadable.into());
                    continue;
                }
            };
            match self.deliver(&outbox, &link, uri, lesson) {
                Err(Error::Status { status: status @ 400..500, message }) => {
                    refused = Some(Error::Status { status, message: format!("{uri}: {message}") })
                }
                delivered => delivered?,
            }
        }
        refused.map_or(Ok(0), Err)
    }

    fn deliver(&self, outbox: &Outbox, link: &str, uri: &str, lesson: Option<lessons::Lesson>) -> Result<(), Error> {
        let note = |content: &str| outbox.run("INSERT OR REPLACE INTO sent VALUES (?, ?, ?)", [link, uri, content]);
        // A request whose answer is lost may have been carried out, so until the answer comes the content is unknown.
        note("")?;
        if let Some(lesson) = lesson {
            self.client.write(uri, &lesson.text())?;
            note(&lesson.content_key())?;
        } else {
            self.client.delete(uri)?;
            outbox.run("DELETE FROM sent WHERE link = ? AND uri = ?", [link, uri])?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_damaged_outbox_is_kept_and_a_new_one_begun() {
        for from in [0, 4096] {
            let folder = tempfile::tempdir().unwrap();
            let file = folder.path().join("openviking.db");
            let share = || Outbox::open(&file)?.run("INSERT INTO shared VALUES ('server', 'a.md')", []);
            share().unwrap();
            let mut bytes = fs::read(&file).unwrap();
            bytes[from..].fill(0x5a);
            fs::write(&file, &bytes).unwrap();
            if from > 0 {
                assert!(matches!(share(), Err(store::Error::Damaged(_))));
            }
            share().unwrap();
            assert!(fs::read(file.with_extension("db.damaged")).unwrap() == bytes);
        }
    }
}
