//! Running git so that none of a repository's own programs run, and within a deadline.

use std::ffi::OsStr;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

pub(crate) const TIMEOUT: Duration = Duration::from_secs(2);
const MAX_OUTPUT: u64 = 64 << 20;
/// A repository's own config may name a file monitor to run, and the writing of a ref has a hook.
const RUN_NOTHING: [&str; 5] = ["-c", "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null", "--no-optional-locks"];

/// Git, about to be run.
pub struct Git {
    command: Command,
    deadline: Instant,
    input: Vec<u8>,
    limit: u64,
}

/// Why git gave no answer.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum GitError {
    #[error("git cannot be run: {0}")]
    Unstarted(#[from] std::io::Error),
    #[error("git takes too long to answer")]
    TooSlow,
    #[error("git's answer is too long")]
    TooLong,
    #[error("git says \"{0}\"")]
    Refused(String),
}

impl Git {
    /// Git in `folder`, which is ended at `deadline`.
    pub fn at(folder: &Path, deadline: Instant) -> Self {
        let mut command = Command::new("git");
        // A partial clone would fetch what it lacks.
        command.args(RUN_NOTHING).current_dir(folder).env("GIT_NO_LAZY_FETCH", "1");
        Self { command, deadline, input: Vec::new(), limit: MAX_OUTPUT }
    }

    /// Adds arguments.
    pub fn args(mut self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.command.args(arguments);
        self
    }

    /// Gives it this on its standard input.
    pub fn input(self, input: Vec<u8>) -> Self {
        Self { input, ..self }
    }

    /// Lets it print this many bytes.
    pub fn limit(self, limit: u64) -> Self {
        Self { limit, ..self }
    }

    /// What it prints, as text.
    pub fn text(self) -> Result<String, GitError> {
        Ok(String::from_utf8_lossy(&self.output()?).into_owned())
    }

    /// What it prints, if it succeeds.
    pub fn output(self) -> Result<Vec<u8>, GitError> {
        let Self { mut command, deadline, input, limit } = self;
        let patience = deadline.checked_duration_since(Instant::now()).ok_or(GitError::TooSlow)?;
        let stdin = if input.is_empty() { Stdio::null() } else { Stdio::piped() };
        let mut child = command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        if let Some(mut stdin) = child.stdin.take() {
            thread::spawn(move || stdin.write_all(&input));
        }
        let (stdout, stderr) = (read(child.stdout.take(), limit + 1), read(child.stderr.take(), MAX_OUTPUT));
        let output = match stdout.recv_timeout(patience) {
            Ok(output) if output.len() as u64 <= limit => Ok(output),
            Ok(_) => Err(GitError::TooLong),
            Err(_) => Err(GitError::TooSlow),
        };
        if output.is_err() {
            let _ = child.kill();
        }
        if child.wait()?.success() || output.is_err() {
            return output;
        }
        let words = stderr.recv_timeout(TIMEOUT).unwrap_or_default();
        Err(GitError::Refused(trace::text::one_line(&String::from_utf8_lossy(&words), 300)))
    }
}

/// Reads a pipe on a thread of its own, since git stops when either of its pipes is full.
fn read(pipe: Option<impl Read + Send + 'static>, limit: u64) -> mpsc::Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        pipe?.take(limit).read_to_end(&mut bytes).ok()?;
        sender.send(bytes).ok()
    });
    receiver
}

/// The arguments that switch off the filters which a repository's config names. Git runs those to compare or convert a
/// file, and looking must run nothing.
pub(crate) fn without_filters(deadline: Instant, folder: &Path) -> Vec<String> {
    let keys = Git::at(folder, deadline).args(["config", "--name-only", "--get-regexp", r"^filter\."]).text();
    keys.unwrap_or_default().lines().flat_map(|key| ["-c".to_owned(), format!("{key}=")]).collect()
}
