//! The journal of the control loop: JSON lines that several processes append to, in dsh-cybernetics' format.

use std::fs;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde_json::{Value, json};
use store::{AtPath, Home, Lock, Result, private, read_tail};

/// Written on each line as `v`. dsh-cybernetics' lines have none, and read the same.
const FORMAT: u32 = 1;
/// At this size the journal becomes `<name>.1`, in place of the one before.
const ROTATE_AT: u64 = 8 << 20;
/// Only this much of the end is ever read.
const TAIL_BYTES: u64 = 512 << 10;

/// The journal file.
#[derive(Debug)]
pub struct Journal {
    path: PathBuf,
    lock: PathBuf,
}

impl Journal {
    /// The journal at the path in `setting`, or in its usual place if that is empty.
    pub fn new(home: &Home, setting: &str) -> Self {
        let path = home.resolve(if setting.is_empty() { "cybernetics/state_log.ndjson" } else { setting });
        Self { path, lock: home.lock("journal") }
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Adds a line of the keys in `fields`, leaving out those that are null.
    pub fn append(&self, event: &str, session: &str, fields: Value, now: Timestamp) -> Result<()> {
        let mut entry = json!({ "ts": now.as_millisecond(), "event": event, "sid": session, "v": FORMAT });
        if let (Value::Object(entry), Value::Object(fields)) = (&mut entry, fields) {
            entry.extend(fields.into_iter().filter(|(_, value)| !value.is_null()));
        }
        if self.write(&entry.to_string()).at("write", &self.path)? >= ROTATE_AT {
            let _lock = Lock::acquire(&self.lock)?;
            // Another process may have been first, and its new file must not replace the full one.
            if self.path.metadata().is_ok_and(|file| file.len() >= ROTATE_AT) {
                fs::rename(&self.path, self.previous()).at("rotate", &self.path)?;
            }
        }
        Ok(())
    }

    /// Opens the file for each line, so that a rotation by another process is followed. Returns its size before.
    fn write(&self, line: &str) -> io::Result<u64> {
        let open = || private::file_options().read(true).append(true).open(&self.path);
        let mut file =
            open().or_else(|_| self.path.parent().map_or(Ok(()), private::create_folder).and_then(|()| open()))?;
        let (size, mut last) = (file.metadata()?.len(), [b'\n']);
        if size > 0 {
            file.seek(SeekFrom::End(-1))?;
            file.read_exact(&mut last)?;
        }
        // One write, so that lines of several processes never mix; and a line torn by a crash is ended first.
        file.write_all(format!("{}{line}\n", if last == [b'\n'] { "" } else { "\n" }).as_bytes())?;
        Ok(size)
    }

    /// The latest lines that hold `needle`, newest first. Torn lines are passed over.
    pub fn latest(&self, needle: &str) -> impl Iterator<Item = Value> {
        let mut bytes = read_tail(&self.path, TAIL_BYTES).unwrap_or_default();
        bytes.splice(
            ..0,
            read_tail(&self.previous(), TAIL_BYTES.saturating_sub(bytes.len() as u64)).unwrap_or_default(),
        );
        let lines: Vec<_> =
            String::from_utf8_lossy(&bytes).lines().filter(|line| line.contains(needle)).map(String::from).collect();
        lines.into_iter().rev().filter_map(|line| serde_json::from_str(&line).ok()).filter(Value::is_object)
    }

    fn previous(&self) -> PathBuf {
        self.path.with_added_extension("1")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(journal: &Journal) -> Vec<u64> {
        journal.latest("").filter_map(|entry| entry["n"].as_u64()).collect()
    }

    #[test]
    fn a_torn_line_costs_only_itself() {
        let folder = tempfile::tempdir().unwrap();
        let journal = Journal::new(&Home::new(folder.path()), "log");
        fs::write(journal.path(), "{\"n\":1}\n{\"n\":2,\"to").unwrap();
        journal.append("result", "s", json!({ "n": 3 }), Timestamp::UNIX_EPOCH).unwrap();
        assert_eq!(numbers(&journal), [3, 1]);
    }

    #[test]
    fn writers_share_it_through_a_rotation() {
        let folder = tempfile::tempdir().unwrap();
        let journal = || Journal::new(&Home::new(folder.path()), "log");
        fs::write(journal().path(), "\n".repeat(ROTATE_AT as usize - 5000)).unwrap();
        std::thread::scope(|scope| {
            for writer in 0..4 {
                scope.spawn(move || {
                    (0..100).for_each(|n| {
                        journal()
                            .append("result", "s", json!({ "n": writer * 100 + n }), Timestamp::UNIX_EPOCH)
                            .unwrap()
                    })
                });
            }
        });
        let mut written = numbers(&journal());
        written.sort_unstable();
        assert_eq!(written, Vec::from_iter(0..400));
        assert!(journal().path().metadata().unwrap().len() < ROTATE_AT);
    }
}
