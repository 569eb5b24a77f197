//! Running programs, with the pinned Node tools first on the path.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

pub(crate) trait Run {
    /// Runs to the end, and fails unless the program succeeds.
    fn run(&mut self) -> Result<()>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let words: Vec<_> =
            [self.get_program()].into_iter().chain(self.get_args()).map(|word| word.to_string_lossy()).collect();
        let line = words.join(" ");
        let status = self.status().with_context(|| format!("cannot start `{line}`; is it installed?"))?;
        ensure!(status.success(), "`{line}` failed ({status})");
        Ok(())
    }
}

/// A path in the repository.
pub(crate) fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the repository").join(path)
}

pub(crate) fn cargo() -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(repository("")).env("CARGO_TARGET_DIR", repository("target"));
    command
}

/// A program that npm installed. On Windows those are batch files, which are not found by their bare name.
pub(crate) fn script(name: &str) -> Command {
    Command::new(if cfg!(windows) { format!("{name}.cmd") } else { name.to_owned() })
}

/// One of the tools pinned in `plugin/package.json`, to be run in `plugin/`. They bring their own Node, since DSH
/// needs a newer one than many systems have.
pub(crate) fn tool(name: &str) -> Result<Command> {
    let folder = repository("target/tools");
    let lock = fs::read_to_string(repository("plugin/package-lock.json"))?;
    once(&folder, &lock, || {
        for file in ["package.json", "package-lock.json"] {
            fs::copy(repository("plugin").join(file), folder.join(file))?;
        }
        script("npm")
            .args(["ci", "--no-audit", "--no-fund", "--loglevel=error"])
            .current_dir(&folder)
            .stdout(std::io::stderr())
            .run()
    })?;
    let system = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([folder.join("node_modules/.bin")].into_iter().chain(env::split_paths(&system)))?;
    let mut command = script(name);
    command.env("PATH", path).current_dir(repository("plugin"));
    Ok(command)
}

/// Fills `folder` by `fetch`, unless it was filled from the same `recipe` before.
pub(crate) fn once(folder: &Path, recipe: &str, fetch: impl FnOnce() -> Result<()>) -> Result<()> {
    let stamp = folder.join(".recipe");
    if fs::read_to_string(&stamp).is_ok_and(|done| done == recipe) {
        return Ok(());
    }
    eprintln!("Fetching into {}", folder.display());
    empty(folder)?;
    fetch()?;
    Ok(fs::write(stamp, recipe)?)
}

/// Makes `folder` exist and hold nothing.
pub(crate) fn empty(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(fs::create_dir_all(folder)?)
}
