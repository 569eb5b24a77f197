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
    /// The state of the code that it ran on.
    pub(crate) revision: u32,
    pub(crate) is_of_this_turn: bool,
    /// It broke down before it could check anything, as on a missing program or a wrong path.
    gave_no_result: bool,
    /// It failed, and may have passed since where we could not see the outcome.
    pub(crate) is_in_doubt: bool,
}

impl Run {
    pub(crate) fn new(check: &CheckRun, command: &Command, revision: u32, workspace: &str) -> Self {
        let counts = !check.failing.is_empty() || check.tally.is_some_and(|tally| tally.failed > 0 || tally.passed > 0);
        let broke_down = |class: &Class| match check.kind {
            Check::Tests => *class != Class::Tests,
            _ => {
                class.is_network()
                    || matches!(class, Class::MissingCommand(_) | Class::NotFound | Class::UnknownTask | Class::Timeout)
            }
        };
        Self {
            kind: check.kind,
            command: one_line(&command.text, 160),
            scope: Scope::of(command, workspace),
            verdict: check.verdict,
            tally: check.tally,
            cause: check.failure.as_ref().map(|failure| failure.line.clone()).unwrap_or_default(),
            failing: check.failing.iter().map(|name| one_line(name, 160)).collect(),
            revision,
            is_of_this_turn: true,
            gave_no_result: !counts && check.failure.as_ref().is_some_and(|failure| broke_down(&failure.class)),
            is_in_doubt: false,
        }
    }

    pub(crate) fn is_red(&self) -> bool {
        self.verdict == Verdict::Failed
    }

    pub(crate) fn gave_a_result(&self) -> bool {
        !self.gave_no_result
    }

    /// Whether its passing would show that a check of `kind` passes too.
    pub(crate) fn vouches_for(&self, kind: Check) -> bool {
        match (self.kind, kind) {
            (Check::Tests | Check::Lint, Check::Build | Check::Types) => self.scope.compiles_first(),
            (Check::Build, Check::Types) => true,
            (Check::Types, Check::Build) => self.scope.compiles_first(),
            (own, kind) => own == kind,
        }
    }

    /// Whether it repeats what went wrong in `earlier`.
    pub(crate) fn covers(&self, earlier: &Self) -> bool {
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

    pub(crate) fn add(&mut self, new: Run) {
        let has_just_passed =
            |run: &Run| run.verdict == Verdict::Passed && run.revision == new.revision && run.kind == new.kind;
        if new.gave_no_result && self.iter().any(has_just_passed) {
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
            Verdict::Unknown => {
                self.0.retain(|run| !is_repeated(run) || run.is_red());
                self.doubt(|run| new.covers(run));
            }
        }
        if self.0.len() >= MAX_RUNS {
            self.0.remove(self.0.iter().position(|run| !run.is_red()).unwrap_or(0));
        }
        self.0.push(new);
    }

    /// Notes that these failures may be over.
    pub(crate) fn doubt(&mut self, may_be_over: impl Fn(&Run) -> bool) {
        for run in &mut self.0 {
            run.is_in_doubt |= run.is_red() && may_be_over(run);
        }
    }

    pub(crate) fn end_turn(&mut self) {
        for run in &mut self.0 {
            run.is_of_this_turn = false;
        }
    }
}
