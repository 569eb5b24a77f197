//! A tool's arguments: their schema, and reading them.

use hosts::offer::Tool;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde::de::DeserializeOwned;
use serde_json::Value;

pub(super) fn tool<Arguments: JsonSchema>(name: &'static str, description: &'static str) -> Tool {
    let mut settings = SchemaSettings::draft07();
    settings.inline_subschemas = true;
    settings.meta_schema = None;
    let generator = settings.with_transform(RecursiveTransform(plain)).into_generator();
    Tool { name, description, parameters: generator.into_root_schema_for::<Arguments>().to_value() }
}

/// Cuts a schema down to what every provider accepts. Each character is sent with every request.
fn plain(schema: &mut Schema) {
    for keyword in ["title", "format", "minimum", "maximum", "default"] {
        schema.remove(keyword);
    }
    if let Some(Value::Array(choices)) = schema.get_mut("enum") {
        choices.retain(|choice| !choice.is_null());
    }
    if let Some(Value::Array(types)) = schema.get("type") {
        schema.insert("type".to_owned(), types[0].clone());
    }
}

/// A host need not check the arguments against the schema, so we do.
pub(super) fn parse<T: DeserializeOwned>(arguments: Value) -> Result<T, String> {
    let arguments = if arguments.is_null() { Value::Object(Default::default()) } else { arguments };
    serde_path_to_error::deserialize(arguments).map_err(|error| format!("Invalid arguments: {error}"))
}

/// An argument that the chosen action cannot do without.
pub(super) fn required<T>(argument: Option<T>, name: &str) -> Result<T, String> {
    argument.ok_or_else(|| format!("This action needs `{name}`."))
}
