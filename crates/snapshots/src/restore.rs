//! Putting one version of a file back on the disk.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use crate::git::{LINK_MODE, Repository};
use crate::name::Name;
use crate::objects::Objects;
use crate::state::{Stamp, Version};

const GIT_TIME: Duration = Duration::from_secs(10);

/// A version with its content at hand.
pub(crate) enum Content {
    Absent,
    File { bytes: Vec<u8>, mode: u32 },
    Link(Name),
}

impl Content {
    /// Fetches a version, if it can still be had.
    pub(crate) fn of(version: &Version, name: &Name, root: &Path, objects: &Objects) -> Option<Self> {
        Some(match version {
            Version::Absent => Self::Absent,
            Version::Kept { object, mode, .. } => Self::File { bytes: objects.get(object)?, mode: *mode },
            Version::Link(target) => Self::Link(target.clone()),
            Version::Committed { repository, blob, mode } => {
                let git = Repository::at(repository.at(root), Instant::now() + GIT_TIME);
                let bytes = git.content(blob, *mode, &name.below(repository)?)?;
                // Git knows only whether a file may be run, so the rest of the mode stays as it is.
                let present = name.at(root).symlink_metadata().ok().filter(fs::Metadata::is_file);
                let plain = present.map_or(0o644, |file| Stamp::of(&file).mode) & !0o111;
                match *mode {
                    LINK_MODE => Self::Link(Name(bytes)),
                    // Whoever may read it may run it.
                    mode if mode & 0o100 != 0 => Self::File { bytes, mode: plain | (plain & 0o444) >> 2 },
                    _ => Self::File { bytes, mode: plain },
                }
            }
            Version::Unkept { .. } => return None,
        })
    }

    /// Whether the disk has this already.
    pub(crate) fn is_at(&self, name: &Name, root: &Path) -> bool {
        let path = name.at(root);
        let present = path.symlink_metadata().ok().filter(|file| !file.is_dir() && name.is_reachable(root));
        match (self, present) {
            (Self::Absent, present) => present.is_none(),
            (Self::File { bytes, mode }, Some(file)) if file.is_file() && file.len() == bytes.len() as u64 => {
                Stamp::of(&file).mode == *mode && fs::read(path).is_ok_and(|found| found == *bytes)
            }
            (Self::Link(target), Some(_)) => fs::read_link(path).is_ok_and(|found| Name::of(found) == *target),
            _ => false,
        }
    }

    /// Writes it in one step, so that a kill leaves either the old file or the new one.
    pub(crate) fn put(&self, name: &Name, root: &Path) -> io::Result<()> {
        if !name.is_reachable(root) {
            return Err(io::Error::other("a link stands where its folder was"));
        }
        let path = name.at(root);
        let folder = path.parent().unwrap_or(root);
        let mut draft = tempfile::Builder::new();
        // The ending marks a draft that a kill leaves behind as disposable.
        draft.prefix(".steersman-").suffix(".tmp");
        let make_room = || {
            fs::create_dir_all(folder)?;
            // A file that is there is replaced by the rename, and a folder that holds anything makes that fail.
            let _ = remove_hollow(&path);
            io::Result::Ok(())
        };
        match self {
            Self::Absent => {
                fs::remove_file(&path)?;
                // A folder that still holds anything stays.
                let _ = name.folders().rev().try_for_each(|folder| fs::remove_dir(folder.at(root)));
                Ok(())
            }
            Self::File { bytes, mode } => {
                make_room()?;
                let mut file = draft.tempfile_in(folder)?;
                file.write_all(bytes)?;
                set_mode(file.as_file(), *mode)?;
                Ok(file.persist(&path).map(drop)?)
            }
            Self::Link(target) => {
                make_room()?;
                let link = draft.make_in(folder, |at| symlink(target.path(), at))?;
                Ok(link.persist(&path)?)
            }
        }
    }
}

/// Removes a folder that holds nothing but empty folders.
fn remove_hollow(path: &Path) -> io::Result<()> {
    if path.symlink_metadata()?.is_dir() {
        fs::read_dir(path)?.try_for_each(|child| remove_hollow(&child?.path()))?;
    }
    fs::remove_dir(path)
}

#[cfg(unix)]
use std::os::unix::fs::symlink;
#[cfg(windows)]
use std::os::windows::fs::symlink_file as symlink;

#[cfg(unix)]
fn set_mode(file: &fs::File, mode: u32) -> io::Result<()> {
    file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(mode))
}

#[cfg(not(unix))]
fn set_mode(file: &fs::File, mode: u32) -> io::Result<()> {
    let mut permissions = file.metadata()?.permissions();
    permissions.set_readonly(mode & 0o200 == 0);
    file.set_permissions(permissions)
}
