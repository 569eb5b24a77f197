//! What well-known programs are for.

use super::Command;
use crate::{listed, path};

const LOOKS: &str = "cat head tail less more ls ll dir tree find fd grep egrep fgrep rg ag wc stat file du df pwd cd pushd \
    popd echo printf which whereis type command test [ [[ diff cmp comm sort uniq cut tr awk sed nl od xxd hexdump strings \
    jq yq column basename dirname realpath readlink ps pgrep pidof lsof free uname whoami id date env printenv nproc true : \
    set sleep wait tee md5sum sha256sum get-content gc get-childitem gci select-string sls findstr test-path get-item \
    get-command get-location set-location write-host write-output select-object where-object measure-object out-string \
    format-table format-list start-sleep";
const GIT_LOOKS: &str = "status log diff show blame grep ls-files rev-parse describe shortlog cat-file ls-tree reflog";
const ANSWERS_BY_STATUS: &str = "grep egrep fgrep zgrep rg ag diff cmp test [ [[ which whereis type command hash pgrep pidof \
    pkill lsof findstr where select-string";
const TEST_RUNNERS: &str = "pytest py.test unittest nose2 nosetests tox nox jest vitest mocha ava rspec phpunit pest ctest bats \
    prove invoke-pester runtests.py runtests.sh run_tests.sh run_tests.py test.sh";
const TASK_RUNNERS: &str = "cargo go npm pnpm yarn bun deno dotnet mvn mvnw gradle gradlew make just rake rails mix swift sbt \
    bazel flutter dart zig stack cabal composer task playwright";

const INSTALLERS: &str = "apt apt-get apk dnf yum zypper brew port choco winget scoop pip pip3 pipx uv poetry pdm conda mamba \
    micromamba npm pnpm yarn bun gem bundle cargo rustup go cpan cpanm composer opam cabal luarocks tlmgr";

/// A command whose outcome says whether the work is sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub enum Check {
    /// It runs tests.
    Tests,
    /// It runs a linter, or checks the format.
    Lint,
    /// It checks types.
    Types,
    /// It compiles.
    Build,
}

impl Command {
    /// Whether it only looks at things, so that what it prints is data rather than news of its own success.
    pub fn only_looks(&self) -> bool {
        // A project's `bin/test` shares its name with the shell's `test`.
        let is_reader = (self.is(LOOKS) && !(self.is("test") && self.check().is_some()))
            || (self.is("git") && listed(GIT_LOOKS, self.subcommand()));
        is_reader && self.effects.iter().all(super::Effect::is_void)
    }

    /// Whether exit status 1 is its way of saying "no".
    pub(crate) fn answers_by_status(&self) -> bool {
        (self.is(ANSWERS_BY_STATUS) && self.check().is_none())
            || (self.is("git") && listed("grep diff check-ignore merge-base config", self.subcommand()))
    }

    /// Whether it waits for something to happen, or asks whether it has.
    pub(crate) fn waits(&self) -> bool {
        let looks_at_progress = match self.program.as_str() {
            "gh" => self.operands("").iter().any(|word| listed("checks watch", word)) || self.subcommand() == "run",
            "kubectl" | "docker" | "systemctl" => {
                self.operands("").iter().take(3).any(|word| listed("wait logs ps get status is-active", word))
            }
            "tmux" => self.subcommand() == "capture-pane",
            "tail" => self.has("-f") || self.args.iter().any(|arg| arg.ends_with(".log") || arg.ends_with(".out")),
            _ => false,
        };
        looks_at_progress
            || self.is("sleep start-sleep wait wait-job wait-process jobs ps pgrep squeue nvidia-smi pg_isready")
    }

    /// Whether it installs software.
    pub fn installs(&self) -> bool {
        let asks_to = self.operands("").iter().take(2).any(|verb| listed("install add i ci get sync", verb));
        (self.is(INSTALLERS) && asks_to)
            || self.is("cpanm install-module ensurepip")
            || (self.is("pacman") && self.has("-S"))
    }

    /// Whether it runs whatever the project has defined, which may be its tests under any name.
    pub fn runs_tasks(&self) -> bool {
        self.is(TASK_RUNNERS) || self.is("docker docker-compose podman")
    }

    /// The checks that its success vouches for, be it only on the way to something else.
    pub fn vouches_for(&self) -> Vec<Check> {
        let has_task = |tasks| self.operands("").iter().any(|task| listed(tasks, task));
        let skips = self.args.iter().any(|arg| arg == "-x" || arg.to_lowercase().contains("skip"));
        let tests_first = (self.is("mvn mvnw") && has_task("package install"))
            || (self.is("gradle gradlew") && has_task("build check"));
        match self.check() {
            check if check == Some(Check::Tests) || (tests_first && !skips) => vec![Check::Tests, Check::Build],
            _ if self.is("go cargo dotnet") && has_task("run") => vec![Check::Build],
            check => Vec::from_iter(check),
        }
    }

    /// The kind of check that it is, if it is one.
    pub fn check(&self) -> Option<Check> {
        if self.has("--version --help --collect-only --no-run --list") {
            return None;
        }
        let operands = self.operands("-C -j -f -p --prefix --filter");
        let script = operands.first().map_or("", |script| path::name(script));
        let mut tasks =
            operands.iter().take(2).take_while(|task| !listed("install add i remove", task)).filter_map(|task| {
                if self.is("gradle gradlew") { task.rsplit(':').next() } else { task.split(':').next() }
            });
        let is_interpreter = self.is("python sh bash node");
        let is_own_runner = |word: &String| word.ends_with("bin/test") || word.ends_with("script/test");
        if self.is(TEST_RUNNERS)
            || self.words.iter().take(2).any(is_own_runner) && (is_interpreter || self.is("test"))
            || is_interpreter
                && (listed(TEST_RUNNERS, script)
                    || self.has("--test")
                    || script.starts_with("test_")
                    || script.contains("_test."))
            || (self.is(TASK_RUNNERS) || script == "manage.py" || script == "artisan")
                && tasks.clone().any(|task| listed("test tests t nextest spec verify", task) || task.ends_with("Test"))
        {
            return Some(Check::Tests);
        }
        let builds = self.is("tsc ninja msbuild xcodebuild javac gcc g++ clang clang++ rustc")
            || (self.is("cmake") && self.has("--build"))
            || (self.is("make") && operands.is_empty())
            || (self.is(TASK_RUNNERS) || self.is("docker vite next"))
                && tasks.any(|task| listed("build compile package assemble all", task));
        (builds || (self.is("cargo") && self.subcommand() == "check")).then_some(Check::Build)
    }
}
