//! The page against the API and the catalogue. Its types are generated from ours: a stale file is rewritten, and the
//! test fails once to say so.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;
use ts_rs::{Config, TS, TypeVisitor};
use words::{Language, Template};

use crate::SCRIPTS;
use crate::api::{Answers, Call};

/// Each type that has been met, by its name in TypeScript.
struct Declarations(Config, BTreeMap<String, String>, BTreeSet<&'static str>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let Self(config, declarations, seen) = self;
        if !seen.insert(std::any::type_name::<T>()) {
            return;
        }
        if T::output_path().is_some() {
            let earlier = declarations.insert(T::ident(config), T::decl(config));
            assert!(earlier.is_none_or(|it| it == T::decl(config)), "two types are named {}", T::ident(config));
        }
        T::visit_generics(self);
        T::visit_dependencies(self);
    }
}

fn here(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn sources(folder: &str, extension: &str) -> Vec<(PathBuf, String)> {
    let files = walkdir::WalkDir::new(here(folder)).into_iter().flatten().map(walkdir::DirEntry::into_path);
    let files = files.filter(|file| file.extension().is_some_and(|it| it == extension));
    files.map(|file| (file.clone(), fs::read_to_string(file).unwrap())).collect()
}

/// The names of each message's arguments, by its id.
fn messages(language: Language) -> BTreeMap<&'static str, BTreeSet<String>> {
    let argument = Regex::new(r"\{\$(\w+)\}").unwrap();
    let arguments = |Template { one, other }| {
        let named = argument.captures_iter(&other).map(|found| found[1].to_owned());
        named.chain((one != other).then(|| "count".to_owned())).collect()
    };
    words::templates(language, "page").into_iter().map(|(id, template)| (id, arguments(template))).collect()
}

#[test]
fn the_pages_types_are_current() {
    let mut found = Declarations(Config::new().with_large_int("number"), BTreeMap::new(), BTreeSet::new());
    found.visit::<Call>();
    found.visit::<Answers>();
    let mut content = "// Generated from crates/dashboard/src/api.rs and page.ftl by `cargo test`.\n".to_owned();
    for declaration in found.1.values() {
        let lines: Vec<_> = declaration.lines().map(str::trim_end).collect();
        content += &format!("\nexport {}\n", lines.join("\n"));
    }
    // With these the compiler refuses an id that has no message, and a message without its arguments.
    content += "\n/** The names of each message's arguments. */\nexport type Messages = {\n";
    for (id, arguments) in messages(Language::English) {
        let names: Vec<_> = arguments.iter().map(|name| format!("\"{name}\"")).collect();
        content += &format!("  \"{id}\": {};\n", if names.is_empty() { "never".to_owned() } else { names.join(" | ") });
    }
    content += "};\n";
    let file = here("page/protocol.d.ts");
    if fs::read_to_string(&file).unwrap_or_default() != content {
        store::write(&file, content).unwrap();
        panic!("page/protocol.d.ts was out of date and has been rewritten; commit it");
    }
}

#[test]
fn a_message_has_the_same_arguments_in_both_languages() {
    let chinese = messages(Language::Chinese);
    for (id, arguments) in messages(Language::English) {
        assert_eq!(chinese.get(id), Some(&arguments), "{id}");
    }
}

#[test]
fn every_message_that_is_used_exists_and_none_is_unused() {
    // An id may end in a value, as `page-job-${job}` does.
    let usage = Regex::new(r#"['"`](page-[\w-]+)(\$\{)?"#).unwrap();
    let (known, mut used) = (messages(Language::English), BTreeSet::<&str>::new());
    let code = sources("page/src", "ts").into_iter().chain(sources("..", "rs"));
    for (file, source) in code.filter(|(file, _)| !file.ends_with("declarations.rs")) {
        for found in usage.captures_iter(&source) {
            let fits = |id: &&&str| if found.get(2).is_some() { id.starts_with(&found[1]) } else { **id == &found[1] };
            let ids: Vec<_> = known.keys().filter(fits).collect();
            assert!(!ids.is_empty(), "{} in {} has no message", &found[1], file.display());
            used.extend(ids);
        }
    }
    assert_eq!(known.keys().filter(|id| !used.contains(*id)).collect::<Vec<_>>(), [&""; 0]);
}

#[test]
fn every_script_is_served_and_none_has_chinese_of_its_own() {
    let mut names = BTreeSet::new();
    for (file, source) in sources("page/src", "ts") {
        assert_ne!(Language::of(&source), Some(Language::Chinese), "{}", file.display());
        names.insert(file.with_extension("js").file_name().unwrap().to_string_lossy().into_owned());
    }
    assert_eq!(names, SCRIPTS.iter().map(|(name, _)| (*name).to_owned()).collect());
}
