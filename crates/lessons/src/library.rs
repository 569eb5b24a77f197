//! Finding and reading lessons, and keeping the index in step with the files.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::UNIX_EPOCH;

use parking_lot::{Mutex, RwLock};
use rules::Rulebook;
use store::{History, Home, database};
use trace::text::digest;
use walkdir::WalkDir;

use crate::freshness::Freshness;
use crate::id::bare_name;
use crate::index::{self, BATCH, Change, Index, Reading, Stamp};
use crate::meaning::Meanings;
use crate::repository::{self, Folders, is_visible};
use crate::vector_cache::VectorCache;
use crate::{Config, Embedder, Entry, Error, Fault, Kind, Lesson, LessonId, MAX_LESSON_BYTES, Remote, Result, Scope};
use terms::Tokenizer;

/// The lessons of one store.
pub struct Library {
    pub(crate) config: Config,
    pub(crate) root: PathBuf,
    pub(crate) history: History,
    pub(crate) lock: PathBuf,
    pub(crate) freshness: Freshness,
    index_file: PathBuf,
    outdated_indexes: Vec<PathBuf>,
    vector_cache: PathBuf,
    pub(crate) meanings: RwLock<Option<Arc<Meanings>>>,
    pub(crate) remote: RwLock<Option<Arc<dyn Remote>>>,
    /// The lessons that recent searches have brought from the server.
    pub(crate) visitors: Mutex<HashMap<LessonId, Lesson>>,
    pub(crate) trouble: Mutex<Option<String>>,
    /// The rulebook of each place, until the index changes.
    pub(crate) rulebooks: Mutex<HashMap<Scope, Arc<Rulebook>>>,
    /// The folders of lessons in each working copy, as they were last seen.
    pub(crate) followed: Mutex<HashMap<Scope, Folders>>,
    announced: AtomicU64,
    listeners: Mutex<Vec<SyncSender<()>>>,
    index: Mutex<Index>,
}

impl Library {
    /// Opens the store and its index, without reading any lesson. Call [`Self::refresh`] or [`Self::watch`] next.
    pub fn open(home: &Home, config: &Config) -> Result<Self> {
        let root = config.root(home);
        let store = digest(root.as_os_str().as_encoded_bytes());
        let index_file = |format: u32| home.own("index").join(format!("v{format}-{store}.db"));
        let file = index_file(index::FORMAT);
        Ok(Self {
            config: config.clone(),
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
            visitors: Mutex::default(),
            trouble: Mutex::default(),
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

    /// Brings the index up to date, reporting how many of the changed files are done.
    pub fn refresh(&self, mut progress: impl FnMut(usize, usize)) -> Result<()> {
        match self.index_changes(&mut progress) {
            Err(error) if error.is_damage() => self.recover(progress),
            done => Ok(done?),
        }
    }

    /// Sets a damaged index aside and builds another. The vectors are in a file of their own, which is left alone.
    fn recover(&self, mut progress: impl FnMut(usize, usize)) -> Result<()> {
        self.index.lock().renew(&self.index_file)?;
        Ok(self.index_changes(&mut progress)?)
    }

    /// Deletes the indexes of earlier versions, and the damaged copies that were kept of the index and of the vectors.
    pub(crate) fn erase_old_caches(&self) -> store::Result<()> {
        self.outdated_indexes.iter().try_for_each(|file| database::erase(file))?;
        database::erase_damaged(&self.index_file)?;
        database::erase_damaged(&self.vector_cache)
    }

    /// Empties the index and reads every file again.
    pub fn rebuild(&self, mut progress: impl FnMut(usize, usize)) -> Result<()> {
        self.index.lock().clear()?;
        self.index_changes(&mut progress)?;
        self.drop_stale_vectors()
    }

    /// Searches by meaning too, from now on. A lesson is found so once [`Self::embed`] has reached it.
    pub fn use_model(&self, model: Box<dyn Embedder>) -> Result<()> {
        let meanings = Meanings::open(model, &self.vector_cache)?;
        *self.meanings.write() = Some(Arc::new(meanings));
        Ok(())
    }

    /// Gives each lesson its vector, reporting how many of those that were not cached are done.
    pub fn embed(&self, progress: impl FnMut(usize, usize)) -> Result<()> {
        let Some(meanings) = self.meanings.read().clone() else { return Ok(()) };
        meanings.update(self.contents()?, |id| self.read(id), progress)
    }

    /// Drops the cached vectors of texts that are no longer in the store.
    fn drop_stale_vectors(&self) -> Result<()> {
        if self.vector_cache.exists() {
            VectorCache::open(&self.vector_cache)?.keep_only(&self.contents()?.into_values().collect())?;
        }
        Ok(())
    }

    /// Gets a signal whenever the index may have changed. It ends when the library is dropped.
    pub fn changes(&self) -> Receiver<()> {
        let (sender, receiver) = sync_channel(1);
        self.listeners.lock().push(sender);
        receiver
    }

    pub(crate) fn changes_announced(&self) -> u64 {
        self.announced.load(Ordering::SeqCst)
    }

    fn announce(&self) {
        self.announced.fetch_add(1, Ordering::SeqCst);
        self.rulebooks.lock().clear();
        // A full channel holds a signal already.
        self.listeners.lock().iter().for_each(|listener| _ = listener.try_send(()));
    }

    /// Every lesson, with a key that changes whenever its text does.
    pub fn contents(&self) -> Result<HashMap<LessonId, String>> {
        Ok(self.index.lock().contents()?)
    }

    fn index_changes(&self, progress: &mut impl FnMut(usize, usize)) -> store::Result<()> {
        let known = self.index.lock().stamps("")?;
        let mut copies: HashSet<_> = known.keys().filter_map(|id| Some(id.in_repository()?.0)).collect();
        copies.extend(self.followed.lock().keys().cloned());
        let carried = copies.iter().flat_map(|copy| repository::survey(copy).lessons);
        let mut changed = self.changed(markdown_files(&self.root).chain(carried), known);
        // In order, each batch touches few pages of the index however large that has grown.
        changed.sort_unstable();
        // One thread reads the next batch while this one stores the last.
        let (sender, batches) = sync_channel(0);
        std::thread::scope(|scope| {
            let (changed, mut tokenizer) = (&changed, Tokenizer::default());
            let read = move |batch| sender.send(self.examine_all(batch, &mut tokenizer)).ok();
            scope.spawn(move || changed.chunks(BATCH).try_for_each(read));
            batches.into_iter().enumerate().try_for_each(|(n, changes)| {
                self.index.lock().apply(&changes).map(|()| progress(n * BATCH + changes.len(), changed.len()))
            })
        })?;
        self.announce();
        Ok(())
    }

    /// The files that are new, altered or gone, given those that are `present` and those that were indexed.
    pub(crate) fn changed(
        &self,
        present: impl Iterator<Item = LessonId>,
        mut known: HashMap<LessonId, Stamp>,
    ) -> Vec<LessonId> {
        let is_unchanged = |id: &LessonId, then| stamp(&self.file(id)) == Some(then);
        let mut changed: Vec<_> =
            present.filter(|id| !known.remove(id).is_some_and(|then| is_unchanged(id, then))).collect();
        changed.extend(known.into_keys());
        changed
    }

    fn examine_all<'a>(&self, ids: impl IntoIterator<Item = &'a LessonId>, tokenizer: &mut Tokenizer) -> Vec<Change> {
        ids.into_iter().map(|id| self.examine(id, tokenizer)).collect()
    }

    fn examine(&self, id: &LessonId, tokenizer: &mut Tokenizer) -> Change {
        // The stamp is taken first: if the file changes while it is read, the next refresh reads it again.
        let Some(stamp) = stamp(&self.file(id)) else { return Change::Gone(id.clone()) };
        match self.read(id) {
            Ok(lesson) => {
                let (terms, rule) = (lesson.terms(tokenizer).join(" "), lesson.rule(&self.file(id)));
                Change::Read(Box::new(Reading { lesson, terms, rule }), stamp)
            }
            Err(error) => Change::Unreadable(id.clone(), stamp, error.to_string()),
        }
    }

    /// Indexes files that are known to have changed. If that fails they are still saved, and a refresh catches up.
    pub(crate) fn reindex<'a>(&self, ids: impl IntoIterator<Item = &'a LessonId>) {
        let changes = self.examine_all(ids, &mut Tokenizer::default());
        let _ = self.index.lock().apply(&changes);
        self.announce();
    }

    /// Asks the index, and builds it anew if it turns out to be damaged.
    pub(crate) fn ask<T>(&self, question: impl Fn(&Index) -> store::Result<T>) -> Result<T> {
        self.freshness.settle();
        let answer = question(&self.index.lock());
        if answer.as_ref().is_err_and(store::Error::is_damage) {
            self.recover(|_, _| ())?;
            return Ok(question(&self.index.lock())?);
        }
        Ok(answer?)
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
        if let Some(visitor) = self.visitors.lock().get(id) {
            return Ok(visitor.clone());
        }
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

/// The Markdown files below `root`, leaving out hidden ones such as `.git` and editors' drafts.
pub(crate) fn markdown_files(root: &Path) -> impl Iterator<Item = LessonId> {
    let files = WalkDir::new(root).follow_links(true).into_iter().filter_entry(is_visible).flatten();
    files
        .filter(|entry| entry.file_type().is_file())
        .filter_map(move |entry| LessonId::at(store::slashed(root, entry.path())))
}

fn stamp(path: &Path) -> Option<Stamp> {
    let file = path.metadata().ok()?;
    let modified = file.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default();
    Some(Stamp { modified: modified.as_nanos() as i64, size: file.len() as i64 })
}
