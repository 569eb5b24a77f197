//! Our own commands that erase or take back what is the user's to decide on.

use shell::{Command, Kind, program_name};
use trace::listed;

use super::rule::{Rule, form};
use crate::losses::Losses;

/// Our program, and the package by which `npx` runs it.
pub(super) const NAMES: &str = "steersman dsh-steersman";

// These ask without `--yes` too, since an agent that has a terminal can answer the question itself.
pub(super) const RULES: &[Rule] = &[
    Rule {
        id: "steersman-purge",
        forms: &[form(NAMES, "")],
        stake: |command, _| (command.verb() == "purge").then(Losses::default),
    },
    Rule {
        id: "steersman-undo",
        forms: &[form(NAMES, "").unless("--list")],
        stake: |command, _| takes_back(command).then(Losses::default),
    },
];

fn takes_back(command: &Command) -> bool {
    let only_shows = command.args.get(1).is_some_and(|word| listed("list preview", word));
    command.verb() == "undo" && !only_shows
}

/// Our own command line within that of a program which may run it. No list of wrappers is ever complete.
pub(super) fn wrapped(command: &Command) -> Option<Command> {
    let at = command.args.iter().position(|arg| listed(NAMES, &program_name(arg)))?;
    let args = || command.args[at + 1..].iter().filter(|arg| *arg != "--").cloned().collect();
    (!command.only_reads() && !takes_plain_text(command)).then(|| Command {
        program: "steersman".to_owned(),
        args: args(),
        ..command.clone()
    })
}

/// Whether a command of ours among the arguments is only talked about.
pub(super) fn takes_plain_text(command: &Command) -> bool {
    let searches = command.is_a(Kind::PrintsFiles) && command.is_a(Kind::Predicate);
    command.is_a(Kind::VersionControl) || searches || command.is("steersman") && command.verb() == "guard"
}
