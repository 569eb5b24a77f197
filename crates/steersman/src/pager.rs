//! Showing a long text in the pager that the user has chosen for git.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use workspace::Git;

/// Says whether a pager has shown `text`.
pub(crate) fn page(folder: &Path, text: &str) -> bool {
    let asked = Git::at(folder, Instant::now() + Duration::from_secs(2)).args(["var", "GIT_PAGER"]).output();
    let Ok(pager) = asked.map(|line| String::from_utf8_lossy(&line).trim().to_owned()) else { return false };
    let mut command = Command::new("sh");
    command.args(["-c", &pager]).stdin(Stdio::piped());
    // As under git, `less` keeps colours and gets out of the way of a short text.
    if std::env::var_os("LESS").is_none() {
        command.env("LESS", "FRX");
    }
    let Ok(mut child) = command.spawn() else { return false };
    // The user may leave the pager before it has read all.
    let _ = child.stdin.take().map(|mut stdin| stdin.write_all(text.as_bytes()));
    // A shell exits with 127 if there is no such program.
    child.wait().is_ok_and(|status| status.code() != Some(127))
}
