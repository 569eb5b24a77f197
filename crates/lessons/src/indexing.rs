//! Keeping the index and the vectors in step with the files.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, sync_channel};
use std::time::UNIX_EPOCH;

use store::database;
use terms::Tokenizer;
use walkdir::WalkDir;

use crate::index::{BATCH, Change, Index, Reading, Stamp};
use crate::meaning::Meanings;
use crate::repository::{self, is_visible};
use crate::vector_cache::VectorCache;
use crate::{Embedder, LessonId, Library, Result};

impl Library {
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
        for listener in self.listeners.lock().iter() {
            let _ = listener.try_send(());
        }
    }

    fn index_changes(&self, progress: &mut impl FnMut(usize, usize)) -> store::Result<()> {
        let changed = self.all_changed()?;
        if !changed.is_empty() {
            self.index_all(&changed, progress)?;
        }
        self.announce();
        Ok(())
    }

    fn index_all(&self, changed: &[LessonId], progress: &mut impl FnMut(usize, usize)) -> store::Result<()> {
        // One thread reads the next batch while this one stores the last.
        let (sender, batches) = sync_channel(0);
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let mut tokenizer = Tokenizer::default();
                changed.chunks(BATCH).try_for_each(|batch| sender.send(self.examine_all(batch, &mut tokenizer)).ok())
            });
            let mut done = 0;
            for changes in batches {
                self.index.lock().apply(&changes)?;
                done += changes.len();
                progress(done, changed.len());
            }
            Ok(())
        })
    }

    /// The files that are new, altered or gone, in the store and in every working copy that is known.
    fn all_changed(&self) -> store::Result<Vec<LessonId>> {
        let known = self.index.lock().all_stamps()?;
        let mut copies: HashSet<_> = known.keys().filter_map(LessonId::in_repository).map(|(copy, _)| copy).collect();
        copies.extend(self.followed.lock().keys().cloned());
        let carried = copies.iter().flat_map(|copy| repository::survey(copy).lessons);
        let mut changed = self.changed(markdown_files(&self.root).chain(carried), known);
        // In order, each batch touches few pages of the index however large that has grown.
        changed.sort_unstable();
        Ok(changed)
    }

    /// The files that are new, altered or gone, given those that are `present` and those that were indexed.
    pub(crate) fn changed(
        &self,
        present: impl Iterator<Item = LessonId>,
        mut known: HashMap<LessonId, Stamp>,
    ) -> Vec<LessonId> {
        let mut changed = Vec::new();
        for id in present {
            let is_unchanged = known.remove(&id).is_some_and(|then| stamp(&self.file(&id)) == Some(then));
            if !is_unchanged {
                changed.push(id);
            }
        }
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
