//! Files that are generated from the Rust types. A stale one is rewritten, and the test fails once to say so.

use std::fs;
use std::path::Path;

fn keep_current(path: &str, content: &str) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path);
    if fs::read_to_string(&file).ok().as_deref() != Some(content) {
        store::write(&file, content).unwrap();
        panic!("{path} was out of date and has been rewritten; commit it");
    }
}

#[test]
fn the_config_schema_is_current() {
    keep_current("docs/config.schema.json", &format!("{:#}\n", settings::json_schema()));
}

#[test]
fn the_config_reference_is_current() {
    let (introduction, keys) = (include_str!("config_introduction.md"), settings::reference());
    let rules: String = guard::Config::catalogue().map(|(id, harm)| format!("| `{id}` | {harm} |\n")).collect();
    keep_current(
        "docs/config.md",
        &format!("{introduction}\n{keys}\n## Built-in rules\n\n| id | a command that |\n|---|---|\n{rules}"),
    );
}
