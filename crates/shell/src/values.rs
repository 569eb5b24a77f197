//! The values that a word may have, as far as they can be told without running anything.

use crate::path::UNKNOWN;

/// A word with more possible values than this, or a longer value, is unknown.
pub(crate) const MAX_VALUES: usize = 64;
pub(crate) const MAX_VALUE_BYTES: usize = 4096;

pub(crate) fn unknown() -> Vec<String> {
    vec![UNKNOWN.to_string()]
}

/// Each of `words` followed by each of `endings`.
pub(crate) fn append(words: &mut Vec<String>, endings: &[String]) {
    let is_long = |text: &String| text.len() > MAX_VALUE_BYTES;
    if let [ending] = endings
        && (words.len() == 1 || !is_long(ending))
    {
        for word in words {
            word.push_str(ending);
        }
    } else if words.len() * endings.len() > MAX_VALUES || words.iter().chain(endings).any(is_long) {
        for word in words {
            word.push(UNKNOWN);
        }
    } else {
        *words = words.iter().flat_map(|word| endings.iter().map(move |ending| format!("{word}{ending}"))).collect();
    }
}
