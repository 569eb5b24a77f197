//! All the rules in force in one working copy, and what they say to a call.

use trace::text::one_line;
use trace::{Call, redact};

use crate::accesses::{Access, AccessKind};
use crate::commands::{Run, Words, runs};
use crate::paths::Patterns;
use crate::tampering::RuleEdits;
use crate::{Action, Roots, Rule};

/// More reminders than this at one call would be read by no one.
const MAX_REMINDERS: usize = 3;

/// Rules, ready to be matched.
#[derive(Debug, Default)]
pub struct Rulebook {
    entries: Vec<Entry>,
    reminds_of_paths: bool,
}

#[derive(Debug)]
struct Entry {
    rule: Rule,
    commands: Vec<Words>,
    paths: Patterns,
}

/// A rule, and what made it fire.
#[derive(Clone, Debug)]
pub struct Firing<'a> {
    /// The rule.
    pub rule: &'a Rule,
    /// The command or the file, in one line and free of secrets.
    pub cause: String,
}

/// Why a call may not simply run.
#[derive(Clone, Debug)]
pub enum Objection<'a> {
    /// A rule forbids it.
    Blocks(Firing<'a>),
    /// A rule wants the user's word.
    Asks(Firing<'a>),
    /// It would change or remove this rule.
    Tampers(Firing<'a>),
}

/// What the rules say to a call.
#[derive(Clone, Debug, Default)]
pub struct Ruling<'a> {
    /// The strictest objection.
    pub objection: Option<Objection<'a>>,
    /// The rules that only remind.
    pub reminders: Vec<Firing<'a>>,
}

impl<'a> Objection<'a> {
    /// The rule that it is about.
    pub fn firing(&self) -> &Firing<'a> {
        let (Self::Blocks(firing) | Self::Asks(firing) | Self::Tampers(firing)) = self;
        firing
    }
}

impl Rulebook {
    /// A book of these rules. Among equally strict ones that fire, the first speaks.
    pub fn new(rules: impl IntoIterator<Item = Rule>) -> Self {
        let entry = |rule: Rule| Entry {
            commands: rule.terms.commands.iter().flat_map(|command| Words::read(command)).collect(),
            paths: Patterns::new(&rule.terms.paths),
            rule,
        };
        let entries: Vec<_> = rules.into_iter().map(entry).collect();
        let reminds_of_paths = entries.iter().any(|entry| entry.action() == Action::Remind && !entry.paths.is_empty());
        Self { entries, reminds_of_paths }
    }

    /// Whether it has no rule.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// What the rules say to a call that is about to run.
    pub fn judge(&self, call: &Call, roots: Roots) -> Ruling<'_> {
        let runs = runs(call.commands());
        let writes = roots.writes(call);
        let reads = if self.reminds_of_paths { roots.reads(call) } else { Vec::new() };
        let files: Vec<_> = writes.iter().chain(&reads).filter_map(|access| File::of(access, roots)).collect();
        let mut reminders = Vec::new();
        let mut asks = None;
        for entry in &self.entries {
            let Some(cause) = entry.command_among(&runs).or_else(|| entry.file_among(&files)) else { continue };
            let firing = Firing { rule: &entry.rule, cause: one_line(&redact(cause), 120) };
            match entry.action() {
                Action::Block => return Ruling { objection: Some(Objection::Blocks(firing)), reminders: Vec::new() },
                Action::Ask => asks = asks.or(Some(firing)),
                Action::Remind => reminders.push(firing),
            }
        }
        reminders.truncate(MAX_REMINDERS);
        let tampers = self.tampered_with(call, &writes).map(Objection::Tampers);
        Ruling { objection: tampers.or(asks.map(Objection::Asks)), reminders }
    }

    fn tampered_with(&self, call: &Call, writes: &[Access]) -> Option<Firing<'_>> {
        let edits = Some(RuleEdits::of(call, writes)).filter(|edits| !edits.is_empty())?;
        let entry = self.entries.iter().find(|entry| edits.include(&entry.rule))?;
        Some(Firing { rule: &entry.rule, cause: call.summary(120) })
    }

    /// The rules that the call `summary` turns out to have broken, each with those of the `changed` files that show it.
    /// A rule's own file counts. The command that a rule commends, such as a generator, does not break it.
    pub fn breaches<'f>(&self, summary: &str, changed: &[&'f str], root: &str) -> Vec<(&Rule, Vec<&'f str>)> {
        let lowered: Vec<_> = changed.iter().map(|file| file.to_lowercase()).collect();
        let mut breaches = Vec::new();
        for entry in &self.entries {
            let rule = &entry.rule;
            let own_file = trace::path::below(&rule.file, root);
            let forbids =
                |lower: &str| entry.action() != Action::Remind && entry.paths.matches(lower) && !rule.excuses(summary);
            let shows_it = |(file, lower): &(&&str, &String)| own_file == Some(**file) || forbids(lower);
            let files: Vec<_> = changed.iter().zip(&lowered).filter(shows_it).map(|(file, _)| *file).collect();
            if !files.is_empty() {
                breaches.push((rule, files));
            }
        }
        breaches
    }
}

/// A touch inside the project.
struct File<'a> {
    path: &'a str,
    lowered: String,
    kind: AccessKind,
}

impl<'a> File<'a> {
    fn of(access: &'a Access, roots: Roots) -> Option<Self> {
        roots.inside(&access.path).map(|path| Self { path, lowered: path.to_lowercase(), kind: access.kind })
    }
}

impl Entry {
    fn action(&self) -> Action {
        self.rule.terms.action
    }

    fn command_among<'a>(&self, runs: &[Run<'a>]) -> Option<&'a str> {
        // "Run `uv run pytest`, not `pytest`" must not stop the very command that it asks for.
        let is_commended = |run: &Run| self.rule.commended().any(|spelling| run.is_wrapped_as(spelling));
        let is_named = |run: &&Run| self.commands.iter().any(|words| words.matches(run)) && !is_commended(run);
        runs.iter().find(is_named).map(|run| run.command.text.as_str())
    }

    fn file_among<'a>(&self, files: &[File<'a>]) -> Option<&'a str> {
        let is_named = |file: &&File| match file.kind {
            AccessKind::Reads => self.action() == Action::Remind && self.paths.matches(&file.lowered),
            AccessKind::Writes => self.paths.matches(&file.lowered),
            AccessKind::Removes => self.paths.matches(&file.lowered) || self.paths.lie_in(&file.lowered),
        };
        files.iter().find(is_named).map(|file| if file.path.is_empty() { "." } else { file.path })
    }
}
