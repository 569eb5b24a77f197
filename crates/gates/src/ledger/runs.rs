//! The runs of tests, linters, type checkers and builds, and which failures still stand.

use serde::{Deserialize, Serialize};
use shell::{Check, Command, Scope};
use trace::text::one_line;
use trace::{CheckRun, Class, Tally, Verdict};

use super::scope;

const MAX_RUNS: usize = 24;

/// The latest run of one check over one scope.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Run {
    pub(crate) kind: Check,
    pub(crate) command: String,
    pub(crate) scope: Scope,
    pub(crate) verdict: Verdict,
    pub(crate) tally: Option<Tally>,
    pub(crate) cause: String,
    pub(crate) failing: Vec<String>,
    /// Its tick.
    pub(crate) revision: u32,
    pub(crate) is_of_this_turn: bool,
    /// It broke down before any test ran, as when the code does not compile.
    gave_no_result: bool,
    /// It failed on a flag, a folder, a name or its surroundings, which says nothing about the code.
    #[serde(default)]
    pub(crate) is_a_false_start: bool,
    /// It failed, and may have passed since where we could not see the outcome.
    pub(crate) is_in_doubt: bool,
}

impl Run {
    pub(crate) fn new(check: &CheckRun, command: &Command, revision: u32, workspace: &str) -> Self {
        let counts = !check.failing.is_empty() || check.tally.is_some_and(|tally| tally.failed > 0 || tally.passed > 0);
        let class = check.failure.as_ref().map(|failure| &failure.class).filter(|_| !counts);
        let is_a_false_start = class.is_some_and(|class| match class {
            Class::MissingCommand(_) | Class::UnknownTask | Class::Usage | Class::Quoting | Class::Timeout => true,
            Class::Tests | Class::Code | Class::Syntax | Class::Exception => false,
            Class::Unexplained | Class::Silent | Class::Other => false,
            _ => !check.has_diagnostics,
        });
        // The words of a commit select nothing of what its hook checks.
        let is_in_a_hook = command.is("git");
        let text = if is_in_a_hook { &hook_of(command) } else { &command.text };
        Self {
            kind: check.kind,
            command: one_line(text, 160),
            scope: if is_in_a_hook { Scope::default() } else { Scope::of(command, workspace) },
            verdict: check.verdict,
            tally: check.tally,
            cause: check.failure.as_ref().map(|failure| failure.line.clone()).unwrap_or_default(),
            failing: check.failing.iter().map(|name| one_line(name, 160)).collect(),
            revision,
            is_of_this_turn: true,
            gave_no_result: is_a_false_start
                || (check.kind == Check::Tests && class.is_some_and(|it| *it != Class::Tests)),
            is_a_false_start,
            is_in_doubt: false,
        }
    }

    pub(crate) fn is_red(&self) -> bool {
        self.verdict == Verdict::Failed
    }

    pub(crate) fn gave_a_result(&self) -> bool {
        !self.gave_no_result
    }

    /// Whether it found no test to run.
    pub(crate) fn has_checked_nothing(&self) -> bool {
        self.verdict == Verdict::Unknown && self.tally.is_some_and(|tally| tally.passed == 0 && tally.failed == 0)
    }

    /// Whether it looks at all of the project, as far as its words and its count tell.
    pub(crate) fn is_whole(&self) -> bool {
        let Scope { suite, exclusions, is_partial, .. } = &self.scope;
        let is_one_suite = self.kind == Check::Tests && suite.is_some() && !self.scope.has_all_suites();
        let has_left_most_out = self.tally.is_some_and(|tally| tally.skipped > tally.passed);
        !self.scope.is_narrowed() && exclusions.is_empty() && !is_partial && !is_one_suite && !has_left_most_out
    }

    /// Whether each of these lower-case words is in its selection or in the name of something that failed.
    pub(crate) fn is_named_by(&self, words: &[String]) -> bool {
        let is_in_it = |word: &String| {
            self.scope.names(word) || self.failing.iter().any(|name| name.to_lowercase().contains(word))
        };
        !words.is_empty() && words.iter().all(is_in_it)
    }

    /// Whether it could have been a run of a check of `kind`. A project's task for linting often checks types too.
    pub(crate) fn may_show(&self, kind: Check) -> bool {
        self.vouches_for(kind)
            || matches!((self.kind, kind), (Check::Types, Check::Build))
            || (matches!((self.kind, kind), (Check::Lint, Check::Types)) && self.scope.is_a_task())
    }

    /// Whether its passing would show that a check of `kind` passes too.
    fn vouches_for(&self, kind: Check) -> bool {
        match (self.kind, kind) {
            (Check::Tests | Check::Lint, Check::Build | Check::Types) => self.scope.compiles_first(),
            (Check::Build, Check::Types) => true,
            (Check::Types, Check::Build) => self.scope.compiles_first(),
            (own, kind) => own == kind,
        }
    }

    /// Whether it repeats what went wrong in `earlier`.
    fn covers(&self, earlier: &Self) -> bool {
        if !self.vouches_for(earlier.kind) {
            return false;
        }
        // What does not compile or start is mended once any run of that suite gets as far as its tests.
        let any_part_will_do = earlier.gave_no_result || self.kind != earlier.kind;
        if any_part_will_do {
            scope::is_same_check(&self.scope, &earlier.scope, Check::Build)
        } else {
            scope::covers(&self.scope, &earlier.scope, &earlier.failing, earlier.kind)
        }
    }
}

fn hook_of(command: &Command) -> String {
    format!("git {}", command.verb())
}

/// Oldest first.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Runs(Vec<Run>);

impl Runs {
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = &Run> + Clone {
        self.0.iter()
    }

    /// The failures that no pass has covered.
    pub(crate) fn red(&self, kind: Check) -> impl DoubleEndedIterator<Item = &Run> + Clone {
        self.iter().filter(move |run| run.kind == kind && run.is_red())
    }

    /// `revision` is the tick of the last change to source.
    pub(crate) fn add(&mut self, new: Run, revision: u32) {
        let has_just_passed =
            |run: &Run| run.verdict == Verdict::Passed && run.revision >= revision && run.kind == new.kind;
        if new.is_a_false_start && self.iter().any(has_just_passed) {
            return;
        }
        let is_repeated = |run: &Run| run.kind == new.kind && run.scope == new.scope;
        let is_outdated = |run: &Run| {
            is_repeated(run) || (run.is_red() && new.covers(run) && (!new.is_red() || run.kind == new.kind))
        };
        match new.verdict {
            Verdict::Failed if new.gave_no_result => {
                self.0.retain(|run| !is_repeated(run) || (run.is_red() && !run.gave_no_result))
            }
            // What still fails of an earlier run is in this one.
            Verdict::Passed | Verdict::Failed => self.0.retain(|run| !is_outdated(run)),
            Verdict::Unknown => self.0.retain(|run| !is_repeated(run) || run.is_red()),
        }
        if !new.is_red() {
            self.doubt(|red| {
                new.may_show(red.kind) && !scope::leaves_out(&new.scope, &red.scope, &red.failing, red.kind)
            });
        }
        if self.0.len() >= MAX_RUNS {
            self.0.remove(self.0.iter().position(|run| !run.is_red()).unwrap_or(0));
        }
        self.0.push(new);
    }

    /// Git has let this commit or push through, so whatever its hook found before is mended.
    pub(crate) fn forget_hooks_of(&mut self, command: &Command) {
        self.0.retain(|run| !run.is_red() || run.command != hook_of(command));
    }

    /// Notes that these failures may be over.
    pub(crate) fn doubt(&mut self, may_be_over: impl Fn(&Run) -> bool) {
        for run in &mut self.0 {
            run.is_in_doubt |= run.is_red() && may_be_over(run);
        }
    }

    pub(crate) fn end_turn(&mut self) {
        self.0.retain(|run| !run.is_a_false_start);
        for run in &mut self.0 {
            run.is_of_this_turn = false;
        }
    }
}

/// The name under which a kind of check is stored, and by which a message chooses its wording.
pub(crate) fn name_of(kind: Check) -> &'static str {
    match kind {
        Check::Tests => "test",
        Check::Lint => "lint",
        Check::Types => "types",
        Check::Build => "build",
    }
}
