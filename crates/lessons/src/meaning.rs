//! Each lesson's meaning as a vector, when a model is configured. A scan of them all is quick enough to need no index.

use std::collections::HashMap;
use std::path::Path;

use parking_lot::{Mutex, RwLock};

use crate::vector_cache::VectorCache;
use crate::{Error, Lesson, LessonId, Result, Scope};

/// Turns a text into a vector of length 1. Texts that mean the same get vectors that point the same way.
pub trait Embedder: Send + Sync {
    /// Differs between models whose vectors differ.
    fn id(&self) -> &str;
    /// The vector of `text` in its `role`.
    fn embed(&self, text: &str, role: Role) -> std::result::Result<Vec<f32>, String>;
}

/// The side of a search that a text is on. Some models are trained to tell the two apart.
#[derive(Clone, Copy, Debug)]
pub enum Role {
    /// What is asked.
    Query,
    /// What may be found.
    Passage,
}

pub(crate) struct Meanings {
    pub(crate) model: Box<dyn Embedder>,
    cache: Mutex<VectorCache>,
    vectors: RwLock<HashMap<LessonId, Vector>>,
}

struct Vector {
    /// The key of the text that it was made from.
    content: String,
    scope: Scope,
    values: Vec<f32>,
}

pub(crate) fn cosine(a: &[f32], b: &[f32]) -> f64 {
    // Eight sums side by side, which the compiler turns into vector instructions.
    let mut sums = [0.0; 8];
    for (a, b) in a.chunks(8).zip(b.chunks(8)) {
        sums.iter_mut().zip(a.iter().zip(b)).for_each(|(sum, (a, b))| *sum += a * b);
    }
    sums.iter().sum::<f32>().into()
}

impl Meanings {
    pub(crate) fn open(model: Box<dyn Embedder>, cache: &Path) -> Result<Self> {
        Ok(Self { model, cache: VectorCache::open(cache)?.into(), vectors: RwLock::default() })
    }

    /// Gives each lesson in `contents` its vector, and forgets every other.
    pub(crate) fn update(
        &self,
        mut contents: HashMap<LessonId, String>,
        read: impl Fn(&LessonId) -> Result<Lesson>,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<()> {
        self.vectors.write().retain(|id, vector| contents.get(id) == Some(&vector.content));
        contents.retain(|id, _| !self.vectors.read().contains_key(id));
        // Those that are cached come first, so that they can be found while the others are computed.
        let mut uncached = Vec::new();
        for (id, content) in contents {
            match self.cached(&content) {
                Some(values) => self.keep(id, content, values),
                None => uncached.push(id),
            }
        }
        let due = uncached.len();
        for (done, id) in uncached.into_iter().enumerate() {
            progress(done, due);
            let Ok(lesson) = read(&id) else { continue };
            let content = lesson.content_key();
            // An earlier lesson may have had the same text.
            let values = match self.cached(&content) {
                Some(values) => values,
                None => self.compute(&content, &lesson.text())?,
            };
            self.keep(id, content, values);
        }
        Ok(())
    }

    /// The lessons that reach `place`, the nearest to `query` first, with their cosines.
    pub(crate) fn nearest(&self, query: &[f32], place: &Scope, top: usize) -> Vec<(LessonId, f64)> {
        let vectors = self.vectors.read();
        let reachable = vectors.iter().filter(|(_, vector)| vector.scope.reaches(place));
        let mut all: Vec<_> = reachable.map(|(id, vector)| (id, cosine(query, &vector.values))).collect();
        all.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
        all.into_iter().take(top).map(|(id, cosine)| (id.clone(), cosine)).collect()
    }

    pub(crate) fn nearness(&self, query: &[f32], id: &LessonId) -> Option<f64> {
        self.vectors.read().get(id).map(|vector| cosine(query, &vector.values))
    }

    fn keep(&self, id: LessonId, content: String, values: Vec<f32>) {
        let scope = id.scope();
        self.vectors.write().insert(id, Vector { content, scope, values });
    }

    fn cached(&self, content: &str) -> Option<Vec<f32>> {
        self.cache.lock().get(self.model.id(), content).ok()
    }

    fn compute(&self, content: &str, text: &str) -> Result<Vec<f32>> {
        let values = self.model.embed(text, Role::Passage).map_err(Error::Model)?;
        // A cache that cannot be written only costs time at the next start.
        let _ = self.cache.lock().put(self.model.id(), content, &values);
        Ok(values)
    }
}
