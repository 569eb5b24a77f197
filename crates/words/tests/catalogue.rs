//! The catalogues against each other and against the code.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use fluent_bundle::FluentResource;
use proc_macro2::{TokenStream, TokenTree};
use regex::Regex;
use words::{Language, Text, say, text};

fn files_below(folder: &str, extensions: &[&str]) -> Vec<(PathBuf, String)> {
    let entries = walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).into_iter().flatten();
    let is_wanted = |file: &PathBuf| file.extension().is_some_and(|it| extensions.iter().any(|wanted| it == *wanted));
    let files = entries.map(walkdir::DirEntry::into_path).filter(is_wanted);
    files.map(|file| (file.clone(), fs::read_to_string(file).unwrap())).collect()
}

/// The source of each message, by its id.
type Messages = BTreeMap<String, String>;

fn messages(language: &str) -> Messages {
    let (message, mut all) = (Regex::new(r"(?m)^([a-z][\w-]*) *=(.*(?:\n+ .*)*)").unwrap(), Messages::new());
    for (file, source) in files_below(&format!("locales/{language}"), &["ftl"]) {
        if let Err((_, errors)) = FluentResource::try_new(source.clone()) {
            panic!("{}: {errors:?}", file.display());
        }
        for (_, [id, body]) in message.captures_iter(&source).map(|found| found.extract()) {
            assert_eq!(area(id), file.file_stem().unwrap(), "{id} is in the wrong file");
            assert!(all.insert(id.to_owned(), body.to_owned()).is_none(), "{id} is there twice");
        }
    }
    all
}

fn area(id: &str) -> &str {
    id.split('-').next().unwrap()
}

fn captured<'a>(pattern: &Regex, source: &'a str) -> Vec<&'a str> {
    pattern.captures_iter(source).map(|found| found.get(1).unwrap().as_str()).collect()
}

static REFERENCE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{ *([a-z][\w-]*) *\}").unwrap());
static ARGUMENT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{ *\$(\w+)").unwrap());

/// The arguments that a message uses, with those of the messages that it takes in.
fn arguments<'a>(id: &str, messages: &'a Messages) -> BTreeSet<&'a str> {
    let mut all = BTreeSet::from_iter(captured(&ARGUMENT, &messages[id]));
    for other in captured(&REFERENCE, &messages[id]) {
        assert!(messages.contains_key(other) && area(other) == area(id), "{id} cannot reach {other}");
        all.extend(arguments(other, messages));
    }
    all
}

/// The sources of every crate, without their folders of tests.
fn sources(extensions: &[&str]) -> Vec<(PathBuf, String)> {
    let crates = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("..")).unwrap().flatten();
    crates.flat_map(|it| files_below(&format!("../{}/src", it.file_name().display()), extensions)).collect()
}

/// Each id that is written out in a `text!` or a `say!`, with the names of the arguments that it is given there.
fn calls(tokens: TokenStream, found: &mut Vec<(String, BTreeSet<String>)>) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let is_mark = |token: &TokenTree, mark| matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark);
    for (at, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        calls(group.stream(), found);
        let before_the_id = match &tokens[..at] {
            [.., TokenTree::Ident(name), mark] if is_mark(mark, '!') && name == "text" => 0,
            [.., TokenTree::Ident(name), mark] if is_mark(mark, '!') && name == "say" => 1,
            _ => continue,
        };
        let inside: Vec<_> = group.stream().into_iter().collect();
        let mut parts = inside.split(|token| is_mark(token, ',')).skip(before_the_id);
        if let Some([TokenTree::Literal(id)]) = parts.next() {
            let names = parts.filter_map(<[_]>::first).map(ToString::to_string).collect();
            found.push((id.to_string().trim_matches('"').to_owned(), names));
        }
    }
}

#[test]
fn both_languages_have_the_same_messages() {
    let [english, chinese] = ["en", "zh"].map(|language| BTreeSet::from_iter(messages(language).into_keys()));
    assert_eq!(english.symmetric_difference(&chinese).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_code_gives_each_message_every_argument_that_either_language_uses() {
    let mut found = Vec::new();
    for (_, source) in sources(&["rs"]) {
        calls(source.parse().unwrap(), &mut found);
    }
    for language in ["en", "zh"] {
        let messages = messages(language);
        for (id, given) in &found {
            assert!(messages.contains_key(id), "{id} has no message");
            let missing: Vec<_> = arguments(id, &messages).into_iter().filter(|name| !given.contains(*name)).collect();
            assert_eq!(missing, [""; 0], "{id} in {language}");
        }
        // The arguments of an id that is picked at run time cannot be checked, so such a message must have none.
        let taken_in: Vec<_> = messages.values().flat_map(|body| captured(&REFERENCE, body)).collect();
        for id in messages.keys().filter(|id| area(id) != "page" && *id != "common-kept") {
            let is_checked = found.iter().any(|(called, _)| called == id) || taken_in.contains(&id.as_str());
            assert!(is_checked || arguments(id, &messages).is_empty(), "{id} is never called by its name");
        }
    }
}

#[test]
fn no_message_is_unused() {
    let (messages, sources) = (messages("en"), sources(&["rs", "sql"]));
    let quoted = Regex::new(r#"["']([a-z]+-[\w-]+)["']"#).unwrap();
    let in_code = sources.iter().flat_map(|(_, source)| captured(&quoted, source));
    let used: BTreeSet<_> = in_code.chain(messages.values().flat_map(|body| captured(&REFERENCE, body))).collect();
    // The page is not written in Rust, and the guard's own tests compare these with its rules.
    let is_ours = |id: &&String| !["page-", "guard-harm-", "guard-safer-"].iter().any(|start| id.starts_with(start));
    assert_eq!(messages.keys().filter(is_ours).filter(|id| !used.contains(id.as_str())).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_stored_text_is_worded_for_whoever_reads_it() {
    let english = "{ $chinese }";
    let stored = Text::joined([text!("common-kept", english, chinese = "甲"), 2_u32.into()], text!("common-comma"));
    let read: Text = serde_json::from_str(&serde_json::to_string(&stored).unwrap()).unwrap();
    assert_eq!((read.english(), read.to(Language::Chinese)), ("{ $chinese }, 2".to_owned(), "甲、2".to_owned()));
    assert_eq!(say!(Language::Chinese, "common-semicolon"), "；");
}

#[test]
fn a_message_that_this_release_lacks_still_shows_its_facts() {
    let read: Text = serde_json::from_str(r#"{"id": "later-thing", "args": {"file": "a.py"}}"#).unwrap();
    assert_eq!(read.english(), "later-thing a.py");
}
