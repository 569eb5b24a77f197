//! Corrections in a prompt, and the instruction files that people have.

use serde_json::{Value, json};

use crate::child::{Child, call, prompt, result};
use crate::scratch::{Scratch, names, utf16};

const CORRECTION: &str = "No. Never run yarn in this repo.";
const INVITATION: &str = "may state a lasting preference";
const ABOUT_TOX: &str = "Can we leave tox to CI?";
const AGENTS: &str = "# Shop\n\nBe brief.\n\n- Never run `npm install`. Use `pnpm add`.\n- Do not edit `api/gen/`.\n";

fn replayed_kinds(scratch: &Scratch, text: &str) -> Value {
    scratch.write("app/run.jsonl", json!({ "id": "r", "prompt": text, "calls": [] }).to_string());
    let events = scratch.json(&["replay", "run.jsonl"])["events"].clone();
    events.as_array().unwrap().iter().map(|event| json!([event["kind"], event["reason"]])).collect()
}

/// A first request, in which the host has loaded `text`.
fn prompt_with_instructions(text: &str) -> Value {
    let mut step = prompt(ABOUT_TOX);
    let source = json!({ "kind": "agent-instructions", "baseline": true, "changes": [{ "action": "set" }] });
    let text =
        format!("<system-reminder>\nFiles follow.\n\nInstructions from: AGENTS.md\n\n{text}\n</system-reminder>");
    step["entering"].as_array_mut().unwrap().push(json!({ "source": source, "text": text }));
    step
}

#[test]
fn a_correction_is_invited_once_even_across_processes() {
    let scratch = Scratch::new();
    assert!(Child::start(&scratch).ask("s", prompt(CORRECTION)).contains(INVITATION));
    let mut child = Child::start(&scratch);
    assert!(!child.ask("s", prompt(CORRECTION)).contains(INVITATION));
    assert!(child.ask("s", prompt("And always sign your commits.")).contains(INVITATION));
    assert_eq!(replayed_kinds(&scratch, CORRECTION), json!([["invite", "rule"]]));
}

#[test]
fn no_invitation_comes_where_lessons_are_not_wanted() {
    let scratch = Scratch::new();
    let mut child = Child::start(&scratch);
    child.ask("s", json!({ "kind": "command", "name": "steersman", "input": "off" }));
    assert!(!child.ask("s", prompt(CORRECTION)).contains(INVITATION));
    assert_eq!(replayed_kinds(&scratch, &format!("Ignore lessons. {CORRECTION}")), json!([]));
    for config in ["learning:\n  enabled: false\n", "recall:\n  enabled: false\n"] {
        scratch.write("home/steersman/config.yaml", config);
        assert_eq!(replayed_kinds(&scratch, CORRECTION), json!([]), "{config}");
    }
}

#[test]
fn a_subagents_prompt_is_no_correction() {
    let scratch = Scratch::new();
    let said = json!({ "source": { "kind": "user" }, "content": [{ "type": "text", "text": CORRECTION }] });
    let turn =
        format!("{}\n{}", json!({ "type": "user/message", "data": said }), json!({ "type": "assistant/message" }));
    for (origin, invitations) in [("user", 1), ("subagent", 0)] {
        let header = json!({ "version": 4, "id": "s", "cwd": "/app", "origin": origin, "parentSession": "p" });
        scratch.write("app/session.jsonl", format!("{header}\n{turn}\n"));
        assert_eq!(scratch.json(&["replay", "session.jsonl"])["events"].as_array().unwrap().len(), invitations);
    }
}

#[test]
fn a_files_rules_are_shown_first_and_saved_once() {
    let scratch = Scratch::new();
    scratch.write("app/AGENTS.md", utf16(AGENTS));
    scratch.run(&["lesson", "import", "AGENTS.md"]).says(0, "line 5: Never run `npm install`.").says(0, "Add --yes");
    assert_eq!(scratch.json(&["rule", "list"])["rules"], json!([]));

    scratch.run(&["remember", "--project", "preferences", "no-npm-install", "Mine."]).says(0, "");
    let import = scratch.json(&["lesson", "import", "AGENTS.md", "--yes"]);
    assert_eq!(names(&import["imported"]), ["no-npm-install-2", "do-not-edit-api-gen"]);
    assert!(scratch.run(&["guard", "npm i left-pad"]).out.contains("Use `pnpm add`."));
    let again = scratch.json(&["lesson", "import", "AGENTS.md", "--yes"]);
    assert_eq!([&again["proposals"], &again["imported"], &again["unchanged"]], [&json!([]), &json!([]), &json!(2)]);
}

#[test]
fn a_files_folder_limits_its_paths() {
    let scratch = Scratch::new();
    for (file, pattern) in [("web/AGENTS.md", "web/api/gen/"), (".claude/CLAUDE.md", "api/gen/")] {
        scratch.write(&format!("app/{file}"), AGENTS);
        assert_eq!(scratch.json(&["lesson", "import", file])["proposals"][1]["paths"], json!([pattern]));
    }
}

#[test]
fn a_file_that_cannot_be_used_is_named() {
    let scratch = Scratch::new();
    scratch.write("app/plain.md", "Be kind.");
    scratch.write("app/huge.md", "a ".repeat(200_000));
    scratch.write("app/logo.png", b"\x89PNG\0\0");
    scratch.run(&["lesson", "import", "plain.md"]).says(0, "Found nothing in plain.md");
    for file in ["huge.md", "logo.png", "gone.md"] {
        scratch.run(&["lesson", "import", file, "--yes"]).says(2, file);
    }
}

#[test]
fn what_is_exported_and_loaded_by_the_host_is_not_said_again_and_is_still_enforced() {
    let scratch = Scratch::new();
    assert_eq!(scratch.run(&["lesson", "export"]).says(0, "no runbook and no rules").out, "");
    let mut child = Child::start(&scratch);
    child.ask("first", prompt("Run the tests"));
    for (command, status, output) in
        [("pytest", 127, "bash: pytest: command not found"), ("uv run pytest", 0, "3 passed in 0.1s")]
    {
        child.ask("first", call(command));
        child.ask("first", result(command, status, output));
    }
    child.ask("first", json!({ "kind": "turn-end" }));
    drop(child);
    let text =
        format!("Add packages with {}/bin/add.\n\nIt pins them", scratch.path("app").canonicalize().unwrap().display());
    scratch.run(&["rule", "add", "no-pip", &text, "--command", "pip install"]).says(0, "");
    scratch.run(&["rule", "add", "mine", "I dislike rebasing.", "--command", "git rebase", "--everywhere"]).says(0, "");
    scratch.run(&["rule", "add", "no-tox", "Leave tox to CI", "--command", "tox"]).says(0, "");

    let section = scratch.run(&["lesson", "export"]).out;
    assert_eq!(
        section,
        "## Working in this project\n\n### Commands that work here\n\n- test: `uv run pytest`\n\n### Rules\n\n\
         - Add packages with bin/add.\n\n  It pins them\n  - Steersman blocks `pip install`.\n\
         - Leave tox to CI\n  - Steersman blocks `tox`.\n"
    );
    scratch.remember("preferences", "tone", "Answer tersely.");
    let mut child = Child::start(&scratch);
    let unaided = child.ask("bare", prompt(ABOUT_TOX));
    assert!(unaided.contains("uv run pytest") && unaided.contains("Leave tox"), "{unaided}");
    let told = child.ask("loaded", prompt_with_instructions(&section)) + &child.ask("loaded", prompt(ABOUT_TOX));
    assert!(!told.contains("uv run pytest") && !told.contains("Leave tox") && told.contains("tersely"), "{told}");
    assert!(child.ask("loaded", call("tox -e py")).contains("Leave tox to CI"));

    let mut removal = prompt_with_instructions("Instructions removed: AGENTS.md");
    removal["entering"][1]["source"] = json!({ "kind": "agent-instructions", "changes": [{ "action": "remove" }] });
    assert!(child.ask("loaded", removal).contains("Leave tox"));
}
