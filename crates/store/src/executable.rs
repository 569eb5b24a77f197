//! Which files may be run. Windows goes by their names, so there this does nothing.

use std::io;
use std::path::Path;

/// If `model` may be run, lets whoever can read `file` run that.
#[cfg(unix)]
pub fn copy(model: &Path, file: &Path) -> io::Result<()> {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::PermissionsExt;

    if !model.symlink_metadata().is_ok_and(|model| model.is_file() && model.permissions().mode() & 0o100 != 0) {
        return Ok(());
    }
    let mode = file.metadata()?.permissions().mode();
    fs::set_permissions(file, Permissions::from_mode(mode | (mode & 0o444) >> 2))
}

/// There are no modes to copy here.
#[cfg(not(unix))]
pub fn copy(_: &Path, _: &Path) -> io::Result<()> {
    Ok(())
}
