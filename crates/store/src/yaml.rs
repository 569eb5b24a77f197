//! YAML that people write too, so that a change must leave their comments and layout alone.

use serde_json::{Map, Value, json};
use yaml_edit::{Mapping, YamlFile};

/// Reads any YAML value. `yes` and `no` are text, as they are to DSH.
pub fn parse(yaml: &str) -> Result<Value, String> {
    let options = serde_saphyr::options! { strict_booleans: true, with_snippet: false };
    serde_saphyr::from_str_with_options(yaml, options).map_err(|error| error.to_string())
}

/// Reads a YAML map. An empty text is an empty map.
pub fn parse_map(yaml: &str) -> Result<Map<String, Value>, String> {
    match parse(yaml)? {
        Value::Object(map) => Ok(map),
        Value::Null => Ok(Map::new()),
        _ => Err("expected `key: value` lines".to_owned()),
    }
}

pub(crate) fn render(value: &impl serde::Serialize) -> String {
    serde_saphyr::to_string(value).expect("JSON values are valid YAML")
}

/// `yaml` with the fewest changes that make it read as `wanted`.
pub fn update(yaml: &str, wanted: &Map<String, Value>) -> Result<String, String> {
    let current = parse_map(yaml)?;
    let updated = if current.is_empty() {
        format!("{}\n{}", yaml.trim_end(), render(wanted)).trim_start().to_owned()
    } else {
        let file: YamlFile = yaml.parse().map_err(|error| format!("{error}"))?;
        file.document().and_then(|document| apply(&document.as_mapping()?, &current, wanted));
        file.to_string()
    };
    if parse_map(&updated).is_ok_and(|read| read == *wanted) {
        return Ok(updated);
    }
    Err("its YAML is laid out in a way that cannot be changed safely".to_owned())
}

fn apply(mapping: &Mapping, current: &Map<String, Value>, wanted: &Map<String, Value>) -> Option<()> {
    for key in current.keys().filter(|key| !wanted.contains_key(*key)) {
        mapping.remove(key.as_str());
    }
    for (key, value) in wanted.iter().filter(|(key, value)| current.get(*key) != Some(value)) {
        if let (Some(Value::Object(current)), Value::Object(wanted)) = (current.get(key), value) {
            apply(&mapping.get_mapping(key.as_str())?, current, wanted)?;
        } else {
            // JSON's spelling of a scalar is YAML too, and fits on its line in any layout.
            let is_block = value.is_object() || value.is_array();
            let text = if is_block { render(&json!({ "value": value })) } else { format!("value: {value}\n") };
            mapping.set(key.as_str(), text.parse::<yaml_edit::Document>().ok()?.as_mapping()?.get("value")?);
        }
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_outlive_an_update() {
        let wanted = json!({ "a": "x: y", "b": { "c": 2, "e": true }, "list": [{ "id": "r", "tools": ["bash"] }] });
        for yaml in ["# mine\na: >\n  long\n  text\nb:\n  c: 1\n  d: 1\n", "# mine\nb: {c: 1}", "# mine"] {
            assert!(update(yaml, wanted.as_object().unwrap()).unwrap().starts_with("# mine\n"), "{yaml}");
        }
    }
}
