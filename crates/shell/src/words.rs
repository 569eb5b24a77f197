//! Small questions about words.

/// Whether `word` is among the space-separated words of `list`. Tables written so are easy to read and to extend.
pub fn listed(list: &str, word: &str) -> bool {
    // No loop is hotter in a tool call, and bytes are split three times as fast as characters.
    !word.is_empty() && list.as_bytes().split(|byte| *byte == b' ').any(|entry| entry == word.as_bytes())
}

/// Whether `word` is spelt as a flag. A lone `-` stands for the standard input.
pub fn is_flag(word: &str) -> bool {
    word.len() > 1 && word.starts_with('-')
}

/// `name` with a space at each hump of camel case, so that `apiKey` splits into words as `api_key` does.
pub fn space_humps(name: &str) -> String {
    let mut spaced = String::with_capacity(name.len());
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && spaced.ends_with(|last: char| last.is_ascii_lowercase()) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    spaced
}
