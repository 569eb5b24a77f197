//! The command that a host runs for each event. Hosts give it to a POSIX shell or to PowerShell, so it suits both.

use std::path::PathBuf;

/// Runs `program` as the hook of the host with this name.
pub(super) fn for_hook(program: &str, host: &str) -> String {
    let program = if cfg!(windows) { program.replace('\\', "/") } else { program.to_owned() };
    format!("{} hook {host}", quoted(&program))
}

/// To PowerShell, a word that starts with a quote is a string, and no command. So the quotes begin at the first character
/// that needs them, which in a whole path is never the first of all.
fn quoted(path: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "/._-:".contains(c);
    let Some(start) = path.find(|c| !is_plain(c)) else { return path.to_owned() };
    // The shells escape a quote in different ways, and agree on one in quotes of the other kind.
    let escaped = |c: char| if "'‘’‚‛".contains(c) { format!("'\"{c}\"'") } else { c.to_string() };
    format!("{}'{}'", &path[..start], path[start..].chars().map(escaped).collect::<String>())
}

/// The program in `command`, if that is a hook of ours. Any path counts, and so does the ending that earlier releases
/// wrote, so that such a hook is replaced and does not fire beside the new one.
pub(super) fn our_program(command: &str, host: &str) -> Option<PathBuf> {
    let words = shell_words::split(command).unwrap_or_default();
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    let ([program, "hook", name] | [program, "hook", name, "||", "exit", "1"]) = words[..] else { return None };
    Some(PathBuf::from(program))
        .filter(|program| name == host && program.file_stem().is_some_and(|it| it == "steersman"))
}
