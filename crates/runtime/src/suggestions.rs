//! The rules that a project's past sessions speak for. Pure.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use gates::Milestone;
use rules::{Action, Rule, Terms};
use serde::Serialize;
use shell::{Check, Dialect, Script};

/// What has happened less often than this is no habit.
const MIN_TIMES: usize = 3;
const MAX_COMMAND_BYTES: usize = 100;
const COMMIT: &str = "git commit";
const COMMIT_WITHOUT_HOOKS: &str = "git commit --no-verify";

/// How work was checked and committed.
#[derive(Debug, Default)]
pub struct Habits {
    /// How many commits were made.
    pub commits: usize,
    /// How many of them held code on which the tests had failed.
    pub red_commits: usize,
    commits_without_hooks: usize,
    /// How often each check of the whole project has passed.
    passes: BTreeMap<(Check, String), usize>,
}

/// A rule that the user may want.
#[derive(Debug, Serialize)]
pub struct Suggestion {
    /// The fact that speaks for it.
    pub reason: String,
    /// The line that adds it, for any shell.
    pub command: String,
}

impl Habits {
    pub(crate) fn note(&mut self, milestone: Milestone) {
        match milestone {
            Milestone::Commit { is_red, skips_hooks, .. } => {
                self.red_commits += usize::from(is_red);
                self.commits += 1;
                self.commits_without_hooks += usize::from(skips_hooks);
            }
            Milestone::WholePass { kind, command } if is_fit_to_paste(&command) => {
                *self.passes.entry((kind, command)).or_default() += 1;
            }
            Milestone::WholePass { .. } => {}
        }
    }

    /// At most three: for the tests, for one other check, and for the hooks. None repeats one of the `rules` or of the
    /// checks that the settings have `required`, and none has a name that `is_taken`, since saving would replace that.
    pub fn suggestions(&self, rules: &[Rule], required: &[&str], is_taken: impl Fn(&str) -> bool) -> Vec<Suggestion> {
        let free = |name: &str| {
            let numbered = (2..).map(|number| format!("{name}-{number}"));
            std::iter::once(name.to_owned()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
        };
        let (moment, trigger) = if self.commits > 0 {
            ("commit", format!(r#"--command "{COMMIT}""#))
        } else {
            ("finish", "--finish".into())
        };
        let of_rules = rules.iter().flat_map(|rule| &rule.terms.require).map(String::as_str);
        let required: Vec<_> = of_rules.chain(required.iter().copied()).collect();
        let is_moot = self.commits > 0 && rules.iter().any(|rule| always_stops(rule, COMMIT, Action::Block));

        let mut suggestions = Vec::new();
        for kinds in [&[Check::Tests][..], &[Check::Lint, Check::Types, Check::Build]] {
            let Some((kind, check, times)) = self.most_passed(kinds) else { continue };
            if !is_moot && !required.iter().any(|script| may_include(script, kind)) {
                let name = free(&format!("{}-before-{moment}", verb(kind).to_lowercase()));
                let text = format!("{} before you {moment}.", verb(kind));
                suggestions.push(Suggestion {
                    reason: format!("Require `{check}` before the agent may {moment}. It passed {times} times here."),
                    command: format!(r#"steersman rule add {name} "{text}" {trigger} --require "{check}""#),
                });
            }
        }
        let times = self.commits_without_hooks;
        if times >= MIN_TIMES && !rules.iter().any(|rule| always_stops(rule, COMMIT_WITHOUT_HOOKS, Action::Ask)) {
            let (name, text) = (free("keep-git-hooks"), "Let the git hooks run.");
            suggestions.push(Suggestion {
                reason: format!("Be asked before a commit skips the git hooks. {times} commits did."),
                command: format!(
                    r#"steersman rule add {name} "{text}" --command "{COMMIT_WITHOUT_HOOKS}" --action ask"#
                ),
            });
        }
        suggestions
    }

    fn most_passed(&self, kinds: &[Check]) -> Option<(Check, &str, usize)> {
        let habits = self.passes.iter().filter(|((kind, _), times)| kinds.contains(kind) && **times >= MIN_TIMES);
        let ((kind, check), times) = habits.min_by_key(|((_, check), times)| (Reverse(**times), check.len()))?;
        Some((*kind, check, *times))
    }
}

/// A log is no trusted source, so only a command is offered that means the same between double quotes in every shell.
/// A variable may hold a secret, and a path from the root holds in one working copy only.
fn is_fit_to_paste(command: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || " -_./:=,+".contains(c);
    let sets_a_variable = |word: &str| word.contains('=') && !word.starts_with('-');
    command.len() <= MAX_COMMAND_BYTES
        && command.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '.')
        && command.chars().all(is_plain)
        && !command.split(' ').any(sets_a_variable)
        && !command.split([' ', '=']).any(trace::path::is_rooted)
        && trace::redact(command) == command
}

/// Whether a required `script` may run a check of `kind`. A task of the project's may hold any.
fn may_include(script: &str, kind: Check) -> bool {
    Script::parse(script, Dialect::Bash, "/").commands.iter().any(|command| {
        let is_vague = command.tasks().iter().any(|task| shell::kind_of_task(task).is_none());
        command.checks().contains(&kind) || is_vague || (command.check().is_none() && command.may_run_code())
    })
}

/// Whether `rule` meets every such `command` with `action` or a stricter one.
fn always_stops(rule: &Rule, command: &str, action: Action) -> bool {
    let Terms { require, branch, matches, message, .. } = &rule.terms;
    rule.terms.action >= action
        && [require, branch, matches, message].iter().all(|condition| condition.is_empty())
        && rule.check_examples(&[command.to_owned()], &[], "/").is_ok()
}

fn verb(kind: Check) -> &'static str {
    match kind {
        Check::Tests => "Test",
        Check::Lint => "Lint",
        Check::Types => "Typecheck",
        Check::Build => "Build",
    }
}
