//! Keys that the predecessors or an earlier release took, and that are no longer read.

use serde_json::{Map, Value, json};

/// These never had an effect.
pub(crate) const DROPPED: [&str; 3] = ["verifyKeywords", "verifyCooldownMs", "logDir"];
/// These sections stand at the top, and were also read under `control`.
const MOVED: [&str; 2] = ["stability", "modes"];

/// The key that is read in place of `key`, if it has moved.
pub(crate) fn successor(key: &str) -> Option<&str> {
    key.strip_prefix("control.").filter(|section| MOVED.contains(section))
}

/// Drops or moves each retired key of `config`, and says what becomes of it.
pub fn upgrade(config: &mut Map<String, Value>) -> Vec<String> {
    let mut notes = Vec::new();
    for key in DROPPED {
        if config.shift_remove(key).is_some() {
            notes.push(format!("`{key}` is dropped, since it has no effect"));
        }
    }
    for key in MOVED {
        let Some(Value::Object(control)) = config.get_mut("control") else { break };
        let Some(section) = control.shift_remove(key) else { continue };
        if control.is_empty() {
            config.shift_remove("control");
        }
        notes.push(format!("`control.{key}` becomes `{key}`"));
        merge(config.entry(key).or_insert(json!({})), section, key, &mut notes);
    }
    notes
}

/// Puts `moved` at `place`, whose dotted key is `key`. A value that is there already wins.
fn merge(place: &mut Value, moved: Value, key: &str, notes: &mut Vec<String>) {
    match (place, moved) {
        (Value::Object(section), Value::Object(entries)) => {
            for (name, value) in entries {
                merge(section.entry(&name).or_insert(Value::Null), value, &format!("{key}.{name}"), notes);
            }
        }
        (place @ Value::Null, moved) => *place = moved,
        (place, moved) if *place == moved || moved.is_null() => {}
        (place, moved) => notes.push(format!("`{key}` is {place} already, so `control.{key}: {moved}` is dropped")),
    }
}
