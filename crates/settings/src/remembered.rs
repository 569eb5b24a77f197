//! What `config.yaml` said when it was last read without an error.

use serde_json::{Map, Value, json};
use store::Home;

const FILE: &str = "last-config.json";
const FORMAT: u64 = 1;
/// Aliases make a YAML file larger as JSON.
const MAX_BYTES: u64 = 16 << 20;

/// The remembered settings, unless there are none that this version can read.
pub(crate) fn read(home: &Home) -> Option<Value> {
    let mut stored = stored(home).filter(|stored| stored["format"] == FORMAT)?;
    Some(stored["settings"].take()).filter(|settings| settings.as_object().is_some_and(|keys| !keys.is_empty()))
}

/// Remembers `settings`. Every hook comes by here, so it writes only when they have changed.
pub(crate) fn keep(home: &Home, settings: &Map<String, Value>) -> store::Result<()> {
    let new = json!({ "format": FORMAT, "settings": settings });
    let is_due = match stored(home) {
        Some(old) => old != new && old["format"].as_u64().is_none_or(|format| format <= FORMAT),
        None => !settings.is_empty(),
    };
    if is_due { store::write_private(&home.own(FILE), new.to_string()) } else { Ok(()) }
}

fn stored(home: &Home) -> Option<Value> {
    serde_json::from_slice(&store::read_bytes(&home.own(FILE), MAX_BYTES).ok()?).ok()
}
