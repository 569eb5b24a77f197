//! A repository in which a session's calls really run.

use std::process::Command;

use serde_json::{Value, json};

use crate::hook::{Answer, Hooked, bash, tool, with};
use crate::scratch::{Output, Scratch};

impl Scratch {
    /// A workspace with `a.py` and `b.py` committed, in which git ignores these space-separated patterns.
    pub(crate) fn repository(ignored: &str) -> Self {
        let scratch = Self::new();
        scratch.write("app/.gitignore", ignored.replace(' ', "\n"));
        scratch.sh("git init -qb main; echo a > a.py; echo b > b.py; git add .; git commit -qm first");
        scratch
    }

    /// Runs a script in the workspace, and returns what it prints.
    #[track_caller]
    pub(crate) fn sh(&self, script: &str) -> String {
        let mut shell = Command::new("sh");
        shell.args(["-ec", script]).current_dir(self.path("app")).env("GIT_CONFIG_GLOBAL", "/dev/null");
        for role in ["AUTHOR", "COMMITTER"] {
            shell.env(format!("GIT_{role}_NAME"), "test").env(format!("GIT_{role}_EMAIL"), "test@example.com");
        }
        Output::of(&mut shell, b"").says(0, "").out.clone()
    }

    pub(crate) fn has(&self, file: &str) -> bool {
        self.path("app").join(file).symlink_metadata().is_ok()
    }

    /// The plan of an undo with these space-separated arguments.
    #[track_caller]
    pub(crate) fn undo(&self, arguments: &str) -> Value {
        self.json(&["undo", "--yes"].into_iter().chain(arguments.split_whitespace()).collect::<Vec<_>>())
    }

    pub(crate) fn configure(&self, snapshots: &str) {
        self.write("home/steersman/config.yaml", format!("snapshots: {{ {snapshots} }}"));
    }
}

impl Hooked<'_> {
    /// A call of `command` that needs no approval, and for which `script` really runs.
    #[track_caller]
    pub(crate) fn run_as(&self, command: &str, script: &str) -> Answer {
        let call = bash(command);
        let answer = self.before(&call);
        assert_eq!(answer.permission(), "", "{answer:?}");
        self.scratch.sh(script);
        self.after(&call, 0, "")
    }

    #[track_caller]
    pub(crate) fn run(&self, command: &str) -> Answer {
        self.run_as(command, command)
    }

    /// A script that the guard cannot see into.
    #[track_caller]
    pub(crate) fn script(&self, text: &str) -> Answer {
        self.run_as("./chore.sh", text)
    }

    /// The call of Claude Code's tool that replaces `from` in a file.
    pub(crate) fn edit_call(&self, file: &str, from: &str, to: &str) -> Value {
        tool("Edit", json!({ "file_path": self.scratch.path("app").join(file), "old_string": from, "new_string": to }))
    }

    /// Carries out an [`Self::edit_call`] that has been announced.
    pub(crate) fn finish_edit(&self, call: &Value) -> Answer {
        let [file, from, to] =
            ["file_path", "old_string", "new_string"].map(|key| call["tool_input"][key].as_str().unwrap());
        std::fs::write(file, std::fs::read_to_string(file).unwrap().replacen(from, to, 1)).unwrap();
        self.send("PostToolUse", with(call, json!({ "tool_response": {} })))
    }

    pub(crate) fn edit(&self, file: &str, from: &str, to: &str) {
        let call = self.edit_call(file, from, to);
        self.before(&call);
        self.finish_edit(&call);
    }

    /// Whether the guard would ask about `command`, which then does not run.
    pub(crate) fn is_asked_about(&self, command: &str) -> bool {
        let call = bash(command);
        let is_asked = !self.before(&call).permission().is_empty();
        self.send("PostToolBatch", json!({ "tool_calls": [call] }));
        is_asked
    }
}

impl Answer {
    /// The arguments of the undo that the user is offered.
    #[track_caller]
    pub(crate) fn offered_undo(&self) -> String {
        let line = self.0["systemMessage"].as_str().unwrap_or_else(|| panic!("{self:?}"));
        line.split_once("steersman undo ").unwrap_or_else(|| panic!("{line}")).1.lines().next().unwrap().to_owned()
    }
}
