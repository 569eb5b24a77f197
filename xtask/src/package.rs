//! The npm package: the adapter as JavaScript, and the binary for this machine.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};
use std::{env, fs};

use anyhow::{Context, Result};

use crate::run::{Run, cargo, empty, repository, script, tool};

/// Which binary a package holds.
#[derive(Clone, Copy)]
pub(crate) enum Build {
    /// For the tests and the demo. The unit tests have compiled it already, where a release would double the wait.
    Debug,
    /// What `cargo install` builds, for the benchmarks and an installation from source.
    Release,
    /// Optimised as a whole, which takes twice as long, for a tarball that others install.
    Dist,
}

/// Writes the tarball and returns its path.
pub(crate) fn pack(build: Build) -> Result<PathBuf> {
    let folder = repository(match build {
        Build::Debug => "target/debug",
        Build::Release | Build::Dist => "target",
    });
    let stage = folder.join("package");
    empty(&stage)?;
    build_into(&stage, build)?;
    // The tarball is built already, so it must not ask to run a script.
    let manifest = fs::read_to_string(repository("package.json"))?;
    let manifest: String = manifest.split_inclusive('\n').filter(|line| !line.contains("\"prepare\"")).collect();
    fs::write(stage.join("package.json"), manifest)?;
    for file in ["cordis.patch.yml", "README.md", "README.zh.md", "LICENSE"] {
        fs::copy(repository(file), stage.join(file)).with_context(|| format!("cannot copy {file}"))?;
    }
    for folder in [".claude-plugin", "marketplace"] {
        copy_folder(&repository(folder), &stage.join(folder))?;
    }
    script("npm").args(["pack", "--silent"]).current_dir(&stage).stdout(std::process::Stdio::null()).run()?;
    let tarball = folder.join("dsh-steersman.tgz");
    fs::rename(stage.join(format!("dsh-steersman-{}.tgz", env!("CARGO_PKG_VERSION"))), &tarball)?;
    Ok(tarball)
}

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    for entry in walkdir::WalkDir::new(from) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() { fs::create_dir_all(copy)? } else { _ = fs::copy(entry.path(), copy)? }
    }
    Ok(())
}

/// Puts the two built parts where `package.json` expects them below `root`.
pub(crate) fn build_into(root: &Path, build: Build) -> Result<()> {
    place_binary(root, &compile(build)?)?;
    tool("tsc")?.arg("--outDir").arg(root.join("plugin/dist")).run()
}

/// Builds the binary and returns its path.
pub(crate) fn compile(build: Build) -> Result<PathBuf> {
    let (profile, built) = match build {
        Build::Debug => ("dev", "target/debug"),
        Build::Release => ("release", "target/release"),
        Build::Dist => ("dist", "target/dist"),
    };
    cargo().args(["build", "--locked", "--profile", profile, "--package", "steersman"]).run()?;
    Ok(repository(built).join(format!("steersman{EXE_SUFFIX}")))
}

/// Copies `binary` to where the adapter below `root` looks for it.
pub(crate) fn place_binary(root: &Path, binary: &Path) -> Result<()> {
    let folder = root.join("bin").join(node_platform());
    let copy = folder.join(format!("steersman{EXE_SUFFIX}"));
    let binary = fs::canonicalize(binary).with_context(|| format!("cannot find {}", binary.display()))?;
    // A file that is copied onto itself is emptied.
    if !fs::canonicalize(&copy).is_ok_and(|copy| copy == binary) {
        fs::create_dir_all(&folder)?;
        fs::copy(binary, copy)?;
    }
    Ok(())
}

/// This machine as Node names it, which is how the adapter looks for its binary.
fn node_platform() -> String {
    let os = OS.replace("macos", "darwin").replace("windows", "win32");
    format!("{os}-{}", ARCH.replace("x86_64", "x64").replace("aarch64", "arm64"))
}

pub(crate) fn install(profile: &str) -> Result<()> {
    let tarball = pack(Build::Release)?;
    let home = env::var_os("DSH_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".dsh")))
        .context("set DSH_HOME")?;
    // The profile goes on referring to the tarball, so it must survive `cargo clean`. And pnpm takes a path that it
    // has seen for a package that it has, so each build needs a name of its own.
    let folder = std::path::absolute(home)?.join("steersman/packages").join(profile);
    let earlier: Vec<_> = fs::read_dir(&folder).into_iter().flatten().flatten().collect();
    let kept = folder.join(format!("dsh-steersman-{}.tgz", SystemTime::now().duration_since(UNIX_EPOCH)?.as_millis()));
    fs::create_dir_all(&folder)?;
    fs::copy(tarball, &kept)?;
    // Your `dsh`, with our pnpm in reach in case you have none.
    let (system, ours) =
        (env::var_os("PATH").unwrap_or_default(), tool("pnpm").map(|_| repository("target/tools/node_modules/.bin"))?);
    let path = env::join_paths(env::split_paths(&system).chain([ours]))?;
    let mut dsh = script("dsh");
    dsh.env("PATH", path).args(["plugin", "--profile", profile, "add"]).arg(&kept).run()?;
    earlier.iter().try_for_each(|old| fs::remove_file(old.path()))?;
    println!("Installed in the {profile} profile. Restart DSH, then type /steersman.");
    Ok(())
}
