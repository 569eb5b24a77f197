//! Making and changing skills. Every change passes the ownership gate and keeps the version before it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use store::{AtPath, Document};
use terms::Vocabulary;
use trace::redact;

use crate::skill::{FILE, checked_name, iso};
use crate::{Entry, Error, Result, Shelf, Skill};

/// What a skill says. In an edit, what is absent stays as it was.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    /// What it does, for the catalog.
    pub description: Option<String>,
    /// The instructions, in Markdown.
    pub body: Option<String>,
    /// When to load it.
    pub when_to_use: Option<String>,
}

/// A change to one of our skills.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the variants are documented")]
pub enum Change {
    /// Replace one piece of its text.
    Patch { find: String, replace: String },
    /// Replace whole parts of it.
    Edit(Draft),
    /// Add or replace a file beside SKILL.md.
    WriteFile { path: String, content: String },
    /// Remove such a file.
    RemoveFile { path: String },
    /// Keep it however idle it is, or stop doing so.
    Pin(bool),
}

/// What a [`Change`] does on the disk.
pub(crate) enum Step {
    Nothing,
    /// Replaces SKILL.md, for the reason that its history will give.
    Rewrite(&'static str, Skill),
    Write(PathBuf, String),
    Remove(PathBuf),
}

impl Shelf {
    /// Writes a new skill, unless it repeats another.
    pub fn create(&self, name: &str, draft: &Draft, now: Timestamp) -> Result<()> {
        let _lock = self.lock()?;
        let skill = self.preview_new(name, draft, now)?;
        // The record comes first, or a crash could leave a skill that is no one's.
        if let Some(copy) = &self.copy {
            copy.authorship().add(name, now)?;
        }
        self.write(name, skill.text.as_bytes(), now)?;
        self.follow_with_links();
        self.note_current(name)
    }

    /// What [`Self::create`] would write.
    pub(crate) fn preview_new(&self, name: &str, draft: &Draft, now: Timestamp) -> Result<Skill> {
        let skill = self.revised(Skill::stamped(checked_name(name)?, now).edited(draft)?, now)?;
        let others = self.list(now);
        let folder = self.folder(name);
        let is_taken = folder.is_symlink()
            || fs::read_dir(&folder).is_ok_and(|mut files| files.any(|file| file.is_ok_and(|file| !is_hidden(&file))));
        if is_taken || others.iter().any(|other| other.name == name) || !self.namesakes(name).is_empty() {
            return Err(Error::Exists(name.to_owned()));
        }
        check_unlike(name, &skill, others)?;
        Ok(skill)
    }

    /// What an edit would make of the skill `name`.
    pub fn preview_edit(&self, name: &str, draft: &Draft, now: Timestamp) -> Result<Skill> {
        self.revised(self.owned(name)?.edited(draft)?, now)
    }

    /// Changes one of our skills, and returns its version number afterwards.
    pub fn change(&self, name: &str, change: &Change, now: Timestamp) -> Result<u64> {
        let _lock = self.lock()?;
        let skill = self.owned(name)?;
        match self.plan(name, &skill, change, now)? {
            Step::Nothing => {}
            Step::Rewrite(reason, changed) => {
                self.recorded(name, reason, now, || self.write(name, changed.text.as_bytes(), now))?;
                return Ok(changed.version());
            }
            Step::Write(file, text) => self.recorded(name, "file-written", now, || Ok(store::write(&file, text)?))?,
            Step::Remove(file) => {
                self.recorded(name, "file-removed", now, || Ok(fs::remove_file(&file).at("remove", &file)?))?
            }
        }
        Ok(skill.version())
    }

    /// What `change` comes to, if it can be made.
    pub(crate) fn plan(&self, name: &str, skill: &Skill, change: &Change, now: Timestamp) -> Result<Step> {
        Ok(match change {
            Change::Patch { find, replace } => {
                Step::Rewrite("patched", self.revised(skill.patched(find, replace)?, now)?)
            }
            Change::Edit(draft) => Step::Rewrite("edited", self.revised(skill.edited(draft)?, now)?),
            Change::Pin(pin) if *pin == skill.is_pinned() => Step::Nothing,
            Change::Pin(true) => {
                Step::Rewrite("pinned", skill.with_metadata(&[("pinned", json!(true)), ("status", Value::Null)])?)
            }
            Change::Pin(false) => Step::Rewrite("unpinned", skill.with_metadata(&[("pinned", Value::Null)])?),
            Change::WriteFile { path, content } => {
                within(path, content.len(), self.config.max_resource_bytes)?;
                Step::Write(self.resource(name, path)?, redact(content))
            }
            Change::RemoveFile { path } => {
                let file = self.resource(name, path)?;
                if !file.is_file() {
                    return Err(Error::NoSuchFile(path.clone()));
                }
                Step::Remove(file)
            }
        })
    }

    /// The skill as its next version: free of secrets, within the limit, and sure to load.
    fn revised(&self, skill: Skill, now: Timestamp) -> Result<Skill> {
        within(FILE, skill.text.len(), self.config.max_skill_bytes)?;
        for (part, text) in [("description", skill.description()), ("body", skill.body())] {
            if text.trim().is_empty() {
                return Err(Error::Empty(part));
            }
        }
        let metadata =
            [("updatedAt", json!(iso(now))), ("version", json!(skill.version() + 1)), ("status", Value::Null)];
        let skill = skill.with_body(&redact(skill.body())).with_metadata(&metadata)?;
        within(FILE, skill.text.len(), self.config.max_skill_bytes)?;
        skill.check_loadable()?;
        Ok(skill)
    }

    /// Does `work` on a skill's folder, keeping what was there as a version. The caller holds the lock.
    pub(crate) fn recorded(
        &self,
        name: &str,
        reason: &str,
        now: Timestamp,
        work: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        self.history.keep(name, &self.catch_up(name, now)?, reason, now)?;
        work()?;
        self.note_current(name)
    }

    /// Writes a SKILL.md and gives it the time `modified`, from which its idleness is counted.
    pub(crate) fn write(&self, name: &str, bytes: &[u8], modified: Timestamp) -> Result<()> {
        store::write(&self.file(name), bytes)?;
        touch(&self.file(name), modified)
    }

    /// Where a file of the skill lies, if `path` stays inside its folder on every system.
    pub(crate) fn resource(&self, name: &str, path: &str) -> Result<PathBuf> {
        let parts: Vec<_> = path.split(['/', '\\']).filter(|part| *part != ".").collect();
        // Windows drops dots and spaces from the end of a name, and reads a colon as a drive or a stream.
        let is_plain = |part: &&str| {
            !part.is_empty()
                && !part.ends_with(['.', ' '])
                && !part.contains(|c: char| c == ':' || c.is_control())
                && !part.eq_ignore_ascii_case(FILE)
        };
        let file = parts.iter().fold(self.folder(name), |folder, part| folder.join(part));
        let is_inside = !parts.is_empty()
            && parts.iter().all(is_plain)
            && !file.ancestors().take(parts.len()).any(Path::is_symlink);
        if is_inside && redact(path) == path { Ok(file) } else { Err(Error::BadPath(redact(path))) }
    }
}

impl Skill {
    fn edited(&self, Draft { description, body, when_to_use }: &Draft) -> Result<Self> {
        let edited = self.with_front(|front| {
            for (key, text) in [("description", description), ("whenToUse", when_to_use)] {
                let Some(text) = text else { continue };
                let line = redact(&text.split_whitespace().collect::<Vec<_>>().join(" "));
                if line.is_empty() {
                    front.shift_remove(key);
                } else {
                    front.insert(key.into(), line.into());
                }
            }
        })?;
        let Some(body) = body else { return Ok(edited) };
        let body = body.replace("\r\n", "\n").replace('\0', "");
        // Models often send a whole SKILL.md as the body.
        let whole = Document::parse(&body);
        Ok(edited.with_body(if whole.text("name").is_some() { &whole.body } else { &body }))
    }
}

/// Fails if the new skill `name` nearly repeats one of `others`.
pub(crate) fn check_unlike(name: &str, skill: &Skill, others: Vec<Entry>) -> Result<()> {
    let terms =
        |name: &str, skill: &Skill| [&format!("{name} {}", skill.description()), skill.body()].map(Vocabulary::of);
    let ours = terms(name, skill);
    // A few words in common say nothing, so only parts of some length are compared.
    let repeats = |theirs: [Vocabulary; 2]| {
        ours.iter().zip(&theirs).any(|(ours, theirs)| ours.size() >= 6 && ours.repeats(theirs))
    };
    match others.into_iter().find(|other| other.lint.errors.is_empty() && repeats(terms(&other.name, &other.skill))) {
        Some(twin) => Err(Error::NearDuplicate(twin.name)),
        None => Ok(()),
    }
}

pub(crate) fn touch(file: &Path, time: Timestamp) -> Result<()> {
    let set = |open: File| open.set_modified(time.try_into().map_err(std::io::Error::other)?);
    Ok(File::options().write(true).open(file).and_then(set).at("write", file)?)
}

/// All that a crash during `create` leaves is the hidden draft of its atomic write, and that must not block the name.
fn is_hidden(file: &fs::DirEntry) -> bool {
    file.file_name().as_encoded_bytes().starts_with(b".")
}

fn within(what: &str, size: usize, limit: usize) -> Result<()> {
    if size <= limit { Ok(()) } else { Err(Error::TooLarge { what: what.to_owned(), size, limit }) }
}
