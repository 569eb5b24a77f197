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
    pub(crate) folder: PathBuf,
    /// The names of its packages.
    pub(crate) plugins: Vec<String>,
}

/// An entry of a patch file, whether it overrides a row or inserts one.
pub(crate) struct Row {
    pub(crate) file: PathBuf,
    pub(crate) id: String,
    pub(crate) config: Value,
}

pub(crate) fn all(home: &Home) -> Vec<Profile> {
    let profile = |entry: fs::DirEntry| {
        let manifest: Value =
            serde_json::from_str(&store::read_text(&entry.path().join("package.json"), MAX_BYTES).ok()?).ok()?;
        let plugins =
            manifest["dependencies"].as_object().into_iter().flat_map(|plugins| plugins.keys().cloned()).collect();
        Some(Profile { name: entry.file_name().to_string_lossy().into_owned(), folder: entry.path(), plugins })
    };
    let mut profiles: Vec<_> =
        fs::read_dir(home.root().join("profiles")).into_iter().flatten().flatten().filter_map(profile).collect();
    profiles.sort_by(|a, b| a.name.cmp(&b.name));
    profiles
}

/// The rows of each profile's patch file, and then those of the home's, which DSH lays on top.
pub(crate) fn rows(home: &Home) -> Result<Vec<Row>> {
    let folders = all(home).into_iter().map(|profile| profile.folder).chain([home.root().to_owned()]);
    let files = folders.map(|folder| folder.join(PATCH)).filter(|file| file.exists());
    Ok(files.map(|file| rows_in(&file)).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

fn rows_in(file: &Path) -> Result<Vec<Row>> {
    let patch = yaml::parse(&store::read_text(file, MAX_BYTES)?)
        .map_err(|error| anyhow!("{} is not valid YAML: {error}", file.display()))?;
    let entries = patch.as_array().into_iter().flatten();
    let rows = entries.flat_map(|entry| entry["insert"].as_array().map_or(std::slice::from_ref(entry), Vec::as_slice));
    let row = |row: &Value| {
        Some(Row { file: file.to_owned(), id: row["id"].as_str()?.to_owned(), config: row["config"].clone() })
    };
    Ok(rows.filter_map(row).collect())
}
