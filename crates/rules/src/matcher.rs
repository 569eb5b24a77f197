//! One rule, ready to be held against a call.

use std::sync::OnceLock;

use gates::CheckState;
use guard::SettingsRule;
use shell::Place;
use trace::path;

use crate::accesses::{Access, AccessKind};
use crate::branches::BranchNames;
use crate::commands::{Run, Words};
use crate::deeds::Deeds;
use crate::expressions::Expressions;
use crate::firing::quote;
use crate::paths::Patterns;
use crate::{Action, Firing, Reason, Rule, Terms};

#[derive(Debug)]
pub(crate) struct Matcher {
    pub(crate) rule: Rule,
    commands: Vec<Words>,
    excepted: Vec<Words>,
    pub(crate) paths: Patterns,
    reads: Patterns,
    branches: OnceLock<BranchNames>,
    pub(crate) adds: Expressions,
    matches: Expressions,
    message: Expressions,
    setting: Option<SettingsRule>,
}

/// Gives the commands that any rule requires.
pub(crate) type AllChecks<'a> = &'a dyn Fn() -> Vec<&'a str>;

impl Matcher {
    pub(crate) fn new(rule: Rule) -> Self {
        let terms = &rule.terms;
        Self {
            commands: Words::all(&terms.commands, false),
            excepted: Words::all(&terms.commands, true),
            paths: if terms.has_conditions() {
                Patterns::with_whole_exceptions(&terms.paths)
            } else {
                Patterns::new(&terms.paths)
            },
            reads: Patterns::with_whole_exceptions(&terms.reads),
            branches: OnceLock::new(),
            adds: Expressions::new(&terms.adds),
            matches: Expressions::new(&terms.matches),
            message: Expressions::new(&terms.message),
            setting: None,
            rule,
        }
    }

    pub(crate) fn of_setting(setting: SettingsRule) -> Self {
        let (action, text) = setting.advice().map_or((Action::Ask, String::new()), |advice| (Action::Remind, advice));
        let terms = Terms { action, ..Terms::default() };
        let rule = Rule { name: setting.id().to_owned(), text, terms, is_a_setting: true, ..Rule::default() };
        Self { setting: Some(setting), ..Self::new(rule) }
    }

    pub(crate) fn judge(&self, deeds: &Deeds, checks: AllChecks) -> Option<Firing<'_>> {
        if let Some(setting) = &self.setting {
            let is_about_it = setting.is_about(deeds.call, deeds.arguments());
            return is_about_it.then(|| Firing::new(&self.rule, &deeds.call.summary(200), Vec::new()));
        }
        let by_command =
            |run: &Run| Some(Firing::new(&self.rule, &run.command.text, self.holds_for_command(run, deeds, checks)?));
        let by_write =
            || deeds.writes.iter().filter(|_| self.rule.terms.with.is_empty()).find_map(|it| self.at_write(it, deeds));
        self.named(&deeds.runs).find_map(by_command).or_else(by_write).or_else(|| self.at_read(deeds))
    }

    pub(crate) fn named<'r, 'c>(&self, runs: &'r [Run<'c>]) -> impl Iterator<Item = &'r Run<'c>> {
        // "Run `uv run pytest`, not `pytest`" must not stop the very command that it asks for.
        let is_commended = |run: &Run| self.rule.commended().any(|spelling| run.is_wrapped_as(spelling));
        let is_among = |all: &[Words], run: &Run| all.iter().any(|words| words.matches(run));
        runs.iter()
            .filter(move |run| is_among(&self.commands, run) && !is_among(&self.excepted, run) && !is_commended(run))
    }

    /// Why the conditions hold, if all do. Those that cost least come first.
    fn holds_for_command(
        &self,
        &Run { command, at, .. }: &Run,
        deeds: &Deeds,
        checks: AllChecks,
    ) -> Option<Vec<Reason>> {
        let message = || command.commit_message(|file| deeds.text_before(file, at));
        let mut reasons = Vec::new();
        if !self.matches.is_empty() {
            let mut texts = [command.text.clone(), command.words.join(" ")]
                .into_iter()
                .chain(command.input.clone())
                .chain(message());
            let in_whole_or_a_line = |text: String| {
                std::iter::once(&*text).chain(text.lines()).find_map(|it| self.matches.find(it)).map(quote)
            };
            reasons.push(Reason::Text(texts.find_map(in_whole_or_a_line)?));
        }
        if !self.message.is_empty() {
            let message = message()?;
            let subject = message.lines().next().unwrap_or_default();
            let conforms = self.message.find(&message).or(self.message.find(subject)).is_some();
            reasons.push((!conforms).then(|| Reason::Message(quote(subject)))?);
        }
        reasons.extend(self.on_branch(|| deeds.branches(at))?);
        if !self.rule.terms.require.is_empty() {
            reasons.extend(Some(self.unmet_checks(at, deeds, checks)).filter(|unmet| !unmet.is_empty())?);
        }
        Some(reasons)
    }

    fn unmet_checks(&self, at: usize, Deeds { call, scene, .. }: &Deeds, checks: AllChecks) -> Vec<Reason> {
        let commands = &call.commands()[..=at];
        // A commit in a scratch repository is not of the code that the check is about.
        if commands[at].place == Place::Here && !scene.is_worked_on_from(&commands[at].folder()) {
            return Vec::new();
        }
        let checks = if at == 0 { Vec::new() } else { checks() };
        let unmet = |required: &String| {
            let so_far = scene.ledger.map_or(CheckState::Due, |ledger| ledger.state_of(required, scene.workspace));
            let (state, edit) = so_far.before_last_of(commands, required, &checks, scene.workspace);
            let (command, folder) = (required.clone(), scene.workspace.to_owned());
            (state != CheckState::Passed).then(|| Reason::Check {
                command,
                folder,
                state,
                edit: edit.map(|it| quote(&it.text)),
            })
        };
        self.rule.terms.require.iter().filter_map(unmet).collect()
    }

    /// Whether the condition `branch` holds for one of `branches`, with the reason if the rule has that condition.
    pub(crate) fn on_branch(&self, branches: impl FnOnce() -> Vec<String>) -> Option<Option<Reason>> {
        if self.rule.terms.branch.is_empty() {
            return Some(None);
        }
        let names = self.branches.get_or_init(|| BranchNames::new(&self.rule.terms.branch).unwrap_or_default());
        branches().into_iter().find(|branch| names.include(branch)).map(|branch| Some(Reason::Branch(quote(&branch))))
    }

    fn at_write(&self, access: &Access, deeds: &Deeds) -> Option<Firing<'_>> {
        let (key, scene) = (access.key.as_deref()?, deeds.scene);
        if !(self.paths.matches(key) || (access.kind == AccessKind::Removes && self.paths.lie_in(key))) {
            return None;
        }
        let mut reasons = Vec::new();
        if self.rule.terms.new {
            reasons.push(scene.is_new(access).then_some(Reason::New)?);
        }
        if !self.adds.is_empty() {
            reasons.push(Reason::Line(quote(deeds.added_line(access, |line| self.adds.find(line).is_some())?)));
        }
        let earlier = &deeds.call.commands()[..access.origin.map_or(0, |(_, at)| at)];
        reasons.extend(
            self.on_branch(|| Vec::from_iter(scene.branch_after(earlier, &path::resolve(&access.path, ".."))))?,
        );
        Some(Firing::new(&self.rule, scene.inside(&access.path)?, reasons))
    }

    fn at_read(&self, deeds: &Deeds) -> Option<Firing<'_>> {
        let firing =
            |access: &Access, reasons| Some(Firing::new(&self.rule, deeds.scene.inside(&access.path)?, reasons));
        let is_named = |access: &&Access| access.key.as_ref().is_some_and(|key| self.paths.matches(key));
        if self.rule.terms.reminds_readers()
            && !self.paths.is_empty()
            && let Some(access) = deeds.looks().iter().find(is_named)
        {
            return firing(access, Vec::new());
        }
        if self.reads.is_empty() {
            return None;
        }
        deeds.shown().iter().find_map(|(access, search)| {
            let key = access.key.as_deref()?;
            if self.reads.matches(key) || (search.is_some() && self.reads.cover_folder(key)) {
                return firing(access, vec![Reason::Shown]);
            }
            let is_likely =
                |name: &&str| self.reads.matches(&name.to_lowercase()) || self.reads.cover_folder(&name.to_lowercase());
            let at_the_top =
                deeds.searched_names().iter().map(String::as_str).filter(|_| key.is_empty()).filter(is_likely);
            let (search, mut starts) = (search.as_ref()?, at_the_top.chain(self.reads.homes_in(key)));
            let file = starts.find_map(|start| deeds.scene.found_by(search, key, start, &self.reads))?;
            Some(Firing::new(&self.rule, &file, vec![Reason::Searched]))
        })
    }
}
