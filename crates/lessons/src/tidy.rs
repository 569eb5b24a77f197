//! Rule files as people type them.

use std::borrow::Cow;

use store::Document;

trace::patterns! {
    /// What tells a rule's front matter, even where it is no valid YAML.
    ACTION = r#"(?im)^\s*action\s*:\s*["']?(?:block|ask|remind)"#;
    TITLE_ON_TOP = r"\A\s*([^\s-][^\n]*)\n\s*(?s:(---[ \t]*\n.*?\n---)[ \t]*(?:\n|\z))";
    /// To YAML, the star of `path: *.lock` begins an alias.
    BARE_STAR = r"(?im)^(\s*(?:(?:path|read|with|branch)\s*:|-)[ \t]+)([*!][^\s']*)";
}

/// The front matter and the body of a text that is meant as a rule.
pub(crate) fn split_rule(text: &str) -> Option<(&str, &str)> {
    Document::split_fences(text).filter(|(front, _)| ACTION.is_match(front))
}

/// A rule's file as people type it, made into plain front matter. Any other text stays as it is.
pub(crate) fn tidied(text: &str) -> Cow<'_, str> {
    let (title, rest) = match TITLE_ON_TOP.captures(text) {
        Some(found) => (format!("{}\n", &found[1]), &text[found.get(2).map_or(0, |fenced| fenced.start())..]),
        None => (String::new(), text.trim_start()),
    };
    match split_rule(rest) {
        Some((front, body)) => format!("---{}---\n{title}{body}", BARE_STAR.replace_all(front, "$1'$2'")).into(),
        None => text.into(),
    }
}
