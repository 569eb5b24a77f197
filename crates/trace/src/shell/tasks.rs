//! Which checks a command runs: itself, through a launcher, or as a task that is known by its name.

use std::borrow::Cow;

use super::Check::{self, Build, Lint, Tests, Types};
use super::Command;
use super::runners::runner;
use crate::text::space_humps;
use crate::{listed, path};

/// A program that runs what the project has defined.
struct TaskRunner {
    programs: &'static str,
    /// Its flags that take a value.
    valued: &'static str,
    /// Words that may stand before the task.
    verbs: &'static str,
    /// Every operand is a task, and not only the first.
    takes_several: bool,
    /// A command that runs tests.
    #[cfg_attr(not(test), expect(dead_code, reason = "a test checks it"))]
    example: &'static str,
}

const fn row(
    programs: &'static str,
    valued: &'static str,
    verbs: &'static str,
    takes_several: bool,
    example: &'static str,
) -> TaskRunner {
    TaskRunner { programs, valued, verbs, takes_several, example }
}

#[rustfmt::skip]
const TASK_RUNNERS: &[TaskRunner] = &[
    row("npm", "-w --workspace --prefix -C", "run run-script", false, "npm -w api run test:unit"),
    row("pnpm bun", "--filter -F -C --dir --cwd", "run", false, "pnpm --filter api test"),
    row("yarn", "--cwd workspace", "run workspaces foreach", false, "yarn workspace api test"),
    row("deno composer poe pdm cargo lerna", "--scope -d", "task run-script make xtask run", false, "deno task test"),
    row("make gmake ninja", "-C -f -I --directory", "", true, "make -C api -j 4 clean test"),
    row("just task rake rails mage invoke", "-f -d --justfile --dir", "", true, "just test"),
    row("mise", "-C --cd -E -j", "run r", false, "mise run test:ci"),
    row("turbo moon", "--filter -F --concurrency", "run", true, "turbo run lint test --filter api"),
    row("nx", "-p --projects --base", "run run-many affected", true, "nx run api:test"),
    row("mvn mvnw", "-f -pl -P -s -T", "", true, "./mvnw -pl api clean verify"),
    row("gradle gradlew sbt lein", "-p -x --tests --exclude-task", "", true, "./gradlew :api:integrationTest"),
    row("bazel bazelisk meson stack cabal", "-C", "", false, "bazel test //..."),
    row("zig xcodebuild", "-scheme -project -workspace -destination", "", true, "zig build test"),
];

/// The words in a task's name that tell its kind. The first word that is listed counts.
const TASK_WORDS: [(Check, &str); 4] = [
    (Tests, "test tests t spec specs e2e unit unittest pytest jest vitest rspec coverage cov runtests"),
    (Types, "typecheck types type typing tsc mypy pyright"),
    (Lint, "lint lints clippy vet eslint rubocop checkstyle ktlint detekt"),
    (Build, "build compile assemble package"),
];
const FORMAT_WORDS: &str = "fmt format prettier spotless fix";
/// A task with one of these in its name serves a check, and is none.
const SIDE_WORDS: &str = "install setup clean gen generate watch seed list deps update add remove data fixtures up down \
    helper helpers utils server";
/// With one of these a runner only tells what it would do.
const INFORMS: &str = "--version --help --collect-only --co --list --listTests --list-tests -list --show-only --init \
    --showConfig --print-config --fixtures";
const INTERPRETERS: &str = "python sh bash zsh node tsx ts-node ruby php perl pwsh";
const CONTAINERS: &str = "docker podman docker-compose";
/// They run another program that is named among their arguments, as in `yarn jest` and `php artisan`.
const LAUNCHERS: &str = "npm pnpm yarn bun mise python php node coverage c8 nyc uv nix go";
/// How far among the arguments the launched program is looked for.
const MAX_LAUNCHER_WORDS: usize = 24;

/// The words of a name, in lower case: `:api:integrationTest` has three.
fn words(name: &str) -> Vec<String> {
    space_humps(name).split(|c: char| !c.is_ascii_alphanumeric()).map(str::to_lowercase).collect()
}

fn has_word(name: &str, list: &str) -> bool {
    words(name).iter().any(|word| listed(list, word))
}

/// The kind of check that a task's name promises.
pub(crate) fn kind_of_task(name: &str) -> Option<Check> {
    let kind_of = |word: &String| TASK_WORDS.iter().find(|(_, list)| listed(list, word)).map(|(kind, _)| *kind);
    let kinds: Vec<_> = words(name).iter().filter_map(kind_of).collect();
    match kinds[..] {
        _ if has_word(name, SIDE_WORDS) => None,
        // `test:types`, `test-compile`
        [Tests, other, ..] => Some(other),
        [first, ..] => Some(first),
        [] => (has_word(name, FORMAT_WORDS) && has_word(name, "check")).then_some(Lint),
    }
}

impl Command {
    /// The kind of check that it is, if it is one. Of several, tests come first.
    pub fn check(&self) -> Option<Check> {
        self.checks().first().copied()
    }

    /// Every kind of check that it names, as `make lint test` names two.
    pub fn checks(&self) -> Vec<Check> {
        let command = self.launched();
        let mut kinds = match runner(&command) {
            _ if command.only_informs() => Vec::new(),
            Some(runner) => Vec::from_iter(runner.check),
            None => command.named_checks(),
        };
        if command.skips_tests() {
            kinds = kinds.into_iter().map(|kind| if kind == Tests { Build } else { kind }).collect();
        }
        kinds.sort();
        kinds.dedup();
        kinds
    }

    /// Whether it only reformats, or fixes what a linter finds.
    pub fn formats(&self) -> bool {
        let command = self.launched();
        let fixes = command.args.iter().any(|arg| listed("--fix --write --apply --autocorrect", arg));
        let rewrites = |task: &&str| has_word(task, FORMAT_WORDS) && !has_word(task, "check test");
        let tasks = command.tasks();
        match runner(&command) {
            Some(runner) if runner.check.is_none() => true,
            None if !tasks.is_empty() && tasks.iter().all(rewrites) => !command.has_argument("--check"),
            _ => fixes && self.checks() == [Lint],
        }
    }

    /// Whether it runs whatever the project has defined, which may be its tests under any name.
    pub fn runs_tasks(&self) -> bool {
        self.task_runner().is_some() || self.is(CONTAINERS)
    }

    /// The name under which the tables of output know its lines. A task or a script may print anything.
    pub(crate) fn voice(&self) -> Option<&'static str> {
        runner(&self.launched()).map(|runner| runner.voice)
    }

    /// Whether it lists or describes, and runs nothing.
    pub(crate) fn only_informs(&self) -> bool {
        self.has_argument(INFORMS)
            || (self.is("make just") && self.has_argument("-n --dry-run"))
            || (self.is("rustc") && self.has_argument("-V"))
            || (self.is("ctest") && self.has_argument("-N"))
            || (self.is("tox nox") && self.has_argument("-l"))
            || (self.is("cargo vitest") && self.operands("").iter().take(2).any(|word| *word == "list"))
    }

    /// The tasks that it asks a task runner for.
    pub(crate) fn tasks(&self) -> Vec<&str> {
        let Some(row) = self.task_runner() else { return Vec::new() };
        // Cargo's own subcommands, `run` among them, are no tasks.
        if self.is("cargo") && !listed("make xtask", self.subcommand()) {
            return Vec::new();
        }
        let passed_on = self.args.iter().skip_while(|arg| *arg != "--").skip(1).count();
        let mut operands = self.operands(row.valued);
        operands.truncate(operands.len().saturating_sub(passed_on));
        let is_task = |word: &&str| !word.contains('=') && word.parse::<u32>().is_err();
        let named = operands.into_iter().skip_while(|word| listed(row.verbs, word)).filter(is_task);
        let mut tasks: Vec<_> = named.take(if row.takes_several { usize::MAX } else { 1 }).collect();
        if self.is("nx")
            && let Some(targets) = self.value("--target --targets")
        {
            tasks.extend(targets.split(','));
        }
        tasks
    }

    fn task_runner(&self) -> Option<&'static TaskRunner> {
        TASK_RUNNERS.iter().find(|row| self.is(row.programs))
    }

    /// Unlike [`Self::has`], it also looks after `--`.
    fn has_argument(&self, list: &str) -> bool {
        self.args.iter().any(|arg| listed(list, arg.split('=').next().unwrap_or(arg)))
    }

    fn skips_tests(&self) -> bool {
        self.has_argument("--no-run -DskipTests -Dmaven.test.skip")
            || (self.is("go") && self.has_argument("-c"))
            || (self.is("gradle gradlew") && self.value("-x --exclude-task") == Some("test"))
    }

    /// The checks that the names of its tasks, or of its script, promise.
    fn named_checks(&self) -> Vec<Check> {
        let tasks = self.tasks();
        let kinds_of = |task: &&str| match *task {
            "verify" | "package" | "install" if self.is("mvn mvnw") => vec![Tests, Build],
            "build" | "check" if self.is("gradle gradlew") => vec![Tests, Build],
            "all" if self.is("make gmake ninja") => vec![Build],
            _ if self.formats_only_to_check(task) => vec![Lint],
            // A file is no task: `bun src/build.ts`, `make test.o`.
            _ if task.contains(['/', '.']) => Vec::new(),
            _ => Vec::from_iter(kind_of_task(task)),
        };
        if self.is(CONTAINERS) {
            let operands = self.operands("-f -p --file --profile -e -v -w -u --name");
            return match operands.strip_prefix(&["compose"]).unwrap_or(&operands) {
                ["build", ..] | ["buildx", "build", ..] => vec![Build],
                ["run", service] => Vec::from_iter(kind_of_task(service)),
                _ => Vec::new(),
            };
        }
        match self.task_runner() {
            Some(_) if tasks.is_empty() && self.is("make gmake ninja xcodebuild") => vec![Build],
            Some(_) => tasks.iter().flat_map(kinds_of).collect(),
            None => Vec::from_iter(self.script_check()),
        }
    }

    fn formats_only_to_check(&self, task: &str) -> bool {
        has_word(task, FORMAT_WORDS) && self.has_argument("--check")
    }

    /// The file that it runs, by its path or through an interpreter.
    pub fn script(&self) -> Option<&str> {
        match self.is(INTERPRETERS) {
            true if self.has("-c -e") => None,
            true => self.operands("-I -W -X -r --import").first().copied(),
            false => {
                self.launcher().last().map(String::as_str).filter(|word| word.contains('/') || word.ends_with(".sh"))
            }
        }
    }

    /// `./run_tests.sh`, `bin/test`, `python test_tax.py`, `node tax.test.js`, `scripts/lint.sh`
    fn script_check(&self) -> Option<Check> {
        let script = self.script()?;
        let name = path::name(script);
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let is_shells_own = script.starts_with("/usr/bin/") || script.starts_with("/bin/");
        let words = words(stem);
        let is_test_file = (name.starts_with("test_") && name != stem)
            || (words.len() > 1 && words.last().is_some_and(|last| listed("test tests spec", last)));
        match stem {
            _ if is_shells_own || has_word(stem, SIDE_WORDS) => None,
            "test" | "tests" | "runtests" => Some(Tests),
            "lint" | "typecheck" | "build" => kind_of_task(stem),
            _ => is_test_file.then_some(Tests),
        }
    }

    /// The check or task that it starts, as `mise x -- npm test` does, or else itself.
    fn launched(&self) -> Cow<'_, Self> {
        if !self.is(LAUNCHERS) || runner(self).is_some() {
            return Cow::Borrowed(self);
        }
        // The script of `sh -c '…'` is a single argument.
        let words: Vec<_> =
            self.args.iter().flat_map(|arg| arg.split_whitespace()).take(4 * MAX_LAUNCHER_WORDS).collect();
        let verb = self.tasks().first().copied().unwrap_or_else(|| self.subcommand());
        let runs_any = listed("x exec dlx tool develop", verb) || (verb == "run" && self.is("coverage uv"));
        let from = |at: usize| Self {
            program: path::name(words[at]).to_lowercase(),
            args: words[at + 1..].iter().map(|word| (*word).to_owned()).collect(),
            ..Self::default()
        };
        let starts = (0..words.len().min(MAX_LAUNCHER_WORDS)).filter(|at| runs_any || words[*at] == verb);
        let is_check = |inner: &Self| runner(inner).is_some() || (runs_any && !inner.named_checks().is_empty());
        starts.map(from).find(is_check).map_or(Cow::Borrowed(self), Cow::Owned)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shell::{Dialect, Script};

    #[test]
    fn each_task_runner_runs_the_tests_of_its_example() {
        for row in TASK_RUNNERS {
            let command = &Script::parse(row.example, Dialect::Bash, "/app").commands[0];
            assert!(command.is(row.programs) && command.check() == Some(Tests), "{}", row.example);
        }
    }
}
