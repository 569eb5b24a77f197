//! Secrets that announce themselves, or that have a known place in a command or a file.

use std::ops::Range;
use std::sync::OnceLock;

use regex::Regex;

use super::values::{is_code, is_placeholder, looks_secret};

/// What `VALUE` stands for in a pattern: a word, or a string in quotes.
const VALUE: &str = r#"(?:"([^"\n]+)"|'([^'\n]+)'|([^\s"'`&;|,，。；]+))"#;
/// What `ARGS` stands for: any other arguments of the same command.
const ARGS: &str = r"(?:[^\n|;&]*? )??";

/// What makes a match a secret.
#[derive(Clone, Copy)]
pub(super) enum Proof {
    /// The match itself, whole.
    Shape,
    /// The place of its group, unless a placeholder stands there.
    Place,
    /// Its group has to look like a secret too.
    Appearance,
    /// Its group is a list of cookies, and each is judged by its look.
    Cookies,
}

/// One way in which a secret is written.
pub(super) struct Shape {
    pub(super) name: &'static str,
    proof: Proof,
    /// Literals in small letters, without which the pattern is not even compiled. `|` is "or", and `&` is "and".
    signs: &'static str,
    pattern: &'static str,
    /// With the secret between `«` and `»`. A `~` stands for ten random characters.
    #[cfg_attr(not(test), expect(dead_code, reason = "only the tests read it"))]
    pub(super) example: &'static str,
    regex: OnceLock<Regex>,
}

impl Shape {
    pub(super) const fn new(
        name: &'static str,
        proof: Proof,
        signs: &'static str,
        pattern: &'static str,
        example: &'static str,
    ) -> Self {
        Self { name, proof, signs, pattern, example, regex: OnceLock::new() }
    }

    /// Whether a text, in small ASCII letters, is worth searching.
    pub(super) fn shows_in(&self, lower: &str) -> bool {
        self.signs.split('|').any(|sign| sign.split('&').all(|literal| lower.contains(literal)))
    }

    /// Where the secrets of this shape lie. `lower` is `text` in small ASCII letters.
    pub(super) fn find(&self, text: &str, lower: &str) -> Vec<Range<usize>> {
        if !self.shows_in(lower) {
            return Vec::new();
        }
        let mut secrets = Vec::new();
        for found in self.regex().captures_iter(text) {
            let place = found.iter().flatten().last().unwrap_or(found.get_match()).range();
            match self.proof {
                Proof::Cookies => secrets.extend(cookie_values(text, place)),
                _ => secrets.push(place),
            }
        }
        secrets.retain(|place| self.proves(&text[place.clone()]));
        secrets
    }

    fn proves(&self, value: &str) -> bool {
        match self.proof {
            Proof::Shape => true,
            Proof::Place => !is_placeholder(value),
            Proof::Appearance | Proof::Cookies => !is_placeholder(value) && !is_code(value) && looks_secret(value),
        }
    }

    fn regex(&self) -> &Regex {
        self.regex.get_or_init(|| {
            let pattern = self.pattern.replace("VALUE", VALUE).replace("ARGS", ARGS);
            Regex::new(&pattern).unwrap_or_else(|error| panic!("the pattern for {} is invalid: {error}", self.name))
        })
    }
}

fn cookie_values(text: &str, list: Range<usize>) -> Vec<Range<usize>> {
    let (mut values, mut start) = (Vec::new(), list.start);
    for cookie in text[list].split([';', ' ']) {
        values.extend(cookie.find('=').map(|equals| start + equals + 1..start + cookie.len()));
        start += cookie.len() + 1;
    }
    values
}
