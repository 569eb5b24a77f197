//! BM25, scaled so that one threshold can tell a match from a coincidence. Pure.
//!
//! Raw BM25 grows with the length of the prompt and the size of the store, so no fixed value means "relevant". Two
//! steps give a score that does. It is divided by the weight of the whole query, the terms that no lesson holds
//! included. And it is measured from the background: what lessons well down the ranking get for the same query.

use std::collections::{HashMap, HashSet};

use terms::{is_everyday, lone_word};

/// BM25's own two: how soon repeats of a term stop counting, and how much a lesson's length counts against it.
const K1: f64 = 1.6;
const B: f64 = 0.75;
/// A lesson says what it is about at its start, so this many terms count twice.
const LEAD: usize = 40;
/// In a store of a few lessons every term looks common. Weighing terms as if there were this many fixes that.
const ASSUMED_LESSONS: f64 = 200.0;
/// An everyday word is weighed as if at least this share of the lessons held it.
const EVERYDAY_SHARE: f64 = 0.15;
/// What a term is worth when it is only part of a longer word.
const EMBEDDED: f64 = 0.3;
/// The least that an exact term is worth, however long the lesson, so that it always outranks an embedded one.
const EXACT_FLOOR: f64 = 0.35;
/// How far the score is divided by the query's weight: 0 would favour long prompts, and 1 short ones.
const LENGTH_POWER: f64 = 0.6;
/// The lesson at this place in the ranking stands for the background.
const BACKGROUND_PLACE: usize = 10;
/// This share of its score is taken off every score.
const BACKGROUND_SHARE: f64 = 0.5;
/// A section is as long as the store's mean lesson, and has at least this many terms.
const MIN_SECTION: usize = 100;
/// A long lesson has many sections that could match by chance, so each counts for less than a lesson of its own.
const SECTION_WORTH: f64 = 0.85;

/// How much text the store holds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corpus {
    pub(crate) lessons: u32,
    pub(crate) terms: f64,
}

/// One distinct term of a query, with what the index knows of it.
#[derive(Clone, Debug)]
pub(crate) struct QueryTerm {
    pub(crate) text: String,
    /// How often the query holds it.
    pub(crate) repeats: usize,
    /// How many lessons hold it.
    pub(crate) lessons: u32,
    /// Longer terms of the store that contain it.
    pub(crate) embedded_in: Vec<String>,
}

/// Scores lessons against one query.
pub(crate) struct Ranker<'q> {
    query: &'q [QueryTerm],
    weights: Vec<f64>,
    sought: HashSet<&'q str>,
    mean_length: f64,
    scale: f64,
}

impl<'q> Ranker<'q> {
    pub(crate) fn new(query: &'q [QueryTerm], corpus: Corpus) -> Self {
        let lessons = f64::from(corpus.lessons.max(1));
        let assumed = lessons.max(ASSUMED_LESSONS);
        let idf = |holders: f64| (1.0 + (assumed - holders + 0.5) / (holders + 0.5)).ln();
        let weight = |term: &QueryTerm| {
            let least = if is_everyday(&term.text) { EVERYDAY_SHARE * assumed } else { 0.0 };
            let stress = 1.0 + (term.repeats as f64).ln();
            if lone_word(&term.text).is_some() { 0.0 } else { idf(least.max(term.lessons.into())) * stress }
        };
        let weights: Vec<_> = query.iter().map(weight).collect();
        let sought =
            query.iter().flat_map(|term| term.embedded_in.iter().chain([&term.text])).map(String::as_str).collect();
        let scale =
            weights.iter().sum::<f64>().powf(LENGTH_POWER) * idf(0.0).powf(1.0 - LENGTH_POWER) * chance_level(lessons);
        Self { query, weights, sought, mean_length: (corpus.terms / lessons).max(1.0), scale }
    }

    /// The score of the lesson with these terms, where 1 is just enough to speak, and the query terms that it holds.
    /// A long lesson is as good as its best section, since its length says nothing against that one.
    pub(crate) fn score<'t>(&self, terms: impl Iterator<Item = &'t str>) -> (f64, Vec<&'q str>) {
        let mut length = 0;
        let mut found = Vec::new();
        for term in terms {
            if self.sought.contains(term) {
                found.push((length, term));
            }
            length += 1;
        }
        let whole = self.score_part(&found, length);
        let section = MIN_SECTION.max(self.mean_length as usize);
        if length <= 2 * section {
            return whole;
        }
        // The index keeps no headings. Stretches that overlap by half stand in for the sections.
        let before = |place: usize| found.partition_point(|(at, _)| *at < place);
        let stretches = (0..length).step_by(section / 2).map(|start| &found[before(start)..before(start + section)]);
        let scores = stretches.filter(|found| !found.is_empty()).map(|found| self.score_part(found, section));
        scores
            .map(|(score, matched)| (SECTION_WORTH * score, matched))
            .fold(whole, |best, next| if next.0 > best.0 { next } else { best })
    }

    /// Scores `length` terms of a lesson, given those among them that are sought and their places in the lesson.
    fn score_part(&self, found: &[(usize, &str)], length: usize) -> (f64, Vec<&'q str>) {
        let mut counts = HashMap::<&str, f64>::new();
        for &(at, term) in found {
            *counts.entry(term).or_default() += if at < LEAD { 2.0 } else { 1.0 };
        }
        let damping = K1 * (1.0 - B + B * length as f64 / self.mean_length);
        let saturation = |count: f64| count / (count + damping);
        let lone_words: Vec<_> = counts.keys().filter_map(|term| lone_word(term)).collect();

        let (mut total, mut matched) = (0.0, Vec::new());
        for (term, &weight) in self.query.iter().zip(&self.weights).filter(|(_, weight)| **weight > 0.0) {
            let worth = match counts.get(term.text.as_str()) {
                // Unspaced text cannot show where a word ends, except where the word stands alone. That counts fully.
                Some(_) if lone_words.iter().any(|word| word.contains(&term.text)) => K1 + 1.0,
                Some(&count) => ((K1 + 1.0) * saturation(count)).max(EXACT_FLOOR),
                None => {
                    let within_longer = term.embedded_in.iter().filter_map(|longer| counts.get(longer.as_str()));
                    EMBEDDED * saturation(within_longer.sum())
                }
            };
            if worth > 0.0 {
                total += weight * worth;
                matched.push((weight * worth, term.text.as_str()));
            }
        }
        matched.sort_by(|a, b| b.0.total_cmp(&a.0));
        (if total > 0.0 { total / self.scale } else { 0.0 }, matched.into_iter().map(|(_, term)| term).collect())
    }
}

/// Takes the background off scores that are sorted best first. Their order stays, and none drops to zero.
pub(crate) fn discount_background(scores: Vec<&mut f64>) {
    let background = scores.get(BACKGROUND_PLACE - 1).map_or(0.0, |score| **score);
    for score in scores {
        *score -= BACKGROUND_SHARE * background.min(*score);
    }
}

/// The best score that an unrelated prompt tends to reach. It rises with the number of lessons that get a try.
fn chance_level(lessons: f64) -> f64 {
    const ALONE: f64 = 0.9;
    const CROWDED: f64 = 1.12;
    const CROWD: f64 = 50.0;
    ALONE + (CROWDED - ALONE) * (lessons.ln() / CROWD.ln()).min(1.0)
}
