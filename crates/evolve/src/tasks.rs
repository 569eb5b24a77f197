//! The file of tasks.

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, ensure};
use serde::{Deserialize, Serialize};

const MAX_BYTES: u64 = 4 << 20;

/// Something for the agent to do, and how to tell that it did.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Task {
    pub(crate) prompt: String,
    /// What the workspace starts as. Without it, the workspace is empty.
    pub(crate) folder: Option<PathBuf>,
    /// A shell command that exits with 0 if the task was done.
    pub(crate) check: String,
}

/// The tasks, dealt out in turn.
#[derive(Debug, Serialize)]
pub(crate) struct Tasks {
    /// The model sees the agent's attempts at these.
    pub(crate) training: Vec<Task>,
    /// Candidates are ranked on these.
    pub(crate) validation: Vec<Task>,
    /// The search never sees these.
    pub(crate) held_out: Vec<Task>,
}

impl Tasks {
    pub(crate) fn read(file: &Path) -> Result<Self> {
        let text = store::read_text(file, MAX_BYTES)?;
        let parse =
            || serde_path_to_error::deserialize(store::yaml::parse(&text).map_err(Error::msg)?).map_err(Error::new);
        let mut tasks: Vec<Task> = parse().with_context(|| {
            format!("{} is not a YAML list of tasks with `prompt`, `check` and `folder`", file.display())
        })?;
        ensure!(
            tasks.len() >= 3,
            "{} needs at least three tasks: one to learn from, one to rank on, and one to hold out",
            file.display()
        );
        for (task, number) in tasks.iter_mut().zip(1..) {
            ensure!(
                !task.prompt.trim().is_empty() && !task.check.trim().is_empty(),
                "task {number} has an empty prompt or check"
            );
            if let Some(folder) = &mut task.folder {
                *folder = std::path::absolute(file.with_file_name("").join(&folder))?;
                ensure!(folder.is_dir(), "the folder of task {number}, {}, does not exist", folder.display());
            }
        }
        let every_third = |first| tasks.iter().skip(first).step_by(3).cloned().collect();
        Ok(Self { training: every_third(0), validation: every_third(1), held_out: every_third(2) })
    }
}
