use serde_json::json;

use crate::hook::Hooked;
use crate::replay::bash;
use crate::scratch::{Scratch, names};

#[test]
fn learning_twice_changes_nothing_and_a_lesson_can_be_promoted() {
    let scratch = Scratch::new();
    let missing = bash("pytest", 127, "bash: pytest: command not found");
    let run = |id, fix| json!({ "id": id, "cwd": scratch.path("app"), "calls": [missing, bash(fix, 0, "")] });
    scratch.write("app/runs.jsonl", format!("{}\n{}", run(1, "tox"), run(2, "bin/test")));
    scratch.run(&["learn", "--dry-run", "runs.jsonl"]).says(0, "Would save 1 lesson from 2 sessions.");
    assert!(scratch.files_holding("pytest").is_empty());

    let name = names(&scratch.json(&["learn", "runs.jsonl"])["lessons"]).remove(0);
    scratch.run(&["learn", "runs.jsonl"]).says(0, "is known already");
    scratch.run(&["lesson", "history", &name]).says(0, "No earlier versions");
    scratch.run(&["lesson", "show", &name]).says(0, "What worked: `bin/test`");
    assert!(scratch.json(&["lesson", "promote", &name])["project"].is_null());
    scratch.run(&["learn", "runs.jsonl"]).says(0, "is known already");
    scratch.run(&["lesson", "promote", &name]).says(1, "in every project already");
    scratch.run(&["report"]).says(0, "No session has run");
}

#[test]
fn learn_that_finds_nothing_says_what_it_read_and_why() {
    let scratch = Scratch::new();
    for (status, read, why) in [
        (0, "Read 1 session with 2 calls, of which 0 failed.", "a lesson comes from a command that fails"),
        (2, "Read 1 session with 2 calls, of which 1 failed.", "no failure had a clear fix"),
    ] {
        let run = json!({ "id": 1, "calls": [bash("ls", 0, ""), bash("make", status, "")] });
        scratch.write("app/runs.jsonl", run.to_string());
        let learn = scratch.run(&["learn", "runs.jsonl"]);
        assert!(!learn.says(0, read).says(0, why).out.contains("Saved"));
    }
}

#[test]
fn learn_and_report_list_the_errors_that_keep_coming_back() {
    let scratch = Scratch::new();
    let error = "error: the licence server is not configured";
    let run = |id| json!({ "id": id, "cwd": scratch.path("app"), "calls": [bash("make", 2, error)] });
    scratch.write("app/runs.jsonl", format!("{}\n{}", run(1), run(2)));
    scratch
        .run(&["learn", "--dry-run", "runs.jsonl"])
        .says(0, "of which 2 failed")
        .says(0, "2 sessions  [")
        .says(0, error);

    for _ in 0..3 {
        let session = Hooked::new(&scratch, "claude");
        session.prompt("Build it");
        session.shell("make", 2, error);
    }
    scratch.run(&["report"]).says(0, "keep coming back").says(0, "3 sessions  [");
    assert_eq!(scratch.json(&["report"])["unmendedErrors"][0]["error"], error);
    assert_eq!(scratch.json(&["lesson", "list"])["lessons"], json!([]));
}

#[test]
fn what_was_saved_outlives_an_editor_that_overwrites_or_deletes_its_file() {
    let scratch = Scratch::new();
    let file = "home/steersman/lessons/entities/mem_queue.md";
    scratch.remember("entities", "queue", "The queue listens on port 7001.");
    scratch.run(&["lesson", "history", "queue"]).says(0, "No earlier versions");
    scratch.write(file, "Ask the platform team.");
    scratch.run(&["lesson", "show", "queue", "--version", "1"]).says(0, "7001");

    scratch.remember("entities", "queue", "The queue listens on port 7002.");
    std::fs::remove_file(scratch.path(file)).unwrap();
    let versions = scratch.json(&["lesson", "history", "queue"])["versions"].clone();
    let reasons: Vec<_> = versions.as_array().unwrap().iter().map(|version| &version["reason"]).collect();
    assert_eq!(reasons, ["edited-by-hand", "replaced", "deleted-by-hand"]);
    scratch.run(&["lesson", "restore", "queue"]).says(0, "Restored");
    assert!(scratch.read(file).contains("7002"));
    scratch.run(&["lesson", "show", "queue", "--version", "2"]).says(0, "platform team");
}
