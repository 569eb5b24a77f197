//! The working copies that a live call reaches into.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use guard::View;
use jiff::Timestamp;
use snapshots::Snapshots;
use trace::{Call, path};
use workspace::Disk;

/// Each costs a look at its rules.
const MAX_OTHERS: usize = 4;

/// The disk as the guard sees it from a working copy of `project`.
pub fn disk<'a>(snapshots: &'a Snapshots, working_copy: &Path, project: &str, now: Timestamp) -> Disk<'a> {
    Disk::default()
        .with_record(snapshots.record(working_copy, project, now))
        .with_host_folders(hosts::setup::own_folders())
}

/// The tops of the working copies besides `home` that `call` runs or writes in, each with a folder as the call spells it.
pub(crate) fn others(home: &Path, call: &Call) -> BTreeMap<PathBuf, PathBuf> {
    if !call.may_write() {
        return BTreeMap::new();
    }
    let written = call.effects().into_iter().map(|effect| path::resolve(effect.path(), ".."));
    let folders: BTreeSet<_> = guard::folders_of(call).into_iter().chain(written).collect();
    let disk = Disk::default();
    let other = |folder: String| {
        let working_copy = workspace::working_copy_for_session(disk.locate(&format!("{folder}/.")).as_ref(), home)?;
        (working_copy != home && !workspace::is_too_wide(&working_copy)).then(|| (working_copy, folder.into()))
    };
    let others: BTreeMap<_, _> = folders.into_iter().filter_map(other).collect();
    others.into_iter().take(MAX_OTHERS).collect()
}
