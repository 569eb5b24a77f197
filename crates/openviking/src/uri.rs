//! A lesson's path as part of a `viking://` address.
//!
//! The server renames a file with white space in its name, refuses `?`, fills in `{a:b}`, and in places takes `#` for
//! the start of a fragment. So those are escaped. Letters of any script stay, as dsh-experience-flywheel wrote them.

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

pub(crate) fn escape(path: &str) -> String {
    let is_reserved = |c: char| c.is_whitespace() || c.is_control() || "%#?{}".contains(c);
    let spelt = |c: char| match is_reserved(c) {
        true => utf8_percent_encode(&c.to_string(), NON_ALPHANUMERIC).to_string(),
        false => c.to_string(),
    };
    path.chars().map(spelt).collect()
}

pub(crate) fn unescape(escaped: &str) -> String {
    percent_decode_str(escaped).decode_utf8().map_or_else(|_| escaped.to_owned(), String::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reserved_characters_are_escaped_and_come_back() {
        assert_eq!(escape("patterns/mem_C# 薪资?.md"), "patterns/mem_C%23%20薪资%3F.md");
        for path in ["100%", "a%20b", "a%2Fb", "{calendar:today}", "全\u{3000}角", "a+b&c=d"] {
            assert_eq!(unescape(&escape(path)), path);
        }
    }
}
