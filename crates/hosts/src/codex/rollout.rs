//! Looking up a call in the transcript of a running session. Codex does not promise this format, so whatever is not
//! found in it stays unknown.

use std::path::Path;

use serde_json::Value;

/// How much of the end is searched: first what nearly always holds the call, then enough for a long output.
const REACHES: [u64; 2] = [32 << 10, 2 << 20];

/// The arguments that the model gave the call with this id. Until it has returned, no output lies after them.
pub(super) fn arguments(file: &Path, id: &str, has_returned: bool) -> Option<Value> {
    let reaches = if has_returned { &REACHES[..] } else { &REACHES[..1] };
    latest(file, id, reaches, |payload| {
        let is_the_call = payload["type"] == "function_call" && payload["call_id"] == id;
        serde_json::from_str(payload["arguments"].as_str().filter(|_| is_the_call)?).ok()
    })
}

/// Codex's own record of what came of that call.
pub(super) fn item(file: &Path, id: &str) -> Option<Value> {
    latest(file, id, &REACHES, |payload| (payload["item"]["id"] == id).then(|| payload["item"].clone()))
}

fn latest(file: &Path, id: &str, reaches: &[u64], read: impl Fn(&Value) -> Option<Value>) -> Option<Value> {
    reaches.iter().find_map(|&reach| {
        let tail = store::read_tail(file, reach)?;
        let text = String::from_utf8_lossy(&tail);
        let mut entries = text.lines().rev().filter(|line| line.contains(id)).flat_map(serde_json::from_str::<Value>);
        entries.find_map(|entry| read(&entry["payload"]))
    })
}
