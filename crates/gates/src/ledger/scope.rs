//! How much of a project a check looks at.

use serde::{Deserialize, Serialize};
use trace::shell::{Check, Command};
use trace::text::head;
use trace::{listed, path};

const MAX_PARTS: usize = 12;
const MAX_PART_CHARS: usize = 200;

/// Programs that check the code of one language, so that a pass of one says nothing of another's failure.
const ECOSYSTEMS: [(&str, &str); 8] = [
    ("rust", "cargo rustc"),
    ("go", "go gotestsum golangci-lint staticcheck gofmt"),
    ("js", "npm pnpm yarn bun deno node turbo nx jest vitest mocha ava playwright cypress tsc eslint biome prettier"),
    ("python", "python pytest py.test unittest tox nox ruff mypy pyright flake8 pylint black"),
    ("jvm", "mvn mvnw gradle gradlew sbt javac"),
    ("dotnet", "dotnet msbuild"),
    ("ruby", "ruby rspec rake rails rubocop"),
    ("php", "php phpunit pest composer phpstan phpcs"),
];
/// These run what the project has defined, under a name of its choosing.
const TASK_RUNNERS: &str = "make just mise task npm pnpm yarn bun turbo nx rake composer tox nox gradle gradlew";
const INTERPRETERS: &str = "sh bash zsh python node ruby php";
/// Words of a command line that select nothing.
const VERBS: &str = "run run-many r exec x test tests t nextest spec check verify vet clippy fmt lint typecheck build \
    clean install package discover all ci";
/// A project keeps all its tests or sources here, so naming one of these narrows nothing.
const WHOLE_FOLDERS: &str = "test tests spec specs src __tests__";
/// Suites that a project's plain test command usually leaves out.
const SEPARATE_SUITES: &str = "e2e integration system acceptance smoke browser functional ui";
const ALL_SUITES: &str = "all ci full";
const BROWSER_RUNNERS: &str = "playwright cypress";

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// It picks tests by name.
    Filter,
    /// It leaves some out.
    Exclusion,
    /// It picks a package.
    Target,
    Folder,
    Suite,
    /// Its value selects nothing.
    Other,
}

/// The flags that take a value, for these programs or for any. The first row that applies counts.
const FLAGS: [(&str, &str, Role); 12] = [
    ("npm pnpm yarn bun turbo nx", "--filter -F -w --workspace --projects", Role::Target),
    ("cargo", "-p --package --test --bin", Role::Target),
    ("mvn mvnw", "-pl --projects", Role::Target),
    ("ctest", "-E --exclude-regex", Role::Exclusion),
    ("gradle gradlew", "-x --exclude-task", Role::Exclusion),
    ("tox nox", "-e -s", Role::Other),
    (
        "",
        "-k -m -run --run -t --testNamePattern --test-name-pattern -g --grep -e --example --tests --filter -R",
        Role::Filter,
    ),
    ("", "-Dtest --name --tag", Role::Filter),
    (
        "",
        "--deselect --ignore --ignore-glob -skip --skip --exclude --testPathIgnorePatterns --grep-invert",
        Role::Exclusion,
    ),
    ("", "-C --prefix --cwd --dir --directory", Role::Folder),
    ("", "-tags --tags --build-tags", Role::Suite),
    ("", OTHER_FLAGS, Role::Other),
];
const OTHER_FLAGS: &str = "-count -timeout --timeout -j --jobs -n -p -parallel --maxfail --tb --reporter -c --config -o -f \
    --features --target --test-dir --color --format --profile --manifest-path --project --configuration -D -A -W --cov \
    --test-threads --maxWorkers --seed --build --preset -coverprofile --output";

/// What one run of a check selects. With nothing set, that is all that its runner finds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Scope {
    ecosystem: Option<String>,
    /// The program, unless it is the project's own task or script.
    tool: Option<String>,
    /// The suite that a task's name or a tag picks, as `e2e` in `test:e2e`.
    suite: Option<String>,
    /// Files, folders and packages, from the top of the working copy.
    targets: Vec<String>,
    filters: Vec<String>,
    exclusions: Vec<String>,
}

impl Scope {
    pub(crate) fn of(command: &Command, workspace: &str) -> Self {
        let is_task = command.is(TASK_RUNNERS);
        let ecosystem =
            ECOSYSTEMS.iter().find(|(_, programs)| command.is(programs)).map(|(name, _)| (*name).to_owned());
        let is_tool = ecosystem.is_some() && !is_task && !command.is(INTERPRETERS);
        let verb = if command.is("cargo go") { command.subcommand() } else { "" };
        let mut scope = Self {
            ecosystem,
            tool: is_tool.then(|| format!("{} {verb}", command.program)),
            suite: command.is(BROWSER_RUNNERS).then(|| "e2e".to_owned()),
            ..Self::default()
        };
        let mut folder = command.cwd.clone();
        let mut places = Vec::new();
        // A task runner's first word names the task. Only the words after that select.
        let mut names_its_job = !is_task;
        for (role, word) in words(command) {
            let word = head(word, MAX_PART_CHARS);
            match role {
                Some(Role::Filter) if is_negated(word) => scope.exclusions.push(word.to_owned()),
                Some(Role::Filter) => scope.filters.push(word.to_owned()),
                Some(Role::Exclusion) => scope.exclusions.push(word.to_owned()),
                Some(Role::Target) => scope.targets.push(word.trim_start_matches("./").to_owned()),
                Some(Role::Folder) => folder = command.resolve(word),
                Some(Role::Suite) => scope.suite = Some(word.to_owned()),
                Some(Role::Other) => {}
                None if listed(VERBS, word) => {
                    names_its_job |= !listed("run r exec x", word);
                }
                None if !names_its_job => {
                    scope.suite = suite_of_task(word);
                    names_its_job = true;
                }
                None if is_a_runner_script(command, word) => {}
                None if command.is("cargo") || (is_task && !word.contains(['/', '.'])) => {
                    scope.filters.push(word.to_owned())
                }
                None => places.push(word),
            }
        }
        scope.add_places(&folder, &places, workspace);
        for parts in [&mut scope.targets, &mut scope.filters, &mut scope.exclusions] {
            parts.truncate(MAX_PARTS);
        }
        scope
    }

    fn add_places(&mut self, folder: &str, places: &[&str], workspace: &str) {
        let mut targets = Vec::new();
        for place in if places.is_empty() { &["."] } else { places } {
            // `a.py::test_b` and `a_spec.rb:22` pick one test of a file.
            let (file, test) =
                place.split_once(':').map_or((*place, ""), |(file, test)| (file, test.trim_start_matches(':')));
            if !test.is_empty() {
                self.filters.push(test.to_owned());
            }
            let full = path::resolve(folder, file.trim_end_matches("..."));
            targets.push(path::below(&full, workspace).unwrap_or(&full).to_owned());
        }
        if !targets.iter().any(|target| target.is_empty() || listed(WHOLE_FOLDERS, target)) {
            self.targets.extend(targets);
        }
    }

    fn is_narrowed(&self) -> bool {
        !self.targets.is_empty() || !self.filters.is_empty()
    }

    /// Whether it is the project's own task or script, which may hold any sort of check.
    pub(crate) fn is_a_task(&self) -> bool {
        self.tool.is_none()
    }

    /// Whether code that passes its tests must also have compiled.
    pub(crate) fn compiles_first(&self) -> bool {
        self.ecosystem.as_ref().is_none_or(|ecosystem| listed("rust go jvm dotnet", ecosystem))
    }

    /// Whether a run of this scope repeats what went wrong in a run of `red`, whose `failing` tests may be known.
    pub(crate) fn covers(&self, red: &Self, failing: &[String], kind: Check) -> bool {
        self.is_akin_to(red, kind)
            && self.exclusions.iter().all(|exclusion| red.exclusions.contains(exclusion) || spares(exclusion, failing))
            && self.picks_the_names(red, failing)
            && self.picks_the_places(red, failing)
    }

    /// Whether both are runs of one suite or one linter, however much of it each selects.
    pub(crate) fn is_akin_to(&self, red: &Self, kind: Check) -> bool {
        let agree =
            |ours: &Option<String>, theirs: &Option<String>| ours.is_none() || theirs.is_none() || ours == theirs;
        let same_suite = match (self.suite.as_deref(), red.suite.as_deref()) {
            (Some(ours), _) if listed(ALL_SUITES, ours) => true,
            (None, Some(theirs)) => kind != Check::Tests || !listed(SEPARATE_SUITES, theirs),
            (Some(ours), None) => {
                red.names(ours) || (red.is_narrowed() && !listed(SEPARATE_SUITES, ours)) || self.is_narrowed()
            }
            // A task for every suite fails in one of them, and there is no telling which.
            (ours, theirs) => ours == theirs || theirs.is_some_and(|theirs| listed(ALL_SUITES, theirs)),
        };
        same_suite && agree(&self.ecosystem, &red.ecosystem) && (kind != Check::Lint || agree(&self.tool, &red.tool))
    }

    fn picks_the_names(&self, red: &Self, failing: &[String]) -> bool {
        let picks = |name: &String| self.filters.iter().any(|filter| selects(filter, name));
        let mut names = failing.iter().filter(|entry| !is_a_place(entry)).peekable();
        self.filters.is_empty()
            || (names.peek().is_some() && names.all(picks))
            || (!red.filters.is_empty()
                && red.filters.iter().all(|theirs| self.filters.contains(theirs) || picks(theirs)))
    }

    fn picks_the_places(&self, red: &Self, failing: &[String]) -> bool {
        let holds = |place: &String| self.targets.iter().any(|target| path::below(place, target).is_some());
        let is_named = |entry: &String| self.targets.iter().any(|target| mentions(entry, target));
        let mut places = failing.iter().filter(|entry| entry.contains('/') && entry.contains('.')).peekable();
        self.targets.is_empty()
            // A run that picks the failing tests by name, and ran some, has found them.
            || (!self.filters.is_empty() && !failing.is_empty())
            || (!red.targets.is_empty() && red.targets.iter().all(holds))
            || if places.peek().is_some() { places.all(is_named) } else { failing.iter().any(is_named) }
    }

    /// Whether `word` is in the name of what it selects.
    pub(crate) fn names(&self, word: &str) -> bool {
        self.suite.iter().chain(&self.targets).chain(&self.filters).any(|part| part.to_lowercase().contains(word))
    }
}

/// The operands and the values of flags, each with the role that its flag gives it.
fn words(command: &Command) -> Vec<(Option<Role>, &str)> {
    let role_of = |flag: &str| {
        let applies = |(programs, flags, _): &&(&str, &str, Role)| {
            (programs.is_empty() || command.is(programs)) && listed(flags, flag)
        };
        FLAGS.iter().find(applies).map(|(.., role)| *role)
    };
    let (mut words, mut args) = (Vec::new(), command.args.iter().map(String::as_str).peekable());
    while let Some(arg) = args.next() {
        let (flag, attached) = arg.split_once('=').map_or((arg, None), |(flag, value)| (flag, Some(value)));
        match role_of(flag) {
            Some(role) => {
                let value = attached.or_else(|| args.next_if(|value| !value.starts_with('-')));
                words.extend(value.map(|value| (Some(role), value)));
            }
            None if arg.starts_with(['-', '+']) || attached.is_some() => {}
            None => words.push((None, arg)),
        }
    }
    words
}

/// `e2e` for `test:e2e`, `test-e2e`, `e2e` and `e2eTest`.
fn suite_of_task(task: &str) -> Option<String> {
    let task = task.strip_suffix("Test").unwrap_or(task).to_lowercase();
    let is_telling = |word: &&str| !word.is_empty() && (listed(ALL_SUITES, word) || !listed(VERBS, word));
    let suite = task.split([':', '-', '_']).find(is_telling)?;
    (!listed("coverage cov watch verbose race once type types", suite)).then(|| suite.to_owned())
}

/// In `sh run.sh a` and `python manage.py test`, the script is the runner and not what it runs.
fn is_a_runner_script(command: &Command, word: &str) -> bool {
    let is_first = command.operands("").first() == Some(&word);
    is_first && command.is(INTERPRETERS) && !path::name(word).starts_with("test_") && !word.contains(".test.")
}

fn is_negated(filter: &str) -> bool {
    filter.starts_with(['!', '~']) || filter.contains("!~") || filter.split([' ', '(']).any(|word| word == "not")
}

/// The plain words of a filter, whatever its runner's syntax for patterns.
fn alternatives(filter: &str) -> impl Iterator<Item = String> {
    let words =
        filter.split(['|', '*', '^', '$', '(', ')', '~', '=', '!', ',', '#']).flat_map(|part| part.split(" or "));
    words
        .map(|word| word.trim().trim_start_matches("not ").trim_matches('.').to_lowercase())
        .filter(|word| !word.is_empty())
}

fn selects(filter: &str, name: &str) -> bool {
    let name = name.to_lowercase();
    alternatives(filter).any(|word| name.contains(&word) || word.split('/').next() == Some(&name))
}

/// Whether an exclusion is known to leave all the failing tests in. One by a mark may hit any of them.
fn spares(exclusion: &str, failing: &[String]) -> bool {
    exclusion.contains('/') && !failing.is_empty() && !failing.iter().any(|name| selects(exclusion, name))
}

/// A file or a package, as against the name of a test.
pub(crate) fn is_a_place(entry: &str) -> bool {
    let file = entry.split(':').next().unwrap_or(entry);
    !entry.contains("::")
        && !entry.contains(' ')
        && (path::is_source(file) || (file.contains('/') && file.contains('.')))
}

/// Runners print a place from their own folder, or as a package's full name.
fn mentions(entry: &str, target: &str) -> bool {
    let file = entry.split(':').next().unwrap_or(entry);
    entry.contains(target) || (!file.is_empty() && path::ends_in(target, file))
}

#[cfg(test)]
mod tests {
    use trace::shell::{Dialect, Script};

    use super::*;

    fn covers(green: &str, red: &str, failing: &str) -> bool {
        let scope = |line| Scope::of(Script::parse(line, Dialect::Bash, "/app").commands.last().unwrap(), "/app");
        let failing: Vec<_> = failing.split_whitespace().map(String::from).collect();
        scope(green).covers(&scope(red), &failing, Check::Tests)
    }

    #[test]
    fn a_run_covers_a_failure_that_it_repeats() {
        for (green, red, failing) in [
            ("pytest -q tests/", "pytest tests/api/test_a.py -k login", ""),
            ("pytest tests/test_a.py", "pytest", "tests/test_a.py::test_b"),
            ("go test -count 1 -run 'TestA|TestB' ./db", "make test", "TestA TestB db_test.go"),
            ("go test ./db/...", "go test ./...", "TestA example.org/shop/db"),
            ("make check", "cargo test -p core parser", ""),
            ("npm test", "cd web && npx vitest run a.test.ts", ""),
            ("just test-all", "npx playwright test", ""),
            ("mise run test:integration", "go test -tags=integration ./db", ""),
        ] {
            assert!(covers(green, red, failing), "{green} after {red}");
        }
    }

    #[test]
    fn a_narrower_run_or_another_suite_does_not() {
        for (green, red, failing) in [
            ("pytest -k 'not slow'", "pytest", "tests/test_a.py::test_slow"),
            ("pytest --deselect tests/test_a.py::test_b", "pytest", "tests/test_a.py::test_b"),
            ("pytest tests/test_b.py", "pytest", "tests/test_a.py::test_b"),
            ("go test -run TestA ./...", "go test ./...", "TestA TestB"),
            ("cargo test --test cli", "cargo test", "parser::reads"),
            ("cargo test lexer", "cargo test", "parser::reads"),
            ("npm run test:unit", "npm test", ""),
            ("npm test", "npm run test:e2e", ""),
            ("pnpm --filter web test", "pnpm -r test", ""),
            ("cd web && npm test", "cd api && npm test", ""),
            ("npm test", "pytest", ""),
        ] {
            assert!(!covers(green, red, failing), "{green} after {red}");
        }
    }
}
