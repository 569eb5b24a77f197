//! Putting the versions of a plan on the disk. Each file is written in one step, so that a kill leaves it whole.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::contents::{Content, Contents, Wanted};
use crate::name::Name;
use crate::targets::{Skip, Target, Targets};
use crate::version::{Stamp, Version};

/// What is ready to take a file's place.
enum Draft {
    Nothing,
    File(TempPath),
    Moved(PathBuf),
}

/// Carries out `targets`. One that cannot be is left with the reason.
pub(crate) fn apply(targets: &mut Targets, working_copy: &Path, contents: &Contents) {
    let groups = in_order(targets);
    let wanted: Vec<Wanted> = groups.iter().flatten().map(|name| (name, targets[name].version())).collect();
    let mut fetched = contents.of(&wanted);
    let mut failures = Vec::<(Name, Skip)>::new();
    for group in &groups {
        let contents: Vec<_> = fetched.by_ref().take(group.len()).collect();
        let result = match group.iter().all(|name| removes_a_return(&targets[name])) && !failures.is_empty() {
            true => Err(Skip::OnlyCopy),
            false => put_all(group, contents, targets, working_copy),
        };
        if let Err(why) = result {
            failures.extend(group.iter().map(|name| (name.clone(), why.clone())));
        }
    }
    drop(fetched);
    for (name, why) in failures {
        let source = targets[&name].moved_from.clone();
        for name in [name].into_iter().chain(source) {
            targets.entry(name).and_modify(|target| target.leave(why.clone()));
        }
    }
}

fn removes_a_return(target: &Target) -> bool {
    *target.version() == Version::Absent && target.taken.iter().any(|change| change.is_return)
}

/// The files to write, a database with its journals. Removals come first, since a file may have to make way for a
/// folder or a folder for a file. But what was moved is removed last, once it is back in its old place.
fn in_order(targets: &Targets) -> Vec<Vec<Name>> {
    let sources: HashSet<_> = targets.values().filter_map(|target| target.moved_from.as_ref()).collect();
    let acting = || targets.iter().filter(|(name, target)| !target.taken.is_empty() && !sources.contains(name));
    let fold = |name: &Name| name.to_string().to_lowercase();
    let restored = || acting().filter(|(_, target)| *target.version() != Version::Absent).map(|(name, _)| name);
    let files: HashSet<_> = restored().map(fold).collect();
    let folders: HashSet<_> = restored().flat_map(Name::folders).collect();
    let is_in_the_way =
        |name: &Name| folders.contains(name) || name.ancestors().any(|above| files.contains(&fold(&above)));

    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (name, _) in acting() {
        groups.entry(name.database()).or_default().push(name.clone());
    }
    let turn = |name: &Name| match &targets[name] {
        target if *target.version() != Version::Absent => 1,
        target if removes_a_return(target) && !is_in_the_way(name) => 2,
        _ => 0,
    };
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_cached_key(|group| group.iter().map(turn).max());
    groups
}

/// All drafts are written before any takes its place, so a full disk leaves a database as it is.
fn put_all(group: &[Name], contents: Vec<Option<Content>>, targets: &Targets, working_copy: &Path) -> Result<(), Skip> {
    let failed = |error: io::Error| Skip::Failed(error.to_string());
    let mut drafts = Vec::new();
    for (name, content) in group.iter().zip(contents) {
        let target = &targets[name];
        if ![name].into_iter().chain(&target.moved_from).all(|name| is_as_planned(name, &targets[name], working_copy)) {
            return Err(Skip::ChangedSince);
        }
        if *target.version() != Version::Absent {
            make_room(name, target, working_copy).map_err(failed)?;
        }
        drafts.push(match (&target.moved_from, content) {
            (Some(source), _) => Draft::Moved(source.at(working_copy)),
            (None, Some(content)) => draft(content, &name.parent().at(working_copy)).map_err(failed)?,
            (None, None) => return Err(Skip::NotKept),
        });
    }
    group.iter().zip(drafts).try_for_each(|(name, draft)| put(draft, name, working_copy)).map_err(failed)
}

/// Someone may have saved the file since the plan was made, or a namesake in another letter case may stand there.
fn is_as_planned(name: &Name, target: &Target, working_copy: &Path) -> bool {
    let file = name.at(working_copy).symlink_metadata().ok().filter(|file| !file.is_dir());
    name.is_reachable(working_copy)
        && file.map(|file| Stamp::of(&file)) == target.present.as_ref().map(|entry| entry.stamp)
}

fn make_room(name: &Name, target: &Target, working_copy: &Path) -> io::Result<()> {
    if target.present.is_some() {
        return Ok(());
    }
    for (folder, mode) in target.taken.iter().flat_map(|change| &change.folders) {
        if !folder.at(working_copy).exists() {
            fs::create_dir_all(folder.at(working_copy))?;
            // Its owner must be able to put the files back.
            fs::set_permissions(
                folder.at(working_copy),
                permissions(&folder.at(working_copy).metadata()?, mode | 0o700),
            )?;
        }
    }
    fs::create_dir_all(name.parent().at(working_copy))?;
    // A folder that holds anything stays, and makes the rename fail.
    let _ = remove_hollow(&name.at(working_copy));
    Ok(())
}

fn draft(content: Content, folder: &Path) -> io::Result<Draft> {
    let mut draft = tempfile::Builder::new();
    // The ending marks a draft that a kill leaves behind as disposable.
    draft.prefix(".steersman-").suffix(".tmp");
    Ok(match content {
        Content::Absent => Draft::Nothing,
        Content::File { bytes, mode } => {
            let mut file = draft.tempfile_in(folder)?;
            file.write_all(&bytes)?;
            file.as_file().set_permissions(permissions(&file.as_file().metadata()?, mode))?;
            Draft::File(file.into_temp_path())
        }
        Content::Link(target) => Draft::File(draft.make_in(folder, |at| symlink(target.path(), at))?.into_temp_path()),
    })
}

fn put(draft: Draft, name: &Name, working_copy: &Path) -> io::Result<()> {
    let path = name.at(working_copy);
    let vacated = match draft {
        Draft::File(draft) => return Ok(draft.persist(path)?),
        Draft::Moved(source) => fs::rename(&source, path).map(|()| source)?,
        Draft::Nothing => fs::remove_file(&path).map(|()| path)?,
    };
    // A folder that still holds anything stays.
    let _ = vacated.ancestors().skip(1).take_while(|folder| *folder != working_copy).try_for_each(fs::remove_dir);
    Ok(())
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
fn permissions(_: &fs::Metadata, mode: u32) -> fs::Permissions {
    std::os::unix::fs::PermissionsExt::from_mode(mode)
}

#[cfg(not(unix))]
fn permissions(file: &fs::Metadata, mode: u32) -> fs::Permissions {
    let mut permissions = file.permissions();
    permissions.set_readonly(mode & 0o200 == 0);
    permissions
}
