//! Cutting prose into sentences.

/// The sentences of a paragraph, each with its closing marks. Nothing within backticks ends one.
pub(crate) fn sentences(paragraph: &str) -> Vec<&str> {
    let (mut found, mut start, mut is_code) = (Vec::new(), 0, false);
    for (at, mark) in paragraph.char_indices() {
        let (before, after) = paragraph.split_at(at + mark.len_utf8());
        is_code ^= mark == '`';
        let is_abbreviation = ["e.g.", "i.e.", " vs."].iter().any(|short| before.ends_with(short));
        let ends = "。！？".contains(mark) || (".!?".contains(mark) && after.starts_with(' ') && !is_abbreviation);
        if ends && !is_code {
            found.push(before[start..].trim());
            start = before.len();
        }
    }
    found.push(paragraph[start..].trim());
    found.retain(|sentence| !sentence.is_empty());
    found
}
