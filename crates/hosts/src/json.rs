//! JSON as hosts write it.

use serde_json::Value;

trace::patterns! {
    /// An escaped backslash, a whole surrogate pair, or half of one. JavaScript leaves halves where it cuts a text.
    ESCAPE = r"(?i-u)(\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2})|\\ud[89a-f][0-9a-f]{2}";
}

/// Parses `text`, and drops any half of a character in it.
pub(crate) fn parse(text: &[u8]) -> serde_json::Result<Value> {
    serde_json::from_slice(text).or_else(|error| match str::from_utf8(text) {
        Ok(text) => serde_json::from_str(&ESCAPE.replace_all(text, "$1")),
        Err(_) => Err(error),
    })
}
