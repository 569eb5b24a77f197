//! What Codex tells of a question to the user, and of the time that a command ran after it.

use std::time::Duration;

use engine::Event;
use hosts::Input;
use hosts::codex::HOST;
use hosts::hook::Payload;
use serde_json::{Value, json};

fn decode(event: &Value) -> Vec<Input> {
    (HOST.decode)(&Payload::parse(&event.to_string()).unwrap())
}

/// The return of a command whose item in the transcript has this `duration`.
fn returned(duration: &Value) -> Vec<Input> {
    let transcript = tempfile::NamedTempFile::new().unwrap();
    let item = json!({ "id": "call_1", "exit_code": 0, "aggregated_output": "", "duration": duration });
    std::fs::write(&transcript, json!({ "payload": { "item": item } }).to_string()).unwrap();
    decode(&json!({
        "hook_event_name": "PostToolUse",
        "transcript_path": transcript.path(),
        "tool_name": "Bash",
        "tool_input": { "command": "sh generate.sh" },
        "tool_response": "",
        "tool_use_id": "call_1",
    }))
}

#[test]
fn a_question_to_the_user_is_heard_of() {
    assert!(HOST.hooks.iter().any(|hook| hook.event == "PermissionRequest"));
    let inputs = decode(&json!({ "hook_event_name": "PermissionRequest", "tool_name": "Bash" }));
    assert!(matches!(inputs[..], [Input::Event(Event::Asking)]));
}

#[test]
fn the_time_of_a_command_comes_before_its_result_and_has_the_untimed_start() {
    let inputs = returned(&json!({ "secs": 2, "nanos": 860_000_000 }));
    let [Input::Event(Event::RanFor(id, time)), Input::Event(Event::Result(..)), ..] = &inputs[..] else {
        panic!("{inputs:?}");
    };
    assert_eq!((id.as_str(), *time), ("call_1", Duration::from_millis(3010)));
}

#[test]
fn a_time_that_cannot_be_read_stays_unknown() {
    for duration in [Value::Null, json!("2s"), json!({ "secs": u64::MAX, "nanos": u64::MAX })] {
        assert!(matches!(returned(&duration)[0], Input::Event(Event::Result(..))));
    }
}
