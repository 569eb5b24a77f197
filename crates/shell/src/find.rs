//! The files that `find` and a directory listing would name, as patterns that cover at least those files.

use crate::Command;
use crate::path;
use crate::values::unknown;

const MAX_PATTERNS: usize = 64;

/// Tests on age, size and owner are ignored, so the patterns may cover more than `find` would match.
pub(crate) fn matches(find: &Command) -> Vec<String> {
    let args: Vec<_> =
        find.args.iter().map(String::as_str).skip_while(|arg| ["-L", "-H", "-P"].contains(arg)).collect();
    let (roots, tests) =
        args.split_at(args.iter().position(|arg| arg.starts_with(['-', '(', '!'])).unwrap_or(args.len()));
    if tests.contains(&"-empty") || tests.contains(&"-xtype") {
        return Vec::new();
    }
    let depth = if find.value("-maxdepth") == Some("1") { "" } else { "**/" };
    let mut patterns: Vec<_> = sought(tests, "-name -iname").iter().map(|name| format!("{depth}{name}")).collect();
    if patterns.is_empty() {
        let anywhere = |path: &str| format!("**/{}", path.trim_start_matches(['*', '.', '/']));
        patterns = sought(tests, "-path -ipath -wholename").into_iter().map(anywhere).collect();
    }
    if patterns.is_empty() {
        patterns.push(format!("{depth}*"));
    }
    combine(find, roots, &patterns)
}

/// The values of the tests of these `kinds` that select files, as against those that leave some out.
fn sought<'a>(tests: &[&'a str], kinds: &str) -> Vec<&'a str> {
    let selects = |at: usize| {
        if tests.get(at + 2) == Some(&"-prune") {
            // `-name x -prune -exec rm` acts on `x`, whereas `-name x -prune -o …` leaves it out.
            return tests.get(at + 3) != Some(&"-o");
        }
        let before = tests[..at].iter().rfind(|arg| **arg != "(");
        !before.is_some_and(|arg| ["!", "-not"].contains(arg))
    };
    let places = (0..tests.len()).filter(|at| crate::listed(kinds, tests[*at]) && selects(*at));
    places.filter_map(|at| tests.get(at + 1).copied()).collect()
}

/// The commands that `find` runs on what it matches, with `{}` for the matches.
pub(crate) fn actions(args: &[String]) -> Vec<Vec<String>> {
    let action = |(at, arg): (usize, &String)| match arg.as_str() {
        "-delete" => Some(vec!["rm".to_owned(), "{}".to_owned()]),
        "-exec" | "-execdir" => {
            Some(args[at + 1..].iter().take_while(|arg| *arg != ";" && *arg != "+").cloned().collect())
        }
        _ => None,
    };
    args.iter().enumerate().filter_map(action).take(8).collect()
}

/// The files that `fd` would list. Its pattern is a regular expression, so only an extension is followed.
pub(crate) fn by_extension(fd: &Command) -> Vec<String> {
    fd.value("-e --extension").map_or_else(unknown, |extension| vec![fd.resolve(&format!("**/*.{extension}"))])
}

/// What `ls` or `Get-ChildItem` lists.
pub(crate) fn listing(list: &Command) -> Vec<String> {
    let mut names = [list.parameter("filter", 4), list.parameter("include", 1)].concat();
    let (mut patterns, mut roots): (Vec<_>, Vec<_>) =
        list.cmdlet_paths("path literalpath").into_iter().partition(|path| path::is_pattern(path));
    let recursive = list.has_parameter("recurse", 1) && !list.is("ls") || list.has_parameter("recurse", 3);
    if recursive && names.is_empty() {
        names.extend(patterns.extract_if(.., |pattern| !pattern.contains(['/', '\\'])));
    }
    if !names.is_empty() {
        // With a filter, `dir\*` only says where to look.
        roots.extend(patterns.drain(..).map(|pattern| pattern.trim_end_matches('*')));
    }
    let mut listed: Vec<_> = patterns.iter().map(|pattern| list.resolve(pattern)).collect();
    if listed.is_empty() || !roots.is_empty() {
        let names = if names.is_empty() { vec!["*"] } else { names };
        let names: Vec<_> = names.iter().map(|name| format!("{}{name}", if recursive { "**/" } else { "" })).collect();
        listed.extend(combine(list, &roots, &names));
    }
    listed
}

fn combine(command: &Command, roots: &[&str], patterns: &[String]) -> Vec<String> {
    if roots.len().max(1) * patterns.len() > MAX_PATTERNS {
        return unknown();
    }
    let roots = if roots.is_empty() { &["."] } else { roots };
    roots
        .iter()
        .flat_map(|root| patterns.iter().map(|pattern| path::resolve(&command.resolve(root), pattern)))
        .collect()
}
