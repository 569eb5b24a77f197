//! Random-looking values that are given to a variable or a flag, whatever its name.

use std::ops::Range;

use super::values::{is_id, is_placeholder};

const QUOTES: [char; 2] = ['"', '\''];
/// With fewer pairs of neighbouring characters than this, chance cannot be told from an abbreviation.
const FEWEST_PAIRS: usize = 15;
/// Versions, targets and format strings are made of shorter stretches of letters and digits than this.
const LONG_STRETCH: usize = 9;
/// For each letter from `a`, those that often follow it in names: a third of all pairs, and most of any word.
#[rustfmt::skip]
const FOLLOWERS: [&str; 26] = [
    "bcdgiklmnprstuvy", "aeiloruy", "acehiklortu", "adeiosu", "acdeflmnpqrstvwx", "aefiloru", "aehilnoru", "aeiot",
    "abcdefglmnoprstvz", "aosu", "eis", "adeilostuy", "abeimopu", "acdefginostuv", "abcdfgklmnoprstuvw", "aehiloprtu",
    "u", "acdegimnorstuvy", "acehiopstuy", "aehiorstuy", "abcdeilmnprst", "aei", "aehior", "pt", "nps", "e",
];
/// What the name of a hexadecimal value holds, if that is a digest or an id.
const NAMES_OF_IDS: [&str; 8] = ["md5", "sha", "hash", "sum", "digest", "etag", "commit", "integrity"];

/// Where such values lie.
pub(super) fn find(text: &str) -> Vec<Range<usize>> {
    let given = assignments(text).chain(flags(text)).map(|(name, start)| (name, value_at(text, start)));
    given.filter(|(name, value)| is_random(name, &text[value.clone()])).map(|(_, value)| value).collect()
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_-".contains(c)
}

/// The name in each `NAME=`, `--name=` and `$env:NAME = `, and where its value starts.
fn assignments(text: &str) -> impl Iterator<Item = (&str, usize)> {
    text.match_indices('=').filter_map(|(at, _)| {
        let spaced = text[..at].strip_suffix(' ');
        let before = spaced.unwrap_or(&text[..at]);
        let name = &before[before.trim_end_matches(is_in_name).len()..];
        let gap = usize::from(spaced.is_some() && text[at + 1..].starts_with(' '));
        (!name.is_empty()).then_some((name, at + 1 + gap))
    })
}

/// The name in each `--name ` and `-n `, and where the next word starts.
fn flags(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let starts_a_word = |at: usize| at == 0 || text[..at].ends_with([' ', '\t', '\n', '`']);
    text.match_indices('-').filter(move |(at, _)| starts_a_word(*at)).filter_map(|(at, _)| {
        let after = text[at..].trim_start_matches(is_in_name);
        let name = text[at..text.len() - after.len()].trim_start_matches('-');
        let value = after.strip_prefix(' ')?.trim_start_matches(' ');
        (!name.is_empty()).then_some((name, text.len() - value.len()))
    })
}

fn value_at(text: &str, start: usize) -> Range<usize> {
    let quoted = text[start..].trim_start_matches('\\').strip_prefix(QUOTES);
    let rest = quoted.unwrap_or(&text[start..]);
    let is_in_value = |c: char| is_in_name(c) || "+/.~!@#$%^*".contains(c) || (c == '&' && quoted.is_some());
    let after = rest.trim_start_matches(is_in_value);
    let value = rest[..rest.len() - after.len()].trim_end_matches('.');
    let start = text.len() - rest.len();
    // Base64 is padded with up to two of these.
    let padding = rest[value.len()..].bytes().take(2).take_while(|byte| *byte == b'=').count();
    start..start + value.len() + padding
}

fn is_random(name: &str, value: &str) -> bool {
    if value.len() <= FEWEST_PAIRS || is_placeholder(value.trim_start_matches('-')) || is_id(value) || is_a_path(value)
    {
        return false;
    }
    let is_hex = |stretch: &&str| stretch.len() >= 7 && stretch.bytes().all(|byte| byte.is_ascii_hexdigit());
    let (hex, others): (Vec<_>, Vec<_>) = value.split(|c: char| !c.is_ascii_alphanumeric()).partition(is_hex);
    (hex.iter().any(|stretch| is_a_hex_key(stretch)) && !names_an_id(name)) || are_unlike_words(&others)
}

/// Base64 has slashes too, but no dots or dashes, and it seldom starts with a word.
fn is_a_path(value: &str) -> bool {
    let is_word = |folder: &str| folder.len() >= 3 && folder.bytes().all(|byte| byte.is_ascii_lowercase());
    value.trim_start_matches('/').split_once('/').is_some_and(|(first, _)| {
        let is_base64 = !value.contains(['.', '-', '_']) && value.contains(|c: char| c.is_ascii_uppercase());
        !is_base64 || is_word(first) || first == "Users"
    })
}

/// Longer than a short commit hash, and not of the length of a whole one or of a SHA-256.
fn is_a_hex_key(stretch: &str) -> bool {
    stretch.len() >= 24 && !matches!(stretch.len(), 40 | 64) && stretch.contains(char::is_alphabetic)
}

fn names_an_id(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    NAMES_OF_IDS.iter().any(|part| lower.contains(part)) || lower.ends_with("id")
}

/// Most neighbours in a name or a number belong together. In random text most do not.
fn are_unlike_words(stretches: &[&str]) -> bool {
    let pairs = || stretches.iter().flat_map(|stretch| stretch.as_bytes().windows(2));
    let (all, usual) = (pairs().count(), pairs().filter(|pair| belong_together(pair[0], pair[1])).count());
    all >= FEWEST_PAIRS && usual * 2 < all && stretches.iter().any(|stretch| stretch.len() >= LONG_STRETCH)
}

fn belong_together(first: u8, second: u8) -> bool {
    if !first.is_ascii_alphabetic() {
        return second.is_ascii_digit();
    }
    let is_hump = first.is_ascii_lowercase() && second.is_ascii_uppercase();
    let followers = FOLLOWERS[usize::from(first.to_ascii_lowercase() - b'a')];
    !is_hump && followers.as_bytes().contains(&second.to_ascii_lowercase())
}
