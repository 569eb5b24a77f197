//! FTS5 finds candidates from the query's rarest terms, which bounds the work whatever the size of the store.
//! [`Ranker`] then scores those candidates on the whole query.

use rusqlite::{OptionalExtension, Transaction, params};
use store::Result;
use terms::{Tokenizer, is_unspaced, lone_word};

use super::{Index, id, project};
use crate::rank::{QueryTerm, Ranker, discount_background};
use crate::{Hit, Lesson, LessonId, Scope};

/// Rare terms are looked up until this many lessons have been named.
const POSTINGS_BUDGET: u32 = 1000;
const MIN_CANDIDATES: usize = 24;
/// A query of more terms has words enough that match exactly, and fragments of words would only add noise.
const MAX_TERMS_TO_EXPAND: usize = 8;

impl Index {
    /// The best `top` lessons for `text` among those that reach `place`.
    pub(crate) fn search(&self, text: &str, place: Option<&Scope>, top: usize) -> Result<Vec<Hit>> {
        // One snapshot for all the look-ups below, which also spares each of them taking the read lock.
        let _snapshot = Transaction::new_unchecked(&self.0, rusqlite::TransactionBehavior::Deferred)?;
        let query = self.look_up(text)?;
        let expression = rarest(&query);
        if expression.is_empty() {
            return Ok(Vec::new());
        }
        let ranker = Ranker::new(&query, self.corpus()?);
        // The inner limit keeps the sort inside, so that only the best matches are ever joined.
        let sql = "
            SELECT path, title, terms
            FROM (SELECT rowid AS id FROM texts WHERE texts MATCH ?1 ORDER BY bm25(texts) LIMIT -1) AS best
            CROSS JOIN lessons ON lessons.id = best.id CROSS JOIN texts ON texts.rowid = best.id
            WHERE ?2 IS NULL OR scope IN ('', ?2, ?3) LIMIT ?4";
        let candidates = i64::try_from(top.saturating_mul(2).max(MIN_CANDIDATES)).unwrap_or(i64::MAX);
        let values = params![expression, place.map(project), place.map(Scope::prefix), candidates];
        let mut hits: Vec<Hit> = self.rows(sql, values, |row| {
            Ok(hit(id(row)?, row.get(1)?, ranker.score(row.get_ref(2)?.as_str()?.split(' '))))
        })?;
        hits.sort_by(Hit::best_first);
        discount_background(hits.iter_mut().map(|hit| &mut hit.score).collect());
        hits.truncate(top);
        Ok(hits)
    }

    /// What `lessons` would score for `text` if they were in the store.
    pub(crate) fn score(&self, text: &str, lessons: &[Lesson]) -> Result<Vec<Hit>> {
        let terms: Vec<_> = lessons.iter().map(|lesson| lesson.terms(&mut Tokenizer::default())).collect();
        let (query, mut corpus) = (self.look_up(text)?, self.corpus()?);
        corpus.lessons += lessons.len() as u32;
        corpus.terms += terms.iter().map(Vec::len).sum::<usize>() as f64;
        let ranker = Ranker::new(&query, corpus);
        let score = |(lesson, terms): (&Lesson, &Vec<String>)| {
            hit(lesson.id.clone(), lesson.title(), ranker.score(terms.iter().map(String::as_str)))
        };
        Ok(lessons.iter().zip(&terms).map(score).collect())
    }

    fn look_up(&self, text: &str) -> Result<Vec<QueryTerm>> {
        let mut terms = Tokenizer::default().terms(text);
        terms.sort_unstable();
        let terms: Vec<_> = terms.chunk_by(PartialEq::eq).collect();
        let expand = terms.len() <= MAX_TERMS_TO_EXPAND;
        let mut holders = self.0.prepare_cached("SELECT lessons FROM terms WHERE term = ?")?;
        let known = |repeats: &[String]| {
            let text = repeats[0].clone();
            let lessons = holders.query_row([&text], |row| row.get(0)).optional()?.unwrap_or(0);
            Ok(QueryTerm {
                embedded_in: if expand { self.containing(&text)? } else { Vec::new() },
                text,
                repeats: repeats.len(),
                lessons,
            })
        };
        terms.into_iter().map(known).collect()
    }

    /// The longer terms that hold `term`.
    fn containing(&self, term: &str) -> Result<Vec<String>> {
        let sql = match term.chars().count() {
            _ if lone_word(term).is_some() => return Ok(Vec::new()),
            1 if term.starts_with(is_unspaced) => {
                "SELECT term FROM terms WHERE instr(term, ?1) AND term != ?1 LIMIT 32"
            }
            3.. => "SELECT term FROM spellings WHERE term LIKE '%' || ?1 || '%' AND term != ?1 LIMIT 32",
            _ => return Ok(Vec::new()),
        };
        self.rows(sql, [term], |row| row.get(0))
    }
}

fn hit(id: LessonId, title: String, (score, matched): (f64, Vec<&str>)) -> Hit {
    Hit { id, title, score, matched: matched.into_iter().take(5).map(String::from).collect(), meaning: None }
}

/// An FTS5 expression for as many of the rarest terms as the budget allows. Terms are alphanumeric, so it is safe.
fn rarest(query: &[QueryTerm]) -> String {
    let mut by_rarity: Vec<_> = query.iter().collect();
    by_rarity.sort_by_key(|term| term.lessons);
    let (mut postings, mut chosen) = (0, Vec::new());
    for term in by_rarity {
        if postings > 0 && postings + term.lessons > POSTINGS_BUDGET {
            break;
        }
        postings += term.lessons;
        if term.lessons > 0 {
            chosen.push(&term.text);
        }
        // With exact matches enough to fill the list, no embedded one could make it.
        if (term.lessons as usize) < MIN_CANDIDATES {
            chosen.extend(&term.embedded_in);
        }
    }
    chosen.iter().map(|term| format!("\"{term}\"")).collect::<Vec<_>>().join(" OR ")
}
