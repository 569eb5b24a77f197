//! What a command does to the files that it is given.

use crate::catalogue::Writes;
use crate::path::{self, UNKNOWN};
use crate::{Command, Effect, inline, listed};

/// How many of the names that `-Include` and `-Filter` give are followed.
const MAX_FILTERS: usize = 16;

/// The effects of `command`, which is fed the paths in `piped` if it takes any from a pipe.
pub(crate) fn of(command: &Command, piped: &[String]) -> Vec<Effect> {
    if command.has("--help --version --dry-run") || command.has_parameter("whatif", 2) {
        return Vec::new();
    }
    let effects = |writes: &Writes| match *writes {
        Writes::Removes | Writes::RemovesTrees | Writes::RemovesItems => removal(command, *writes, piped),
        Writes::Copies => transfer(command, command.operands(), command.has("--remove-source-files")),
        Writes::Moves if command.operands().len() == 1 && !command.is("mv") => {
            transfer(command, piped.iter().map(String::as_str).chain(command.operands()).collect(), true)
        }
        Writes::Moves => transfer(command, command.operands(), true),
        Writes::Creates => each(command, command.operands(), Effect::Create),
        Writes::Replaces => each(command, command.operands(), Effect::Replace),
        Writes::Output(flags) => each(command, command.value(flags).filter(|path| *path != "-"), Effect::Replace),
        Writes::InPlace => edits_in_place(command),
        Writes::Code => inline::effects(command),
        Writes::Special => special(command),
    };
    command.entry().writes.iter().map(effects).find(|effects| !effects.is_empty()).unwrap_or_default()
}

fn each<'c>(command: &Command, paths: impl IntoIterator<Item = &'c str>, effect: fn(String) -> Effect) -> Vec<Effect> {
    paths.into_iter().map(|path| effect(command.resolve(path))).collect()
}

/// The effects of the programs that have a grammar of their own.
fn special(command: &Command) -> Vec<Effect> {
    let operands = command.operands();
    let first_path = || command.cmdlet_paths("path literalpath filepath").into_iter().take(1);
    match command.program.as_str() {
        "git" => git(&command.without_global_flags()),
        "robocopy" => robocopy(command),
        "tee" if command.has("-a --append") => each(command, operands, Effect::Change),
        "tee" => each(command, operands, Effect::Truncate),
        "truncate" if command.value("-s --size") == Some("0") || command.args.iter().any(|arg| arg == "-s0") => {
            each(command, operands, Effect::Truncate)
        }
        "dd" => {
            let targets = command.args.iter().filter_map(|arg| arg.strip_prefix("of="));
            let keeps_the_rest = command.args.iter().any(|arg| arg.contains("notrunc"));
            each(command, targets, if keeps_the_rest { Effect::Change } else { Effect::Replace })
        }
        "uniq" | "xxd" => {
            each(command, operands.get(1).copied().filter(|word| word.parse::<u32>().is_err()), Effect::Replace)
        }
        "sed" | "gsed" | "awk" | "gawk" if command.args.iter().any(|script| inline::filter_writes(command, script)) => {
            vec![Effect::Change(UNKNOWN.to_string())]
        }
        "new-item" | "ni" => each(command, first_path(), Effect::Create),
        "set-content" | "export-csv" => each(command, first_path(), Effect::Replace),
        "clear-content" | "clc" => each(command, first_path(), Effect::Truncate),
        "out-file" if !command.has_parameter("append", 1) => each(command, first_path(), Effect::Truncate),
        "out-file" | "add-content" | "ac" => each(command, first_path(), Effect::Change),
        _ => Vec::new(),
    }
}

fn edits_in_place(command: &Command) -> Vec<Effect> {
    if !command.has("-i --in-place --inplace") && !command.args.iter().any(|arg| arg.starts_with("-i.")) {
        return Vec::new();
    }
    let script_is_first = !command.has("-f") && command.value("-e --expression").is_none();
    // BSD's sed takes an empty suffix, and yq may be given a verb.
    let operands =
        command.operands().into_iter().skip_while(|word| word.is_empty() || listed("e ea eval eval-all", word));
    each(command, operands.skip(script_is_first.into()), Effect::Change)
}

fn git(command: &Command) -> Vec<Effect> {
    let created = match &command.operands()[..] {
        ["mv", paths @ ..] => return transfer(command, paths.to_vec(), true),
        ["clone", url] => path::name(url).trim_end_matches(".git"),
        ["clone", _, folder, ..] | ["worktree", "add", folder, ..] => folder,
        _ => return Vec::new(),
    };
    vec![Effect::Create(command.resolve(created))]
}

fn removal(command: &Command, writes: Writes, piped: &[String]) -> Vec<Effect> {
    let is_switch = |arg: &str| command.is("rd rmdir del erase") && arg.len() == 2 && arg.starts_with('/');
    let is_cmdlet = matches!(writes, Writes::RemovesItems)
        || command.has_parameter("recurse", 3)
        || command.has_parameter("force", 2);
    let recursive = matches!(writes, Writes::RemovesTrees)
        || command.has_parameter("recurse", 1)
        || (!is_cmdlet && command.has("-r -R --recursive"))
        || command.args.iter().any(|arg| is_switch(arg) && arg.eq_ignore_ascii_case("/s"));
    // These two remove only empty folders unless they are told otherwise.
    if command.is("rmdir rd") && !recursive {
        return Vec::new();
    }
    let mut paths = if is_cmdlet { command.cmdlet_paths("path literalpath") } else { command.operands() };
    // PowerShell removes variables and aliases with the same cmdlet as files.
    let is_in_memory = |path: &str| {
        path.split_once(':').is_some_and(|(drive, _)| listed("env variable alias function", &drive.to_lowercase()))
    };
    if paths.iter().any(|path| is_in_memory(path)) {
        return Vec::new();
    }
    paths.retain(|path| !is_switch(path) && !path.is_empty());
    if paths.is_empty() && (is_cmdlet || piped.iter().all(|item| !item.contains(UNKNOWN))) {
        paths = piped.iter().map(String::as_str).collect();
    }
    let only = [command.parameter("include", 3), command.parameter("filter", 3)].concat();
    let narrowed = |path: &str| {
        if only.is_empty() {
            return vec![command.resolve(path)];
        }
        let folder = command.resolve(path.trim_end_matches('*'));
        only.iter().take(MAX_FILTERS).map(|name| path::resolve(&folder, &format!("**/{name}"))).collect()
    };
    paths.into_iter().flat_map(narrowed).map(|path| Effect::Delete { path, recursive }).collect()
}

fn robocopy(command: &Command) -> Vec<Effect> {
    let [from, to, options @ ..] = &command.args[..] else { return Vec::new() };
    let has = |switches| options.iter().any(|option| listed(switches, &option.to_lowercase()));
    if has("/l") {
        return Vec::new();
    }
    let (from, to) = (command.resolve(from), command.resolve(to));
    let mut effects = Vec::from_iter(has("/mir /purge").then(|| Effect::Delete { path: to.clone(), recursive: true }));
    effects.push(Effect::Create(to.clone()));
    effects.extend(has("/mov /move").then_some(Effect::Move { from, to }));
    effects
}

/// The effects of copying or moving `sources`, of which the last is the destination unless a flag names that.
fn transfer(command: &Command, mut sources: Vec<&str>, moves: bool) -> Vec<Effect> {
    let is_rsync = command.is("rsync");
    let folder = command.value("-t --target-directory").filter(|_| command.takes_value("-t"));
    let named = folder.or(command.parameter("destination", 4).first().copied());
    sources.retain(|source| Some(*source) != named);
    let Some(destination) = named.or_else(|| sources.pop()) else { return Vec::new() };
    if is_rsync && (command.has("-n") || (destination.contains(':') && !path::is_rooted(destination))) {
        return Vec::new();
    }
    let is_careful = command.has("--no-clobber --backup -b")
        || (command.is("mv cp git") && command.has("-n -i"))
        || (command.is("ln") && !command.has("-f"));
    let is_folder = folder.is_some() || sources.len() > 1 || destination.ends_with(['/', '.', '~']);
    let is_tree = command.has("-r -R -a --recursive --archive -d") || command.has_parameter("recurse", 3);
    let mirrors = is_rsync && command.args.iter().any(|arg| arg.starts_with("--del"));

    let mut effects = Vec::new();
    for source in sources {
        let lands_on_destination = !is_folder || (is_rsync && source.ends_with('/'));
        let to = if lands_on_destination {
            command.resolve(destination)
        } else {
            path::resolve(&command.resolve(destination), path::name(source))
        };
        if mirrors {
            effects.push(Effect::Delete { path: to.clone(), recursive: true });
        }
        effects.push(if is_careful || is_tree { Effect::Create(to.clone()) } else { Effect::Replace(to.clone()) });
        if moves {
            let from = command.resolve(source);
            effects.push(if to == "/dev/null" {
                Effect::Delete { path: from, recursive: false }
            } else {
                Effect::Move { from, to }
            });
        }
    }
    effects
}
