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

/// Reads by the letter of YAML 1.2, as DSH does: `1_000` is text, `<<` is a key like any other, and a value's later
/// lines must be indented.
pub fn parse_to_the_letter<T: serde::de::DeserializeOwned>(yaml: &str) -> Result<T, String> {
    let options = serde_saphyr::options! {
        strict_booleans: true,
        strict_indentation: true,
        allow_numeric_underscores: false,
        merge_keys: serde_saphyr::MergeKeyPolicy::AsOrdinary,
        non_finite_float_policy: serde_saphyr::NonFiniteFloatPolicy::PassThrough,
        with_snippet: false,
    };
    // DSH's parser is lenient in two things: control characters, and a closing bracket at the start of a line.
    let is_unprintable = |c: char| c.is_control() && !c.is_whitespace();
    let yaml = yaml.replace(is_unprintable, "\u{fffd}").replace("\n]", "\n ]").replace("\n}", "\n }");
    serde_saphyr::from_str_with_options(&yaml, options).map_err(|error| error.to_string())
}

/// The items of a list, each with its text as an item of a block list. That keeps tags such as DSH's `!!js`.
pub fn items(yaml: &str) -> Result<Vec<(Value, String)>, String> {
    let values = match parse(&yaml.replace("!!js", "!!str"))? {
        Value::Array(values) => values,
        Value::Null => Vec::new(),
        _ => return Err("expected lines that start with `- `".to_owned()),
    };
    let mut texts: Vec<String> = Vec::new();
    for line in yaml.lines() {
        if line == "-" || line.starts_with("- ") {
            texts.push(String::new());
        }
        if let Some(text) = texts.last_mut() {
            text.extend([line, "\n"]);
        }
    }
    if texts.len() != values.len() {
        texts = values.iter().map(|value| format!("- {value}\n")).collect();
    }
    Ok(values.into_iter().zip(texts).collect())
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
        if let Some(mapping) = file.document().and_then(|document| document.as_mapping()) {
            // A change that is left half made does not read as `wanted`, and is refused below.
            apply(&mapping, &current, wanted);
        }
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
            let holder: yaml_edit::Document = text.parse().ok()?;
            mapping.set(key.as_str(), holder.as_mapping()?.get("value")?);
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
