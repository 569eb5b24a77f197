//! The plugin's generated files. A stale one is rewritten, and the test fails once to say so.

use std::fs;
use std::path::Path;

#[test]
fn the_plugins_files_are_current() {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut stale = Vec::new();
    for (path, text) in hosts::setup::plugin_files() {
        if fs::read_to_string(repository.join(&path)).ok().as_ref() != Some(&text) {
            store::write(&repository.join(&path), text).unwrap();
            stale.push(path);
        }
    }
    assert!(stale.is_empty(), "{stale:?} were out of date and have been rewritten; commit them");
}
