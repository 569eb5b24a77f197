//! How much of a project a check looks at.

use serde::{Deserialize, Serialize};

use crate::arguments::Argument;
use crate::catalogue::{self, Selector};
use crate::{Command, Kind, listed, path};

const MAX_PARTS: usize = 12;
const MAX_PART_CHARS: usize = 200;

/// Words of a command line that select nothing.
const VERBS: &str = "run run-many r exec x test tests t nextest spec check verify vet clippy fmt lint typecheck build \
    clean install package discover all ci";
/// A project keeps all its tests or sources here, so naming one of these narrows nothing.
const WHOLE_FOLDERS: &str = "test tests spec specs src __tests__";
const ALL_SUITES: &str = "all ci full";
/// With one of these, a runner picks the tests itself, or runs only one sort.
const PICKS_SOME: &str = "--lf --last-failed --onlyChanged --onlyFailures --only-failures --changed --changedSince \
    --findRelatedTests --shard --doc --lib -short --if-present";
/// A task hands its flags to a runner that we cannot see, so these are read alike for every check.
const SELECTORS: [(&str, Selector); 5] = [
    (
        "-k -run --run -t --testNamePattern --test-name-pattern -g --grep -e --example --tests --filter -R -Dtest \
        --name",
        Selector::Filter,
    ),
    (
        "--deselect --ignore --ignore-glob -skip --skip --exclude --testPathIgnorePatterns --grep-invert",
        Selector::Exclusion,
    ),
    ("-C --prefix --cwd --dir --directory", Selector::Folder),
    ("-m -tags --tag --tags --build-tags", Selector::Suite),
    (
        "-count -timeout --timeout -j --jobs -n -p -parallel --maxfail --tb --reporter -c --config -o -f --features \
        --target --test-dir --color --format --profile --manifest-path --project --configuration -D -A -W --cov \
        --test-threads --maxWorkers --seed --build --preset -coverprofile --output",
        Selector::Nothing,
    ),
];

/// What one run of a check selects. With nothing set, that is all that its runner finds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scope {
    /// The language whose code it checks, unless it may check any.
    pub ecosystem: Option<String>,
    /// The program, unless it is the project's own task or script.
    pub tool: Option<String>,
    /// The suite that a task's name or a tag picks, as `e2e` in `test:e2e`.
    pub suite: Option<String>,
    /// Files, folders and packages, from the top of the working copy.
    pub targets: Vec<String>,
    /// The patterns by which it picks tests.
    pub filters: Vec<String>,
    /// Those by which it leaves some out.
    pub exclusions: Vec<String>,
    /// A flag leaves some out, and does not say which.
    #[serde(default)]
    pub is_partial: bool,
}

impl Scope {
    /// That of a check which runs in the working copy whose top is `working_copy`.
    pub fn of(command: &Command, working_copy: &str) -> Self {
        let mut scope = Self::whole(command);
        scope.is_partial = command.args.iter().any(|arg| listed(PICKS_SOME, arg.split('=').next().unwrap_or(arg)));
        let mut folder = command.cwd.clone();
        let mut operands = Vec::new();
        for argument in command.arguments(|flag| selector(command, flag).is_some()) {
            match argument {
                Argument::Flag { name, value: Some(value) } => match selector(command, name) {
                    Some(Selector::Folder) => folder = command.resolve(value),
                    selector => scope.select(selector.unwrap_or(Selector::Nothing), value),
                },
                Argument::Operand(operand) if !operand.word.starts_with('+') && !operand.word.contains('=') => {
                    operands.push(operand.word);
                }
                _ => {}
            }
        }
        let places = scope.take_names(command, &operands);
        scope.add_places(&folder, &places, working_copy);
        for parts in [&mut scope.targets, &mut scope.filters, &mut scope.exclusions] {
            parts.truncate(MAX_PARTS);
            parts.iter_mut().for_each(|part| *part = part.chars().take(MAX_PART_CHARS).collect());
        }
        scope
    }

    /// All that the program of `command` would check.
    fn whole(command: &Command) -> Self {
        let (ecosystem, _) = catalogue::find(&command.program);
        let is_tool = ecosystem.language.is_some() && !is_task(command) && !command.is_a(Kind::Interpreter);
        // A compiler's front end holds several tools, as `go` holds `go vet`.
        let verb = if ecosystem.is_compiled && listed(VERBS, command.verb()) { command.verb() } else { "" };
        Self {
            ecosystem: ecosystem.language.map(String::from),
            tool: is_tool.then(|| format!("{} {verb}", command.program)),
            suite: command.is_a(Kind::Browser).then(|| "e2e".to_owned()),
            ..Self::default()
        }
    }

    fn select(&mut self, selector: Selector, word: &str) {
        match selector {
            Selector::Filter | Selector::Suite if is_negated(word) => self.exclusions.push(word.to_owned()),
            Selector::Exclusion => self.exclusions.push(word.to_owned()),
            Selector::Filter => self.filters.push(word.to_owned()),
            Selector::Package => self.targets.push(word.trim_start_matches("./").to_owned()),
            Selector::Suite => self.suite = Some(word.chars().take(MAX_PART_CHARS).collect()),
            Selector::Folder | Selector::Nothing => {}
        }
    }

    /// Takes in the operands that name a suite or tests, and returns those that name files or folders.
    fn take_names<'c>(&mut self, command: &Command, operands: &[&'c str]) -> Vec<&'c str> {
        let is_task = is_task(command);
        let mut rest = operands;
        if is_task && let Some(at) = operands.iter().position(|word| !listed("run r exec x", word)) {
            if !listed(VERBS, operands[at]) {
                self.suite = suite_of_task(operands[at]);
            }
            rest = &operands[at + 1..];
        } else if operands.first().is_some_and(|first| is_a_runner_script(command, first)) {
            rest = &operands[1..];
        }
        let are_filters = command.entry().selectors.contains(&("", Selector::Filter));
        let is_filter = |word: &&str| are_filters || (is_task && !word.contains(['/', '.']));
        let (filters, places): (Vec<_>, _) =
            rest.iter().copied().filter(|word| !listed(VERBS, word)).partition(is_filter);
        self.filters.extend(filters.into_iter().map(String::from));
        places
    }

    fn add_places(&mut self, folder: &str, places: &[&str], working_copy: &str) {
        let mut targets = Vec::new();
        for place in if places.is_empty() { &["."] } else { places } {
            // `a.py::test_b` and `a_spec.rb:22` pick one test of a file.
            let (file, test) =
                place.split_once(':').map_or((*place, ""), |(file, test)| (file, test.trim_start_matches(':')));
            if !test.is_empty() {
                self.filters.push(test.to_owned());
            }
            let full = path::resolve(folder, file.trim_end_matches("..."));
            targets.push(path::below(&full, working_copy).unwrap_or(&full).to_owned());
        }
        if !targets.iter().any(|target| target.is_empty() || listed(WHOLE_FOLDERS, target)) {
            self.targets.extend(targets);
        }
    }

    /// Whether it picks some files or tests out of all.
    pub fn is_narrowed(&self) -> bool {
        !self.targets.is_empty() || !self.filters.is_empty()
    }

    /// Whether it is the project's own task or script, which may hold any sort of check.
    pub fn is_a_task(&self) -> bool {
        self.tool.is_none()
    }

    /// Whether its task is named as one that runs every suite.
    pub fn has_all_suites(&self) -> bool {
        self.suite.as_ref().is_some_and(|suite| listed(ALL_SUITES, suite))
    }

    /// Whether code that passes its tests must also have compiled.
    pub fn compiles_first(&self) -> bool {
        self.ecosystem.as_deref().is_none_or(catalogue::is_compiled)
    }

    /// Whether `word` is in the name of what it selects.
    pub fn names(&self, word: &str) -> bool {
        self.suite.iter().chain(&self.targets).chain(&self.filters).any(|part| part.to_lowercase().contains(word))
    }
}

fn is_task(command: &Command) -> bool {
    command.task_syntax().is_some() || command.is_a(Kind::Configured)
}

fn selector(command: &Command, flag: &str) -> Option<Selector> {
    let mut rows = command.entry().selectors.iter().chain(&SELECTORS);
    rows.find(|(flags, _)| listed(flags, flag)).map(|(_, selector)| *selector)
}

/// `e2e` for `test:e2e`, `test-e2e`, `e2e` and `e2eTest`.
fn suite_of_task(task: &str) -> Option<String> {
    let task = task.strip_suffix("Test").unwrap_or(task).to_lowercase();
    let is_telling = |word: &&str| !word.is_empty() && (listed(ALL_SUITES, word) || !listed(VERBS, word));
    let suite = task.split([':', '-', '_']).find(is_telling)?;
    (!listed("coverage cov watch verbose race once type types", suite))
        .then(|| suite.chars().take(MAX_PART_CHARS).collect())
}

/// In `sh run.sh a` and `python manage.py test`, the script is the runner and not what it runs.
fn is_a_runner_script(command: &Command, first: &str) -> bool {
    command.is_a(Kind::Interpreter) && !path::name(first).starts_with("test_") && !first.contains(".test.")
}

fn is_negated(filter: &str) -> bool {
    filter.starts_with(['!', '~']) || filter.contains("!~") || filter.split([' ', '(']).any(|word| word == "not")
}
