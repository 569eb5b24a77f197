//! What a script does if a step fails and it goes on regardless: after a `cd` that did not move, or a `mktemp` that
//! printed nothing.

use trace::shell::{Command, Effect, Link, Script};
use trace::{listed, path};

const MOVERS: &str = "cd pushd chdir set-location sl push-location";
const TESTS: &str = "test [ [[ test-path";
const LEAVERS: &str = "exit return continue break throw die fail fatal abort";
const SYSTEM_FOLDERS: &str = "* .* ** bin boot data etc home lib opt root sbin srv usr var Users";

/// The command at `at` as it would run if the `cd` before it had failed, unless `is_there` rules that out.
pub(crate) fn after_failed_cd(script: &Script, at: usize, is_there: impl Fn(&str) -> bool) -> Option<Command> {
    let command = &script.commands[at];
    if !command.is("git") && !command.effects.iter().any(|effect| matches!(effect, Effect::Delete { .. })) {
        return None;
    }
    let moved_at = script.commands[..at].iter().rposition(|earlier| earlier.is(MOVERS))?;
    let cd = &script.commands[moved_at];
    let target = cd.resolve(cd.operands("").first()?);
    let names_its_folder = command.text.contains(&target) || command.text.contains('$');
    let is_made = script.commands[..moved_at].iter().any(|earlier| makes_folder(earlier, &target));
    if command.cwd != target || names_its_folder || is_made || stops_short(script, moved_at, at) {
        return None;
    }
    let cannot_fail =
        listed("/tmp /var/tmp ~", &target) || path::below(&cd.cwd, &target).is_some() || is_there(&target);
    (!cannot_fail).then(|| Command {
        cwd: cd.cwd.clone(),
        effects: removals_below(command, &target, &cd.cwd, |_| true),
        ..command.clone()
    })
}

/// The command at `at` as it would run if the variable that names its temporary folder were empty.
pub(crate) fn with_empty_variable(script: &Script, at: usize) -> Option<Command> {
    let command = &script.commands[at];
    if command.effects.is_empty() || command.text.contains(":?") {
        return None;
    }
    let is_checked = |made_at: usize| {
        stops_short(script, made_at, at) || script.commands[made_at..at].iter().any(|later| later.is(TESTS))
    };
    let made = (0..at).filter(|made_at| script.commands[*made_at].is("mktemp") && !is_checked(*made_at));
    let mut folders: Vec<_> = made.map(trace::shell::temporary_name).collect();
    // Most Linux systems do not set it.
    if ["$TMPDIR", "${TMPDIR}"].iter().any(|name| command.text.contains(name)) {
        folders.push("/tmp".to_owned());
    }
    let hits_the_system = |rest: &str| rest.split('/').next().is_some_and(|top| listed(SYSTEM_FOLDERS, top));
    let effects: Vec<_> =
        folders.iter().flat_map(|folder| removals_below(command, folder, "/", hits_the_system)).collect();
    (!effects.is_empty()).then(|| Command { effects, ..command.clone() })
}

/// The command's removals in `meant`, as they would fall in `actual`.
fn removals_below(command: &Command, meant: &str, actual: &str, counts: impl Fn(&str) -> bool) -> Vec<Effect> {
    let misplaced = |effect: &Effect| {
        let Effect::Delete { path, recursive } = effect else { return None };
        let rest = path::below(path, meant).filter(|rest| counts(rest))?;
        Some(Effect::Delete { path: path::resolve(actual, &format!("./{rest}")), recursive: *recursive })
    };
    command.effects.iter().filter_map(misplaced).collect()
}

fn makes_folder(command: &Command, folder: &str) -> bool {
    command.is("mkdir md new-item ni") && command.effects.iter().any(|made| path::below(made.path(), folder).is_some())
}

/// Whether the script never gets to the command at `to` if the one at `from` fails.
fn stops_short(script: &Script, from: usize, to: usize) -> bool {
    let (step, between) = (&script.commands[from], &script.commands[from..to]);
    let chain = between.iter().take_while(|command| matches!(command.link, Link::And | Link::Pipe)).count();
    let is_chained = step.link == Link::And && chain == between.len();
    let leaves = between.iter().any(|command| command.link == Link::Or) && between.iter().any(|next| next.is(LEAVERS));
    let is_condition =
        ["if", "if !", "while"].iter().any(|word| script.source.contains(&format!("{word} {}", step.text)));
    // `set -e` overlooks a failure to the left of `&&` or `||`.
    let exits_on_error = !matches!(step.link, Link::And | Link::Or)
        && (!step.masked || script.commands[..from].iter().any(sets_errexit));
    is_chained || leaves || is_condition || exits_on_error || throws(script, step)
}

fn sets_errexit(command: &Command) -> bool {
    command.is("set") && (command.has("-e") || command.value("-o") == Some("errexit"))
}

/// Whether PowerShell has been told to stop if `step` fails.
fn throws(script: &Script, step: &Command) -> bool {
    let prefers_to_stop = |statement: &str| statement.contains("$erroractionpreference") && statement.contains("stop");
    step.args.iter().skip(1).any(|arg| arg.eq_ignore_ascii_case("stop"))
        || script.source.to_lowercase().split([';', '\n']).any(prefers_to_stop)
}
