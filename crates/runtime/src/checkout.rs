//! What git and the disk tell a rule.

use std::path::Path;
use std::time::{Duration, Instant};

use rules::Checkout;
use workspace::{Git, GitFolders};

const GIT_TIME: Duration = Duration::from_secs(2);
const MAX_TEXT_BYTES: u64 = 8 << 20;

/// The real ones.
pub struct DiskCheckout;

fn git(folder: &str, arguments: &[&str]) -> Option<String> {
    let top = workspace::working_copy_of(Path::new(folder))?;
    Git::at(top, Instant::now() + GIT_TIME).args(arguments).text().ok()
}

fn branch_in(reference: &str) -> Option<String> {
    reference.trim().strip_prefix("refs/heads/").map(String::from)
}

impl Checkout for DiskCheckout {
    fn branch(&self, folder: &str) -> Option<String> {
        let git_folders = GitFolders::of(workspace::working_copy_of(Path::new(folder))?)?;
        let head = std::fs::read_to_string(git_folders.own.join("HEAD")).ok()?;
        // Where git keeps its references in a table, the file only holds this stand-in.
        let named = branch_in(head.strip_prefix("ref:")?).filter(|branch| branch != ".invalid");
        named.or_else(|| branch_in(&git(folder, &["symbolic-ref", "-q", "HEAD"])?))
    }

    fn previous_branch(&self, folder: &str) -> Option<String> {
        branch_in(&git(folder, &["rev-parse", "--symbolic-full-name", "@{-1}"])?)
    }

    fn branches(&self, folder: &str) -> Vec<String> {
        let listed = git(folder, &["for-each-ref", "--format=%(refname)", "refs/heads"]).unwrap_or_default();
        listed.lines().filter_map(branch_in).collect()
    }

    fn push_targets(&self, folder: &str, branch: &str) -> Option<Vec<String>> {
        let setting = |key: &str| git(folder, &["config", "--get", key]);
        match setting("push.default")?.trim() {
            "upstream" | "tracking" => Some(vec![branch_in(&setting(&format!("branch.{branch}.merge"))?)?]),
            "matching" => Some(self.branches(folder)),
            _ => None,
        }
    }

    fn text(&self, file: &str) -> Option<String> {
        let file = Path::new(file);
        file.is_file().then(|| store::read_text(file, MAX_TEXT_BYTES).ok())?
    }
}
