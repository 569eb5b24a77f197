use serde_json::json;

use crate::child::{Child, save_lesson, tool};
use crate::scratch::{Output, Scratch};

const FILE: &str = "home/steersman/lessons/entities/mem_db.md";

#[test]
fn what_the_model_saves_stays_in_the_project_unless_it_says_otherwise() {
    let scratch = Scratch::new();
    let mut child = Child::start(&scratch);
    let answer = child.ask("s", save_lesson("port", "Staging uses port 6543."));
    assert!(answer.contains("for this project. To take it back: /steersman forget port"), "{answer}");
    let global = json!({ "action": "save", "name": "tabs", "text": "Indent with tabs.", "scope": "global" });
    assert!(child.ask("s", tool("lessons", global)).contains("every project"));
}

#[test]
fn the_slash_command_takes_its_flag_anywhere_before_the_text() {
    let scratch = Scratch::new();
    let mut child = Child::start(&scratch);
    for (input, in_project) in [
        ("--project entities a Apples", true),
        ("entities --project b Pears", true),
        ("entities c --project Plums", true),
        ("entities d Give dotnet --project", false),
    ] {
        let answer = child.ask("s", json!({ "kind": "command", "name": "flywheel-remember", "input": input }));
        assert!(answer.contains("Saved") && answer.contains("projects") == in_project, "{answer}");
    }
}

#[test]
fn sibling_facts_are_both_kept_and_a_copy_is_not() {
    let scratch = Scratch::new();
    let fact = |of, port| {
        format!(
            "The {of} database sits behind the shared connection pooler, needs the office tunnel, rejects plain text clients, closes idle links nightly and listens on {port}."
        )
    };
    scratch.remember("entities", "one", &fact("staging", 6543));
    scratch.remember("entities", "two", &fact("production", 6543));
    scratch.remember("entities", "three", &fact("staging", 7000));
    scratch.run(&["remember", "entities", "four", &fact("whole staging", 6543)]).says(1, "nearly repeats");
}

#[test]
fn an_edit_keeps_the_front_matter_and_the_history_and_no_secret() {
    let scratch = Scratch::new();
    scratch.write(FILE, "---\ntitle: Ports\n---\n\nUse 1.\n");
    assert_eq!(scratch.json(&["lesson", "edit", "db", "--text", "Use DB_PW=swordfish"])["redacted"], true);
    assert_eq!(scratch.read(FILE), "---\ntitle: Ports\n---\n\nUse DB_PW=[redacted]\n");
    scratch.pipe(&["lesson", "edit", "db", "-"], b"Use 2.").says(0, "Updated");
    scratch.pipe(&["lesson", "edit", "db", "-"], b"Use 2.").says(0, "unchanged");
    scratch.run(&["lesson", "edit", "db", "--text", " "]).says(2, "");
    scratch.run(&["lesson", "show", "db", "--version", "1"]).says(0, "Use 1.");
}

#[cfg(unix)]
#[test]
fn an_editor_that_fails_loses_neither_text() {
    let scratch = Scratch::new();
    scratch.write(FILE, "Use 1.\n");
    let edit = |script: &str| {
        scratch.write("editor.sh", script);
        let mut command = scratch.command("", &["lesson", "edit", "db"]);
        command
            .env("VISUAL", format!("sh {}", scratch.path("editor.sh").display()))
            .env("TMPDIR", scratch.path("home"));
        Output::of(&mut command, b"")
    };
    edit("printf 'Use %s.' 3 > \"$1\"; exit 1").says(2, "your text is in");
    assert_eq!((scratch.read(FILE).as_str(), scratch.files_holding("Use 3.").len()), ("Use 1.\n", 1));
    edit("echo 'Use 2.' > \"$1\"").says(0, "Updated");
    assert_eq!(scratch.read(FILE), "Use 2.\n");
}
