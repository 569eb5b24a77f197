//! Which checks a command runs: itself, through a launcher, or as a task that is known by its name.

use std::borrow::Cow;

use crate::Check::{self, Build, Lint, Tests, Types};
use crate::catalogue::Tasks;
use crate::{Command, Kind, listed, path, space_humps};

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
pub fn kind_of_task(name: &str) -> Option<Check> {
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

/// A check or a formatter that the catalogue knows as such.
struct Runner {
    /// `None` for a formatter that rewrites.
    check: Option<Check>,
    output: &'static str,
}

impl Command {
    /// The kind of check that it is, if it is one. Of several, tests come first.
    pub fn check(&self) -> Option<Check> {
        self.checks().first().copied()
    }

    /// Every kind of check that it names, as `make lint test` names two.
    pub fn checks(&self) -> Vec<Check> {
        let command = self.launched();
        let mut kinds = command.runner().map_or_else(|| command.named_checks(), |runner| Vec::from_iter(runner.check));
        if kinds.is_empty() || command.only_informs() {
            return Vec::new();
        }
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
        match command.runner() {
            Some(runner) if runner.check.is_none() => true,
            None if !tasks.is_empty() && tasks.iter().all(rewrites) => !command.has_argument("--check"),
            _ => fixes && self.checks() == [Lint],
        }
    }

    /// Whether its program runs whatever the project has defined, which may be its tests under any name.
    pub fn runs_tasks(&self) -> bool {
        self.entry().tasks.is_some() || self.is_a(Kind::Container)
    }

    /// The name under which the tables of output know its lines. A task or a script may print anything.
    pub fn output_format(&self) -> Option<&'static str> {
        self.launched().runner().map(|runner| runner.output)
    }

    /// Whether it lists or describes, and runs nothing.
    pub fn only_informs(&self) -> bool {
        self.has_argument(INFORMS) || self.is_a(Kind::Lists)
    }

    /// The tasks that it asks a task runner for.
    pub fn tasks(&self) -> Vec<&str> {
        let Some(syntax) = self.task_syntax() else { return Vec::new() };
        let end = self.args.iter().position(|arg| arg == "--").unwrap_or(self.args.len());
        let operands = self.placed_operands("").into_iter().filter(|operand| operand.at < end);
        let is_task = |word: &&str| !word.contains('=') && word.parse::<u32>().is_err();
        let named = operands.map(|operand| operand.word).skip_while(|word| listed(syntax.verbs, word)).filter(is_task);
        let by_flag = self.value(syntax.flags).into_iter().flat_map(|tasks| tasks.split(','));
        named.take(if syntax.takes_several { usize::MAX } else { 1 }).chain(by_flag).collect()
    }

    /// How its tasks are named, unless it runs a command of its program's own.
    pub(crate) fn task_syntax(&self) -> Option<&'static Tasks> {
        self.entry().tasks.as_ref().filter(|syntax| !syntax.needs_verb || listed(syntax.verbs, self.verb()))
    }

    fn runner(&self) -> Option<Runner> {
        let entry = self.entry();
        let runner = |kinds: &[Kind], output| {
            let kind = kinds.iter().find(|kind| kind.check().is_some() || **kind == Kind::Format)?;
            Some(Runner { check: kind.check(), output })
        };
        let by_use = entry
            .uses
            .iter()
            .find_map(|usage| runner(usage.kinds, usage.output.unwrap_or(entry.output)).filter(|_| self.fits(usage)));
        by_use.or_else(|| runner(entry.kinds, entry.output))
    }

    fn skips_tests(&self) -> bool {
        self.is_a(Kind::SkipsTests) || (self.runs_tasks() && self.value("-x --exclude-task") == Some("test"))
    }

    /// The checks that the names of its tasks, of its container or of its script promise.
    fn named_checks(&self) -> Vec<Check> {
        if self.is_a(Kind::Container) {
            let operands = self.operands();
            return match operands.strip_prefix(&["compose"]).unwrap_or(&operands) {
                ["build", ..] | ["buildx", "build", ..] => vec![Build],
                ["run", service] => Vec::from_iter(kind_of_task(service)),
                _ => Vec::new(),
            };
        }
        let Some(syntax) = &self.entry().tasks else { return Vec::from_iter(self.script_check()) };
        let tasks = self.tasks();
        if tasks.is_empty() && syntax.builds_by_default {
            return vec![Build];
        }
        let kinds_of = |task: &&str| match syntax.built_in.iter().find(|(names, _)| listed(names, task)) {
            Some((_, kinds)) => kinds.to_vec(),
            None if has_word(task, FORMAT_WORDS) && self.has_argument("--check") => vec![Lint],
            // A file is no task: `bun src/build.ts`, `make test.o`.
            None if task.contains(['/', '.']) => Vec::new(),
            None => Vec::from_iter(kind_of_task(task)),
        };
        tasks.iter().flat_map(kinds_of).collect()
    }

    /// `./run_tests.sh`, `bin/test`, `python test_tax.py`, `node tax.test.js`, `scripts/lint.sh`
    fn script_check(&self) -> Option<Check> {
        let name = path::name(self.script()?);
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let words = words(stem);
        let is_test_file = (name.starts_with("test_") && name != stem)
            || (words.len() > 1 && words.last().is_some_and(|last| listed("test tests spec", last)));
        match stem {
            _ if has_word(stem, SIDE_WORDS) => None,
            "test" | "tests" | "runtests" => Some(Tests),
            "lint" | "typecheck" | "build" => kind_of_task(stem),
            _ => is_test_file.then_some(Tests),
        }
    }

    /// The check or task that it starts, as `mise x -- npm test` does, or else itself.
    fn launched(&self) -> Cow<'_, Self> {
        if !self.is_a(Kind::Launcher) || self.runner().is_some() {
            return Cow::Borrowed(self);
        }
        // The script of `sh -c '…'` is a single argument.
        let words: Vec<_> =
            self.args.iter().flat_map(|arg| arg.split_whitespace()).take(4 * MAX_LAUNCHER_WORDS).collect();
        let verb = self.tasks().first().copied().unwrap_or_else(|| self.verb());
        // Go's `run` takes a package.
        let runs_any = listed("x exec dlx tool develop", verb) || (verb == "run" && !self.is("go"));
        let from = |at: usize| Self {
            program: path::name(words[at]).to_lowercase(),
            args: words[at + 1..].iter().map(|word| (*word).to_owned()).collect(),
            ..Self::default()
        };
        let starts = (0..words.len().min(MAX_LAUNCHER_WORDS)).filter(|at| runs_any || words[*at] == verb);
        let is_check = |inner: &Self| inner.runner().is_some() || (runs_any && !inner.named_checks().is_empty());
        starts.map(from).find(is_check).map_or(Cow::Borrowed(self), Cow::Owned)
    }
}
