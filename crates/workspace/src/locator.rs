//! Where a path really lies, and how the disk spells it.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::fs;
use std::path::Path;

use trace::path;

/// After this many questions about one folder, listing it once is cheaper than asking the disk about each name.
const MAX_QUESTIONS: usize = 64;

/// Locates the paths of one judgement, which often has thousands in the same folder.
#[derive(Default)]
pub(crate) struct Locator {
    /// By the path as it was written.
    folders: HashMap<String, Folder>,
}

struct Folder {
    real: String,
    questions: usize,
    /// Empty until it has been asked about often enough.
    names: HashSet<OsString>,
}

impl Locator {
    /// `path` with `~` and the links above its last part resolved.
    pub(crate) fn locate(&mut self, path: &str) -> String {
        let home = || std::env::home_dir().map(|home| text(&home));
        let path = path::below(path, "~")
            .and_then(|rest| Some(format!("{}/{rest}", home()?)))
            .unwrap_or_else(|| path.to_owned());
        let Some((written, name)) = path.rsplit_once('/') else { return as_listed(&path::resolve("/", &path)) };
        let folder = self.folders.entry(written.to_owned()).or_insert_with(|| Folder {
            real: resolved(written),
            questions: 0,
            names: HashSet::new(),
        });
        folder.questions += 1;
        if folder.questions == MAX_QUESTIONS {
            let listing = fs::read_dir(format!("{}/", folder.real)).into_iter().flatten().flatten();
            folder.names = listing.map(|entry| entry.file_name()).collect();
        }
        let located = path::resolve("/", &format!("{}/{name}", folder.real));
        if folder.names.contains(Path::new(name).as_os_str()) { located } else { as_listed(&located) }
    }
}

/// The longest part of `folder` that exists is resolved, and the rest is kept as written.
fn resolved(folder: &str) -> String {
    // A bare `C:` would stand for that drive's working directory, and a share's host alone is no folder.
    let is_folder = |part: &str| !part.ends_with(':') && part.contains('/');
    let ends = folder.match_indices('/').map(|(end, _)| end).chain([folder.len()]);
    let ends: Vec<_> = ends.filter(|end| is_folder(&folder[..*end])).collect();
    // Nothing exists below a missing folder, so a long run of them is passed over by halves.
    let existing = ends.partition_point(|end| Path::new(&folder[..*end]).exists());
    let real = |end: &usize| Some(text(&dunce::canonicalize(&folder[..*end]).ok()?) + &folder[*end..]);
    ends[..existing].iter().rev().find_map(real).unwrap_or_else(|| folder.to_owned())
}

fn as_listed(path: &str) -> String {
    text(&store::as_listed(Path::new(path)))
}

/// A path of this machine as the guard spells it.
pub(crate) fn text(path: &Path) -> String {
    let text = path.to_string_lossy();
    if cfg!(windows) { path::resolve("/", &text) } else { text.into_owned() }
}
