//! One ranking from up to three sources: the words, the local model, and a server.

use std::collections::HashMap;

use serde::Serialize;
use terms::Writing;
use trace::text::head;

use crate::meaning::{Role, cosine};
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
const MAX_VISITORS: usize = 200;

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

impl Hit {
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
    pub fn use_remote(&self, remote: std::sync::Arc<dyn Remote>) {
        *self.remote.write() = Some(remote);
    }

    /// The best matches among the lessons that reach `place`, however weak.
    pub fn search(&self, query: &str, place: &Scope, top: usize) -> Result<Vec<Hit>> {
        let (query, meanings, remote) =
            (head(query, MAX_QUERY_CHARS), self.meanings.read().clone(), self.remote.read().clone());
        if (meanings.is_none() && remote.is_none()) || query.trim().is_empty() {
            return self.search_words(query, Some(place), top);
        }
        let mut hits = self.search_words(query, Some(place), top.max(CANDIDATES))?;
        let writing = Writing::of(query);
        let embedded = meanings
            .as_ref()
            .and_then(|meanings| Some((meanings, self.or_report(meanings.model.embed(query, Role::Query))?)));
        if let Some((meanings, vector)) = &embedded {
            let nearest = meanings.nearest(vector, place, top.max(CANDIDATES / 4));
            let unnamed: Vec<_> = nearest.into_iter().filter(|(id, _)| hits.iter().all(|hit| hit.id != *id)).collect();
            let lessons = unnamed.iter().filter_map(|(id, _)| self.read(id).ok());
            hits.extend(lessons.map(|lesson| Hit {
                title: lesson.title(),
                id: lesson.id,
                score: 0.0,
                matched: Vec::new(),
                meaning: None,
            }));
            hits = hits
                .into_iter()
                .map(|hit| {
                    let meaning = meanings.nearness(vector, &hit.id);
                    hit.with_meaning(meaning, writing)
                })
                .collect();
        }
        let found = remote.and_then(|remote| self.or_report(remote.find(&trace::redact(query)))).unwrap_or_default();
        let (lessons, nearness): (Vec<_>, Vec<_>) =
            found.into_iter().filter_map(|found| self.receive(found, place)).unzip();
        for ((lesson, words), nearness) in
            lessons.iter().zip(self.ask(|index| index.score(query, &lessons))?).zip(nearness)
        {
            // Our own model's cosine is on the scale that the threshold was set for.
            let own = embedded.as_ref().and_then(|(meanings, vector)| {
                Some(cosine(vector, &meanings.model.embed(&lesson.text(), Role::Passage).ok()?))
            });
            let hit = words.clone().with_meaning(own.or(Some(nearness)), writing);
            hits.push(if own.is_none() && words.score > hit.score { words } else { hit });
        }
        hits.sort_by(|a, b| b.score.total_cmp(&a.score).then_with(|| a.id.cmp(&b.id)));
        let mut seen = std::collections::HashSet::new();
        hits.retain(|hit| hit.score > 0.0 && seen.insert(hit.id.clone()));
        hits.truncate(top);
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
        let lesson = Lesson::parse(id.visiting_from(author.as_deref()), &text);
        let mut visitors = self.visitors.lock();
        if visitors.len() >= MAX_VISITORS {
            *visitors = HashMap::new();
        }
        visitors.insert(lesson.id.clone(), lesson.clone());
        Some((lesson, meaning))
    }

    /// The lesson that is only on the server and has this name. The name is searched for, in case it is not at hand.
    pub fn find_remote(&self, name: &str, place: &Scope) -> Result<LessonId> {
        let known = || self.visitors.lock().keys().find(|id| id.name() == name || id.path() == name).cloned();
        known()
            .or_else(|| self.search(name, place, 1).ok().and_then(|_| known()))
            .ok_or_else(|| Error::NotFound(name.to_owned()))
    }

    fn or_report<T>(&self, result: std::result::Result<T, String>) -> Option<T> {
        result.map_err(|problem| *self.trouble.lock() = Some(problem)).ok()
    }

    /// Why the latest search had to do without the model or the server, if it had to.
    pub fn take_trouble(&self) -> Option<String> {
        self.trouble.lock().take()
    }
}
