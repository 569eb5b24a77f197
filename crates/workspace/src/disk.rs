//! The guard's view of the real disk.

use std::fs;
use std::path::Path;
use std::time::Instant;

use globset::GlobBuilder;
use guard::{Commit, Entry, GitState, Listing, View};
use jiff::Timestamp;
use trace::path;
use walkdir::WalkDir;

use crate::git::{TIMEOUT, git_until, without_filters};

/// Enough to show that much would be lost, without listing it all.
const MAX_ENTRIES: usize = 5000;
/// Beyond this many paths, git is asked about the whole repository, since a command line has a limit.
const MAX_PATHSPECS: usize = 100;

/// A look at the disk for one judgement. All its questions share one deadline.
pub struct Disk<'a> {
    deadline: Instant,
    is_agents: Box<dyn Fn(&Path) -> bool + 'a>,
}

impl Default for Disk<'_> {
    fn default() -> Self {
        Self::knowing(|_| false)
    }
}

impl<'a> Disk<'a> {
    /// A look that knows from snapshots which files are wholly an agent's work.
    pub fn knowing(is_agents: impl Fn(&Path) -> bool + 'a) -> Self {
        Self { deadline: Instant::now() + TIMEOUT, is_agents: Box::new(is_agents) }
    }

    fn git(&self, repository: &str, arguments: &[&str]) -> Option<String> {
        git_until(self.deadline, Path::new(repository), arguments)
    }

    /// The commits of a log whose format is a time in seconds, a space, and the rest.
    fn commits(&self, repository: &str, arguments: &[&str]) -> Option<Vec<Commit>> {
        let commit = |line: &str| {
            let (seconds, line) = line.split_once(' ')?;
            Some(Commit { line: line.to_owned(), written: Timestamp::from_second(seconds.parse().ok()?).ok()? })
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
        for found in walk.into_iter().filter_entry(|found| !skip(&text(found.path()))).flatten() {
            if listing.entries.len() >= MAX_ENTRIES || Instant::now() > self.deadline {
                listing.cut_short = true;
                break;
            }
            let path = text(found.path());
            if keep(&path, found.file_type().is_dir()) {
                listing.entries.extend(entry(&path));
            }
        }
        listing
    }
}

impl View for Disk<'_> {
    fn locate(&self, path: &str) -> String {
        let home = || std::env::home_dir().map(|home| text(&home));
        let path = path::below(path, "~")
            .and_then(|rest| Some(format!("{}/{rest}", home()?)))
            .unwrap_or_else(|| path.to_owned());
        // The longest existing folder above the last part is resolved, and the rest is kept as written.
        let resolved = path
            .rmatch_indices('/')
            // A bare `C:` would stand for that drive's working directory.
            .filter(|(at, _)| *at > 0 && !path[..*at].ends_with(':'))
            .find_map(|(at, _)| Some((dunce::canonicalize(&path[..at]).ok()?, at)));
        let joined = resolved.map_or(path.clone(), |(folder, at)| format!("{}{}", text(&folder), &path[at..]));
        text(&store::as_listed(Path::new(&path::resolve("/", &joined))))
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
        self.walk(folder, usize::MAX, skip, |_, is_folder| !is_folder)
    }

    fn repository(&self, path: &str) -> Option<String> {
        Path::new(path).ancestors().find(|folder| folder.join(".git").exists()).map(text)
    }

    fn status(&self, repository: &str, paths: &[String]) -> Option<Vec<(String, GitState)>> {
        let overrides = without_filters(self.deadline, Path::new(repository));
        let mut arguments: Vec<_> = overrides.iter().map(String::as_str).collect();
        arguments.extend([
            "status",
            "--porcelain",
            "-z",
            "--no-renames",
            "--ignored=matching",
            "--untracked-files=all",
            "--ignore-submodules=dirty",
            "--",
        ]);
        let git_narrows = paths.len() <= MAX_PATHSPECS;
        if git_narrows {
            arguments.extend(paths.iter().map(String::as_str));
        }

        let mut changes = Vec::new();
        for line in self.git(repository, &arguments)?.split('\0') {
            let Some((code, relative)) = line.split_at_checked(3) else { continue };
            let state = match code.as_bytes() {
                b"?? " => GitState::Untracked,
                b"!! " => GitState::Ignored,
                // Bringing back a file that was deleted loses nothing.
                b" D " | b"D  " => continue,
                [_, b' ', _] => GitState::Staged,
                _ => GitState::Modified,
            };
            let changed = path::resolve(repository, &format!("./{relative}"));
            // Git names a whole ignored folder even when it was asked about something inside.
            let inside: Vec<_> = paths.iter().filter(|asked| path::below(asked, &changed).is_some()).collect();
            if !inside.is_empty() {
                changes.extend(inside.into_iter().map(|asked| (asked.clone(), state)));
            } else if git_narrows || paths.iter().any(|asked| path::below(&changed, asked).is_some()) {
                changes.push((changed, state));
            }
        }
        Some(changes)
    }

    fn commits_only_on(&self, repository: &str, branch: &str, kept: Option<&str>) -> Option<Vec<Commit>> {
        let (tip, exclusion) = (format!("refs/heads/{branch}"), format!("--exclude={branch}"));
        let mut arguments = vec!["log", "--no-show-signature", "--format=%at commit %h %s", "--max-count=100"];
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

    fn is_agents(&self, path: &str) -> bool {
        (self.is_agents)(Path::new(path))
    }

    fn stashes(&self, repository: &str) -> Option<Vec<Commit>> {
        self.commits(repository, &["stash", "list", "--no-show-signature", "--format=%at %gd: %gs"])
    }
}

fn entry(path: &str) -> Option<Entry> {
    let file = fs::symlink_metadata(path).ok()?;
    let born = file.created().ok().and_then(|time| time.try_into().ok());
    Some(Entry { path: path.to_owned(), is_folder: file.is_dir(), has_content: file.is_file() && file.len() > 0, born })
}

fn text(path: &Path) -> String {
    let text = path.to_string_lossy();
    if cfg!(windows) { path::resolve("/", &text) } else { text.into_owned() }
}
