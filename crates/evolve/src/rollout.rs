//! One attempt of the agent at one task, in a scratch home and a copy of the task's folder.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use engine::Event;
use serde::{Deserialize, Serialize};
use skills::Rollouts;
use store::Home;
use trace::redact;
use trace::text::{head, one_line, tail};
use wait_timeout::ChildExt;
use walkdir::WalkDir;

use crate::tasks::Task;

const LOG_CHARS: usize = 6000;
/// How much is kept of what the agent or the check prints.
const OUTPUT_CHARS: usize = 1000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Outcome {
    pub(crate) passed: bool,
    /// What the agent did and what the check said, for the model that rewrites the skill.
    pub(crate) log: String,
}

pub(crate) struct Stage<'a> {
    pub(crate) config: &'a Rollouts,
    pub(crate) home: &'a Home,
    pub(crate) name: &'a str,
    /// The skill's own folder, for the files beside its SKILL.md.
    pub(crate) folder: &'a Path,
}

/// The places of one rollout.
struct Scratch {
    home: PathBuf,
    work: PathBuf,
    /// The file that takes what a program prints.
    output: PathBuf,
}

impl Scratch {
    fn within(top: &Path) -> Self {
        Self { home: top.join("home"), work: top.join("work"), output: top.join("output") }
    }
}

impl Stage<'_> {
    /// Tries the SKILL.md `text` on `task`. An agent that cannot run is an error, since that is no fault of the text's.
    pub(crate) fn roll_out(&self, text: &str, task: &Task) -> Result<Outcome> {
        let top = tempfile::tempdir().context("cannot make a scratch folder")?;
        let scratch = Scratch::within(top.path());
        self.prepare(&scratch, text, task)?;

        let fill_in = |word: &String| word.replace("{skill}", self.name).replace("{prompt}", &task.prompt);
        let words: Vec<_> = self.config.command.iter().map(fill_in).collect();
        let (passed, verdict) = match self.run(&scratch, &words)? {
            (None, _) => (false, "The agent ran out of time.".to_owned()),
            (Some(status), said) if !status.success() => {
                bail!("a rollout failed ({status}), saying {:?}", one_line(&said, 400))
            }
            _ => {
                let [shell, flag] = if cfg!(windows) { ["powershell", "-Command"] } else { ["sh", "-c"] };
                let (status, said) = self.run(&scratch, &[shell, flag, &task.check].map(String::from))?;
                (status.is_some_and(|status| status.success()), format!("The check `{}` printed: {said}", task.check))
            }
        };
        let story = story(&scratch.home.join("sessions"));
        Ok(Outcome { passed, log: redact(&format!("{}\n{verdict}", tail(&story, LOG_CHARS))) })
    }

    /// Gives the scratch home the skill and the user's model, and the workspace the task's files.
    fn prepare(&self, scratch: &Scratch, text: &str, task: &Task) -> Result<()> {
        let skill = scratch.home.join("skills").join(self.name);
        copy_folder(self.folder, &skill)?;
        fs::write(skill.join("SKILL.md"), text)?;
        for (file, text) in hosts::dsh::model_settings(self.home.root(), &self.config.command)? {
            // The file may hold credentials, and DSH refuses those if others can read them.
            store::write_private(&scratch.home.join(file), &text)?;
        }
        fs::create_dir(&scratch.work)?;
        if let Some(folder) = &task.folder {
            copy_folder(folder, &scratch.work)?;
        }
        Ok(())
    }

    /// Runs a program in the workspace. Returns how it ended, and the end of what it printed.
    fn run(&self, scratch: &Scratch, words: &[String]) -> Result<(Option<ExitStatus>, String)> {
        let (program, arguments) = words.split_first().context("`evolve.command` is empty")?;
        let mut command = Command::new(which::which(program).with_context(|| format!("cannot find `{program}`"))?);
        command.args(arguments).current_dir(&scratch.work).env("DSH_HOME", &scratch.home);
        // With the server's address, a plugin in the rollout could write to the user's lessons there.
        command.env_remove("OPENVIKING_URL");
        let sink = File::create(&scratch.output)?;
        command.stdin(Stdio::null()).stdout(sink.try_clone()?).stderr(sink);
        let status = self.bounded(&mut command).with_context(|| format!("cannot run `{program}`"))?;
        Ok((status, redacted_end(&String::from_utf8_lossy(&fs::read(&scratch.output)?), OUTPUT_CHARS)))
    }

    /// The exit status, or `None` if it had to be stopped.
    fn bounded(&self, command: &mut Command) -> std::io::Result<Option<ExitStatus>> {
        let mut child = command.spawn()?;
        let status = child.wait_timeout(Duration::from_secs(self.config.timeout_seconds.into()))?;
        if status.is_none() {
            // A process group of its own would be simpler to kill, but Ctrl-C would no longer reach it.
            let _ = kill_tree::blocking::kill_tree(child.id());
            child.kill().and_then(|()| child.wait())?;
        }
        Ok(status)
    }
}

/// Links are followed, so that no rollout can write through one into the user's own files.
fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    for entry in WalkDir::new(from).follow_links(true) {
        let entry = entry?;
        let target = to.join(entry.path().strip_prefix(from)?);
        let is_folder = entry.file_type().is_dir();
        let copied = if is_folder { fs::create_dir_all(&target) } else { fs::copy(entry.path(), &target).map(drop) };
        copied.with_context(|| format!("cannot copy {}", entry.path().display()))?;
    }
    Ok(())
}

/// The calls, results and answers in the session logs below `sessions`.
fn story(sessions: &Path) -> String {
    let logs = hosts::logs_below(&[sessions]);
    let transcripts = logs.iter().filter_map(|log| hosts::read(log).ok()).flatten().flatten();
    let line = |(_, event)| match event {
        Event::Call(call) => {
            let arguments = redact(&trace::Call::read(call.clone(), "/").argument_text());
            Some(format!("call {}: {}\n", call.tool, head(&arguments, 400)))
        }
        Event::Result(_, report) => Some(format!("result: {}\n", redacted_end(&report.output, 400))),
        Event::Stopping { message: answer, .. } => Some(format!("answer: {}\n", head(&redact(&answer), 600))),
        _ => None,
    };
    transcripts.flat_map(|transcript| transcript.events).filter_map(line).collect()
}

/// The last characters of `text`. It is redacted before it is cut, since a cut can take away what marks a secret.
fn redacted_end(text: &str, chars: usize) -> String {
    tail(&redact(text), chars).to_owned()
}

#[cfg(test)]
mod tests {
    use super::redacted_end;

    #[test]
    fn a_secret_whose_label_is_cut_off_is_still_redacted() {
        let secret = "q7Lm2Zx9Vb4Tn8Rk";
        let end = redacted_end(&format!("starting\nDB_PASSWORD={secret}\ndone"), secret.len() + "\ndone".len());
        assert!(end.ends_with("done") && !end.contains(secret), "{end}");
    }
}
