//! Secrets that follow their name: in an assignment, a field, a flag, a header, an element or a sentence.

use std::ops::Range;

use super::names::{Holds, STEMS, holds};
use super::values::{MASK, is_code, is_generated, is_id, is_placeholder, looks_secret};
use crate::listed;

const QUOTES: [char; 3] = ['"', '\'', '`'];
const BLANK: [char; 2] = [' ', '\t'];
/// Longer than this, a run of letters is data and not a name.
const LONGEST_NAME: usize = 80;
/// How many words may lie between "the password" and its value.
const REACH: usize = 9;
/// The words after which a sentence gives a value.
const LINKS: &str = "| is was to be now still currently remains becomes as = -> use";

/// How a name is joined to its value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Joint {
    /// `NAME=value`, `--name value`, `<name>value`: what follows is the value itself.
    Tight,
    /// `name: value`, `name = value`: code and prose are written so too.
    Loose,
    /// `"name", "value"`: so is a list of names.
    Comma,
}

/// Where the labelled secrets lie. `lower` is `text` in small ASCII letters.
pub(super) fn find(text: &str, lower: &str) -> Vec<Range<usize>> {
    let stems = STEMS.split(' ').filter(|stem| lower.contains(stem)).flat_map(|stem| lower.match_indices(stem));
    let secrets = stems.filter_map(|(at, _)| secret_after(text, name_around(text, at)?));
    let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    secrets.map(|secret| offset(secret)..offset(secret) + secret.len()).collect()
}

fn name_around(text: &str, at: usize) -> Option<Range<usize>> {
    let in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-.".contains(byte);
    let before = text[..at].bytes().rev().take(LONGEST_NAME).take_while(in_name).count();
    let after = text[at..].bytes().take(LONGEST_NAME).take_while(in_name).count();
    (before + after < LONGEST_NAME).then_some(at - before..at + after)
}

fn secret_after(text: &str, at: Range<usize>) -> Option<&str> {
    let (before, name, after) = (&text[..at.start], &text[at.clone()], &text[at.end..]);
    // The name ends a sentence, or is that of a variable being read.
    if name.ends_with('.') || (before.ends_with('$') && !after.trim_start().starts_with('=')) {
        return None;
    }
    let holds = match name.eq_ignore_ascii_case("key") && before.ends_with(' ') {
        true => holds(&format!("{} key", before.trim_end().rsplit(char::is_whitespace).next()?)),
        false => holds(name),
    }?;
    let Some((joint, rest)) = joint(before, name, after) else {
        return in_sentence(name, holds, after).filter(|_| holds != Holds::Seldom);
    };
    let (value, is_quoted) = value(rest);
    let in_query = before.ends_with(['?', '&']);
    let only_stands_for_one = is_placeholder(value)
        || value.eq_ignore_ascii_case(name)
        || is_variable_name(value)
        || (!is_quoted && is_code(value));
    if only_stands_for_one {
        return None;
    }
    let is_secret = match (holds, joint) {
        (Holds::Seldom, _) => joint == Joint::Tight && is_generated(value) && !is_id(value),
        (_, Joint::Comma) => is_generated(value) && looks_secret(value) && !is_id(value),
        (Holds::Perhaps, _) if in_query => looks_secret(value) || is_id(value),
        (Holds::Perhaps, _) if is_id(value) => name.len() > 4 && name.to_ascii_lowercase().ends_with("key"),
        (Holds::Perhaps, _) => looks_secret(value) && (value.len() >= 10 || joint == Joint::Tight),
        // `--secret id=npm` says which one, and `SIGNING_KEY=keys/dev` where it lies.
        (Holds::Secret, Joint::Tight) if value.contains(['=', '/']) => is_unusual(value),
        (_, Joint::Tight) => true,
        (Holds::Password, Joint::Loose) => is_quoted || is_unusual(value) || is_whole_line(before, rest, value),
        (Holds::Secret, Joint::Loose) => {
            (is_quoted && !value.contains(' ') && is_unusual(value)) || looks_secret(value)
        }
    };
    is_secret.then_some(value)
}

/// The joint that follows a name, and the text from the value on.
fn joint<'a>(before: &str, name: &str, after: &'a str) -> Option<(Joint, &'a str)> {
    if before.ends_with('<') {
        let content = after.strip_prefix('>')?;
        return content[bare(content).len()..].starts_with("</").then_some((Joint::Tight, content));
    }
    if let Some(rest) = after.strip_prefix('=').filter(|rest| !rest.starts_with('>')) {
        return Some((Joint::Tight, rest));
    }
    if name.starts_with("--") && after.starts_with(' ') {
        let rest = after.trim_start_matches(BLANK);
        return (!listed("flag option parameter argument and or to is for with if", value(rest).0))
            .then_some((Joint::Tight, rest));
    }
    let closed = after.trim_start_matches(['"', '\'', '`', '\\', '*', ']']);
    let next = closed.trim_start_matches(BLANK);
    let is_in_path = before.ends_with('/') && !before.ends_with(" /") && next.starts_with(':');
    // A path before a colon is a file that a tool speaks of, and `${NAME:?message}` is the shell's.
    if next.starts_with("::") || is_in_path || before.ends_with("${") {
        return None;
    }
    let mut loose = ["=>", ":=", "=", ":", "：", "value="].iter().filter_map(|it| next.strip_prefix(it));
    if let Some(rest) = loose.next().or_else(|| next.trim_start().strip_prefix("value:")) {
        return Some((Joint::Loose, rest.trim_start_matches("** ").trim_start_matches(BLANK)));
    }
    let listed_next = next.strip_prefix(',').filter(|_| closed.len() < after.len());
    listed_next.map(|rest| (Joint::Comma, rest.trim_start_matches(BLANK)))
}

/// The value that `text` starts with, and whether it is in quotes.
fn value(text: &str) -> (&str, bool) {
    let opened = text.trim_start_matches('\\');
    if let Some(inner) = opened.strip_prefix(QUOTES) {
        let line = inner.lines().next().unwrap_or_default();
        // A quote with a space after it closes the string that the name is in.
        return match line.split_once(&opened[..1]).filter(|_| !line.starts_with([' ', ',', ')'])) {
            Some((quoted, _)) => (quoted.trim_end_matches('\\'), true),
            None => (bare(inner), false),
        };
    }
    (bare(text), false)
}

fn bare(text: &str) -> &str {
    let ends = |c: char| !c.is_ascii_graphic() || "\"'`&;,|<\\".contains(c);
    text.split(ends).next().unwrap_or_default().trim_end_matches(['.', ')', '}', ']', ':'])
}

/// `--password AUTH_TOKEN`, as a usage line has it.
fn is_variable_name(value: &str) -> bool {
    value.chars().all(|c| c.is_ascii_uppercase() || c == '_') && holds(value).is_some()
}

fn is_unusual(value: &str) -> bool {
    looks_secret(value) || (value.len() >= 6 && value.contains(|c: char| c.is_ascii_digit()))
}

/// A field on a line of its own, as in YAML or an INI file.
fn is_whole_line(before: &str, rest: &str, value: &str) -> bool {
    let indent = before.trim_end_matches([' ', '\t', '-']);
    (indent.is_empty() || indent.ends_with('\n')) && rest.lines().next().is_some_and(|line| line.trim_end() == value)
}

/// The value in "the password for staging is …", "Bearer …" or "ENV DB_PW …".
fn in_sentence<'a>(name: &str, holds: Holds, after: &'a str) -> Option<&'a str> {
    let words = after.trim_start_matches(QUOTES).strip_prefix(BLANK)?.split(' ').take(REACH);
    let is_sure = holds != Holds::Perhaps || name.eq_ignore_ascii_case("bearer");
    let mut is_linked = true;
    for (distance, word) in words.enumerate() {
        let (value, _) = value(word.trim_start_matches(['(', '*']));
        let value = value.trim_end_matches('*');
        let is_near = is_sure && distance <= 1;
        let is_likely = is_near || holds == Holds::Password || is_generated(value);
        let is_harmless = is_placeholder(value) || is_code(value) || value.trim_end_matches('=').contains('=');
        if is_linked && is_likely && looks_secret(value) && !is_harmless && (is_near || !is_id(value)) {
            return Some(value);
        }
        if word.contains(MASK) || word.contains('\n') || word.ends_with(['.', ';']) || listed("&& ||", word) {
            break;
        }
        is_linked = listed(LINKS, word) || word.ends_with(':');
    }
    None
}
