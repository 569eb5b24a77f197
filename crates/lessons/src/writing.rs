//! Changing lessons. Every change keeps the version that it replaces, and a copy of what it saves.

use std::fs::{self, File};

use jiff::Timestamp;
use store::{AtPath, Document, Lock, Snapshot, Version};
use terms::Vocabulary;

use crate::library::choose;
use crate::masks::{masks_in, with_secrets_of};
use crate::siblings::are_siblings;
use crate::{Error, Lesson, LessonId, Library, MAX_LESSON_BYTES, Result, Scope};

pub(crate) const ARCHIVED: &str = "archived";
pub(crate) const SUPERSEDED: &str = "superseded";
pub(crate) const VERSION_FILE: &str = "lesson.md";

/// A lesson to save.
#[derive(Clone, Debug)]
pub struct Draft {
    /// Where it goes. A lesson that is already there is updated.
    pub id: LessonId,
    /// Markdown, with or without front matter.
    pub text: String,
    /// A lesson that this one makes obsolete.
    pub supersedes: Option<LessonId>,
}

/// The text of a lesson's file.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Source {
    /// With its front matter, and without secrets.
    pub text: String,
    /// Changes whenever the file does.
    pub stamp: String,
}

/// What a save did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Saved {
    /// It replaced a lesson of the same name.
    pub updated: bool,
    /// A secret was taken out of the text.
    pub redacted: bool,
}

impl Library {
    /// Saves a lesson, unless it repeats another under a new name.
    pub fn save(&self, draft: &Draft, now: Timestamp) -> Result<Saved> {
        let Draft { id, text, supersedes } = draft;
        let mut clean = clean_text(id, text)?;
        self.check_as_a_rule(id, &clean)?;
        let redacted = clean.trim() != text.replace("\r\n", "\n").trim();
        let supersedes = supersedes.as_ref().filter(|old| *old != id);
        let _lock = Lock::acquire(&self.lock)?;
        let updated = self.file(id).exists();
        let lesson = Lesson::parse(id.clone(), &clean);
        // A rule may repeat a lesson's words, since it adds the means to enforce them.
        if !updated
            && !lesson.is_rule()
            && let Some(twin) = self.near_duplicate(&lesson, supersedes)?
        {
            return Err(Error::NearDuplicate(twin.name().to_owned()));
        }
        if let Some(old) = supersedes {
            let mut document = Document::parse(&clean);
            document.front.insert("supersedes".into(), old.name().into());
            clean = document.render();
        }
        self.rewrite(id, clean, now)?;
        if let Some(old) = supersedes {
            self.remove(old, SUPERSEDED, now)?;
        }
        Ok(Saved { updated, redacted })
    }

    /// A lesson's whole file, for an editor.
    pub fn source(&self, id: &LessonId) -> Result<Source> {
        let text = store::read_text(&self.safe_file(id)?, MAX_LESSON_BYTES)?;
        Ok(Source { stamp: trace::text::content_key(&text), text: trace::redact(&text) })
    }

    /// An earlier version's whole file, without secrets.
    pub fn earlier_source(&self, id: &LessonId, number: Option<u32>) -> Result<String> {
        let text = store::decode(&self.earlier(id, number)?.1).ok_or_else(|| store::Error::NotText(self.file(id)))?;
        Ok(trace::redact(&text))
    }

    /// Replaces a lesson's file, unless it has changed since the [`Source`] with `stamp` was read. The secrets that
    /// were masked there stay in the file.
    pub fn edit(&self, id: &LessonId, text: &str, stamp: &str, now: Timestamp) -> Result<Saved> {
        self.check_as_a_rule(id, &clean_text(id, text)?)?;
        let _lock = Lock::acquire(&self.lock)?;
        let file = store::read_text(&self.safe_file(id)?, MAX_LESSON_BYTES).ok();
        let file = file.filter(|file| trace::text::content_key(file) == stamp);
        let file = file.ok_or_else(|| Error::Collision(id.name().to_owned()))?;
        let typed = format!("{}\n", store::decode(text.as_bytes()).ok_or(Error::NotText)?.trim());
        let whole = with_secrets_of(&file, &typed);
        if whole.len() as u64 > MAX_LESSON_BYTES {
            return Err(Error::TooLarge);
        }
        let redacted = masks_in(&whole) > masks_in(&file) || trace::redact(&typed) != typed;
        self.rewrite(id, whole, now)?;
        Ok(Saved { updated: true, redacted })
    }

    fn rewrite(&self, id: &LessonId, text: String, now: Timestamp) -> Result<()> {
        let text = match self.read(id) {
            Ok(known) => known.rewritten(text),
            Err(_) => text,
        };
        self.replace(id, text.as_bytes(), "replaced", now)
    }

    /// Takes a lesson out of use, and keeps it from being learnt again. [`Self::restore`] brings it back.
    pub fn archive(&self, id: &LessonId, now: Timestamp) -> Result<()> {
        let _lock = Lock::acquire(&self.lock)?;
        self.remove(id, ARCHIVED, now)
    }

    /// Brings back an earlier version, by default the latest, and returns its number.
    pub fn restore(&self, id: &LessonId, number: Option<u32>, now: Timestamp) -> Result<u32> {
        let _lock = Lock::acquire(&self.lock)?;
        let (number, bytes) = self.earlier(id, number)?;
        self.replace(id, &bytes, "rolled-back", now)?;
        Ok(number)
    }

    /// Erases a lesson for good, with its history and that of the places that it was moved from. Returns what it ever said.
    pub fn purge(&self, id: &LessonId) -> Result<Vec<Lesson>> {
        let _lock = Lock::acquire(&self.lock)?;
        let was_moved_to_it = |old: &LessonId| {
            let has_moved = self.has_moved(old);
            let is_related = old.scope().reaches(&id.scope()) || id.scope().reaches(&old.scope());
            has_moved && is_related && old.moved_to(&id.scope()) == *id
        };
        let mut places: Vec<_> = self.archived().into_iter().filter(was_moved_to_it).collect();
        places.push(id.clone());
        let mut erased = Vec::new();
        for id in places {
            let file = self.safe_file(&id)?;
            for version in self.versions(&id) {
                erased.extend(self.read_version(&id, Some(version.number)));
            }
            erased.extend(self.read(&id));
            if file.exists() {
                fs::remove_file(&file).at("remove", &file)?;
            }
            self.history.erase(id.path())?;
        }
        // A deleted row stays in the index's file until the file is made anew.
        self.rebuild(|_, _| ())?;
        self.erase_old_caches()?;
        Ok(erased)
    }

    /// The earlier versions of a lesson, oldest first.
    pub fn versions(&self, id: &LessonId) -> Vec<Version> {
        let mut versions = self.history.versions(id.path());
        versions.extend(self.displaced(id));
        versions
    }

    /// What was last saved, if someone has since changed or deleted the file behind our back.
    fn displaced(&self, id: &LessonId) -> Option<Version> {
        let file = self.file(id);
        let changed = file.ancestors().find_map(modified).and_then(|time| time.try_into().ok()).unwrap_or_default();
        self.history.displaced(id.path(), fs::read(&file).ok().map(as_version).as_ref(), changed)
    }

    /// Reads an earlier version, by default the latest.
    pub fn read_version(&self, id: &LessonId, number: Option<u32>) -> Result<Lesson> {
        let text = store::decode(&self.earlier(id, number)?.1).ok_or_else(|| store::Error::NotText(self.file(id)))?;
        Ok(Lesson::parse(id.clone(), &text))
    }

    /// The lessons that have a history and no file.
    pub fn archived(&self) -> Vec<LessonId> {
        self.history.items().into_iter().filter_map(LessonId::at).filter(|id| !self.file(id).exists()).collect()
    }

    /// Whether the lesson that was here has gone on to another scope.
    pub(crate) fn has_moved(&self, id: &LessonId) -> bool {
        self.versions(id).last().is_some_and(|last| trace::listed("promoted moved", &last.reason))
    }

    /// As [`Self::archived`], each with the title that it last had. One that has only moved is in force, and is left out.
    pub fn archived_entries(&self) -> Vec<crate::Entry> {
        let entry = |id| crate::Entry {
            title: self.read_version(&id, None).map(|lesson| lesson.title()).unwrap_or_default(),
            id,
        };
        self.archived().into_iter().filter(|id| !self.has_moved(id)).map(entry).collect()
    }

    /// As [`Self::find`], but an archived lesson is found too.
    pub fn find_ever(&self, name: &str, place: &Scope) -> Result<LessonId> {
        match self.find(name, place) {
            Err(Error::NotFound(_)) => choose(name, place, self.archived()),
            found => found,
        }
    }

    fn earlier(&self, id: &LessonId, number: Option<u32>) -> Result<(u32, Vec<u8>)> {
        let missing = || Error::NoSuchVersion(id.name().to_owned());
        let version =
            self.versions(id).into_iter().rfind(|version| number.is_none_or(|number| version.number == number));
        let version = version.ok_or_else(missing)?;
        Ok((version.number, version.files()?.remove(VERSION_FILE).ok_or_else(missing)?))
    }

    fn near_duplicate(&self, new: &Lesson, exempt: Option<&LessonId>) -> Result<Option<LessonId>> {
        let ours = Vocabulary::of(&new.text());
        let neighbours = self.search_words(&new.text(), Some(&new.id.scope()), 5)?;
        let mut others =
            neighbours.iter().filter(|hit| Some(&hit.id) != exempt).filter_map(|hit| self.read(&hit.id).ok());
        let is_twin = |other: &Lesson| ours.repeats(&Vocabulary::of(&other.text())) && !are_siblings(new, other);
        Ok(others.find(is_twin).map(|twin| twin.id))
    }

    /// Writes a lesson's file, keeping what was there. The caller holds the lock.
    pub(crate) fn replace(&self, id: &LessonId, bytes: &[u8], reason: &str, now: Timestamp) -> Result<()> {
        let file = self.safe_file(id)?;
        self.keep_displaced(id)?;
        match fs::read(&file).at("read", &file) {
            Ok(current) if current == bytes => {
                self.note_saved(id, bytes);
                return Ok(());
            }
            Ok(current) => self.keep(id, current, reason, now)?,
            Err(error) if error.is_missing() => {}
            Err(error) => return Err(error.into()),
        }
        self.home.write(&file, bytes)?;
        if fs::read(&file).at("read", &file)? != bytes {
            return Err(Error::ReadBack(id.name().to_owned()));
        }
        self.note_saved(id, bytes);
        self.reindex([id]);
        Ok(())
    }

    /// Moves a lesson's file into the history. The caller holds the lock.
    pub(crate) fn remove(&self, id: &LessonId, reason: &str, now: Timestamp) -> Result<()> {
        let file = self.safe_file(id)?;
        self.keep_displaced(id)?;
        self.keep(id, fs::read(&file).at("read", &file)?, reason, now)?;
        self.history.note_gone(id.path())?;
        // The copy keeps the file's date, which tells the fixes that are older from those that are newer.
        if let (Some(saved), Some(kept)) = (modified(&file), self.versions(id).pop()) {
            let copy = File::options().write(true).open(kept.folder.join(VERSION_FILE));
            copy.and_then(|copy| copy.set_modified(saved)).at("date", &kept.folder)?;
        }
        fs::remove_file(&file).at("remove", &file)?;
        self.reindex([id]);
        Ok(())
    }

    fn keep(&self, id: &LessonId, bytes: Vec<u8>, reason: &str, now: Timestamp) -> store::Result<()> {
        self.history.keep(id.path(), &as_version(bytes), reason, now)
    }

    fn keep_displaced(&self, id: &LessonId) -> store::Result<()> {
        let Some(version) = self.displaced(id) else { return Ok(()) };
        self.history.keep(id.path(), &version.files()?, &version.reason, version.until)?;
        self.history.note_gone(id.path())
    }

    /// The lesson is saved by now, so the save does not fail for want of its copy.
    fn note_saved(&self, id: &LessonId, bytes: &[u8]) {
        let _ = self.history.note_current(id.path(), &as_version(bytes.to_vec()));
    }
}

fn as_version(bytes: Vec<u8>) -> Snapshot {
    Snapshot::from([(VERSION_FILE.to_owned(), bytes)])
}

/// `text` as it may be stored: within the limit, not empty, and free of secrets.
pub(crate) fn clean_text(id: &LessonId, text: &str) -> Result<String> {
    let within_limit = |text: &str| if text.len() as u64 > MAX_LESSON_BYTES { Err(Error::TooLarge) } else { Ok(()) };
    within_limit(text)?;
    let text = store::decode(text.as_bytes()).ok_or(Error::NotText)?;
    let clean = format!("{}\n", trace::redact(text.trim()));
    within_limit(&clean)?;
    if Lesson::parse(id.clone(), &clean).text().is_empty() { Err(Error::Empty) } else { Ok(clean) }
}

pub(crate) fn modified(file: &std::path::Path) -> Option<std::time::SystemTime> {
    file.metadata().ok()?.modified().ok()
}
