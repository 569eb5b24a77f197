//! What git and their names say of the files that have been touched.

use std::cell::LazyCell;
use std::collections::HashMap;

use crate::entry::{Entry, Standing};
use crate::git::{Answer, Blob, Repository, Status};
use crate::name::Name;
use crate::version::Version;

#[derive(Clone, Debug)]
pub(crate) struct Judged {
    pub(crate) standing: Standing,
    /// What git has for a clean file, unless more than line ends lie between the two.
    pub(crate) blob: Option<Blob>,
}

impl From<Standing> for Judged {
    fn from(standing: Standing) -> Self {
        Self { standing, blob: None }
    }
}

/// A file in no repository, or in one that git will not speak of.
pub(crate) fn without_git(name: &Name) -> Judged {
    unfollowed(name, Standing::Untracked, guard::is_named_like_output(&name.to_string()))
}

/// How a file most likely stands that a tool has just written.
pub(crate) fn presumed(name: &Name, before: Option<&Entry>, after: &Entry) -> Judged {
    match before.filter(|before| before.version != Version::Absent) {
        Some(before) if before.standing == Standing::Clean && before.stamp != after.stamp => Standing::Changed.into(),
        Some(before) => before.standing.into(),
        None => unfollowed(name, Standing::Untracked, guard::is_generated(&name.to_string())),
    }
}

/// Local settings and databases are no build output, wherever they lie.
fn unfollowed(name: &Name, standing: Standing, is_named_like_output: bool) -> Judged {
    if is_named_like_output && !name.is_private() { Standing::Output } else { standing }.into()
}

/// `names` are from the top of `repository`, and only with its `head` does a file get a blob.
pub(crate) fn in_git(repository: &Repository, head: Option<&str>, names: &[Name]) -> Answer<HashMap<Name, Judged>> {
    let status = repository.status(names)?;
    let mut judged = HashMap::new();
    let mut unlisted = Vec::new();
    for name in names {
        match listed(&status, name) {
            Some(found) => _ = judged.insert(name.clone(), found),
            None => unlisted.push(name.clone()),
        }
    }
    if unlisted.is_empty() {
        return Ok(judged);
    }
    let tracked = repository.tracked(&unlisted)?;
    let mut blobs = HashMap::new();
    if let Some(head) = head {
        let converted = repository.converted(&unlisted)?;
        blobs = repository.blobs(head, &unlisted)?;
        blobs.retain(|name, _| !converted.contains(name));
    }
    let edited = LazyCell::new(|| repository.edited_in_hiding());
    for name in unlisted {
        let found = match tracked.get(&name) {
            // Git's word that a file is clean is worth nothing if it was told to overlook it.
            Some(true) if edited.as_ref().is_none_or(|edited| edited.contains(&name.to_string())) => {
                Standing::Changed.into()
            }
            Some(_) => Judged { standing: Standing::Clean, blob: blobs.remove(&name) },
            None => continue,
        };
        judged.insert(name, found);
    }
    Ok(judged)
}

fn listed(status: &Status, name: &Name) -> Option<Judged> {
    if status.changed.contains(name) {
        return Some(Standing::Changed.into());
    }
    let is_generated = || guard::is_generated(&name.to_string());
    name.ancestors().find_map(|listed| {
        if status.ignored.contains(&listed) {
            let is_output = is_generated() || guard::is_ignored_output(&listed.to_string());
            Some(unfollowed(name, Standing::Ignored, is_output))
        } else {
            status.untracked.contains(&listed).then(|| unfollowed(name, Standing::Untracked, is_generated()))
        }
    })
}
