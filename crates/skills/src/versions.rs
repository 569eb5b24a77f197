//! A skill's earlier versions: listing, comparing and going back to them.

use std::collections::BTreeSet;
use std::fs;

use jiff::Timestamp;
use serde_json::{Value, json};
use store::{AtPath, Snapshot, Version, executable, snapshot};

use crate::skill::{FILE, checked_name};
use crate::{Error, Result, Shelf, Skill};

impl Shelf {
    /// The skill's files, after noting in its history any edit that a person has made. The caller holds the lock.
    pub(crate) fn catch_up(&self, name: &str, now: Timestamp) -> Result<Snapshot> {
        let files = snapshot(&self.folder(name))?;
        self.history.catch_up(name, &files, now)?;
        self.history.note_executables(name, &self.folder(name), &files)?;
        Ok(files)
    }

    /// Notes the skill's files as our own work, so that they are not later taken for an edit by hand.
    pub(crate) fn note_current(&self, name: &str) -> Result<()> {
        let files = snapshot(&self.folder(name))?;
        self.history.note_current(name, &files)?;
        Ok(self.history.note_executables(name, &self.folder(name), &files)?)
    }

    /// The earlier versions of a skill, oldest first.
    pub fn versions(&self, name: &str, now: Timestamp) -> Result<Vec<Version>> {
        let _lock = self.lock()?;
        match self.owned(name) {
            Ok(_) => drop(self.catch_up(name, now)?),
            Err(Error::Archived(_)) => {}
            Err(error) => return Err(error),
        }
        Ok(self.history.versions(name))
    }

    /// The number and the files of an earlier version, by default the latest.
    pub fn earlier(&self, name: &str, number: Option<u32>) -> Result<(u32, Snapshot)> {
        let version = self.version(name, number)?;
        Ok((version.number, version.files()?))
    }

    fn version(&self, name: &str, number: Option<u32>) -> Result<Version> {
        let versions = self.history.versions(checked_name(name)?);
        let version = versions.into_iter().rfind(|version| number.is_none_or(|number| version.number == number));
        version.ok_or_else(|| Error::NoSuchVersion(name.to_owned()))
    }

    /// The latest earlier version that read differently from `current`, with its number.
    pub fn before_last_patch(&self, name: &str, current: &Skill) -> Option<(u32, Skill)> {
        let versions = self.history.versions(name).into_iter().rev();
        let mut earlier =
            versions.filter_map(|version| Some((version.number, Skill::read(&version.folder.join(FILE)).ok()?)));
        earlier.find(|(_, skill)| skill.revision() != current.revision())
    }

    /// What has changed since an earlier version, by default the latest.
    pub fn changes_since(&self, name: &str, number: Option<u32>, now: Timestamp) -> Result<String> {
        self.versions(name, now)?;
        let folder =
            self.archived_copy(name).filter(|_| !self.file(name).exists()).unwrap_or_else(|| self.folder(name));
        Ok(diff(name, &self.earlier(name, number)?.1, &snapshot(&folder)?))
    }

    /// Brings a skill back from the archive, or else undoes its last change. `number` chooses an earlier version.
    /// Going back to a chosen version leaves the pin as it is.
    pub fn restore(&self, name: &str, number: Option<u32>, now: Timestamp) -> Result<()> {
        let _lock = self.lock()?;
        match self.owned(name) {
            Ok(_) => {}
            Err(Error::Archived(_)) if number.is_none() => return self.unarchive(name, now),
            Err(Error::Archived(_)) => {
                // It stays in the archive if there is no such version.
                self.earlier(name, number)?;
                self.unarchive(name, now)?;
            }
            Err(error) => return Err(error),
        }
        let current = self.catch_up(name, now)?;
        let version = self.version(name, number)?;
        let mut files = version.files()?;
        let text = files.remove(FILE).ok_or_else(|| Error::NoSuchVersion(name.to_owned()))?;
        let text = if number.is_some() { with_pin(text, self.owned(name)?.is_pinned())? } else { text };
        self.recorded(name, "rolled-back", now, || {
            for path in current.keys().filter(|path| *path != FILE && !files.contains_key(*path)) {
                let file = self.folder(name).join(path);
                fs::remove_file(&file).at("remove", &file)?;
            }
            for (path, bytes) in files.iter().filter(|(path, bytes)| current.get(*path) != Some(bytes)) {
                store::write(&self.resource(name, path)?, bytes)?;
            }
            for path in files.keys() {
                let file = self.folder(name).join(path);
                executable::copy(&version.folder.join(path), &file).at("write", &file)?;
            }
            self.write(name, &text, now)
        })
    }
}

/// The bytes of a SKILL.md, changed only if they say otherwise of the pin.
fn with_pin(bytes: Vec<u8>, is_pinned: bool) -> Result<Vec<u8>> {
    let Some(skill) = store::decode(&bytes).map(Skill::parse).filter(|skill| skill.is_pinned() != is_pinned) else {
        return Ok(bytes);
    };
    let pin = if is_pinned { json!(true) } else { Value::Null };
    Ok(skill.with_metadata(&[("pinned", pin), ("status", Value::Null)])?.text.into_bytes())
}

/// A patch from `old` to `new` that `git apply` takes in the folder of skills.
pub fn diff(name: &str, old: &Snapshot, new: &Snapshot) -> String {
    let paths: BTreeSet<_> = old.keys().chain(new.keys()).collect();
    let of_file = |path: &String| {
        let label = |side: &str, files: &Snapshot| {
            if files.contains_key(path) { format!("{side}/{name}/{path}") } else { "/dev/null".into() }
        };
        let [before, after] =
            [old, new].map(|files| String::from_utf8_lossy(files.get(path).map_or(&[], Vec::as_slice)));
        similar::TextDiff::from_lines(&*before, &*after)
            .unified_diff()
            .header(&label("a", old), &label("b", new))
            .to_string()
    };
    paths.into_iter().filter(|path| old.get(*path) != new.get(*path)).map(of_file).collect()
}
