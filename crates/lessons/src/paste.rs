//! What a prompt is about when most of it is a pasted log, diff or piece of code. Pure.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use shell::Dialect;
use terms::is_unspaced;
use trace::{Call, Class, Ending, Invocation, Observation, Report};

/// A shorter prompt has no bulk to drown its request.
const MIN_PROMPT_BYTES: usize = 800;
/// Fewer lines were picked by the user for what they say, so all of them count.
const MIN_PASTED_LINES: usize = 12;
/// A program prints sentences too. This many in a row do not end its output.
const MAX_SENTENCES_WITHIN: usize = 2;
/// A line is prose if this share of it is plain words.
const PLAIN_SHARE: f64 = 0.7;

/// The user's own words, and of each paste only the line that names its error.
pub(crate) fn gist(prompt: &str) -> Cow<'_, str> {
    let lines: Vec<_> = prompt.lines().filter(|line| !line.trim().is_empty()).collect();
    let pastes = if prompt.len() < MIN_PROMPT_BYTES { Vec::new() } else { pastes(&lines) };
    if pastes.is_empty() {
        return prompt.into();
    }
    let errors: Vec<_> = pastes.iter().filter_map(|paste| error_in(lines[paste.clone()].join("\n"))).collect();
    // A paste often begins on the line of the request.
    let is_own = |at: &usize| *at == 0 || !pastes.iter().any(|paste| paste.contains(at));
    let request = (0..lines.len()).filter(is_own).map(|at| lines[at]);
    request.chain(errors.iter().map(String::as_str)).collect::<Vec<_>>().join("\n").into()
}

fn pastes(lines: &[&str]) -> Vec<Range<usize>> {
    let (mut found, mut at) = (Vec::new(), 0);
    while at < lines.len() {
        let length = block_length(&lines[at..]);
        if length >= MIN_PASTED_LINES {
            found.push(at..at + length);
        }
        at += length.max(1);
    }
    found
}

/// How many lines a fenced block or a program's output takes up at the start of `lines`.
fn block_length(lines: &[&str]) -> usize {
    if is_fence(lines[0]) {
        return lines[1..].iter().position(|line| is_fence(line)).map_or(lines.len(), |inside| inside + 2);
    }
    let mut length = 0;
    for (at, line) in lines.iter().enumerate().take_while(|(_, line)| !is_fence(line)) {
        if !is_prose(line) {
            length = at + 1;
        } else if length == 0 || at - length >= MAX_SENTENCES_WITHIN {
            break;
        }
    }
    length
}

fn is_fence(line: &str) -> bool {
    let line = line.trim();
    (line.starts_with("```") && line.matches("```").count() == 1) || line == "\"\"\""
}

fn is_prose(line: &str) -> bool {
    let unmarked = line.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    let is_markdown = ["- ", "* ", ". ", "# ", "## ", "### ", "**"].iter().any(|mark| unmarked.starts_with(mark));
    if is_markdown && !line.starts_with("-  ") {
        return true;
    }
    let is_plain = |word: &&str| {
        let bare = word.trim_end_matches(['.', ',', '?', '!', ':']);
        word.contains('`') || word.contains(is_unspaced) || bare.chars().all(|c| c.is_alphabetic() || c == '\'')
    };
    let words: Vec<_> = line.split_whitespace().collect();
    let plain = words.iter().copied().filter(is_plain).count();
    line.starts_with(|c: char| c.is_alphabetic() || c == '`') && plain as f64 >= PLAIN_SHARE * words.len() as f64
}

/// Reads a paste as the output of some program that failed.
fn error_in(output: String) -> Option<String> {
    let call = Call::read(Invocation::shell("./program", Dialect::Bash), "/");
    let report = Report { ending: Ending::Exited { status: 1 }, output, job: None };
    let observation = Observation::read(0, Arc::new(call), &report);
    observation.failure().filter(|failure| failure.class != Class::Silent).map(|failure| failure.line.clone())
}
