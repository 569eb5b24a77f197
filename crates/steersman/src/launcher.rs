//! A script at a fixed path that runs the plugin's binary, whose own path changes with every upgrade.

use std::path::{Path, PathBuf};

use store::Home;

pub(crate) fn path(home: &Home) -> PathBuf {
    home.own("bin").join(if cfg!(windows) { "steersman.cmd" } else { "steersman" })
}

/// Points the launcher at the running binary. The plugin works without it, and `doctor` says when it is missing.
pub(crate) fn keep_current(home: &Home) -> Option<()> {
    let (path, script) = (path(home), script(&std::env::current_exe().ok()?, home.root()));
    if std::fs::read_to_string(&path).ok().as_ref() != Some(&script) {
        store::write(&path, script).ok()?;
    }
    #[cfg(unix)]
    std::fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755)).ok()?;
    Some(())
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
    format!("#!/bin/sh\n[ -n \"$DSH_HOME\" ] || export DSH_HOME={}\nexec {} \"$@\"\n", quote(home), quote(binary))
}
