use serde_json::{Value, json};

use crate::scratch::{Scratch, utf16};

pub(crate) fn bash(command: &str, status: i32, output: &str) -> Value {
    json!({ "tool": "bash", "args": { "command": command }, "ok": status == 0, "exit_code": status, "output": output })
}

fn stuck_run() -> String {
    json!({ "id": "r1", "prompt": "Build it", "final": "", "calls": vec![bash("make", 2, "error: no linker"); 3] })
        .to_string()
}

#[test]
fn a_replay_is_a_timeline_and_leaves_the_home_alone() {
    let scratch = Scratch::new();
    scratch.write("app/runs.jsonl", utf16(&format!("\n{}\n\n", stuck_run())));
    scratch
        .run(&["replay", "runs.jsonl"])
        .says(0, "   2  failure  0.49 deep          make\n      error: no linker\n      ► notice (repeat)");
    assert!(!scratch.path("home").exists());
}

#[test]
fn a_bad_file_is_named_with_its_line() {
    let scratch = Scratch::new();
    scratch.write("app/runs.jsonl", format!("{}\n{{\"id\":2}}\n", stuck_run()));
    scratch
        .run(&["replay", "runs.jsonl"])
        .says(2, "runs.jsonl, line 2: neither a run nor a host's log: missing field `calls`");
    scratch.run(&["replay", "gone.jsonl"]).says(2, "cannot read gone.jsonl");
    scratch.write("app/session.jsonl", "{\"version\":9,\"id\":\"s\"}\n");
    scratch.run(&["replay", "session.jsonl"]).says(2, "format 9 is newer");
}

#[test]
fn a_format_3_log_is_read_up_to_its_torn_end() {
    let mut lines = vec![json!({ "version": 3, "id": "s", "cwd": "/app" })];
    for id in ["a", "b", "c"] {
        let result = json!({ "toolCallId": id, "isError": false, "content": [{ "type": "text", "text": "error: no linker\n[exit code: 2]" }] });
        lines.push(json!({ "type": "tool/call", "data": { "callId": id, "name": "bash", "arguments": "{\"command\":\"make\"}" } }));
        lines.push(json!({ "type": "tool/result", "data": { "message": { "content": [result] } } }));
    }
    let scratch = Scratch::new();
    scratch.write("app/logs/s/session.jsonl", "{\"version\":0,\"id\":\"older copy\"}");
    scratch.write(
        "app/logs/s/session.v3.jsonl",
        lines.iter().map(|line| format!("{line}\n")).collect::<String>() + "{\"type\":\"tu",
    );
    assert_eq!(scratch.json(&["replay", "logs"])["events"][0]["reason"], "repeat");
}

#[test]
fn status_reads_a_journal_written_by_dsh_cybernetics() {
    let scratch = Scratch::new();
    let result =
        json!({ "ts": 1, "event": "result", "sid": "s", "tool": "bash", "isError": true, "delta": 1, "pHat": 0.6 });
    let switch =
        json!({ "ts": 2, "event": "mode-switch", "sid": "s", "from": "fast", "to": "deep", "cause": "escalate" });
    scratch.write("home/cybernetics/state_log.ndjson", format!("{result}\n{switch}\n{{\"ts\":"));
    let plain = scratch.run(&["status"]);
    assert!(!plain.says(0, "of which 1 failed. Many calls have failed lately").out.contains("pHat"));
    scratch.run(&["status", "--details"]).says(0, "failures: 1\nmode: deep\npHat: 0.600");
}
