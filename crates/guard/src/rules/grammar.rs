//! When a destructive word is a command's verb, and when the command is only a rehearsal.

use shell::{Command, Operand};
use trace::{listed, path};

/// In a tool whose verb may stand anywhere, what follows one of these is only a name.
const OTHER_VERBS: &str = "get list ls describe show view info inspect status search help explain create new add set put \
    select use switch install update start stop restart cp cat generate make:command make:migration";
/// How the tools in our tables spell a dry run. To a formatter or a script, some of these mean something else.
const DRY_RUN: &str = "--dryrun --dryRun -dry-run -dryrun -help --noop --no-act --pretend --preview --preview-only \
    --what-if --whatif --simulate --validate-only --server-dry-run --generate-cli-skeleton";

/// Whether the operand that comes after those `before` it can be the verb.
pub(super) fn is_verb_position(command: &Command, before: &[Operand]) -> bool {
    let mut words = before.iter().filter(|operand| !operand.follows_a_flag);
    if command.is("git") {
        before.is_empty()
    } else if command.has_verb_first() {
        // `$FLAGS` may stand for any options.
        words.all(|operand| operand.word.starts_with(path::UNKNOWN))
    } else {
        !words.any(|operand| listed(OTHER_VERBS, operand.word))
    }
}

pub(super) fn is_dry_run(command: &Command) -> bool {
    // Followed by anything, `-h` may name a host.
    let wants_help = command.args.last().is_some_and(|last| last == "-h" || last == "help" && command.is("aws"));
    command.is_dry_run() || command.has(DRY_RUN) || wants_help
}
