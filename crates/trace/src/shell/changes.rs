//! What each program does to the files that it is given.

use super::{Command, Effect, inline};
use crate::path;

/// How many of the names that `-Include` and `-Filter` give are followed.
const MAX_FILTERS: usize = 16;

/// The effects of `command`, which is fed the paths in `piped` if it takes any from a pipe.
pub(super) fn of(command: &Command, piped: &[String]) -> Vec<Effect> {
    if command.has("--help --version --dry-run") || command.has_parameter("whatif", 2) {
        return Vec::new();
    }
    let each = |paths: Vec<&str>, effect: fn(String) -> Effect| {
        paths.into_iter().map(|path| effect(command.resolve(path))).collect()
    };
    let value = |flags| Vec::from_iter(command.value(flags).filter(|path| *path != "-"));
    let first_path = || command.cmdlet_paths("path literalpath filepath").into_iter().take(1).collect();
    match command.program.as_str() {
        "rm" | "unlink" | "shred" | "rimraf" | "remove-item" | "ri" | "del" | "erase" | "rd" | "rmdir" => {
            removal(command, piped)
        }
        "mv" | "cp" | "install" | "ln" | "rsync" | "move-item" | "mi" | "move" | "copy-item" | "cpi" | "copy" => {
            transfer(command, piped)
        }
        "robocopy" => robocopy(command),
        "tee" if command.has("-a --append") => each(command.operands(""), Effect::Change),
        "tee" => each(command.operands(""), Effect::Truncate),
        "sponge" => each(command.operands(""), Effect::Replace),
        "truncate" if command.value("-s --size") == Some("0") || command.args.iter().any(|arg| arg == "-s0") => {
            each(command.operands("-s --size"), Effect::Truncate)
        }
        "dd" => {
            let targets = command.args.iter().filter_map(|arg| arg.strip_prefix("of=")).collect();
            let keeps_the_rest = command.args.iter().any(|arg| arg.contains("notrunc"));
            each(targets, if keeps_the_rest { Effect::Change } else { Effect::Replace })
        }
        "sed" | "perl" if command.has("-i --in-place") || command.args.iter().any(|arg| arg.starts_with("-i.")) => {
            let script_is_first = !command.has("-f") && command.value("-e --expression").is_none();
            let operands = command.operands("-e -f --expression").into_iter().filter(|arg| !arg.is_empty());
            each(operands.skip(script_is_first.into()).collect(), Effect::Change)
        }
        "mkdir" | "md" | "touch" => each(command.operands("-m -t -d -r"), Effect::Create),
        "new-item" | "ni" => each(first_path(), Effect::Create),
        "set-content" | "export-csv" => each(first_path(), Effect::Replace),
        "clear-content" | "clc" => each(first_path(), Effect::Truncate),
        "out-file" if !command.has_parameter("append", 1) => each(first_path(), Effect::Truncate),
        "out-file" | "add-content" | "ac" => each(first_path(), Effect::Change),
        "curl" => each(value("-o --output -Lo -sLo -sSLo -fsSLo"), Effect::Replace),
        "wget" => each(value("-O --output-document -qO"), Effect::Replace),
        "gcc" | "g++" | "cc" | "c++" | "clang" | "clang++" | "rustc" | "go" | "ld" | "as" | "sort" => {
            each(value("-o"), Effect::Replace)
        }
        "git" => git(command),
        "venv" | "virtualenv" => each(command.operands("-p --python"), Effect::Create),
        "python" | "node" | "ruby" | "perl" | "php" | "deno" | "bun" => inline::effects(command),
        _ => Vec::new(),
    }
}

fn git(command: &Command) -> Vec<Effect> {
    let verb = command.subcommand();
    let Some(at) = command.args.iter().position(|arg| arg == verb) else { return Vec::new() };
    let folder = command.args[..at].iter().skip_while(|arg| *arg != "-C").nth(1);
    let cwd = command.resolve(folder.map_or(".", String::as_str));
    let inner = Command { program: verb.to_owned(), args: command.args[at + 1..].to_vec(), cwd, ..command.clone() };
    let created = match (verb, &inner.operands("-c -b -B --branch --depth --reason")[..]) {
        ("mv", _) => return transfer(&inner, &[]),
        ("clone", [url]) => path::name(url).trim_end_matches(".git"),
        ("clone", [_, folder, ..]) | ("worktree", ["add", folder, ..]) => folder,
        _ => return Vec::new(),
    };
    vec![Effect::Create(inner.resolve(created))]
}

fn removal(command: &Command, piped: &[String]) -> Vec<Effect> {
    let is_switch = |arg: &str| command.is("rd rmdir del erase") && arg.len() == 2 && arg.starts_with('/');
    let is_cmdlet = !command.is("rm unlink shred rimraf")
        || command.has_parameter("recurse", 3)
        || command.has_parameter("force", 2);
    let recursive = command.is("rimraf")
        || command.has_parameter("recurse", 1)
        || (!is_cmdlet && command.has("-r -R --recursive"))
        || command.args.iter().any(|arg| is_switch(arg) && arg.eq_ignore_ascii_case("/s"));
    // These two remove only empty folders unless they are told otherwise.
    if command.is("rmdir rd") && !recursive {
        return Vec::new();
    }
    let mut paths = if is_cmdlet { command.cmdlet_paths("path literalpath") } else { command.operands("-n -s") };
    // PowerShell removes variables and aliases with the same cmdlet as files.
    let is_in_memory = |path: &str| {
        path.split_once(':')
            .is_some_and(|(drive, _)| crate::listed("env variable alias function", &drive.to_lowercase()))
    };
    if paths.iter().any(|path| is_in_memory(path)) {
        return Vec::new();
    }
    paths.retain(|path| !is_switch(path) && !path.is_empty());
    if paths.is_empty() && (is_cmdlet || piped.iter().all(|item| !item.contains(path::UNKNOWN))) {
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
    let has = |switches| options.iter().any(|option| crate::listed(switches, &option.to_lowercase()));
    if has("/l") {
        return Vec::new();
    }
    let (from, to) = (command.resolve(from), command.resolve(to));
    let mut effects = Vec::from_iter(has("/mir /purge").then(|| Effect::Delete { path: to.clone(), recursive: true }));
    effects.push(Effect::Create(to.clone()));
    effects.extend(has("/mov /move").then_some(Effect::Move { from, to }));
    effects
}

fn transfer(command: &Command, piped: &[String]) -> Vec<Effect> {
    let mut sources = command.operands("-t -m -o -g -e -S --target-directory --exclude --include --filter --rsh");
    let named = command.value("-t --target-directory").or(command.parameter("destination", 4).first().copied());
    sources.retain(|source| Some(*source) != named);
    let Some(destination) = named.or_else(|| sources.pop()) else { return Vec::new() };
    if sources.is_empty() && command.is("move-item mi") {
        sources.extend(piped.iter().map(String::as_str));
    }
    let is_rsync = command.is("rsync");
    if is_rsync && (command.has("-n") || (destination.contains(':') && !path::is_rooted(destination))) {
        return Vec::new();
    }
    let is_careful = command.has("--no-clobber --backup -b")
        || (command.is("mv cp") && command.has("-n -i"))
        || (command.is("ln") && !command.has("-f"));
    let is_folder =
        command.value("-t --target-directory").is_some() || sources.len() > 1 || destination.ends_with(['/', '.', '~']);
    let is_tree = command.has("-r -R -a --recursive --archive -d") || command.has_parameter("recurse", 3);
    let mirrors = is_rsync && command.args.iter().any(|arg| arg.starts_with("--del"));
    let moves = command.is("mv move-item mi move") || command.has("--remove-source-files");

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
