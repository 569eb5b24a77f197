//! One attempt of the agent at one task, in a scratch home and a copy of the task's folder.

use std::fs::{self, File};
use std::path::Path;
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

impl Stage<'_> {
    /// Tries the SKILL.md `text` on `task`. An agent that cannot run is an error, since that is no fault of the text's.
    pub(crate) fn roll_out(&self, text: &str, task: &Task) -> Result<Outcome> {
        let scratch = tempfile::tempdir().context("cannot make a scratch folder")?;
        let [home, work, output] = ["home", "work", "output"].map(|name| scratch.path().join(name));
        let skill = home.join("skills").join(self.name);
        copy_folder(self.folder, &skill)?;
        fs::write(skill.join("SKILL.md"), text)?;
        for (file, text) in hosts::dsh::model_settings(self.home.root(), &self.config.command)? {
            write_privately(&home.join(file), &text)?;
        }
        fs::create_dir(&work)?;
        task.folder.iter().try_for_each(|folder| copy_folder(folder, &work))?;

        let run = |words: &[String]| -> Result<(Option<ExitStatus>, String)> {
            let (program, arguments) = words.split_first().context("`evolve.command` is empty")?;
            let (mut command, sink) = (
                Command::new(which::which(program).with_context(|| format!("cannot find `{program}`"))?),
                File::create(&output)?,
            );
            // With the server's address, a plugin in the rollout could write to the user's lessons there.
            command.args(arguments).current_dir(&work).env("DSH_HOME", &home).env_remove("OPENVIKING_URL");
            let status = self
                .bounded(command.stdin(Stdio::null()).stdout(sink.try_clone()?).stderr(sink))
                .with_context(|| format!("cannot run `{program}`"))?;
            Ok((status, redact(tail(&String::from_utf8_lossy(&fs::read(&output)?), 1000))))
        };
        let words: Vec<_> = self
            .config
            .command
            .iter()
            .map(|word| word.replace("{skill}", self.name).replace("{prompt}", &task.prompt))
            .collect();
        let (passed, verdict) = match run(&words)? {
            (None, _) => (false, "The agent ran out of time.".to_owned()),
            (Some(status), said) if !status.success() => {
                bail!("a rollout failed ({status}), saying {:?}", one_line(&said, 400))
            }
            _ => {
                let shell = if cfg!(windows) { ["powershell", "-Command"] } else { ["sh", "-c"] };
                let (status, said) = run(&[shell[0], shell[1], &task.check].map(String::from))?;
                (status.is_some_and(|status| status.success()), format!("The check `{}` printed: {said}", task.check))
            }
        };
        Ok(Outcome { passed, log: redact(&format!("{}\n{verdict}", tail(&story(&home.join("sessions")), LOG_CHARS))) })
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

/// The file may hold credentials, and DSH refuses those if others can read them.
fn write_privately(file: &Path, text: &str) -> Result<()> {
    let folder = file.parent().unwrap_or(file);
    fs::create_dir_all(folder)?;
    // A temporary file is its owner's alone from the start.
    let draft = tempfile::NamedTempFile::new_in(folder)?;
    fs::write(&draft, text)?;
    Ok(draft.persist(file).map(drop)?)
}

/// Links are followed, so that no rollout can write through one into the user's own files.
fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    for entry in WalkDir::new(from).follow_links(true) {
        let entry = entry?;
        let target = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(&target)
        } else {
            fs::copy(entry.path(), &target).map(drop)
        }
        .with_context(|| format!("cannot copy {}", entry.path().display()))?;
    }
    Ok(())
}

/// The calls, results and answers in the session logs below `sessions`.
fn story(sessions: &Path) -> String {
    let logs = hosts::logs_below(&[sessions]);
    let events =
        logs.iter().flat_map(|log| hosts::read(log)).flatten().flatten().flat_map(|transcript| transcript.events);
    let line = |(_, event)| match event {
        Event::Call(call) => Some(format!(
            "call {}: {}\n",
            call.tool,
            head(&redact(&trace::Call::read(call.clone(), "/").argument_text()), 400)
        )),
        Event::Result(_, report) => Some(format!("result: {}\n", tail(&redact(tail(&report.output, 2000)), 400))),
        Event::Stopping { message: answer, .. } => Some(format!("answer: {}\n", head(&redact(&answer), 600))),
        _ => None,
    };
    events.filter_map(line).collect()
}
