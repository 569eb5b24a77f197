//! The dashboard's page. Its compiled scripts are committed, so that building the binary needs nothing but Cargo.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::run::{Run, repository, tool};

/// The page's folder, as seen from where the Node tools run.
const FOLDER: &str = "../crates/dashboard/page";

/// Checks the format, lints and compiles. Stale scripts are rewritten, and this fails once to say so.
pub(crate) fn check() -> Result<()> {
    let sources = ["src", "style.css", "index.html"].map(|name| format!("{FOLDER}/{name}"));
    tool("prettier")?.args(["--config", ".prettierrc.json", "--check"]).args(&sources).run()?;
    let mut lint = tool("oxlint")?;
    lint.args(["--deny-warnings", "--config", "plugin/.oxlintrc.json", "crates/dashboard/page/src"])
        .current_dir(repository(""))
        .run()?;
    let before = scripts()?;
    tool("tsc")?.args(["--project", FOLDER]).run()?;
    ensure!(scripts()? == before, "the page's scripts were out of date and have been rewritten; commit them");
    Ok(())
}

fn scripts() -> Result<BTreeMap<PathBuf, Vec<u8>>> {
    fs::read_dir(repository("crates/dashboard/page/dist"))?
        .flatten()
        .map(|file| Ok((file.path(), fs::read(file.path())?)))
        .collect()
}
