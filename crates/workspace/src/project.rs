use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::time::Instant;

use trace::text::{digest, slug};

use crate::git::{Git, TIMEOUT};
use crate::working_copy_of;

/// A body of work whose clones, worktrees and subfolders all share lessons.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Project {
    /// The git remote, else the git common directory, else the folder's full path.
    pub identity: String,
    /// The top of this working copy.
    pub working_copy: PathBuf,
}

impl Project {
    /// The project that `folder` belongs to.
    pub fn of(folder: &Path) -> Self {
        let folder = dunce::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
        let answer =
            git(&folder, &["rev-parse", "--path-format=absolute", "--is-inside-work-tree", "--git-common-dir"]);
        let Some(common) = answer.as_deref().and_then(|answer| answer.trim_end().strip_prefix("true\n")) else {
            return Self { identity: folder.to_string_lossy().into_owned(), working_copy: folder };
        };
        // Snapshots are stored under this path, with slashes on every system.
        let working_copy = working_copy_of(&folder).unwrap_or(&folder).to_string_lossy().replace(MAIN_SEPARATOR, "/");
        Self { identity: remote(&folder).unwrap_or_else(|| common.to_owned()), working_copy: working_copy.into() }
    }

    /// The project of a working copy that is gone, by the remote that it had.
    pub fn of_remote(url: &str, working_copy: PathBuf) -> Self {
        Self { identity: normalise(url), working_copy }
    }

    /// The top of the working copy as it is spelt from `folder`. Git resolves symbolic links, and a host does not.
    pub fn working_copy_from(&self, folder: &Path) -> String {
        let is_working_copy = |folder: &&Path| {
            *folder == self.working_copy || dunce::canonicalize(folder).is_ok_and(|real| real == self.working_copy)
        };
        trace::path::resolve(
            "/",
            &folder.ancestors().find(is_working_copy).unwrap_or(&self.working_copy).to_string_lossy(),
        )
    }

    /// Whether a setting means this project, by its remote in any spelling or by the folder of any of its copies.
    pub fn is_named(&self, setting: &str) -> bool {
        let folder = store::Home::new("").resolve(setting);
        normalise(setting).eq_ignore_ascii_case(&self.identity)
            || (folder.is_absolute() && folder.is_dir() && Self::of(&folder).identity == self.identity)
    }

    /// A project's identity as a person knows it: its remote, or its folder.
    pub fn label(identity: &str) -> &str {
        identity.strip_suffix("/.git").unwrap_or(identity)
    }

    /// All that a [`Self::key`] says to a person: the last name of the remote or the folder.
    pub fn name_in(key: &str) -> &str {
        let is_digest = |end: &str| end.len() == 8 && end.chars().all(|c| c.is_ascii_hexdigit());
        key.rsplit_once('-').filter(|(_, end)| is_digest(end)).map_or(key, |(name, _)| name)
    }

    /// A readable folder name that no other project shares, such as `app-1a2b3c4d`.
    pub fn key(&self) -> String {
        let last = self.identity.rsplit(['/', '\\']).find(|part| !part.is_empty() && *part != ".git");
        let name = slug(last.unwrap_or_default(), 40);
        format!("{}-{}", if name.is_empty() { "project" } else { &name }, digest(&self.identity))
    }
}

/// What git prints, or `None` if it is missing, fails or is slow.
fn git(folder: &Path, arguments: &[&str]) -> Option<String> {
    Git::at(folder, Instant::now() + TIMEOUT).args(arguments).text().ok()
}

fn remote(folder: &Path) -> Option<String> {
    let listing = git(folder, &["config", "--get-regexp", r"^remote\..*\.url$"])?;
    let remotes = listing.lines().filter_map(|line| line.split_once(' '));
    remotes.min_by_key(|(key, _)| *key != "remote.origin.url").map(|(_, url)| normalise(url))
}

/// One spelling for the HTTPS, SSH and scp forms of a remote, without credentials or a port.
fn normalise(url: &str) -> String {
    let url = url.trim_end_matches('/').trim_end_matches(".git").trim_end_matches('/');
    let address = match url.split_once("://") {
        Some(("file", path)) => return path.to_owned(),
        Some((_, address)) => address.split_once('/'),
        // A single letter before the colon is a Windows drive.
        None => url.split_once(':').filter(|(host, _)| host.len() > 1 && !host.contains('/')),
    };
    let Some((authority, path)) = address else { return url.to_owned() };
    let host = authority.rsplit('@').next().and_then(|host| host.split(':').next()).unwrap_or(authority);
    format!("{host}/{}", path.trim_start_matches('/')).to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::normalise;

    #[test]
    fn every_spelling_of_a_remote_is_one_project() {
        for url in [
            "https://example.com/acme/app.git",
            "https://bob:swordfish@example.com/Acme/app/",
            "git@example.com:acme/app.git",
            "ssh://git@example.com:2222/acme/app",
        ] {
            assert_eq!(normalise(url), "example.com/acme/app");
        }
        assert_eq!(normalise("/srv/App/.git"), "/srv/App");
    }
}
