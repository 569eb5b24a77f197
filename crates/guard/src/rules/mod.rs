//! The built-in rules, as one table for each family of programs.

mod cloud;
mod clusters;
mod containers;
mod databases;
mod disks;
pub(crate) mod files;
pub(crate) mod git;
pub(crate) mod network;

use trace::listed;
use trace::shell::Command;

use crate::losses::{Assessor, Losses};

const TABLES: [&[Rule]; 6] =
    [git::RULES, databases::RULES, containers::RULES, clusters::RULES, cloud::RULES, disks::RULES];
const DRY_RUN: &str =
    "--dry-run --dryrun --help --noop --no-act --pretend --preview --preview-only --what-if --generate-cli-skeleton";

/// One kind of loss, and the commands that cause it.
#[derive(Debug)]
pub(crate) struct Rule {
    pub(crate) id: &'static str,
    /// Completes the sentence "This command …".
    pub(crate) harm: &'static str,
    /// A safer way, or nothing.
    pub(crate) safer: &'static str,
    pub(crate) forms: &'static [Form],
    /// What a matching command would lose here and now. `None` lets it pass.
    pub(crate) stake: fn(&Command, &Assessor) -> Option<Losses>,
}

/// The shape of a command. Every list in it is separated by spaces.
#[derive(Debug)]
pub(crate) struct Form {
    programs: &'static str,
    /// Words that follow one another among the operands. `a|b` is either, and `*` at an end stands for anything.
    words: &'static str,
    /// At least one of these flags must be given.
    with: &'static str,
    /// None of these flags or operands may be.
    unless: &'static str,
}

pub(crate) struct Finding {
    pub(crate) rule: &'static Rule,
    pub(crate) losses: Losses,
}

const fn form(programs: &'static str, words: &'static str) -> Form {
    Form { programs, words, with: "", unless: "" }
}

impl Form {
    const fn with(self, with: &'static str) -> Self {
        Self { with, ..self }
    }

    const fn unless(self, unless: &'static str) -> Self {
        Self { unless, ..self }
    }

    fn matches(&self, command: &Command) -> bool {
        if !self.programs.split(' ').any(|program| fits(program, &command.program)) {
            return false;
        }
        let (operands, words) =
            (command.operands("-C -c --git-dir --work-tree"), Vec::from_iter(self.words.split_whitespace()));
        // Git's operands are free text, so only its subcommand counts.
        let starts = if command.is("git") { 0..1 } else { 0..operands.len().max(1) };
        let follows = |start: usize| {
            words.iter().enumerate().all(|(at, word)| {
                operands.get(start + at).is_some_and(|operand| word.split('|').any(|word| fits(word, operand)))
            })
        };
        starts.into_iter().any(follows)
            && (self.with.is_empty() || command.has(self.with))
            && !(command.has(self.unless) || operands.iter().any(|operand| listed(self.unless, operand)))
    }
}

fn fits(pattern: &str, word: &str) -> bool {
    match (pattern.strip_prefix('*'), pattern.strip_suffix('*')) {
        (Some(end), _) => word.ends_with(end),
        (_, Some(start)) => word.starts_with(start),
        _ => pattern.eq_ignore_ascii_case(word),
    }
}

/// The stake of a rule whose loss cannot be looked at from here.
fn always(_: &Command, _: &Assessor) -> Option<Losses> {
    Some(Losses::default())
}

/// The rules that `command` would break.
pub(crate) fn findings(command: &Command, assessor: &Assessor) -> Vec<Finding> {
    let is_dry_run =
        command.has(DRY_RUN) && command.value("--dry-run") != Some("none") || command.has_parameter("whatif", 6);
    let matching =
        TABLES.into_iter().flatten().filter(|rule| !is_dry_run && rule.forms.iter().any(|form| form.matches(command)));
    let mut findings: Vec<_> =
        matching.filter_map(|rule| Some(Finding { rule, losses: (rule.stake)(command, assessor)? })).collect();
    findings.extend(files::findings(command, assessor));
    findings
}

/// Every rule's id and harm.
pub(crate) fn catalogue() -> impl Iterator<Item = (&'static str, &'static str)> {
    files::RULES
        .into_iter()
        .chain(TABLES.into_iter().flatten())
        .chain([&network::RULE])
        .map(|rule| (rule.id, rule.harm))
}
