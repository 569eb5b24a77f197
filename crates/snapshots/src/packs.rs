//! The commits that a deleted branch or a dropped stash strands, kept as a pack so that git may prune its own.

use std::path::Path;
use std::time::{Duration, Instant};

use rusqlite::{Connection, params};

use crate::Result;
use crate::config::{Config, bytes};
use crate::git::{Answer, Repository, lines};
use crate::objects::Objects;
use crate::sql::Sql;
use crate::version::{Ref, RefKind};

const PACKING: Duration = Duration::from_secs(2);
const UNPACKING: Duration = Duration::from_secs(60);

pub(crate) struct Packs<'a> {
    pub(crate) db: &'a Connection,
    pub(crate) objects: &'a Objects,
    pub(crate) config: &'a Config,
}

impl Packs<'_> {
    fn find(&self, tip: &str) -> Result<Option<String>> {
        let rows: Vec<(String, i64)> = self.db.rows("SELECT object, size FROM packs WHERE tip = ?", [tip])?;
        Ok(rows.into_iter().find(|(object, size)| self.objects.has(object, *size as u64)).map(|(object, _)| object))
    }

    /// Keeps what only `tip` leads to, and says whether that has worked. Other branches may be about to go too, so
    /// only HEAD, tags and remotes count as having a commit.
    pub(crate) fn keep(&self, repository: &Path, tip: &str) -> Result<bool> {
        if self.find(tip)?.is_some() {
            return Ok(true);
        }
        let git = Repository::at(repository.to_owned(), Instant::now() + PACKING);
        let pack = || -> Answer<Vec<u8>> {
            let elsewhere = git.text("rev-parse --revs-only --not HEAD --tags --remotes")?;
            let revisions = lines([tip].into_iter().chain(elsewhere.lines()));
            git.git("pack-objects --revs --stdout --quiet")
                .input(revisions)
                .limit(bytes(self.config.max_file_mb))
                .output()
        };
        let Ok(pack) = pack() else { return Ok(false) };
        let Ok(object) = self.objects.put(&pack) else { return Ok(false) };
        self.db.run("INSERT OR REPLACE INTO packs VALUES (?, ?, ?)", params![tip, object, pack.len() as i64])?;
        Ok(true)
    }

    pub(crate) fn can_restore(&self, working_copy: &Path, wanted: &Ref) -> Result<bool> {
        let git = Repository::at(wanted.repository.at(working_copy), Instant::now() + PACKING);
        let is_still_in_git = || git.sizes([wanted.commit.as_str()].into_iter()).is_ok_and(|found| !found.is_empty());
        Ok(workspace::is_working_copy(&git.folder) && (self.find(&wanted.commit)?.is_some() || is_still_in_git()))
    }

    /// The only writing to a `.git` that there is.
    pub(crate) fn restore(&self, working_copy: &Path, wanted: &Ref) -> Result<Answer<()>> {
        let git = Repository::at(wanted.repository.at(working_copy), Instant::now() + UNPACKING);
        let pack = self.find(&wanted.commit)?.and_then(|object| self.objects.get(&object));
        let restore = || {
            if let Some(pack) = pack {
                git.git("unpack-objects -q").input(pack).output()?;
            }
            let write = match &wanted.kind {
                // The empty value says that no such branch may be there.
                RefKind::Branch { name } => {
                    git.git("update-ref").args([&format!("refs/heads/{name}"), &wanted.commit, ""])
                }
                RefKind::Stash { message } => git.git("stash store --quiet --message").args([message, &wanted.commit]),
            };
            write.output().map(drop)
        };
        Ok(restore())
    }
}
