//! The catalogues against each other and against the code.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use fluent_bundle::FluentResource;
use regex::Regex;
use words::{Language, Text, say, text};

fn files_below(folder: &str, extensions: &[&str]) -> Vec<(PathBuf, String)> {
    let entries = walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).into_iter().flatten();
    let is_wanted = |file: &PathBuf| file.extension().is_some_and(|it| extensions.iter().any(|wanted| it == *wanted));
    let files = entries.map(walkdir::DirEntry::into_path).filter(is_wanted);
    files.map(|file| (file.clone(), fs::read_to_string(file).unwrap())).collect()
}

fn ids(language: &str) -> BTreeSet<String> {
    let (id, mut all) = (Regex::new(r"(?m)^([a-z][\w-]*) *=").unwrap(), BTreeSet::new());
    for (file, source) in files_below(&format!("locales/{language}"), &["ftl"]) {
        if let Err((_, errors)) = FluentResource::try_new(source.clone()) {
            panic!("{}: {errors:?}", file.display());
        }
        for found in id.captures_iter(&source) {
            assert_eq!(
                found[1].split('-').next(),
                file.file_stem().unwrap().to_str(),
                "{} is in the wrong file",
                &found[1]
            );
            assert!(all.insert(found[1].to_owned()), "{} is there twice", &found[1]);
        }
    }
    all
}

#[test]
fn both_languages_have_the_same_messages() {
    let (english, chinese) = (ids("en"), ids("zh"));
    assert_eq!(english.symmetric_difference(&chinese).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_id_in_the_code_has_a_message() {
    let usage = Regex::new(r#"(?:\btext!\(\s*|\bsay!\([^,;"]+,\s*)"([a-z]+-[\w-]+)""#).unwrap();
    let known = ids("en");
    for (file, source) in files_below("..", &["rs"]) {
        for found in usage.captures_iter(&source) {
            assert!(known.contains(&found[1]), "{} in {} has no message", &found[1], file.display());
        }
    }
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
