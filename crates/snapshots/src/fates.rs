//! What has become of the files that a call lost, as the disk has it now.

use std::collections::HashMap;
use std::path::Path;

use rusqlite::params;

use crate::change::Change;
use crate::contents::Contents;
use crate::inventory::Inventory;
use crate::log::{Log, net};
use crate::name::Name;
use crate::objects::id_of;
use crate::version::{Stamp, Version};
use crate::{Result, Snapshots};

const MAX_READ_BYTES: u64 = 32 << 20;

/// How a lost file stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It is gone, or holds what an agent has put there. An undo can bring it back.
    Lost,
    /// The same, but its content was not kept.
    Unkept,
    /// It is as it was before the call.
    Back,
    /// Someone other than an agent has written it anew.
    Rewritten,
}

impl Snapshots {
    /// The files that were lost after the snapshot `id`, unless that or its working copy is gone. Nothing is changed.
    pub fn fates(&self, working_copy: &Path, id: &str) -> Result<Option<Vec<(String, Fate)>>> {
        self.peek(working_copy, |log| {
            let Some(step) = log.step(id)?.filter(|_| working_copy.is_dir()) else { return Ok(None) };
            let changes = log.changes(step.id)?.into_iter().map(|logged| logged.change);
            let (contents, inventory) =
                (Contents::new(working_copy, &self.objects), Inventory::find(log.db, working_copy)?);
            let (mut fates, mut left_by_agents) = (Vec::new(), None);
            for Change { name, before, after, .. } in net(changes.filter(|change| change.loss.is_some())) {
                let present = present_version(&name, working_copy, inventory.as_ref())?;
                let is_at = |version: &Version| contents.are_same(&name, &present, version);
                let lost = if before.is_unkept() { Fate::Unkept } else { Fate::Lost };
                let fate = if is_at(&before) {
                    Fate::Back
                } else if present == Version::Absent || is_at(&after) {
                    lost
                } else {
                    let later = match &left_by_agents {
                        Some(versions) => versions,
                        None => left_by_agents.insert(versions_left_after(log, step.id)?),
                    };
                    if later.get(&name).is_some_and(|all| all.iter().any(is_at)) { lost } else { Fate::Rewritten }
                };
                fates.push((name.to_string(), fate));
            }
            Ok(Some(fates))
        })
    }
}

/// A file is read only if it has changed since the last look.
fn present_version(name: &Name, working_copy: &Path, inventory: Option<&Inventory>) -> Result<Version> {
    let path = name.at(working_copy);
    let Ok(stamp) = path.symlink_metadata().map(|file| Stamp::of(&file)) else { return Ok(Version::Absent) };
    let entry = inventory.map(|inventory| inventory.entry(name)).transpose()?.flatten();
    Ok(match entry.filter(|entry| entry.stamp == stamp) {
        Some(entry) => entry.version,
        None => match store::read_bytes(&path, MAX_READ_BYTES) {
            Ok(bytes) => Version::Kept { object: id_of(&bytes), size: stamp.size, mode: stamp.mode },
            Err(_) => stamp.unkept(),
        },
    })
}

/// The versions in which the calls after `step` have left each file.
fn versions_left_after(log: &Log, step: i64) -> Result<HashMap<Name, Vec<Version>>> {
    let condition = "cause = 'call' AND step IN (SELECT id FROM steps WHERE id > ? AND root = ? AND author = 'agent')";
    let mut versions = HashMap::<_, Vec<_>>::new();
    for logged in log.changes_where(condition, params![step, log.key()])? {
        versions.entry(logged.change.name).or_default().push(logged.change.after);
    }
    Ok(versions)
}
