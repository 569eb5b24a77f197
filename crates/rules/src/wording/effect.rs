//! A rule in plain words, as what it will do.

use trace::Language;
use words::{Text, text};

use crate::Terms;

/// What a rule does, such as "blocks `git commit` until `make check` has passed on the code as it is".
pub fn effect(terms: &Terms, language: Language) -> String {
    let (action, triggers) = (terms.action.name(), triggers(terms));
    let of_paths_and_calls = if terms.with.is_empty() {
        (!triggers.is_empty()).then(|| text!("rules-at-call", action, triggers = Text::joined(triggers, ", ")))
    } else {
        Some(text!("rules-at-turn-end", action, changed = patterns(&terms.paths)))
    };
    let changed = if terms.require.is_empty() { text!("rules-code-once") } else { text!("rules-code") };
    let of_finish = terms.finish.then(|| text!("rules-at-turn-end", action, changed));
    let both =
        of_paths_and_calls.into_iter().chain(of_finish).reduce(|first, second| text!("rules-both", first, second));
    with_conditions(both.unwrap_or_default(), terms).to(language)
}

/// The commands, the writes and the reads that it fires on.
fn triggers(terms: &Terms) -> Vec<Text> {
    let given = |list: &[String]| (!list.is_empty()).then(|| patterns(list));
    let written = |files| if terms.reminds_readers() { files } else { text!("rules-writing", files) };
    let read = |files: Text| text!("rules-reading", files);
    [given(&terms.commands), given(&terms.paths).map(written), given(&terms.reads).map(read)]
        .into_iter()
        .flatten()
        .collect()
}

fn with_conditions(mut effect: Text, terms: &Terms) -> Text {
    let Terms { require, branch, adds, with, matches, message, .. } = terms;
    let any = |list| Text::joined(as_code(list), text!("common-or"));
    let all = |list| Text::joined(as_code(list), text!("common-and"));
    let action = terms.action.name();
    if !branch.is_empty() {
        effect = text!("rules-if-branch", effect, branches = patterns(branch));
    }
    if terms.new {
        effect = text!("rules-if-new", effect);
    }
    if !adds.is_empty() {
        effect = text!("rules-if-adds", effect, patterns = any(adds));
    }
    if !matches.is_empty() {
        effect = text!("rules-if-matches", effect, patterns = any(matches));
    }
    if !message.is_empty() {
        effect = text!("rules-unless-message", effect, patterns = any(message));
    }
    if !with.is_empty() {
        effect = text!("rules-unless-changed", effect, action, files = all(with), count = with.len());
    }
    if !require.is_empty() {
        effect = text!("rules-unless-passed", effect, action, commands = all(require), count = require.len());
    }
    effect
}

fn patterns(list: &[String]) -> Text {
    match named_and_excepted(list) {
        (named, None) => named.into(),
        (named, Some(excepted)) => text!("rules-except", named, excepted),
    }
}

/// The patterns of a list, and its exceptions if it has any.
pub(super) fn named_and_excepted(list: &[String]) -> (String, Option<String>) {
    let named: Vec<_> = list.iter().filter(|pattern| !pattern.starts_with('!')).cloned().collect();
    let excepted: Vec<_> = list.iter().filter_map(|pattern| pattern.strip_prefix('!')).map(String::from).collect();
    let named = if named.is_empty() { "`*`".to_owned() } else { code(&named, ", ") };
    (named, (!excepted.is_empty()).then(|| code(&excepted, ", ")))
}

pub(super) fn code(texts: &[String], gap: &str) -> String {
    as_code(texts).join(gap)
}

fn as_code(texts: &[String]) -> Vec<String> {
    texts.iter().map(|text| format!("`{text}`")).collect()
}
