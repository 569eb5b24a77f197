//! DSH's results in, reports out: the same from the adapter and from a log.

use engine::Event;
use hosts::{Input, dsh};
use serde_json::{Value, json};
use trace::{Ending, Report};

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
    match hosts::read(file.path()).unwrap().next().unwrap().unwrap().events.pop() {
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
