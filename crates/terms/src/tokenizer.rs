//! Turning text in any script into the terms that are indexed and searched.
//!
//! Scripts that space their words give one stem a word. Scripts that do not (Han, kana, Thai and their like) give
//! each overlapping pair of characters, which finds words as well as a dictionary does and has nothing to load.

use std::collections::HashMap;

use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_script::{Script, UnicodeScript};

use crate::stop_words;

/// Longer runs are hashes and encoded data, which nobody searches for in full.
const MAX_WORD_CHARS: usize = 40;
/// An unspaced run up to this long is taken for one word that stands alone.
const MAX_LONE_CHARS: usize = 4;
/// Ends the term for such a word. A digit cannot otherwise follow an unspaced character within a term.
const LONE_MARK: char = '0';

trace::patterns! {
    CHINESE_STOP_WORDS = stop_words::CHINESE;
}

/// Splits texts into terms, remembering the stems that it has worked out.
#[derive(Default)]
pub struct Tokenizer {
    stems: HashMap<String, Option<String>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Spaced,
    Unspaced,
    Gap,
}

impl Tokenizer {
    /// The terms of `text`, in order and with repeats.
    pub fn terms(&mut self, text: &str) -> Vec<String> {
        let folded;
        let text = if text.is_ascii() {
            text
        } else {
            folded = text.nfkd().filter(|&c| !is_optional_mark(c)).nfc().collect::<String>();
            &folded
        };
        let mut terms = Vec::new();
        let (mut start, mut current) = (0, Class::Gap);
        for (offset, c) in text.char_indices().chain([(text.len(), ' ')]) {
            let next = if !c.is_ascii() && is_combining_mark(c) { current } else { class(c) };
            if next != current {
                match current {
                    Class::Spaced => self.push_word(&text[start..offset], &mut terms),
                    Class::Unspaced => push_pairs(&text[start..offset], &mut terms),
                    Class::Gap => {}
                }
                (start, current) = (offset, next);
            }
        }
        terms
    }

    fn push_word(&mut self, word: &str, terms: &mut Vec<String>) {
        if word.chars().nth(MAX_WORD_CHARS).is_some() {
            return;
        }
        self.push_stem(word, terms);
        // `maxRetries` is also about retries.
        let humps = word.as_bytes().windows(3).enumerate().filter_map(|(at, bytes)| {
            (bytes[0].is_ascii_lowercase() && bytes[1].is_ascii_uppercase() && bytes[2].is_ascii_lowercase())
                .then_some(at + 1)
        });
        let mut start = 0;
        for hump in humps {
            self.push_stem(&word[start..hump], terms);
            start = hump;
        }
        if start > 0 {
            self.push_stem(&word[start..], terms);
        }
    }

    fn push_stem(&mut self, word: &str, terms: &mut Vec<String>) {
        if !self.stems.contains_key(word) {
            self.stems.insert(word.to_owned(), stem(&word.to_lowercase()));
        }
        terms.extend(self.stems[word].clone());
    }
}

fn stem(word: &str) -> Option<String> {
    if stop_words::is_english_stop_word(word) {
        return None;
    }
    let algorithm = match word.chars().next()?.script() {
        Script::Latin => Algorithm::English,
        Script::Cyrillic => Algorithm::Russian,
        Script::Greek => Algorithm::Greek,
        Script::Arabic => Algorithm::Arabic,
        Script::Tamil => Algorithm::Tamil,
        _ => return Some(word.to_owned()),
    };
    Some(Stemmer::create(algorithm).stem(word).into_owned()).filter(|stem| !stem.is_empty())
}

fn push_pairs(run: &str, terms: &mut Vec<String>) {
    for phrase in CHINESE_STOP_WORDS.split(run) {
        let chars: Vec<char> = phrase.chars().collect();
        terms.extend(chars.windows(2).map(String::from_iter));
        match chars.len() {
            // One character between two particles is a scrap of grammar; on its own it is a word.
            1 if phrase == run => terms.push(phrase.to_owned()),
            2..=MAX_LONE_CHARS if phrase == run => terms.push(format!("{phrase}{LONE_MARK}")),
            _ => {}
        }
    }
}

/// The unspaced word that `term` says stood alone, if it is such a term.
pub fn lone_word(term: &str) -> Option<&str> {
    term.strip_suffix(LONE_MARK).filter(|word| word.starts_with(is_unspaced))
}

/// Whether `c` belongs to a script that does not part its words with spaces.
pub fn is_unspaced(c: char) -> bool {
    use Script::{Han, Hangul, Hiragana, Katakana, Khmer, Lao, Myanmar, Thai, Tibetan, Yi};
    // Korean has spaces, but glues its particles to the word before. The long vowel mark belongs to no one script.
    !c.is_ascii()
        && (c == 'ー'
            || matches!(c.script(), Han | Hiragana | Katakana | Hangul | Thai | Lao | Khmer | Myanmar | Tibetan | Yi))
}

fn class(c: char) -> Class {
    match c {
        _ if !c.is_alphanumeric() => Class::Gap,
        _ if is_unspaced(c) => Class::Unspaced,
        _ => Class::Spaced,
    }
}

/// Accents, and Hebrew and Arabic vowel points, which people leave out as often as they type them.
fn is_optional_mark(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5c7}' | '\u{64b}'..='\u{652}') && is_combining_mark(c)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn terms(text: &str) -> String {
        Tokenizer::default().terms(text).join(" ")
    }

    #[test]
    fn english_is_stemmed_and_its_grammar_dropped() {
        assert_eq!(terms("The builds are failing: set maxRetries"), "build fail set maxretri max retri");
    }

    #[test]
    fn mixed_chinese_and_latin_is_parted_by_script() {
        assert_eq!(terms("重启nginx之后端口被占用"), "重启 重启0 nginx 之后 后端 端口 口被 被占 占用");
    }

    #[test]
    fn width_case_and_accents_do_not_matter() {
        assert_eq!(terms("ＣＡＦÉ"), terms("cafe"));
    }

    #[test]
    fn vowel_signs_stay_in_their_word() {
        assert_eq!(terms("त्रुटि संदेश"), "त्रुटि संदेश");
    }
}
