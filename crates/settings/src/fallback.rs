//! What stands in for settings that cannot be read. The defaults would not do: they undo whatever the user tightened.

use serde_json::{Value, json};
use store::yaml;

use crate::layers::{Settings, Source};

/// These only ever weaken the guard. The broken edit may be the one that took them back, so they must be read anew.
const EXEMPTIONS: [&str; 3] = ["guard.enabled", "guard.unattended", "guard.disabledRules"];
const RULES: &str = "feedforward";
/// Each entry of these is a protection in itself, so one bad entry must not cost the others.
const PROTECTIONS: [&str; 2] = [RULES, "gates.checks"];

/// The values that send and learn nothing, for keys by which the user may have forbidden that.
fn cautious_values() -> [(&'static str, Value); 2] {
    [("backend", json!("local")), ("learning.enabled", json!(false))]
}

impl Settings {
    /// Takes from `standby`, a source that is out of date or only partly legible, each key that no other has set.
    pub(crate) fn fill_from(&mut self, standby: &Value) {
        let mut other = Self::default();
        other.lay(Source::Fallback, standby);
        other.keep_sound_protections();
        for setting in other.list() {
            let key = setting.key.as_str();
            if setting.source == Source::Default || self.is_set(key) || EXEMPTIONS.contains(&key) {
                continue;
            }
            if PROTECTIONS.contains(&key) {
                self.add_protections(key, &setting.value);
            } else {
                self.stand_in(key, &setting.value);
            }
        }
    }

    /// Puts in force the sound entries of each list of protections that was rejected, or whose key was misspelt.
    pub(crate) fn keep_sound_protections(&mut self) {
        for (key, entries) in self.rejected.clone() {
            if PROTECTIONS.contains(&key.as_str()) {
                self.add_protections(&key, &entries);
            }
        }
    }

    /// Takes the cautious value for each key in doubt that nothing has set, and returns those as `key: value`.
    pub(crate) fn be_cautious(&mut self, doubts_all: bool) -> Vec<String> {
        let mut taken = Vec::new();
        for (key, value) in cautious_values() {
            let is_doubted = doubts_all || self.rejected.iter().any(|(meant, _)| meant == key);
            if is_doubted && !self.is_set(key) {
                self.stand_in(key, &value);
                taken.push(format!("{key}: {value}"));
            }
        }
        taken
    }

    fn add_protections(&mut self, key: &str, entries: &Value) {
        let protects = |entry: &&Value| key != RULES || entry["action"]["strategy"] == "dry-run+confirm";
        for entry in entries.as_array().into_iter().flatten().filter(protects) {
            let mut list = self.value(key).as_array().cloned().unwrap_or_default();
            if !list.contains(entry) {
                list.push(entry.clone());
                self.stand_in(key, &list.into());
            }
        }
    }
}

/// The top-level keys of a text that is not YAML as a whole, as far as each is YAML by itself.
pub(crate) fn legible_part(text: &str) -> Value {
    let mut blocks = vec![String::new()];
    for line in text.split_inclusive('\n') {
        match blocks.last_mut() {
            Some(block) if !line.starts_with(char::is_alphabetic) => block.push_str(line),
            _ => blocks.push(line.to_owned()),
        }
    }
    Value::Object(blocks.iter().filter_map(|block| yaml::parse_map(block).ok()).flatten().collect())
}
