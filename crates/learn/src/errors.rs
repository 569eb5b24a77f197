//! What an error says is wrong, which decides what can have mended it.

use trace::{Class, Failure};

trace::patterns! {
    /// A test's name may hold any words at all.
    NAMES_A_TEST = r"FAIL:|\(fail\)| > |[✕✗×●›]|not ok";
}

/// The class of `failure`. Of the classes that call for the same cure, one stands for all.
pub(crate) fn class_of(failure: &Failure) -> Class {
    match &failure.class {
        Class::MissingCommand(_) | Class::MissingModule(_) | Class::NotFound => Class::Missing,
        Class::Silent => Class::Unexplained,
        Class::Tests if !NAMES_A_TEST.is_match(&failure.line) => match Class::of_line(&failure.line) {
            Class::Unreachable => Class::Unreachable,
            Class::NotFound | Class::Missing => Class::Missing,
            _ => Class::Code,
        },
        Class::Tests | Class::Syntax => Class::Code,
        Class::Timeout | Class::Network => Class::Transient,
        class => class.clone(),
    }
}

/// Whether the command's own words are at fault, so that no step can mend it.
pub(crate) fn is_in_the_words(failure: &Failure) -> bool {
    matches!(failure.class, Class::Quoting | Class::Usage)
}

/// The name of the command or module that is missing.
pub(crate) fn missing(failure: &Failure) -> Option<&str> {
    match &failure.class {
        Class::MissingCommand(name) | Class::MissingModule(name) => Some(name),
        _ => None,
    }
}

/// Whether `line` holds `word`, and not just as a part of a longer one.
pub(crate) fn mentions(line: &str, word: &str) -> bool {
    let stands_apart = |(at, _): (usize, &str)| {
        !line[..at].ends_with(char::is_alphanumeric) && !line[at + word.len()..].starts_with(char::is_alphanumeric)
    };
    word.contains(char::is_alphanumeric) && line.match_indices(word).any(stands_apart)
}

/// Whether the error names this argument, or a part of it. A flag may be named without its dashes.
pub(crate) fn blames(failure: &Failure, arg: &str) -> bool {
    let is_named = |word: &str| mentions(&failure.line, word);
    arg.split(['=', ',']).any(|part| is_named(part) || is_named(part.trim_start_matches('-')))
}

/// Whether `typed` is a slip of the finger for `meant`. Another version, hyphen or plural is a fair guess.
pub(crate) fn is_typo(typed: &str, meant: &str) -> bool {
    let letters = |word: &str| word.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    let (typed, meant) = (letters(typed), letters(meant));
    let is_plural = typed.strip_suffix('s') == Some(&meant) || meant.strip_suffix('s') == Some(&typed);
    meant.len() > 3 && !is_plural && strsim::osa_distance(&typed, &meant) == 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fair_guess_is_no_typo() {
        assert!(is_typo("biuld", "build"));
        assert!(!is_typo("test", "tests") && !is_typo("typecheck", "type-check"));
    }
}
