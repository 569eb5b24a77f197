//! Finding the state of a working copy, and keeping the contents that are new.

use std::fs::{self, Metadata};
use std::path::Path;
use std::time::Instant;

use crate::config::{Config, bytes};
use crate::git::{Repository, Standing};
use crate::name::Name;
use crate::objects::Objects;
use crate::state::{Entry, Stamp, State, Version};
use crate::{Error, Result};

const MAX_FILES: usize = 10_000;
/// An ignored folder with more files than this is some tool's, whatever its name.
const MAX_IN_IGNORED_FOLDER: usize = 300;
const MAX_REPOSITORIES: usize = 16;

pub(crate) struct Scan<'a> {
    pub(crate) root: &'a Path,
    /// Our own home, should it lie inside.
    pub(crate) home: &'a Path,
    pub(crate) config: &'a Config,
    pub(crate) objects: &'a Objects,
    pub(crate) earlier: &'a State,
    /// In nanoseconds since the epoch.
    pub(crate) started: i64,
    pub(crate) deadline: Instant,
}

/// What has been found so far.
#[derive(Default)]
struct Found {
    state: State,
    files: Vec<(Standing, Name, Metadata)>,
}

impl Scan<'_> {
    pub(crate) fn run(&self) -> Result<State> {
        let mut found = Found::default();
        self.folder(&Name::default(), None, &mut found);
        if self.root.join(".git").exists() && !found.state.repositories.contains_key(&Name::default()) {
            return Err(Error::Git(self.root.to_owned()));
        }
        let Found { mut state, mut files } = found;
        files.sort_by_key(|(standing, _, file)| (*standing, file.len()));
        let mut room = bytes(self.config.max_snapshot_mb);
        for (_, name, file) in files {
            let fits = file.len() <= room.min(bytes(self.config.max_file_mb));
            let entry = self.entry(&name, &file, fits)?;
            match entry.version {
                Version::Kept { size, .. } => room = room.saturating_sub(size),
                Version::Unkept { .. } => _ = state.uncovered.insert(name.clone()),
                _ => {}
            }
            state.entries.insert(name, entry);
        }
        Ok(state)
    }

    /// `standing` is what git says of the folder, and absent if there is no git to ask.
    fn folder(&self, folder: &Name, standing: Option<Standing>, found: &mut Found) {
        let path = folder.at(self.root);
        if path.join(".git").exists() {
            return self.repository(folder, found);
        }
        let Ok(listing) = fs::read_dir(path) else { return found.give_up_on(folder) };
        // Files come first, so that a huge folder below cannot crowd out the few at the top.
        let mut children: Vec<_> = listing.flatten().take(MAX_FILES + 1).collect();
        if children.len() > MAX_FILES {
            return found.give_up_on(folder);
        }
        children.sort_by_cached_key(|child| (child.file_type().is_ok_and(|kind| kind.is_dir()), child.file_name()));
        for child in children {
            self.path(folder.join(child.file_name().as_encoded_bytes()), standing, found);
        }
    }

    fn repository(&self, folder: &Name, found: &mut Found) {
        let repository = Repository::at(folder.at(self.root), self.deadline);
        let status = if found.state.repositories.len() < MAX_REPOSITORIES { repository.status() } else { None };
        let Some(mut status) = status else { return found.give_up_on(folder) };
        found.state.repositories.insert(folder.clone(), status.commit);
        status.paths.sort_by_key(|(_, standing)| *standing);
        for (path, standing) in status.paths {
            let name = folder.join(&path.0);
            let is_a_file = || {
                name.is_reachable(self.root) && name.at(self.root).symlink_metadata().is_ok_and(|file| !file.is_dir())
            };
            if standing != Standing::Changed || is_a_file() {
                self.path(name, Some(standing), found);
            } else {
                found.state.entries.insert(name, Entry { version: Version::Absent, stamp: None, is_users: true });
            }
        }
        for name in repository.submodules().iter().map(|path| folder.join(&path.0)) {
            let git = name.join(b".git");
            if git.is_reachable(self.root)
                && git.at(self.root).exists()
                && !found.state.repositories.contains_key(&name)
            {
                self.repository(&name, found);
            }
        }
    }

    fn path(&self, name: Name, standing: Option<Standing>, found: &mut Found) {
        if !found.state.sees(&name) {
            return;
        }
        let path = name.at(self.root);
        // Git names an ignored file by itself only in a folder that it follows, and `lib/.env` is no output.
        let is_precious = standing == Some(Standing::Ignored) && guard::is_private(&name.to_string());
        let judged_as = if is_precious { Some(Standing::Untracked) } else { standing };
        let output = name.folders().chain([name.clone()]).find(|part| self.is_output(part, judged_as));
        if let Some(output) = output {
            // A folder of output may hold tracked files too, and those are still followed.
            let is_whole = standing.is_none() || output == name || guard::is_generated(&output.to_string());
            found.state.unseen.insert(if is_whole { output } else { name });
            return;
        }
        let Ok(file) = path.symlink_metadata() else { return };
        if found.files.len() >= MAX_FILES || Instant::now() > self.deadline {
            let folder = name.folders().next_back().filter(|_| !file.is_dir());
            return found.give_up_on(folder.as_ref().unwrap_or(&name));
        }
        if file.is_dir() {
            let before = found.files.len();
            self.folder(&name, standing, found);
            if standing == Some(Standing::Ignored) && found.files.len() - before > MAX_IN_IGNORED_FOLDER {
                found.files.truncate(before);
                found.give_up_on(&name);
            }
        } else if file.is_file() || file.is_symlink() {
            found.files.push((standing.unwrap_or(Standing::Untracked), name, file));
        }
    }

    fn is_output(&self, name: &Name, standing: Option<Standing>) -> bool {
        let text = name.to_string();
        let is_ours = || name.at(self.root) == self.home;
        match standing {
            Some(Standing::Changed) => false,
            Some(Standing::Untracked) => guard::is_generated(&text) || is_ours(),
            Some(Standing::Ignored) => guard::is_generated(&text) || guard::is_ignored_output(&text) || is_ours(),
            None => guard::is_generated(&text) || guard::is_usually_output(&text) || is_ours(),
        }
    }

    fn entry(&self, name: &Name, file: &Metadata, fits: bool) -> Result<Entry> {
        let (stamp, path) = (Stamp::of(file), name.at(self.root));
        let known = self.earlier.entries.get(name).filter(|known| known.stamp == Some(stamp));
        let unkept = Version::Unkept { size: stamp.size, modified: stamp.modified };
        let version = match known.map(|known| &known.version) {
            _ if file.is_symlink() => fs::read_link(path).map_or(unkept, |target| Version::Link(Name::of(target))),
            Some(kept @ Version::Kept { .. }) if fits => kept.clone(),
            // What there is no time for now is kept by the next snapshot.
            _ if !fits || Instant::now() > self.deadline => unkept,
            _ => match store::read_bytes(&path, bytes(self.config.max_file_mb)) {
                Ok(content) => {
                    Version::Kept { object: self.objects.put(&content)?, size: content.len() as u64, mode: stamp.mode }
                }
                Err(_) => unkept,
            },
        };
        Ok(Entry { version, stamp: stamp.is_older_than(self.started).then_some(stamp), is_users: true })
    }
}

impl Found {
    fn give_up_on(&mut self, name: &Name) {
        self.state.unseen.insert(name.clone());
        self.state.uncovered.insert(name.clone());
    }
}
