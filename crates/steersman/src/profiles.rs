//! What DSH's profiles say: which plugins each has, and the user's rows of settings.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use serde_json::Value;
use store::{Home, yaml};

const PATCH: &str = "cordis.patch.yml";
const MAX_BYTES: u64 = 1 << 20;

pub(crate) struct Profile {
    pub(crate) name: String,
    folder: PathBuf,
    /// The names of its packages.
    pub(crate) plugins: Vec<String>,
}

impl Profile {
    pub(crate) fn has_our_plugin(&self) -> bool {
        self.plugins.iter().any(|name| name == "dsh-steersman")
    }
}

/// An entry of a patch file, whether it overrides a row or inserts one.
pub(crate) struct Row {
    pub(crate) file: PathBuf,
    pub(crate) id: String,
    pub(crate) config: Value,
    /// The text after each `!!js` tag in the file.
    expressions: Vec<String>,
}

impl Profile {
    fn read(entry: &fs::DirEntry) -> Option<Self> {
        let folder = entry.path();
        let manifest = store::read_text(&folder.join("package.json"), MAX_BYTES).ok()?;
        let manifest: Value = serde_json::from_str(&manifest).ok()?;
        let plugins = manifest["dependencies"].as_object().map(|plugins| plugins.keys().cloned().collect());
        let name = entry.file_name().to_string_lossy().into_owned();
        Some(Self { name, folder, plugins: plugins.unwrap_or_default() })
    }

    pub(crate) fn package(&self, name: &str) -> PathBuf {
        self.folder.join("node_modules").join(name)
    }

    /// Whether the package `name` brings the row `id`, as a fork under another name does.
    pub(crate) fn provides(&self, name: &str, id: &str) -> bool {
        rows_in(&self.package(name).join(PATCH)).is_ok_and(|rows| rows.iter().any(|row| row.id == id))
    }
}

impl Row {
    /// Whether `value` is JavaScript, whose result only DSH can tell.
    pub(crate) fn computes(&self, value: &Value) -> bool {
        let start = value.as_str().and_then(|text| text.lines().next()).filter(|line| !line.is_empty());
        start.is_some_and(|start| self.expressions.iter().any(|expression| expression.starts_with(start)))
    }
}

pub(crate) fn all(home: &Home) -> Vec<Profile> {
    let Ok(entries) = fs::read_dir(home.root().join("profiles")) else { return Vec::new() };
    let mut profiles: Vec<_> = entries.flatten().filter_map(|entry| Profile::read(&entry)).collect();
    profiles.sort_by(|a, b| a.name.cmp(&b.name));
    profiles
}

/// The rows of the home's patch file, which DSH lets win, and then those of each profile's.
pub(crate) fn rows(home: &Home) -> Result<Vec<Row>> {
    let folders = [home.root().to_owned()].into_iter().chain(all(home).into_iter().map(|profile| profile.folder));
    let mut rows = Vec::new();
    for file in folders.map(|folder| folder.join(PATCH)).filter(|file| file.exists()) {
        rows.extend(rows_in(&file)?);
    }
    Ok(rows)
}

/// The rows of one file, the last first, since that one wins.
fn rows_in(file: &Path) -> Result<Vec<Row>> {
    let text = store::read_text(file, MAX_BYTES)?;
    let patch = yaml::parse(&text.replace("!!js", "!!str"))
        .map_err(|error| anyhow!("{} is not valid YAML: {error}", file.display()))?;
    let expressions: Vec<_> = text
        .split("!!js")
        .skip(1)
        .map(|rest| rest.trim_start_matches(|c: char| c.is_whitespace() || "|>-'\"".contains(c)).to_owned())
        .collect();
    let entries = patch.as_array().into_iter().flatten();
    let rows = entries.flat_map(|entry| entry["insert"].as_array().map_or(std::slice::from_ref(entry), Vec::as_slice));
    let row = |row: &Value| {
        Some(Row {
            file: file.to_owned(),
            id: row["id"].as_str()?.to_owned(),
            config: row["config"].clone(),
            expressions: expressions.clone(),
        })
    };
    Ok(rows.rev().filter_map(row).collect())
}
