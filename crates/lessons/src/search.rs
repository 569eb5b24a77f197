//! One ranking from up to three sources: the words, the local model, and a server.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::sync::Arc;

use serde::Serialize;
use terms::Writing;
use trace::text::head;

use crate::meaning::{Meanings, Role, cosine};
use crate::{Error, Found, Lesson, LessonId, Library, Remote, Result, Scope};

/// Only this much of a query is searched: a pasted log says nothing new after it.
pub(crate) const MAX_QUERY_CHARS: usize = 20_000;
/// Each source names at least this many lessons, which the others then score too.
const CANDIDATES: usize = 24;
/// What a score of 1 for the words adds to a cosine, and the sum that is just enough to speak.
const WORDS_WEIGHT: f64 = 0.4;
const ENOUGH: f64 = 0.82;
/// Added for a lesson in another script than the query's, since even its translation would get nothing for its words.
const OTHER_SCRIPT: f64 = 0.1;
const MAX_REMOTE_LESSONS: usize = 200;

/// A lesson that matches a query.
#[derive(Clone, Debug, Serialize)]
pub struct Hit {
    /// Where it is stored.
    #[serde(flatten)]
    pub id: LessonId,
    /// Its title.
    pub title: String,
    /// How well it matches. Recall speaks from 1 up, unless the threshold is changed.
    pub score: f64,
    /// The terms of the query that weighed most.
    pub matched: Vec<String>,
    /// How near it is in meaning, from 0 to 1, if a model has judged that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meaning: Option<f64>,
}

/// A query as the local model understands it.
struct Embedded {
    meanings: Arc<Meanings>,
    vector: Vec<f32>,
}

impl Embedded {
    /// How near a lesson is that has no vector in the store.
    fn nearness_of_remote(&self, lesson: &Lesson) -> Option<f64> {
        let vector = self.meanings.model.embed(&lesson.text(), Role::Passage).ok()?;
        Some(cosine(&self.vector, &vector))
    }
}

impl Hit {
    pub(crate) fn best_first(&self, other: &Self) -> Ordering {
        other.score.total_cmp(&self.score).then_with(|| self.id.cmp(&other.id))
    }

    /// Its score is that of its words until this is called.
    fn with_meaning(self, meaning: Option<f64>, query: Writing) -> Self {
        let allowance = if query.differs_from(Writing::of(&self.title)) { OTHER_SCRIPT } else { 0.0 };
        let words = WORDS_WEIGHT * self.score + allowance;
        let score = meaning.map_or(self.score, |meaning| (meaning + words).max(0.0) / ENOUGH);
        Self { score, meaning, ..self }
    }
}

impl Library {
    /// Searches `remote` too, from now on.
    pub fn use_remote(&self, remote: Arc<dyn Remote>) {
        *self.remote.write() = Some(remote);
    }

    /// The best matches among the lessons that reach `place`, however weak.
    pub fn search(&self, query: &str, place: &Scope, top: usize) -> Result<Vec<Hit>> {
        let query = head(query, MAX_QUERY_CHARS);
        let meanings = self.meanings.read().clone();
        let remote = self.remote.read().clone();
        if (meanings.is_none() && remote.is_none()) || query.trim().is_empty() {
            return self.search_words(query, Some(place), top);
        }
        let mut hits = self.search_words(query, Some(place), top.max(CANDIDATES))?;
        let embedded = meanings.and_then(|meanings| {
            let vector = self.or_report(meanings.model.embed(query, Role::Query))?;
            Some(Embedded { meanings, vector })
        });
        if let Some(embedded) = &embedded {
            self.add_nearest(&mut hits, embedded, place, top);
            let writing = Writing::of(query);
            let judge = |hit: Hit| {
                let meaning = embedded.meanings.nearness(&embedded.vector, &hit.id);
                hit.with_meaning(meaning, writing)
            };
            hits = hits.into_iter().map(judge).collect();
        }
        if let Some(remote) = remote {
            hits.extend(self.search_remote(&*remote, query, embedded.as_ref(), place)?);
        }
        hits.sort_by(Hit::best_first);
        let mut seen = HashSet::new();
        hits.retain(|hit| hit.score > 0.0 && seen.insert(hit.id.clone()));
        hits.truncate(top);
        Ok(hits)
    }

    /// Adds the lessons that are near in meaning and that the words have missed, with no score yet.
    fn add_nearest(&self, hits: &mut Vec<Hit>, query: &Embedded, place: &Scope, top: usize) {
        for (id, _) in query.meanings.nearest(&query.vector, place, top.max(CANDIDATES / 4)) {
            if hits.iter().all(|hit| hit.id != id)
                && let Ok(lesson) = self.read(&id)
            {
                hits.push(Hit { id, title: lesson.title(), score: 0.0, matched: Vec::new(), meaning: None });
            }
        }
    }

    /// What the server finds, scored as if it were in the store.
    fn search_remote(
        &self,
        remote: &dyn Remote,
        query: &str,
        embedded: Option<&Embedded>,
        place: &Scope,
    ) -> Result<Vec<Hit>> {
        let found = self.or_report(remote.find(&trace::redact(query))).unwrap_or_default();
        let (lessons, by_server): (Vec<_>, Vec<_>) =
            found.into_iter().filter_map(|found| self.receive(found, place)).unzip();
        let by_words = self.ask(|index| index.score(query, &lessons))?;
        let writing = Writing::of(query);
        let mut hits = Vec::new();
        for ((lesson, by_words), by_server) in lessons.iter().zip(by_words).zip(by_server) {
            // Our own model's cosine is on the scale that the threshold was set for. The server's may only add.
            let by_model = embedded.and_then(|embedded| embedded.nearness_of_remote(lesson));
            let hit = by_words.clone().with_meaning(by_model.or(Some(by_server)), writing);
            hits.push(if by_model.is_none() && by_words.score > hit.score { by_words } else { hit });
        }
        Ok(hits)
    }

    /// As [`Self::search`], by words alone, so it never waits for a model or a server. No `place` means every project.
    pub fn search_words(&self, query: &str, place: Option<&Scope>, top: usize) -> Result<Vec<Hit>> {
        self.ask(|index| index.search(head(query, MAX_QUERY_CHARS), place, top))
    }

    /// The lesson that a server's hit stands for. The user's own files are the truth, whatever the server still holds.
    fn receive(&self, Found { id, author, text, meaning }: Found, place: &Scope) -> Option<(Lesson, f64)> {
        if !id.scope().reaches(place) {
            return None;
        }
        if author.is_none() && (self.file(&id).exists() || !self.versions(&id).is_empty()) {
            return Some((self.read(&id).ok()?, meaning));
        }
        let lesson = Lesson::parse(id.received_from(author.as_deref()), &text);
        let mut remote_lessons = self.remote_lessons.lock();
        if remote_lessons.len() >= MAX_REMOTE_LESSONS {
            remote_lessons.clear();
        }
        remote_lessons.insert(lesson.id.clone(), lesson.clone());
        Some((lesson, meaning))
    }

    /// The lesson that is only on the server and has this name. The name is searched for, in case it is not at hand.
    pub fn find_remote(&self, name: &str, place: &Scope) -> Result<LessonId> {
        let known = || self.remote_lessons.lock().keys().find(|id| id.name() == name || id.path() == name).cloned();
        known()
            .or_else(|| self.search(name, place, 1).ok().and_then(|_| known()))
            .ok_or_else(|| Error::NotFound(name.to_owned()))
    }

    fn or_report<T>(&self, result: std::result::Result<T, String>) -> Option<T> {
        if let Err(problem) = &result {
            *self.warning.lock() = Some(problem.clone());
        }
        result.ok()
    }

    /// Why the latest search had to do without the model or the server, if it had to.
    pub fn take_warning(&self) -> Option<String> {
        self.warning.lock().take()
    }
}
