//! Files and folders that only their owner can read. On Windows they take the rights of the folder that they lie in.

use std::fs::{DirBuilder, File, OpenOptions};
use std::io;
use std::path::Path;

#[cfg(unix)]
pub(crate) const FILE_MODE: u32 = 0o600;

/// Makes `folder`, and those above it that are missing. A folder that exists is left as it is.
pub fn create_folder(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// Options that open a file for writing, and create it if it is missing.
pub fn file_options() -> OpenOptions {
    let mut options = File::options();
    options.create(true).truncate(false).write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, FILE_MODE);
    options
}

/// Takes the rights of others from `top` and all below it, and follows no link.
///
/// If `top` is private already, no one else can reach what it holds, and this costs one look. What cannot be changed,
/// as on a disk that is read-only or has no modes, is left as it is.
#[cfg(unix)]
pub fn tighten(top: &Path) {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::PermissionsExt;

    const OTHERS: u32 = 0o077;
    let open_mode = |path: &Path| {
        let mode = path.symlink_metadata().ok().filter(|file| !file.is_symlink())?.permissions().mode();
        (mode & OTHERS != 0).then_some(mode)
    };
    let close = |path: &Path| {
        open_mode(path).is_some_and(|mode| fs::set_permissions(path, Permissions::from_mode(mode & !OTHERS)).is_ok())
    };
    // A disk without modes accepts the change and forgets it, and would be walked every time.
    if close(top) && open_mode(top).is_none() {
        for entry in walkdir::WalkDir::new(top).min_depth(1).into_iter().flatten() {
            close(entry.path());
        }
    }
}

/// There are no modes to change here.
#[cfg(not(unix))]
pub fn tighten(_: &Path) {}
