//! What a command remembers between runs, as JSON with a format version.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

const FORMAT: u64 = 1;
const MAX_BYTES: u64 = 256 << 20;

pub(crate) fn load<T: DeserializeOwned + Default>(file: &Path) -> Result<T> {
    if !file.exists() {
        return Ok(T::default());
    }
    let advice = || format!("{} is damaged; delete it to start afresh", file.display());
    let mut stored: Value = serde_json::from_str(&store::read_text(file, MAX_BYTES)?).with_context(advice)?;
    ensure!(
        stored["format"].as_u64().with_context(advice)? <= FORMAT,
        "{} was written by a newer Steersman",
        file.display()
    );
    serde_json::from_value(stored["state"].take()).with_context(advice)
}

pub(crate) fn save(file: &Path, state: &impl Serialize) -> Result<()> {
    Ok(store::write_private(file, json!({ "format": FORMAT, "state": state }).to_string())?)
}
