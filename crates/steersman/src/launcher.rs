//! A script at a fixed path that runs the binary, whose own path may change with every upgrade.
//!
//! It knows the home too, since a host need not pass its environment on to an MCP server.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use store::Home;

pub(crate) fn path(home: &Home) -> PathBuf {
    home.own("bin").join(if cfg!(windows) { "steersman.cmd" } else { "steersman" })
}

/// The launcher as a host's settings name it.
pub(crate) fn command(home: &Home) -> Result<String> {
    let path = path(home);
    path.to_str().map(String::from).with_context(|| format!("{} is not UTF-8; set DSH_HOME", path.display()))
}

/// Points the launcher at the running binary.
pub(crate) fn keep_current(home: &Home) -> Result<()> {
    let (path, script) = (path(home), script(&lasting_binary(home)?, home.root()));
    if std::fs::read_to_string(&path).ok().as_ref() != Some(&script) {
        store::write_private(&path, script)?;
    }
    #[cfg(unix)]
    std::fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    Ok(())
}

/// Whether we run from the cache of `npx`, which npm may empty at any time and which is not on the user's `PATH`.
pub(crate) fn runs_from_npx() -> bool {
    std::env::current_exe().is_ok_and(|binary| binary.iter().any(|part| part == "_npx"))
}

/// The running binary, or a copy of it in the home if it will not stay where it is.
fn lasting_binary(home: &Home) -> Result<PathBuf> {
    let running = std::env::current_exe()?;
    if !runs_from_npx() {
        return Ok(running);
    }
    let copy = home.own("native").join(format!("steersman{}", std::env::consts::EXE_SUFFIX));
    store::write_private(&copy, std::fs::read(&running)?)?;
    std::fs::set_permissions(&copy, running.metadata()?.permissions())?;
    Ok(copy)
}

fn script(binary: &Path, home: &Path) -> String {
    if cfg!(windows) {
        let escape = |path: &Path| path.to_string_lossy().replace('%', "%%");
        let (binary, home) = (escape(binary), escape(home));
        return format!(
            "@chcp 65001 >nul\r\n@setlocal\r\n@if not defined DSH_HOME set \"DSH_HOME={home}\"\r\n@\"{binary}\" %*\r\n"
        );
    }
    let quote = |path: &Path| format!("'{}'", path.to_string_lossy().replace('\'', r"'\''"));
    let (binary, home) = (quote(binary), quote(home));
    format!(
        "#!/bin/sh\n[ -n \"$DSH_HOME\" ] || export DSH_HOME={home}\n[ -x {binary} ] && exec {binary} \"$@\"\n\
         echo 'Steersman is not running: its program has gone. Install it again, run `steersman connect`, and start a new session.' >&2\nexit 1\n"
    )
}
