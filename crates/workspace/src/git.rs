use std::ffi::OsStr;
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

pub(crate) const TIMEOUT: Duration = Duration::from_secs(2);
const MAX_OUTPUT: u64 = 64 << 20;

/// What a read-only git command prints, or `None` if git is missing, fails or is slow.
pub(crate) fn git(folder: &Path, arguments: &[&str]) -> Option<String> {
    git_until(Instant::now() + TIMEOUT, folder, arguments)
}

pub(crate) fn git_until(deadline: Instant, folder: &Path, arguments: &[&str]) -> Option<String> {
    Some(String::from_utf8_lossy(&git_bytes(deadline, folder, arguments)?).into_owned())
}

/// The arguments that switch off the filters which a repository's config names. Git runs those to compare or convert a
/// file, and looking must run nothing.
pub fn without_filters(deadline: Instant, folder: &Path) -> Vec<String> {
    let keys =
        git_until(deadline, folder, &["config", "--name-only", "--get-regexp", r"^filter\."]).unwrap_or_default();
    keys.lines().flat_map(|key| ["-c".to_owned(), format!("{key}=")]).collect()
}

/// What a read-only git command prints in `folder`, or `None` if it fails, prints too much or misses the deadline.
pub fn git_bytes(deadline: Instant, folder: &Path, arguments: &[impl AsRef<OsStr>]) -> Option<Vec<u8>> {
    let patience = deadline.checked_duration_since(Instant::now())?;
    let mut child = Command::new("git")
        // A repository's own config may name a file monitor to run, and looking must never run anything.
        .args(["-c", "core.fsmonitor=false", "--no-optional-locks"])
        .args(arguments)
        .current_dir(folder)
        // A partial clone would fetch what it lacks.
        .env("GIT_NO_LAZY_FETCH", "1")
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .ok()?;
    let stdout = child.stdout.take()?;
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        sender.send(stdout.take(MAX_OUTPUT).read_to_end(&mut bytes).map(|_| bytes))
    });
    let output = receiver.recv_timeout(patience);
    if output.is_err() {
        let _ = child.kill();
    }
    child.wait().ok().filter(|status| status.success())?;
    output.ok()?.ok().filter(|bytes| (bytes.len() as u64) < MAX_OUTPUT)
}
