//! What is peculiar to Codex's hooks.

use serde_json::{Value, json};

use crate::hook::{Hooked, bash, outcomes, own_skill, tool, with};
use crate::scratch::Scratch;

fn patch(body: &str) -> Value {
    tool("apply_patch", json!({ "command": format!("*** Begin Patch\n{body}\n*** End Patch") }))
}

fn applied(call: &Value) -> Value {
    with(call, json!({ "tool_response": "Exit code: 0\nWall time: 0 seconds\nOutput:\nSuccess." }))
}

/// A shell call below the workspace. Its events have that folder as their own, and the transcript names it again.
fn shell_in(scratch: &Scratch, session: &Hooked, folder: &str, command: &str) -> Value {
    let (call, arguments) = (bash(command), json!({ "cmd": command, "workdir": folder }).to_string());
    session.record(json!({ "type": "function_call", "call_id": call["tool_use_id"], "arguments": arguments }));
    with(&call, json!({ "cwd": scratch.path("app").join(folder) }))
}

#[test]
fn a_loss_in_another_folder_is_refused_with_a_way_through() {
    let scratch = Scratch::new();
    scratch.write("app/docs/notes.txt", "mine");
    let session = Hooked::new(&scratch, "codex");
    session.start("startup");
    let removal = || session.before(&shell_in(&scratch, &session, "docs", "rm notes.txt"));
    let allow =
        removal().decides("deny", "docs/notes.txt").decides("deny", "run once, send: steersman allow ").way_through();
    assert_eq!(outcomes(&scratch), ["refusal"]);
    session.prompt(&allow).blocks_with("may run once");
    assert!(removal().is_silent());
}

#[test]
fn the_status_comes_from_the_end_of_the_transcript_and_is_unknown_without_it() {
    let scratch = Scratch::new();
    let session = Hooked::new(&scratch, "codex");
    // The transcript starts with a hole that no hook could read in good time.
    let file = session.event("", json!({}))["transcript_path"].as_str().unwrap().to_owned();
    std::fs::File::options().write(true).open(file).unwrap().set_len(if cfg!(unix) { 1 << 36 } else { 0 }).unwrap();
    session.record(json!({}));
    session.shell("./deploy", 3, &"progress\n".repeat(10_000));
    session.shell("./deploy", 0, "");
    session.send("PostToolUse", with(&bash("./deploy"), json!({ "tool_response": "" })));
    session.send("PostToolUse", with(&bash("./deploy"), json!({ "tool_response": "", "transcript_path": null })));
    assert_eq!(outcomes(&scratch), ["failure", "success", "unknown", "unknown"]);
}

#[test]
fn every_file_of_a_patch_is_judged_and_is_on_the_receipt() {
    let scratch = Scratch::new();
    scratch.write("home/steersman/config.yaml", "snapshots: { enabled: false }");
    scratch.run(&["rule", "add", "generated", "Edit the schema.", "--path", "gen/**"]).says(0, "generated");
    let session = Hooked::new(&scratch, "codex");
    for last in
        ["*** Add File: gen/a.py\n+x", "*** Delete File: gen/a.py", "*** Update File: b.py\n*** Move to: gen/b.py"]
    {
        session.before(&patch(&format!("*** Add File: a.py\n+x\n{last}"))).decides("deny", "Edit the schema.");
    }
    let call = patch("*** Add File: a.py\n+x\n*** Update File: b.py\n@@\n-a\n+b\n*** Delete File: c.py");
    assert!(session.before(&call).is_silent());
    ["app/a.py", "app/b.py"].iter().for_each(|file| scratch.write(file, "x"));
    assert!(session.send("PostToolUse", applied(&call)).is_silent());
    session.send("Interrupt", json!({}));
    assert_eq!(scratch.json(&["receipt"])["changed"], json!(["a.py", "b.py", "c.py"]));
}

#[test]
fn a_patch_through_the_shell_is_one_call_in_the_folder_that_it_moves_to() {
    let scratch = Scratch::new();
    let session = Hooked::new(&scratch, "codex");
    let inner = patch("*** Add File: a.py\n+x");
    let text = inner["tool_input"]["command"].as_str().unwrap();
    session.start("startup");
    let outer = shell_in(&scratch, &session, "api", &format!("cd 'src' && apply_patch <<'EOF'\n{text}\nEOF"));
    let inner = with(&inner, json!({ "parent_tool_use_id": outer["tool_use_id"], "cwd": scratch.path("app/api/src") }));
    assert!(session.before(&outer).is_silent() && session.before(&inner).is_silent());
    scratch.write("app/api/src/a.py", "x");
    assert!(session.send("PostToolUse", applied(&inner)).is_silent());
    session.stop("Done.");
    assert_eq!(scratch.json(&["receipt"])["changed"], json!(["api/src/a.py"]));
    assert_eq!(outcomes(&scratch), ["success"]);
}

#[test]
fn reading_one_of_our_skills_counts_as_a_use() {
    let scratch = Scratch::new();
    let uses = own_skill(&scratch, "ship");
    Hooked::new(&scratch, "codex").shell("sed -n 1,200p '../home/skills/ship/SKILL.md'", 0, "Ship it");
    assert_eq!(uses(), 1);
}

#[test]
fn a_command_that_only_works_outside_the_sandbox_is_no_fix() {
    for (rights, is_learnt) in [(Value::Null, true), (json!("require_escalated"), false)] {
        let scratch = Scratch::new();
        let (session, call) = (Hooked::new(&scratch, "codex"), bash("uv run pytest"));
        session.shell("pytest", 127, "bash: pytest: command not found");
        let arguments = json!({ "cmd": "uv run pytest", "sandbox_permissions": rights }).to_string();
        session.record(json!({ "type": "function_call", "call_id": call["tool_use_id"], "arguments": arguments }));
        session.before(&call);
        session.after(&call, 0, "3 passed in 0.1s");
        assert_eq!(session.stop("Done.").0.to_string().contains("uv run pytest"), is_learnt);
    }
}
