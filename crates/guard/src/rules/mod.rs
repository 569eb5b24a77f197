//! The built-in rules, as one table for each family of programs.

mod cloud;
mod clusters;
mod containers;
mod databases;
mod disks;
pub(crate) mod files;
mod git;
pub(crate) mod network;
mod rule;
mod scaffolds;

use trace::shell::Command;

pub(crate) use rule::{Finding, Rule};

use crate::losses::Assessor;

const TABLES: [&[Rule]; 6] =
    [git::RULES, databases::RULES, containers::RULES, clusters::RULES, cloud::RULES, disks::RULES];
const DRY_RUN: &str =
    "--dry-run --dryrun --help --noop --no-act --pretend --preview --preview-only --what-if --generate-cli-skeleton";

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
