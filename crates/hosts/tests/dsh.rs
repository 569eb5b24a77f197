//! DSH's results in, reports out: the same from the adapter and from a log.

use engine::Event;
use hosts::{Input, dsh};
use serde_json::{Value, json};
use trace::{Call, Ending, Report};

fn live(tool: &str, arguments: &Value, code: Option<&str>, text: &str) -> Report {
    let call = json!({ "callId": "c", "name": tool, "arguments": arguments });
    let result = json!({ "isError": code.is_some(), "code": code, "text": text });
    let event = serde_json::from_value(json!({ "kind": "result", "call": call, "result": result })).unwrap();
    match dsh::decode(event).remove(0) {
        Input::Event(Event::Result(_, report)) => report,
        other => panic!("{other:?}"),
    }
}

fn logged(tool: &str, arguments: &Value, code: Option<&str>, text: &str) -> Report {
    let message =
        json!({ "toolCallId": "c", "isError": code.is_some(), "content": [{ "type": "text", "text": text }] });
    let lines = [
        json!({ "version": 4, "id": "s" }),
        json!({ "type": "tool/call", "data": { "callId": "c", "name": tool, "arguments": arguments.to_string() } }),
        json!({ "type": "tool/result", "data": { "message": message, "error": { "code": code } } }),
    ];
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, lines.map(|line| format!("{line}\n")).concat()).unwrap();
    match hosts::read(file.path()).unwrap().next().unwrap().unwrap().events.into_iter().nth(1) {
        Some((_, Event::Result(_, report))) => report,
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn report(tool: &str, arguments: Value, code: Option<&str>, text: &str) -> Report {
    let report = live(tool, &arguments, code, text);
    assert_eq!(format!("{report:?}"), format!("{:?}", logged(tool, &arguments, code, text)));
    report
}

#[track_caller]
fn ending(text: &str) -> Ending {
    report("bash", json!({ "command": "make" }), None, text).ending
}

#[test]
fn the_markers_at_the_end_say_how_a_command_ended() {
    assert_eq!(ending("built"), Ending::Exited { status: 0 });
    assert_eq!(ending("no rule\n[exit code: 2]"), Ending::Exited { status: 2 });
    assert_eq!(ending("crashed\n[exit code: 3221225477]"), Ending::Exited { status: -1073741819 });
    assert_eq!(ending("[exit code: 2]\nis what the manual says"), Ending::Exited { status: 0 });
    assert_eq!(ending("[timed out after 60000ms]"), Ending::TimedOut);
    assert_eq!(ending("[still running after 60s; moved to background job bash-1]"), Ending::Running);
}

#[test]
fn a_call_that_was_not_allowed_to_run_has_not_failed() {
    let ending = |code, text| report("write", json!({}), Some(code), text).ending;
    assert_eq!(ending("FS_SANDBOX_DENIED", "no"), Ending::Stopped);
    assert_eq!(ending("", "Error: the user rejected tool \"bash\""), Ending::Stopped);
    assert_eq!(ending("FS_NOT_FOUND", "no"), Ending::Error { code: Some("FS_NOT_FOUND".into()) });
}

const SPILLED: &str = "\n\n(Omitted 70000 bytes. Full formatted result stored at: /tmp/s/bash.txt. Use read on it.)";
const RESET: &str = "\nThe persistent bash shell was reset; the next bash call starts from the workspace.";

fn exited(status: i32) -> Ending {
    Ending::Exited { status }
}

#[track_caller]
fn read(tool: &str, arguments: Value, text: &str) -> (Ending, String) {
    let Report { ending, output, .. } = report(tool, arguments, None, text);
    (ending, output.trim().to_owned())
}

#[test]
fn long_output_hides_no_status() {
    let bash = |text: &str| read("bash", json!({ "command": "make" }), text);
    assert_eq!(bash(&format!("red\n[exit code: 1]{SPILLED}")), (exited(1), "red".into()));
    assert_eq!(bash(&format!("green{SPILLED}")), (exited(0), "green".into()));
    assert_eq!(bash(SPILLED.trim()).0, Ending::Unreported);
    assert_eq!(bash("a\n[output truncated; full output: /t]\n[stderr]\nb\n[exit code: 1]").1, "a\n[stderr]\nb");
    assert_eq!(bash("a<response clipped><NOTE>Search it.</NOTE>\n[exit code: 1]"), (exited(1), "a".into()));
    assert_eq!(bash("(no output)\n[exit code: 1]"), (exited(1), String::new()));
}

#[test]
fn the_persistent_shell_has_markers_of_its_own() {
    assert_eq!(ending("red\n[Command finished with exit code 2]"), exited(2));
    assert_eq!(ending("[exit code: 2]\n[Command finished with exit code 0]"), exited(0));
    assert_eq!(ending(&format!("[shell exited: code 3]{RESET}")), exited(3));
    assert_eq!(ending(&format!("[shell exited]{RESET}")), Ending::Unreported);
    assert_eq!(ending(&format!("[shell killed by signal: SIGKILL]{RESET}")), exited(-1));
    assert_eq!(ending(&format!("Your command timed out after 3 seconds:\nhalf{RESET}")), Ending::TimedOut);
    assert_eq!(ending("Your command timed out after 3 seconds, says this file"), exited(0));
}

#[test]
fn a_command_that_was_stopped_or_never_started_has_not_failed() {
    assert_eq!(
        ending("[sandbox: file access denied under read-only mode]\n[sandbox: hint]\n[exit code: 1]"),
        Ending::Stopped
    );
    assert_eq!(ending("[stopped: by the user]\n[killed by signal: SIGTERM]"), Ending::Stopped);
    assert_eq!(report("bash", json!({}), Some("SANDBOX_UNAVAILABLE"), "no backend").ending, Ending::Stopped);
}

#[test]
fn a_read_of_a_job_tells_how_it_stands() {
    let job = |text: &str| read("job_output", json!({ "job_id": "bash-1" }), text);
    assert_eq!(job("(no new output)\n[status: running]"), (Ending::Running, String::new()));
    assert_eq!(job(&format!("red\n[status: completed, exit code: 5]{SPILLED}")), (exited(5), "red".into()));
    assert_eq!(job("[status: completed, wait: stdin_read]").0, Ending::Unreported);
    assert_eq!(job("[status: killed, signal: SIGTERM]").0, Ending::Stopped);
    assert_eq!(
        job("[sandbox: the sandbox runner itself failed]\n[status: completed, exit code: 1]").0,
        Ending::Stopped
    );
    assert_eq!(ending("[status: running]"), exited(0));
}

#[test]
fn a_terminal_tells_no_status_while_it_lives() {
    let send = |text| read("terminal_send", json!({ "sessionId": "pty-1", "text": "make" }), text);
    assert_eq!(
        send("red\n[wait: stdin_read]\n[session: running]\n[output truncated]"),
        (Ending::Unreported, "red".into())
    );
    assert_eq!(send("[wait: timeout]\n[session: running]").0, Ending::Running);
    assert_eq!(send("[wait: session_exit]\n[session: exited code=2 signal=null]").0, exited(2));
}

fn call(tool: &str, arguments: Value) -> Call {
    let event = json!({ "kind": "call", "call": { "callId": "c", "name": tool, "arguments": arguments } });
    match dsh::decode(serde_json::from_value(event).unwrap()).remove(0) {
        Input::Event(Event::Call(invocation)) => Call::read(invocation, "/app"),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_line_that_is_entered_in_a_terminal_is_a_shell_call() {
    assert!(call("terminal_send", json!({ "text": "make" })).commands()[0].is("make"));
    assert!(call("terminal_send", json!({ "text": "q", "submit": false })).is_opaque());
    assert!(call("terminal_send", json!({ "text": "" })).waits());
}

#[test]
fn other_tools_are_agents_bookkeeping_or_opaque() {
    for (tool, consults, waits, is_opaque) in [
        ("subagent", true, false, false),
        ("wait_agent", true, true, false),
        ("todo_write", false, false, false),
        ("mcp__tracker__get_ticket", false, false, false),
        ("mcp__repl__eval", false, false, true),
        ("apply_patch", false, false, true),
    ] {
        let call = call(tool, json!({}));
        assert_eq!((call.consults_an_agent(), call.waits(), call.is_opaque()), (consults, waits, is_opaque), "{tool}");
    }
    assert_eq!(call("delete", json!({ "file_path": "a.rs" })).effects().len(), 1);
}
