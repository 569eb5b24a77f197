//! What the rules say, as data. It is worded when it is shown.

use gates::CheckState;
use trace::redact;
use trace::text::{head, one_line};

use crate::{Action, Rule};

/// A rule, and what made it fire.
#[derive(Clone, Debug)]
pub struct Firing<'a> {
    /// The rule.
    pub rule: &'a Rule,
    /// The command or the file, in one line and free of secrets.
    pub cause: String,
    /// The conditions that hold.
    pub reasons: Vec<Reason>,
}

/// Why a condition holds, which is also what would have to change. Texts of the call are free of secrets.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants are documented")]
pub enum Reason {
    /// A command has not passed in `folder`, or the command `edit` of the same call may change the code after it.
    Check { command: String, folder: String, state: CheckState, edit: Option<String> },
    /// The call acts on this branch.
    Branch(String),
    /// It adds this line.
    Line(String),
    /// The file is new.
    New,
    /// Nothing has changed at this pattern.
    Unchanged(String),
    /// The command holds this text.
    Text(String),
    /// The commit has this subject.
    Message(String),
    /// The call would show the file.
    Shown,
    /// A search of a folder around the file would show a line of it.
    Searched,
}

/// Why a call may not simply run.
#[derive(Clone, Debug)]
pub enum Objection<'a> {
    /// A rule forbids it.
    Blocks(Firing<'a>),
    /// It would change or remove this rule.
    Tampers(Firing<'a>),
    /// A rule wants the user's word.
    Asks(Firing<'a>),
}

/// What the rules say to a call.
#[derive(Clone, Debug, Default)]
pub struct Ruling<'a> {
    /// The strictest first.
    pub objections: Vec<Objection<'a>>,
    /// The rules that only remind.
    pub reminders: Vec<Firing<'a>>,
}

impl<'a> Firing<'a> {
    pub(crate) fn new(rule: &'a Rule, cause: &str, reasons: Vec<Reason>) -> Self {
        Self { rule, cause: quote(if cause.is_empty() { "." } else { cause }), reasons }
    }

    /// Whether all that is missing has run on this code and failed. The agent may be unable to mend that.
    fn has_only_failures(&self) -> bool {
        let states =
            self.reasons.iter().filter_map(|it| if let Reason::Check { state, .. } = it { Some(state) } else { None });
        states.map(|state| matches!(state, CheckState::Failed(_))).min().unwrap_or(false)
    }
}

/// A text of the call's, fit to be shown.
pub(crate) fn quote(text: &str) -> String {
    one_line(&redact(head(text, 4000)), 120)
}

impl<'a> Objection<'a> {
    /// The rule that it is about.
    pub fn firing(&self) -> &Firing<'a> {
        let (Self::Blocks(firing) | Self::Asks(firing) | Self::Tampers(firing)) = self;
        firing
    }

    /// What becomes of the call.
    pub fn action(&self) -> Action {
        if matches!(self, Self::Blocks(_)) { Action::Block } else { Action::Ask }
    }
}

impl<'a> Ruling<'a> {
    pub(crate) fn add(&mut self, firing: Firing<'a>) {
        match firing.rule.terms.action {
            Action::Block if !firing.has_only_failures() => self.objections.push(Objection::Blocks(firing)),
            Action::Block | Action::Ask => self.objections.push(Objection::Asks(firing)),
            Action::Remind => self.reminders.push(firing),
        }
    }

    /// Takes in what further rules say to the same call. Among equally strict ones, the first by name speaks first.
    pub fn join(&mut self, other: Self) {
        self.objections.extend(other.objections);
        self.reminders.extend(other.reminders);
        self.objections.sort_by_key(|it| {
            (it.action() != Action::Block, !matches!(it, Objection::Tampers(_)), &it.firing().rule.name)
        });
        // A rule for every project is in the book of each working copy that the call reaches.
        self.objections
            .dedup_by(|one, other| one.action() == other.action() && one.firing().rule == other.firing().rule);
        self.reminders.sort_by_key(|firing| &firing.rule.name);
    }
}
