//! Cutting, hashing and naming text. Limits count characters rather than bytes.

use sha2::{Digest, Sha256};

/// The number of characters in `text`.
pub fn length(text: &str) -> usize {
    text.chars().count()
}

/// The first `limit` characters of `text`.
pub fn head(text: &str, limit: usize) -> &str {
    text.char_indices().nth(limit).map_or(text, |(end, _)| &text[..end])
}

/// The last `limit` characters of `text`.
pub fn tail(text: &str, limit: usize) -> &str {
    text.char_indices().rev().nth(limit).map_or(text, |(before, c)| &text[before + c.len_utf8()..])
}

/// A number that tells two values apart. Another build may give other numbers, so only sessions, which expire, keep it.
pub fn fingerprint(value: impl std::hash::Hash) -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

/// `text` on one line of at most `limit` characters, with an ellipsis where it was cut.
pub fn one_line(text: &str, limit: usize) -> String {
    let line = text.split_whitespace().take(limit + 1).collect::<Vec<_>>().join(" ");
    if length(&line) <= limit { line } else { format!("{}…", head(&line, limit.saturating_sub(1))) }
}

/// Eight hex digits that stand for `text`. They appear in stored names, so the algorithm must never change.
pub fn digest(text: impl AsRef<[u8]>) -> String {
    content_key(text)[..8].to_owned()
}

/// As [`digest`], and long enough that no two texts in a store share one.
pub fn content_key(text: impl AsRef<[u8]>) -> String {
    Sha256::digest(text)[..12].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// `text` as lower-case words joined by hyphens, fit for a file name.
pub fn slug(text: &str, limit: usize) -> String {
    let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    head(&words.join("-").to_lowercase(), limit).trim_end_matches('-').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_cut_between_characters() {
        assert_eq!(one_line("端口\n被 占用", 5), "端口 被…");
        assert_eq!(one_line(" fits\n", 4), "fits");
    }

    #[test]
    fn the_digest_is_the_start_of_sha256() {
        assert_eq!(digest("abc"), "ba7816bf");
    }
}
