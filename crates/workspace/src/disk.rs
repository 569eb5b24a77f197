//! The guard's view of the real disk.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use globset::GlobBuilder;
use guard::{Commit, Entry, GitState, Listing, Record, View};
use jiff::Timestamp;
use trace::path;
use walkdir::WalkDir;

use crate::git::{Git, TIMEOUT};
use crate::locator::{Locator, text};
use crate::status_cache::StatusCache;
use crate::working_copy_of;

/// Enough to show that much would be lost, without listing it all.
const MAX_ENTRIES: usize = 5000;

/// A look at the disk for one judgement. It remembers what it has seen, so it must not outlive that.
pub struct Disk<'a> {
    /// How much longer it may wait for git and walk folders, over all its questions.
    patience: Cell<Duration>,
    record: Option<Box<dyn Record + 'a>>,
    host_folders: Vec<PathBuf>,
    located_host_folders: OnceCell<Vec<String>>,
    locator: RefCell<Locator>,
    /// By the top of each working copy.
    statuses: RefCell<HashMap<String, StatusCache>>,
}

impl Default for Disk<'_> {
    fn default() -> Self {
        Self {
            patience: Cell::new(TIMEOUT),
            record: None,
            host_folders: Vec::new(),
            located_host_folders: OnceCell::new(),
            locator: RefCell::default(),
            statuses: RefCell::default(),
        }
    }
}

impl<'a> Disk<'a> {
    /// Takes the record of the snapshots.
    pub fn with_record(self, record: impl Record + 'a) -> Self {
        Self { record: Some(Box::new(record)), ..self }
    }

    /// Takes the folders in which hosts keep files of their own. A part `*` stands for any one name.
    pub fn with_host_folders(self, host_folders: Vec<PathBuf>) -> Self {
        Self { host_folders, ..self }
    }

    /// Gives a deadline to work that nothing else bounds. The rest of a judgement is bounded by the length of the call,
    /// and is not counted, so that a long call gets the same answers as a short one.
    fn in_time<T>(&self, work: impl FnOnce(Instant) -> T) -> T {
        let deadline = Instant::now() + self.patience.get();
        let result = work(deadline);
        self.patience.set(deadline.saturating_duration_since(Instant::now()));
        result
    }

    fn git(&self, repository: &str, arguments: &[&str]) -> Option<String> {
        self.in_time(|deadline| Git::at(Path::new(repository), deadline).args(arguments).text().ok())
    }

    /// The commits of a log whose format is an id, a time in seconds and the rest, with spaces between.
    fn commits(&self, repository: &str, arguments: &[&str]) -> Option<Vec<Commit>> {
        let commit = |line: &str| {
            let (id, line) = line.split_once(' ')?;
            let (seconds, line) = line.split_once(' ')?;
            Some(Commit {
                id: id.to_owned(),
                line: line.to_owned(),
                written: Timestamp::from_second(seconds.parse().ok()?).ok()?,
            })
        };
        self.git(repository, arguments)?.lines().map(commit).collect()
    }

    /// Walks `root`, not going into what `skip` is true of, and lists what `keep` is true of.
    fn walk(
        &self,
        root: &str,
        depth: usize,
        skip: &dyn Fn(&str) -> bool,
        keep: impl Fn(&str, bool) -> bool,
    ) -> Listing {
        let mut listing = Listing::default();
        let walk = WalkDir::new(root).follow_root_links(false).max_depth(depth).sort_by_file_name();
        self.in_time(|deadline| {
            for found in walk.into_iter().filter_entry(|found| !skip(&text(found.path()))).flatten() {
                if listing.entries.len() >= MAX_ENTRIES || Instant::now() > deadline {
                    listing.cut_short = true;
                    break;
                }
                let path = text(found.path());
                if keep(&path, found.file_type().is_dir()) {
                    listing.entries.extend(entry(&path));
                }
            }
        });
        listing
    }
}

impl View for Disk<'_> {
    fn locate(&self, path: &str) -> String {
        self.locator.borrow_mut().locate(path)
    }

    fn expand(&self, pattern: &str) -> Listing {
        let literal = entry(pattern);
        let Some(first) = pattern.find(['*', '?', '[']).filter(|_| literal.is_none()) else {
            return Listing { entries: Vec::from_iter(literal), cut_short: false };
        };
        // Windows ignores letter case in a pattern too, and the matcher sees a share's backslashes as slashes.
        let slashed = pattern.replace(std::path::MAIN_SEPARATOR, "/");
        let glob = GlobBuilder::new(&slashed).literal_separator(true).case_insensitive(cfg!(windows)).build();
        let Ok(glob) = glob.map(|glob| glob.compile_matcher()) else { return Listing::default() };
        let (root, rest) = pattern.split_at(pattern[..first].rfind('/').map_or(0, |slash| slash + 1));
        let is_deep = rest.contains("**");
        let depth = if is_deep { usize::MAX } else { rest.split('/').count() };
        let asks_for_hidden = rest.starts_with('.') || rest.contains("/.");
        // A shell's `*` passes over hidden names. `find` does not, but git's own files are never what it is after.
        let is_passed_over =
            |name: &str| if is_deep { name == ".git" } else { name.starts_with('.') && !asks_for_hidden };
        let is_below = |path: &str| path.len() > root.len();
        let skip = |path: &str| is_below(path) && is_passed_over(path::name(path));
        self.walk(root, depth, &skip, |path, _| is_below(path) && glob.is_match(path))
    }

    fn files(&self, folder: &str, skip: &dyn Fn(&str) -> bool) -> Listing {
        match entry(folder) {
            Some(file) if !file.is_folder => {
                Listing { entries: Vec::from_iter((!skip(folder)).then_some(file)), cut_short: false }
            }
            _ => self.walk(folder, usize::MAX, skip, |_, is_folder| !is_folder),
        }
    }

    fn repository(&self, path: &str) -> Option<String> {
        working_copy_of(Path::new(path)).map(text)
    }

    fn status(&self, repository: &str, paths: &[String]) -> Option<Vec<(String, GitState)>> {
        let mut statuses = self.statuses.borrow_mut();
        self.in_time(|deadline| {
            let status =
                statuses.entry(repository.to_owned()).or_insert_with(|| StatusCache::new(deadline, repository));
            status.of(deadline, paths)
        })
    }

    fn commits_only_on(&self, repository: &str, branch: &str, kept: Option<&str>) -> Option<Vec<Commit>> {
        let (tip, exclusion) = (format!("refs/heads/{branch}"), format!("--exclude={branch}"));
        let mut arguments =
            vec!["log", "--no-show-signature", "--format=%H %at commit %h %s", "--topo-order", "--max-count=100"];
        arguments.extend(["--ignore-missing", &tip, "--not", &exclusion, "--branches", "--tags", "--remotes"]);
        arguments.extend(kept.filter(|revision| !revision.starts_with('-')));
        arguments.push("--");
        self.commits(repository, &arguments)
    }

    fn submodules(&self, repository: &str) -> Option<Vec<String>> {
        if !Path::new(repository).join(".gitmodules").exists() {
            return Some(Vec::new());
        }
        let settings = self.git(repository, &["config", "--file", ".gitmodules", "--list", "-z"])?;
        let folders = settings.split('\0').filter_map(|setting| setting.split_once(".path\n"));
        Some(folders.map(|(_, folder)| path::resolve(repository, folder)).collect())
    }

    fn record(&self) -> Option<&dyn Record> {
        self.record.as_deref()
    }

    fn is_hosts(&self, path: &str) -> bool {
        // A folder that is itself a link is not followed, since it may lead among the user's files.
        let locate = || self.host_folders.iter().map(|folder| self.locate(&text(folder))).collect();
        self.located_host_folders.get_or_init(locate).iter().any(|folder| lies_in(path, folder))
    }

    fn stashes(&self, repository: &str) -> Option<Vec<Commit>> {
        self.commits(repository, &["stash", "list", "--no-show-signature", "--format=%H %at %gd: %gs"])
    }
}

fn entry(path: &str) -> Option<Entry> {
    let file = fs::symlink_metadata(path).ok()?;
    let born = file.created().ok().and_then(|time| time.try_into().ok());
    Some(Entry { path: path.to_owned(), is_folder: file.is_dir(), has_content: file.is_file() && file.len() > 0, born })
}

/// Whether `path` is at or below `folder`, of which one part may be `*`.
fn lies_in(path: &str, folder: &str) -> bool {
    let Some((start, end)) = folder.split_once("/*/") else { return path::below(path, folder).is_some() };
    let after_any_name = path::below(path, start).and_then(|rest| rest.split_once('/'));
    after_any_name.is_some_and(|(_, rest)| path::below(rest, end).is_some())
}
