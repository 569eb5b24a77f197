//! Laying the user's settings over the defaults, one key at a time, so that one bad key costs only itself.

use std::collections::HashMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use trace::redact;
use trace::text::one_line;

use crate::{Config, retired, schema};

/// Where a setting's value came from. Later sources win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    /// Built in.
    Default,
    /// `config.yaml`.
    File,
    /// The plugin's row in DSH's own configuration. No other host has one.
    Row,
    /// An environment variable.
    Environment,
    /// What stands in for a setting that cannot be read.
    Fallback,
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Default => "default",
            Self::File => "config.yaml",
            Self::Row => "the plugin's row",
            Self::Environment => "the environment",
            Self::Fallback => "the fallback",
        })
    }
}

/// One setting as it is in force.
#[derive(Debug, Serialize)]
pub struct Setting {
    /// Its dotted key.
    pub key: String,
    /// Its value.
    pub value: Value,
    /// Where the value came from.
    pub source: Source,
}

/// The config in force, and what was wrong with its sources.
#[derive(Debug)]
pub struct Settings {
    /// The result.
    pub config: Config,
    /// Keys that were ignored, each with its value and the rule that it broke. While there are any, nothing may be
    /// erased or archived by a setting.
    pub errors: Vec<String>,
    /// Settings that are valid, and probably not what the user meant.
    pub warnings: Vec<String>,
    /// Each ignored value, with the key that it was probably meant for.
    pub(crate) rejected: Vec<(String, Value)>,
    /// What holds in place of the settings that have errors, in words.
    pub(crate) in_force: String,
    tree: Value,
    sources: HashMap<String, Source>,
}

impl Default for Settings {
    fn default() -> Self {
        let config = Config::default();
        Self {
            tree: json!(config),
            config,
            errors: Vec::new(),
            warnings: Vec::new(),
            rejected: Vec::new(),
            in_force: String::new(),
            sources: HashMap::new(),
        }
    }
}

impl Settings {
    /// Every setting, with its source.
    pub fn list(&self) -> Vec<Setting> {
        let setting = |(key, _): (String, _)| Setting {
            value: self.value(&key),
            source: self.sources.get(&key).copied().unwrap_or(Source::Default),
            key,
        };
        schema::settings().into_iter().map(setting).collect()
    }

    pub(crate) fn value(&self, key: &str) -> Value {
        self.tree.pointer(&pointer(key)).cloned().unwrap_or_default()
    }

    pub(crate) fn is_set(&self, key: &str) -> bool {
        self.sources.contains_key(key)
    }

    /// Sets `key` if `value` is valid. If it is not, the user has been told of the error that it came from.
    pub(crate) fn stand_in(&mut self, key: &str, value: &Value) {
        let schema = key.split('.').fold(schema::json_schema(), |section, name| &section["properties"][name]);
        if self.set(key, schema, value).is_ok() {
            self.sources.insert(key.to_owned(), Source::Fallback);
        }
    }

    /// Lays one source over the settings so far. Maps merge and lists replace.
    pub fn lay(&mut self, source: Source, layer: &Value) {
        if !layer.as_object().is_some_and(Map::is_empty) && !layer.is_null() {
            self.lay_key(source, "", schema::json_schema(), layer);
        }
    }

    fn lay_key(&mut self, source: Source, key: &str, schema: &Value, value: &Value) {
        match (schema::section(schema), value) {
            // A key with nothing after it, as when every line below it is commented out.
            (_, Value::Null) => {}
            (Some(known), Value::Object(entries)) => {
                for (name, value) in entries {
                    let key = if key.is_empty() { name.clone() } else { format!("{key}.{name}") };
                    match known.get(name) {
                        Some(schema) => self.lay_key(source, &key, schema, value),
                        // Nothing is lost by ignoring it, so it need not hold up upkeep as an error does.
                        None if retired::DROPPED.contains(&key.as_str()) => self.warnings.push(format!(
                            "{source}: `{key}` has no effect; delete it, as `steersman migrate` does in config.yaml"
                        )),
                        None => self.reject(source, &key, value, &unknown(&key)),
                    }
                }
            }
            (Some(known), Value::Bool(_) | Value::String(_)) if known.contains_key("enabled") => {
                self.lay_key(source, key, schema, &json!({ "enabled": value }));
            }
            (Some(_), _) => self.reject(source, key, value, "expected a map of settings"),
            (None, _) => {
                let meant = schema::as_meant(schema, value).unwrap_or_else(|| value.clone());
                match self.set(key, schema, &meant) {
                    Ok(()) => _ = self.sources.insert(key.to_owned(), source),
                    Err(rule) => self.reject(source, key, value, &rule),
                }
            }
        }
    }

    fn set(&mut self, key: &str, schema: &Value, value: &Value) -> Result<(), String> {
        let expected = || format!("expected {}", schema::rule(schema));
        if !schema::in_range(schema, value) {
            return Err(expected());
        }
        let mut tree = self.tree.clone();
        *tree.pointer_mut(&pointer(key)).ok_or_else(expected)? = value.clone();
        // Within a list, only the type itself can say which entry is wrong.
        let explain = |error: serde_json::Error| {
            if value.is_array() && schema["type"] == "array" { error.to_string() } else { expected() }
        };
        self.config = Config::deserialize(&tree).map_err(explain)?;
        self.tree = tree;
        Ok(())
    }

    fn reject(&mut self, source: Source, key: &str, value: &Value, rule: &str) {
        let setting = one_line(&redact(&format!("{key}: {value}")), 120);
        self.errors.push(format!("{source}: `{setting}`: {rule}"));
        self.rejected.extend(nearest(key).map(|meant| (meant, value.clone())));
    }
}

fn pointer(key: &str) -> String {
    format!("/{}", key.replace('.', "/"))
}

/// The setting that `key` is most like, if it is like any. A section stands for its switch.
fn nearest(key: &str) -> Option<String> {
    let likeness = |known: &String| {
        let like = |known: &str| strsim::normalized_damerau_levenshtein(&key.to_lowercase(), &known.to_lowercase());
        like(known).max(known.strip_suffix(".enabled").map_or(0.0, like))
    };
    let known = schema::settings().into_iter().map(|(known, _)| known);
    known.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|nearest| likeness(nearest) > 0.6)
}

fn unknown(key: &str) -> String {
    if let Some(successor) = retired::successor(key) {
        return format!("move it to the top level as `{successor}`, as `steersman migrate` does in config.yaml");
    }
    match nearest(key) {
        Some(nearest) if nearest == key => {
            "unknown key; write the part after the dot on an indented line of its own".to_owned()
        }
        Some(nearest) => format!("unknown key; did you mean `{nearest}`?"),
        None => "unknown key; `steersman config` lists them all".to_owned(),
    }
}
