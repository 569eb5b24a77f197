//! Our own commands that erase or take back what is the user's to decide on.

use trace::shell::{Command, program_name};

use super::rule::{Rule, form};
use crate::losses::Losses;

// These ask without `--yes` too, since an agent that has a terminal can answer the question itself.
pub(super) const RULES: &[Rule] = &[
    Rule {
        id: "steersman-purge",
        harm: "erases a lesson or a skill with its history, or all snapshots",
        safer: "archive it, or ask the user to run it",
        forms: &[form("steersman", "")],
        stake: |command, _| (command.subcommand() == "purge").then(Losses::default),
    },
    Rule {
        id: "steersman-undo",
        harm: "takes changes back, which is for the user to decide",
        safer: "steersman undo --dry-run, and ask the user to run it",
        forms: &[form("steersman", "").unless("--list")],
        stake: |command, _| (command.subcommand() == "undo").then(Losses::default),
    },
];

/// Our own command line within that of a program which may run it. No list of wrappers is ever complete.
pub(super) fn wrapped(command: &Command) -> Option<Command> {
    let at = command.args.iter().position(|arg| program_name(arg) == "steersman")?;
    let args = || command.args[at + 1..].iter().filter(|arg| *arg != "--").cloned().collect();
    (!command.only_looks() && !takes_plain_text(command)).then(|| Command {
        program: "steersman".to_owned(),
        args: args(),
        ..command.clone()
    })
}

/// Whether a command of ours among the arguments is only talked about.
pub(super) fn takes_plain_text(command: &Command) -> bool {
    command.is("git gh grep rg") || command.is("steersman") && command.subcommand() == "guard"
}
