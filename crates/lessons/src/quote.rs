//! Whether a text speaks of one very error or command, which sharing some of its words does not show. Pure.

use std::collections::HashSet;
use std::sync::LazyLock;

use terms::{Tokenizer, lone_word};
use trace::{Class, Failure, path};

/// Words that errors have whatever their cause.
const BOILERPLATE: &str = "bash code command directory err error eval exception exit fail failure fatal file find found \
    line module name sh status warning zsh 错误 失败";
/// A quotation holds this share of an error's terms on one line, and this share of those that are no boilerplate.
const SHARE_OF_ALL: f64 = 0.6;
const SHARE_OF_TELLING: f64 = 0.8;
/// This many words in a row are a quotation too, if two of them are no boilerplate.
const PHRASE_WORDS: usize = 4;

/// Whether a lesson that someone wrote quotes the error, or names the thing that is missing.
pub(crate) fn is_about(text: &str, failure: &Failure) -> bool {
    let line = &failure.line;
    match &failure.class {
        Class::MissingCommand(name) | Class::MissingModule(name) => names(text, name),
        Class::NotFound if file_in(line).is_some() => file_in(line).is_some_and(|file| names(text, file)),
        _ => quotes(text, line) || quotes_a_phrase(text, line),
    }
}

/// Whether a line of `text` repeats `error`, but for what differs between runs: folders and numbers.
pub(crate) fn quotes(text: &str, error: &str) -> bool {
    let mut tokenizer = Tokenizer::default();
    let is_about_a_file = error.to_lowercase().contains("no such file");
    let lasting = error.split_whitespace().filter_map(|word| match word.contains(['/', '\\']) {
        true => is_about_a_file.then(|| path::name(word)),
        false => Some(word),
    });
    let mut all: HashSet<_> = lasting.flat_map(|word| tokenizer.terms(word)).collect();
    all.retain(|term| lone_word(term).is_none() && term.contains(char::is_alphabetic));
    let telling: HashSet<_> = all.iter().filter(|term| is_distinctive(term)).cloned().collect();
    let repeats_it = |line: &str| {
        let held: HashSet<_> = tokenizer.terms(line).into_iter().collect();
        let share = |terms: &HashSet<String>| terms.intersection(&held).count() as f64 / terms.len() as f64;
        share(&all) >= SHARE_OF_ALL && share(&telling) >= SHARE_OF_TELLING
    };
    !telling.is_empty() && text.lines().any(repeats_it)
}

/// People quote the part of a long error that they would search for.
fn quotes_a_phrase(text: &str, error: &str) -> bool {
    let words = |text: &str| -> Vec<String> {
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
    };
    let tells = |phrase: &[String]| {
        Tokenizer::default().terms(&phrase.join(" ")).iter().filter(|term| is_distinctive(term)).count() >= 2
    };
    let text = words(text);
    words(error)
        .windows(PHRASE_WORDS)
        .any(|phrase| text.windows(PHRASE_WORDS).any(|run| run == phrase) && tells(phrase))
}

fn is_distinctive(term: &str) -> bool {
    static TERMS: LazyLock<Vec<String>> = LazyLock::new(|| Tokenizer::default().terms(BOILERPLATE));
    !TERMS.iter().any(|boilerplate| boilerplate == term)
}

/// The name of the last file that an error mentions.
fn file_in(error: &str) -> Option<&str> {
    let words = error.split(|c: char| c.is_whitespace() || "'\"`‘’()[],:".contains(c));
    let mut paths = words.map(|word| word.trim_end_matches('.')).filter(|word| word.contains(['/', '\\', '.']));
    paths.rfind(|word| word.contains(char::is_alphabetic)).map(path::name)
}

/// Whether `text` holds `name`, and not as a part of a longer one.
fn names(text: &str, name: &str) -> bool {
    let goes_on = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
    let stands_alone = |at: usize| !text[..at].ends_with(goes_on) && !text[at + name.len()..].starts_with(goes_on);
    !name.is_empty() && text.match_indices(name).any(|(at, _)| stands_alone(at))
}

/// Whether `text` names `command`. One word, such as `make`, is a command only where it is set as code.
pub(crate) fn names_command(text: &str, command: &str) -> bool {
    let last = command.rsplit("&&").next().unwrap_or(command);
    let is_plumbing = |word: &str| word.starts_with(['|', '>']) || word.starts_with("2>");
    let words: Vec<_> = last.split_whitespace().take_while(|word| !is_plumbing(word)).collect();
    match words[..] {
        [word] if word.chars().all(char::is_alphabetic) => text.contains(&format!("`{word}`")),
        _ => names(text, &words.join(" ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn about(text: &str, line: &str, class: Class) -> bool {
        is_about(text, &Failure { line: line.into(), signature: String::new(), class, code: None })
    }

    #[test]
    fn a_written_lesson_must_quote_the_error() {
        let error = "Error: listen EADDRINUSE: address already in use :::4100";
        assert!(about("On \"address already in use\", stop the preview server.", error, Class::Other));
        assert!(!about("Use the office address. The sender is already set.", error, Class::Other));
        assert!(!about("The command failed with exit code 1.", "Command failed with exit code 1", Class::Other));
    }

    #[test]
    fn a_missing_thing_must_be_named_whole() {
        let missing = || Class::MissingCommand("rg".into());
        assert!(about("There is no rg here.", "rg: command not found", missing()));
        assert!(!about("cargo: command not found", "rg: command not found", missing()));
        let error = "cat: conf/site.toml: No such file or directory";
        assert!(about("Copy site.toml from its example.", error, Class::NotFound));
        assert!(!about("cat: keys.pem: No such file or directory", error, Class::NotFound));
    }

    #[test]
    fn a_quotation_may_differ_in_numbers_and_not_in_names() {
        let error = "sh: 1: protoc: command not found";
        assert!(quotes("I get\nzsh: command not found: protoc", error));
        assert!(!quotes("zsh: command not found: buf\nIs protoc better?", error));
    }

    #[test]
    fn a_command_is_named_without_its_plumbing() {
        assert!(names_command("Why does npm run docs hang?", "cd site && npm run docs 2>&1 | tail"));
        assert!(!names_command("Write docs on how to run npm", "npm run docs"));
        assert!(names_command("run `make`", "make") && !names_command("make it blue", "make"));
    }
}
