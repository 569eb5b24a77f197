use serde_json::json;

use crate::replay::bash;
use crate::scratch::{Scratch, names};

#[test]
fn learning_twice_changes_nothing_and_a_lesson_can_be_promoted() {
    let scratch = Scratch::new();
    let missing = bash("pytest", 127, "bash: pytest: command not found");
    let run = |id, fix| json!({ "id": id, "cwd": scratch.path("app"), "calls": [missing, bash(fix, 0, "")] });
    scratch.write("app/runs.jsonl", format!("{}\n{}", run(1, "tox"), run(2, "bin/test")));
    scratch.run(&["learn", "--dry-run", "runs.jsonl"]).says(0, "Would save 1 lessons from 2 sessions.");
    assert!(scratch.files_holding("pytest").is_empty());

    let name = names(&scratch.json(&["learn", "runs.jsonl"])["lessons"]).remove(0);
    scratch.run(&["learn", "runs.jsonl"]).says(0, "Saved 0 lessons");
    scratch.run(&["lesson", "history", &name]).says(0, "No earlier versions");
    scratch.run(&["lesson", "show", &name]).says(0, "What worked: `bin/test`");
    assert!(scratch.json(&["lesson", "promote", &name])["project"].is_null());
    scratch.run(&["learn", "runs.jsonl"]).says(0, "Saved 0 lessons");
    scratch.run(&["lesson", "promote", &name]).says(1, "in every project already");
    scratch.run(&["report"]).says(0, "No session has run");
}
