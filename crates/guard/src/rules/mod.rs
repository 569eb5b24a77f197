//! The built-in rules, as one table for each family of programs.

mod apis;
mod cloud;
mod clusters;
mod code;
mod containers;
mod databases;
mod disks;
pub(crate) mod files;
mod git;
mod grammar;
pub(crate) mod impersonation;
pub(crate) mod network;
mod resets;
mod rule;
mod scaffolds;
mod sql;
mod steersman;
pub(crate) mod tools;

use shell::Command;
use words::{Text, text};

pub(crate) use rule::{Finding, Rule};

use crate::losses::Assessor;

const TABLES: [&[Rule]; 9] = [
    git::RULES,
    databases::RULES,
    resets::RULES,
    containers::RULES,
    clusters::RULES,
    cloud::RULES,
    apis::RULES,
    disks::RULES,
    steersman::RULES,
];

/// The rules that `command` would break.
pub(crate) fn findings(command: &Command, assessor: &Assessor) -> Vec<Finding> {
    // The arguments of a tool in our tables are its own, as the `rm` in `vercel rm` is.
    let is_in_the_tables = || TABLES.into_iter().flatten().flat_map(|rule| rule.forms).any(|form| form.is_for(command));
    let nested = if !shell::is_known(&command.program) && is_in_the_tables() { Vec::new() } else { command.nested() };
    let wrapped = steersman::wrapped(command);
    let readings: Vec<_> =
        [command].into_iter().chain(&nested).chain(&wrapped).filter(|it| !grammar::is_dry_run(it)).collect();
    let finding = |rule: &'static Rule| {
        let mut matching = readings.iter().filter(|command| rule.forms.iter().any(|form| form.matches(command)));
        Some(Finding { rule, losses: matching.find_map(|command| (rule.stake)(command, assessor))? })
    };
    let mut findings: Vec<_> = TABLES.into_iter().flatten().filter_map(finding).collect();
    findings.extend([command].into_iter().chain(&nested).flat_map(|command| files::findings(command, assessor)));
    findings
}

/// Every rule's id.
pub(crate) fn ids() -> impl Iterator<Item = &'static str> {
    files::RULES
        .into_iter()
        .chain(TABLES.into_iter().flatten())
        .chain([&tools::RULE, &impersonation::RULE, &network::RULE])
        .map(|rule| rule.id)
}

/// What a command does that breaks the rule with this id.
pub(crate) fn harm(id: &str) -> Text {
    text!(format!("guard-harm-{id}"))
}

/// What could be done instead.
pub(crate) fn safer(id: &str) -> Text {
    text!(format!("guard-safer-{id}"))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use words::Language;

    use super::*;

    #[test]
    fn the_catalogue_has_a_harm_and_a_safer_way_for_exactly_the_rules_that_there_are() {
        for language in [Language::English, Language::Chinese] {
            let messages = words::templates(language, "guard");
            let named = |start| BTreeSet::from_iter(messages.keys().filter_map(|id| id.strip_prefix(start)));
            assert_eq!(named("guard-harm-"), ids().collect());
            assert_eq!(named("guard-safer-"), ids().filter(|id| *id != network::RULE.id).collect());
        }
    }
}
