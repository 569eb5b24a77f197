//! The store of lessons: opening it, and finding and reading what it holds.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::mpsc::SyncSender;

use parking_lot::{Mutex, RwLock};
use rules::Rulebook;
use store::{History, Home};
use trace::text::digest;

use crate::freshness::Freshness;
use crate::id::bare_name;
use crate::index::{self, Index};
use crate::meaning::Meanings;
use crate::repository::{self, Folders};
use crate::{Config, Entry, Error, Fault, Kind, Lesson, LessonId, MAX_LESSON_BYTES, Remote, Result, Scope};

/// The lessons of one store.
pub struct Library {
    pub(crate) config: Config,
    pub(crate) home: Home,
    pub(crate) root: PathBuf,
    pub(crate) history: History,
    pub(crate) lock: PathBuf,
    pub(crate) freshness: Freshness,
    pub(crate) index_file: PathBuf,
    pub(crate) outdated_indexes: Vec<PathBuf>,
    pub(crate) vector_cache: PathBuf,
    pub(crate) meanings: RwLock<Option<Arc<Meanings>>>,
    pub(crate) remote: RwLock<Option<Arc<dyn Remote>>>,
    /// The lessons that recent searches have brought from the server.
    pub(crate) remote_lessons: Mutex<HashMap<LessonId, Lesson>>,
    /// Why the latest search had to do without the model or the server.
    pub(crate) warning: Mutex<Option<String>>,
    /// The rulebook of each place, until the index changes.
    pub(crate) rulebooks: Mutex<HashMap<Scope, Arc<Rulebook>>>,
    /// The folders of lessons in each working copy, as they were last seen.
    pub(crate) followed: Mutex<HashMap<Scope, Folders>>,
    /// How often the index has changed.
    pub(crate) announced: AtomicU64,
    pub(crate) listeners: Mutex<Vec<SyncSender<()>>>,
    pub(crate) index: Mutex<Index>,
}

impl Library {
    /// Opens the store and its index, and migrates the store if that is due. Call [`Self::refresh`] or [`Self::watch`] next.
    pub fn open(home: &Home, config: &Config) -> Result<Self> {
        let library = Self::with_index_in(&home.own("index"), home, config)?;
        library.migrate(&home.own("migrated").join(format!("lessons-v{}-{}", learn::FORMAT, store_key(&library.root))));
        Ok(library)
    }

    /// Opens the store without changing anything in the home, by keeping its index in `folder`.
    pub fn with_index_in(folder: &Path, home: &Home, config: &Config) -> Result<Self> {
        let root = config.root(home);
        let store = store_key(&root);
        let index_file = |format: u32| folder.join(format!("v{format}-{store}.db"));
        let file = index_file(index::FORMAT);
        Ok(Self {
            config: config.clone(),
            home: home.clone(),
            root,
            history: History::new(home, "lessons"),
            lock: home.lock("lessons"),
            freshness: Freshness::default(),
            vector_cache: index_file(1).with_extension("vectors.db"),
            outdated_indexes: (1..index::FORMAT).map(index_file).collect(),
            rulebooks: Mutex::default(),
            followed: Mutex::default(),
            meanings: RwLock::default(),
            remote: RwLock::default(),
            remote_lessons: Mutex::default(),
            warning: Mutex::default(),
            announced: AtomicU64::default(),
            listeners: Mutex::default(),
            index: Mutex::new(Index::open(&file)?),
            index_file: file,
        })
    }

    /// The folder of lessons.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Every lesson, with a key that changes whenever its text does.
    pub fn contents(&self) -> Result<HashMap<LessonId, String>> {
        Ok(self.index.lock().contents()?)
    }

    /// The lessons that reach `place`, or those of every project.
    pub fn list(&self, place: Option<&Scope>) -> Result<Vec<Entry>> {
        self.ask(|index| index.entries(place))
    }

    /// How many lessons there are, over all projects.
    pub fn count(&self) -> Result<u32> {
        Ok(self.ask(Index::corpus)?.lessons)
    }

    /// The files that could not be read.
    pub fn faults(&self) -> Result<Vec<Fault>> {
        let fault = |(id, problem): (LessonId, String)| {
            let path = if id.is_in_repository() { self.file(&id).display().to_string() } else { id.path().to_owned() };
            Fault { path, problem }
        };
        Ok(self.ask(Index::faults)?.into_iter().map(fault).collect())
    }

    /// The lesson that someone in `place` means by `name`, `type/name` or a path below the store.
    pub fn find(&self, name: &str, place: &Scope) -> Result<LessonId> {
        choose(name, place, self.ask(|index| index.named(last_name(name)))?)
    }

    /// Reads a lesson from its file, or as the server has lately given it.
    pub fn read(&self, id: &LessonId) -> Result<Lesson> {
        if let Some(lesson) = self.remote_lessons.lock().get(id) {
            return Ok(lesson.clone());
        }
        let lesson = self.read_file(id)?;
        Ok(lesson.migrated().unwrap_or(lesson))
    }

    /// A lesson in the format that its file has.
    pub(crate) fn read_file(&self, id: &LessonId) -> Result<Lesson> {
        let lesson = Lesson::parse(id.clone(), &store::read_text(&self.safe_file(id)?, MAX_LESSON_BYTES)?);
        if lesson.text().is_empty() { Err(Error::Empty) } else { Ok(lesson) }
    }

    /// As [`Self::file`], for reading or writing it.
    pub(crate) fn safe_file(&self, id: &LessonId) -> Result<PathBuf> {
        let file = self.file(id);
        if repository::strays(id, &file) { Err(Error::Linked(file)) } else { Ok(file) }
    }

    /// The file that holds a lesson.
    pub fn file(&self, id: &LessonId) -> PathBuf {
        match id.in_repository() {
            Some((copy, below)) => repository::folder(&copy).join(below),
            None => self.root.join(id.path()),
        }
    }
}

fn store_key(root: &Path) -> String {
    digest(root.as_os_str().as_encoded_bytes())
}

fn last_name(reference: &str) -> &str {
    bare_name(reference.trim().rsplit('/').next().unwrap_or_default())
}

/// Picks the lesson that `reference` means. Of those with that name, the one in the home's folder for this project
/// comes first, then the repository's, then the global one.
pub(crate) fn choose(reference: &str, place: &Scope, mut ids: Vec<LessonId>) -> Result<LessonId> {
    if let Some(exact) = ids.iter().find(|id| id.path() == reference) {
        return Ok(exact.clone());
    }
    let name = last_name(reference);
    let kind = reference.split_once('/').map(|(kind, _)| kind.parse::<Kind>().ok());
    ids.retain(|id| {
        id.name().eq_ignore_ascii_case(name)
            && id.scope().reaches(place)
            && kind.is_none_or(|kind| kind == Some(id.kind()))
    });
    let closeness = |id: &LessonId| (id.name() == name, id.scope() == place.project(), id.scope() == *place);
    let closest = ids.iter().map(closeness).max();
    ids.retain(|id| Some(closeness(id)) == closest);
    match &ids[..] {
        [] => Err(Error::NotFound(reference.to_owned())),
        [id] => Ok(id.clone()),
        _ => Err(Error::Ambiguous {
            name: name.to_owned(),
            choices: ids.iter().map(|id| id.path().to_owned()).collect(),
        }),
    }
}
