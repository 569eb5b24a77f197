//! A real repository, a real runtime, and Claude Code's events.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;

use engine::Action;
use hosts::hook::Payload;
use jiff::Timestamp;
use runtime::{Runtime, Start};
use serde_json::{Value, json};
use store::Home;

pub(crate) struct Desk {
    pub(crate) runtime: Runtime,
    pub(crate) root: PathBuf,
    _folder: tempfile::TempDir,
}

impl Desk {
    pub(crate) fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let top = folder.path().canonicalize().unwrap();
        let home = Home::new(top.join("home"));
        let runtime = Runtime::start(&home, hosts::claude::HOST.abilities, &Start::default(), Timestamp::now());
        let desk = Self { runtime: runtime.unwrap(), root: top.join("app"), _folder: folder };
        fs::create_dir(&desk.root).unwrap();
        assert!(desk.sh(
            "git init -q -b main --template=; mkdir src; echo a > src/a.py; echo b > b.txt; printf '.env\\ndata\\n' > .gitignore; \
             git add .; git commit -qm first; git checkout -qb other; echo other > b.txt; echo c > c.txt; git add .; \
             git commit -qm second; git checkout -q main"
        ));
        desk
    }

    fn shell(&self, script: &str) -> std::process::Output {
        let mut shell = Command::new("sh");
        shell.args(["-ec", script]).current_dir(&self.root).env("GIT_CONFIG_GLOBAL", "/dev/null");
        for role in ["AUTHOR", "COMMITTER"] {
            shell.env(format!("GIT_{role}_NAME"), "test").env(format!("GIT_{role}_EMAIL"), "test@example.com");
        }
        shell.output().unwrap()
    }

    pub(crate) fn sh(&self, script: &str) -> bool {
        self.shell(script).status.success()
    }

    pub(crate) fn append(&self, file: &str, line: &str) {
        let path = self.root.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        writeln!(fs::File::options().create(true).append(true).open(path).unwrap(), "{line}").unwrap();
    }

    /// The mode and the text of each file.
    pub(crate) fn files(&self) -> BTreeMap<String, (u32, String)> {
        let entries = walkdir::WalkDir::new(&self.root).into_iter().filter_entry(|entry| entry.file_name() != ".git");
        let read = |path: PathBuf| {
            let mode = path.metadata().unwrap().permissions().mode();
            (store::slashed(&self.root, &path), (mode, fs::read_to_string(&path).unwrap()))
        };
        entries.flatten().map(walkdir::DirEntry::into_path).filter(|path| path.is_file()).map(read).collect()
    }

    /// All that the branches and the stash hold.
    pub(crate) fn history(&self) -> String {
        String::from_utf8(self.shell("git log -p -m --branches $(git stash list --format=%H)").stdout).unwrap()
    }

    pub(crate) fn send(&self, session: &str, event: &str, mut fields: Value) -> Vec<Action> {
        fields["session_id"] = json!(session);
        fields["cwd"] = json!(self.root);
        fields["hook_event_name"] = json!(event);
        let payload = Payload::parse(&fields.to_string()).unwrap();
        let actions =
            self.runtime.handle(&payload.who().unwrap(), (hosts::claude::HOST.decode)(&payload), Timestamp::now());
        assert!(!actions.iter().any(|action| matches!(action, Action::Tell { .. })), "{actions:?}");
        actions
    }
}
