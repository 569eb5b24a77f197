use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

/// A folder with DSH's home in `home/` and a workspace in `app/`.
pub(crate) struct Scratch(tempfile::TempDir);

pub(crate) struct Output {
    pub(crate) code: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Scratch {
    pub(crate) fn new() -> Self {
        let scratch = Self(tempfile::tempdir().unwrap());
        fs::create_dir(scratch.path("app")).unwrap();
        scratch
    }

    pub(crate) fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub(crate) fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
    }

    pub(crate) fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub(crate) fn command(&self, folder: &str, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_steersman"));
        command
            .args(args)
            .current_dir(self.path(folder))
            .env("DSH_HOME", self.path("home"))
            .env("CLAUDE_CONFIG_DIR", self.path("claude"))
            .env("CODEX_HOME", self.path("codex"))
            .env_remove("OPENVIKING_URL");
        command
    }

    pub(crate) fn run(&self, args: &[&str]) -> Output {
        self.pipe(args, b"")
    }

    pub(crate) fn pipe(&self, args: &[&str], input: &[u8]) -> Output {
        Output::of(&mut self.command("app", args), input)
    }

    /// What a command prints with `--json`, which must succeed.
    pub(crate) fn json(&self, args: &[&str]) -> Value {
        self.run(&[&["--json"], args].concat()).json()
    }

    pub(crate) fn remember(&self, kind: &str, name: &str, text: &str) {
        self.run(&["remember", kind, name, text]).says(0, name);
    }

    /// The names in the `hits` of `search` or `recall`.
    pub(crate) fn hits(&self, verb: &str, text: &str) -> Vec<String> {
        names(&self.json(&[verb, text])["hits"])
    }

    pub(crate) fn git(&self, folder: &str, args: &[&str]) {
        fs::create_dir_all(self.path(folder)).unwrap();
        let mut git = Command::new("git");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"])
            .args(args)
            .current_dir(self.path(folder));
        Output::of(git.env("GIT_CONFIG_GLOBAL", self.path("none")), b"").says(0, "");
    }

    /// The files in the home that hold `text`, as bytes.
    pub(crate) fn files_holding(&self, text: &str) -> Vec<PathBuf> {
        let files = walkdir::WalkDir::new(self.path("home")).into_iter().flatten().map(walkdir::DirEntry::into_path);
        files.filter(|file| fs::read(file).is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(text))).collect()
    }
}

impl Output {
    pub(crate) fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let done = std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: done.status.code().unwrap_or(-1), out: text(done.stdout), err: text(done.stderr) }
    }

    #[track_caller]
    pub(crate) fn says(&self, code: i32, text: &str) -> &Self {
        let all = format!("{}{}", self.out, self.err);
        assert!(
            self.code == code && all.contains(text),
            "wanted exit {code} and {text:?}, got exit {}:\n{all}",
            self.code
        );
        self
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.says(0, "").out).unwrap()
    }
}

pub(crate) fn names(list: &Value) -> Vec<String> {
    list.as_array().unwrap().iter().map(|item| item["name"].as_str().unwrap().to_owned()).collect()
}

/// `text` as Notepad's "Unicode" and PowerShell's `>` save it.
pub(crate) fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
}
