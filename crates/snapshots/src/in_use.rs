//! Which files a running program has open. Replacing one would lose all that the program writes from then on.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::name::Name;

/// Those of `names` that are open for writing, and the databases that are open at all.
pub(crate) fn among(working_copy: &Path, names: impl Iterator<Item = Name>) -> HashSet<Name> {
    let files: HashMap<_, _> = names.map(|name| (name.at(working_copy), name)).collect();
    let counts = |(path, writes): (PathBuf, bool)| files.get(&path).filter(|name| writes || name.is_private()).cloned();
    open_files(&files).into_iter().filter_map(counts).collect()
}

/// Each with whether it is open for writing.
#[cfg(target_os = "linux")]
fn open_files(files: &HashMap<PathBuf, Name>) -> Vec<(PathBuf, bool)> {
    use std::fs;
    use std::os::unix::fs::MetadataExt;

    let listing = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let descriptors = listing("/proc".into()).flat_map(|process| listing(process.join("fd")));
    let opened = |descriptor: PathBuf| {
        let path = fs::read_link(&descriptor).ok().filter(|path| files.contains_key(path))?;
        Some((path, descriptor.symlink_metadata().ok()?.mode() & 0o200 != 0))
    };
    // A process of another user or in a container hides its files, and not its locks. Those go by `DEVICE:INODE`.
    let locks = fs::read_to_string("/proc/locks").unwrap_or_default();
    let inode = |word: &str| word.rsplit_once(':')?.1.parse::<u64>().ok();
    let locked: HashSet<_> = locks.split_whitespace().filter_map(inode).collect();
    let is_locked =
        |path: &&PathBuf| files[*path].is_private() && path.metadata().is_ok_and(|it| locked.contains(&it.ino()));
    descriptors.filter_map(opened).chain(files.keys().filter(is_locked).map(|path| (path.clone(), true))).collect()
}

#[cfg(all(unix, not(target_os = "linux")))]
fn open_files(_: &HashMap<PathBuf, Name>) -> Vec<(PathBuf, bool)> {
    let listed = std::process::Command::new("lsof").args(["-w", "-n", "-P", "-Fan"]).output();
    let listed = listed.map(|done| done.stdout).unwrap_or_default();
    let (mut files, mut writes) = (Vec::new(), false);
    for line in listed.split(|byte| *byte == b'\n') {
        match line {
            [b'a', access] => writes = matches!(access, b'w' | b'u'),
            [b'n', path @ ..] => files.push((Name(path.to_vec()).path(), writes)),
            _ => {}
        }
    }
    files
}

#[cfg(windows)]
fn open_files(files: &HashMap<PathBuf, Name>) -> Vec<(PathBuf, bool)> {
    use std::os::windows::fs::OpenOptionsExt;

    const SHARE_READING: u32 = 1;
    const SHARING_VIOLATION: i32 = 32;
    let is_open = |path: &&PathBuf| {
        let opened = std::fs::File::options().read(true).share_mode(SHARE_READING).open(path);
        opened.is_err_and(|error| error.raw_os_error() == Some(SHARING_VIOLATION))
    };
    files.keys().filter(is_open).map(|path| (path.clone(), true)).collect()
}
