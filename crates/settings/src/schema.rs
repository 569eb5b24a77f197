//! What the config structs say about each key: its type, its range and its meaning.

use std::fmt::Write;
use std::sync::LazyLock;

use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use crate::Config;

/// The JSON Schema of `config.yaml`, with each key's default.
pub fn json_schema() -> &'static Value {
    static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
        let generator = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true).into_generator();
        let mut schema = generator.into_root_schema_for::<Config>().to_value();
        complete(&mut schema, &json!(Config::default()));
        schema
    });
    &SCHEMA
}

/// Every key is optional to the user, although the structs always hold a value for it.
fn complete(schema: &mut Value, default: &Value) {
    let Some(keys) = schema.get_mut("properties").and_then(Value::as_object_mut) else {
        schema["default"] = default.clone();
        return;
    };
    for (key, schema) in keys {
        complete(schema, &default[key]);
    }
    schema["required"] = json!([]);
    schema["additionalProperties"] = false.into();
}

/// The keys of a section, or `None` if `schema` describes a single setting.
pub(crate) fn section(schema: &Value) -> Option<&Map<String, Value>> {
    schema["properties"].as_object()
}

/// Every setting's dotted key and schema, in the order of the structs.
pub(crate) fn settings() -> Vec<(String, &'static Value)> {
    fn collect(prefix: &str, schema: &'static Value, found: &mut Vec<(String, &'static Value)>) {
        match section(schema) {
            Some(keys) => keys.iter().for_each(|(key, schema)| collect(&format!("{prefix}.{key}"), schema, found)),
            None => found.push((prefix[1..].to_owned(), schema)),
        }
    }
    let mut found = Vec::new();
    collect("", json_schema(), &mut found);
    found
}

/// What a text stands for where `schema` wants a number, a switch or one of a few words: `"2"`, `Off`, `WARN`.
pub(crate) fn as_meant(schema: &Value, value: &Value) -> Option<Value> {
    let word = value.as_str()?.trim().to_lowercase();
    match schema["type"].as_str()? {
        "integer" | "number" => word.parse().ok().map(Value::Number),
        "boolean" if trace::listed("true yes on", &word) => Some(true.into()),
        "boolean" if trace::listed("false no off", &word) => Some(false.into()),
        _ => schema["enum"].as_array()?.iter().find(|choice| **choice == word).cloned(),
    }
}

/// Whether a number lies in the range of `schema`. Anything else is for the type to judge.
pub(crate) fn in_range(schema: &Value, value: &Value) -> bool {
    let Some(number) = value.as_f64() else { return true };
    let (min, max) = (schema["minimum"].as_f64(), schema["maximum"].as_f64());
    min.is_none_or(|min| number >= min) && max.is_none_or(|max| number <= max)
}

/// What a value must be, as in "expected a whole number from 0 to 10".
pub(crate) fn rule(schema: &Value) -> String {
    if let Some(choices) = schema["enum"].as_array() {
        return format!("one of {}", choices.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(", "));
    }
    let range = match (schema["minimum"].as_f64(), schema["maximum"].as_f64()) {
        (Some(min), Some(max)) => format!(" from {min} to {max}"),
        (Some(min), None) => format!(" from {min} up"),
        _ => String::new(),
    };
    match schema["type"].as_str() {
        Some("boolean") => "true or false".to_owned(),
        Some("integer") => format!("a whole number{range}"),
        Some("number") => format!("a number{range}"),
        Some("array") if schema["items"]["type"] == "string" => "a list of texts".to_owned(),
        Some("array") => "a list".to_owned(),
        Some("object") => "a map".to_owned(),
        _ => "text".to_owned(),
    }
}

/// A Markdown table of every setting.
pub fn reference() -> String {
    let mut table = "| key | value | default | meaning |\n|---|---|---|---|\n".to_owned();
    for (key, schema) in settings() {
        let meaning = schema["description"].as_str().unwrap_or_default().replace('\n', " ");
        let default = schema["default"].to_string().replace("\",\"", "\", \"");
        let _ = writeln!(table, "| `{key}` | {} | `{default}` | {meaning} |", rule(schema));
    }
    table
}
