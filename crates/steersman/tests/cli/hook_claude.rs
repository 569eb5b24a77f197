//! What is peculiar to Claude Code's hooks.

use serde_json::{Value, json};

use crate::hook::{Answer, Hooked, bash, column, outcomes, own_skill, tool, with};
use crate::scratch::Scratch;

fn batch(session: &Hooked, call: &Value, result: &str) -> Answer {
    session.send("PostToolBatch", json!({ "tool_calls": [with(call, json!({ "tool_response": result }))] }))
}

#[test]
fn a_loss_is_put_to_the_user_who_can_still_allow_it_if_no_one_answered() {
    let scratch = Scratch::new();
    scratch.write("app/notes.txt", "mine");
    let (session, call) = (Hooked::new(&scratch, "claude"), bash("rm notes.txt"));
    session.before(&call).decides("ask", "notes.txt");
    let allow = batch(&session, &call, "the reason").tells_the_model("Do not work around").way_through();
    session.prompt(&allow).blocks_with("may run once");
    assert!(session.before(&tool("Bash", json!({ "command": "rm notes.txt", "timeout": 9000 }))).is_silent());
    assert_eq!(outcomes(&scratch), ["refusal"]);
}

#[test]
fn a_question_that_is_open_at_the_end_of_its_turn_is_counted_there_and_once() {
    let scratch = Scratch::new();
    let (session, call) = (Hooked::new(&scratch, "claude"), bash("docker volume rm data"));
    session.prompt("Clean up");
    session.before(&call).decides("ask", "deletes volumes");
    assert!(session.prompt("No, leave that").is_silent());
    session.stop("Left it.");

    let sql = "SELECT coalesce(detail ->> 'answer', detail ->> 'text') FROM moments
        WHERE detail ->> 'kind' IN ('prompt', 'answer') ORDER BY next_call, id";
    assert_eq!(column(&scratch, sql), ["Clean up", "notGranted", "No, leave that"]);
    assert_eq!(outcomes(&scratch), ["refusal"]);
    batch(&session, &call, "The user doesn't want to proceed with this tool use.");
    assert_eq!(scratch.json(&["report"])["helped"]["mistakesStopped"], 1);
}

#[test]
fn a_call_that_was_approved_and_then_interrupted_can_still_be_undone() {
    let scratch = Scratch::new();
    scratch.write("app/notes.txt", "mine");
    let session = Hooked::new(&scratch, "claude");
    session.prompt("Clean up");
    session.before(&bash("rm notes.txt && docker volume rm data")).decides("ask", "volume");
    std::fs::remove_file(scratch.path("app/notes.txt")).unwrap();
    session.prompt("Stop that");
    scratch.run(&["undo", "--all", "--yes"]).says(0, "restored notes.txt");
    assert_eq!(std::fs::read_to_string(scratch.path("app/notes.txt")).unwrap(), "mine");
}

#[test]
fn what_the_user_writes_after_denying_a_call_stays_theirs() {
    for ends_the_turn in [true, false] {
        let scratch = Scratch::new();
        let (session, call) = (Hooked::new(&scratch, "claude"), bash("make"));
        session.prompt("Build it");
        session.before(&call);
        assert!(session.send("PermissionRequest", call.clone()).is_silent());
        scratch.write("app/notes.txt", "mine");
        if ends_the_turn {
            session.prompt("No, clean up");
        } else {
            batch(&session, &call, "The user doesn't want to proceed with this tool use.");
        }
        session.shell("make check", 0, "");
        session.before(&bash("rm notes.txt")).decides("ask", "notes.txt");
    }
}

#[test]
fn each_kind_of_result_is_counted_once() {
    let scratch = Scratch::new();
    let (session, listing) = (Hooked::new(&scratch, "claude"), bash("ls"));
    session.before(&listing);
    session.after(&listing, 0, "a.py");
    batch(&session, &listing, "a.py");
    let edit = tool("Edit", json!({ "file_path": "a.py", "old_string": "a", "new_string": "b" }));
    batch(&session, &edit, "<tool_use_error>String to replace not found in file.</tool_use_error>");
    session.send("PostToolUseFailure", with(&bash("make"), json!({ "error": "Aborted", "is_interrupt": true })));
    let no_match = json!({ "tool_response": { "stdout": "", "returnCodeInterpretation": "No matches found" } });
    session.send("PostToolUse", with(&bash("grep x a.py"), no_match));
    assert_eq!(outcomes(&scratch), ["success", "failure", "refusal", "success"]);
}

#[test]
fn the_word_of_a_background_jobs_end_is_its_outcome_and_no_prompt() {
    let scratch = Scratch::new();
    let (session, call) = (Hooked::new(&scratch, "claude"), bash("pytest"));
    session.prompt_in("one", "Fix the sum");
    session.before(&call);
    session.send("PostToolUse", with(&call, json!({ "tool_response": { "stdout": "", "backgroundTaskId": "b1" } })));
    scratch.write("b1.output", "FAILED test_a.py::test_sum - assert 1 == 2\n1 failed, 2 passed in 0.1s");
    let word = format!(
        "<task-notification>\n<task-id>b1</task-id>\n<output-file>{}</output-file>\n<status>failed</status>\n\
         <summary>Background command \"pytest\" failed with exit code 1</summary>\n</task-notification>",
        scratch.path("b1.output").display()
    );
    for _ in 0..2 {
        session.prompt_in("one", &word);
        session.stop("All tests pass.").blocks_with("test_sum");
    }
    session.prompt_in("one", &word);
    assert!(!session.stop("All tests pass.").blocks(), "only the user's prompt gives two more holds");
}

#[test]
fn a_subagent_starts_with_the_runbook() {
    let scratch = Scratch::new();
    let earlier = Hooked::new(&scratch, "claude");
    earlier.shell("pytest", 127, "bash: pytest: command not found");
    earlier.shell("uv run pytest", 0, "3 passed in 0.1s");
    Hooked::new(&scratch, "claude").subagent().send("SubagentStart", json!({})).tells_the_model("uv run pytest");
}

#[cfg(unix)]
#[test]
fn loading_one_of_our_skills_through_its_link_counts_as_a_use() {
    let scratch = Scratch::new();
    let uses = own_skill(&scratch, "ship");
    let session = Hooked::new(&scratch, "claude");
    std::fs::create_dir(scratch.path("host/skills")).unwrap();
    std::os::unix::fs::symlink(scratch.path("home/skills/ship"), scratch.path("host/skills/ship")).unwrap();
    session.send("PostToolUse", tool("Skill", json!({ "skill": "ship" })));
    assert_eq!(uses(), 1);
}
