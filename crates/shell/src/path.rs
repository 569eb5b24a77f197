//! Paths as text, with `/` on every system. A command may be for another machine, so the disk is never asked.
//!
//! `~` stands for the user's folder, and [`UNKNOWN`] for any part that only running the command would tell.

/// Stands in a word for the value of a variable or a substitution that cannot be worked out.
pub const UNKNOWN: char = '\u{fffc}';

/// What the path of a network share starts with. It keeps its backslashes, since `//etc` is `/etc` outside Windows.
const SHARE: &str = r"\\";

/// Whether `path` does not depend on the working directory, or may not.
pub fn is_rooted(path: &str) -> bool {
    has_drive(path) || path.starts_with(['/', '\\', '~', UNKNOWN])
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':'] | [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic())
}

fn is_of_windows(path: &str) -> bool {
    has_drive(path) || path.starts_with(SHARE)
}

/// `path` as seen from `folder`, with no `.` or `..` left that can be resolved.
pub fn resolve(folder: &str, path: &str) -> String {
    let joined = if is_rooted(path) { path.to_owned() } else { format!("{}/{path}", folder.trim_end_matches('/')) };
    match windows_root(&joined, cfg!(windows) || is_of_windows(folder)) {
        Some((root, rest)) => format!("{root}{}", tidy(&format!("/{rest}")).trim_end_matches('/')),
        None => tidy(&joined),
    }
}

/// The drive or the share that `path` lies on, which no `..` leaves, and the rest of it.
fn windows_root(path: &str, is_on_windows: bool) -> Option<(String, &str)> {
    if has_drive(path) {
        return Some((path[..2].to_owned(), &path[2..]));
    }
    let remote = path.strip_prefix(SHARE).or(path.strip_prefix("//").filter(|_| is_on_windows))?;
    // `\\?\C:\app` and `\\?\UNC\host\share` are the long spellings, in which Windows gives a file's real path.
    let remote = match remote.split_once(['/', '\\'])? {
        ("?" | ".", local) if has_drive(local) => return windows_root(local, true),
        ("?", long) => long.strip_prefix(r"UNC\").or(long.strip_prefix("UNC/")).unwrap_or(remote),
        _ => remote,
    };
    let (host, rest) = remote.split_once(['/', '\\']).filter(|(host, _)| !host.is_empty())?;
    let (share, rest) = rest.split_once(['/', '\\']).unwrap_or((rest, ""));
    Some((format!("{SHARE}{host}/{share}"), rest))
}

fn tidy(path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." if !parts.is_empty() => {}
            ".." if parts.len() > 1 && parts.last().is_some_and(|last| *last != ".." && !last.contains(UNKNOWN)) => {
                parts.pop();
            }
            ".." if parts == [""] => {}
            _ => parts.push(part),
        }
    }
    if parts == [""] { "/".to_owned() } else { parts.join("/") }
}

/// The last part of `path`.
pub fn name(path: &str) -> &str {
    path.trim_end_matches(['/', '\\']).rsplit(['/', '\\']).next().unwrap_or_default()
}

/// The rest of `path` below `folder`, which is empty for the folder itself. Windows ignores letter case.
pub fn below<'p>(path: &'p str, folder: &str) -> Option<&'p str> {
    let folder = folder.trim_end_matches('/');
    let (start, rest) = path.split_at_checked(folder.len())?;
    if start != folder && !(is_of_windows(folder) && start.to_lowercase() == folder.to_lowercase()) {
        return None;
    }
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
}

/// Whether two resolved paths name the same file.
pub fn same(one: &str, other: &str) -> bool {
    below(one, other) == Some("")
}

/// Whether the last parts of `path` are those of `ending`.
pub fn ends_in(path: &str, ending: &str) -> bool {
    let mut parts = path.rsplit(['/', '\\']);
    ending
        .rsplit(['/', '\\'])
        .take_while(|part| !["", ".", "..", "~"].contains(part))
        .all(|part| parts.next() == Some(part))
}

/// The extension of the last part, in lower case.
pub fn extension(path: &str) -> Option<String> {
    name(path).rsplit_once('.').map(|(_, extension)| extension.to_lowercase())
}

/// Whether `path` stands for whatever matches it.
pub fn is_pattern(path: &str) -> bool {
    path.contains(['*', '?', '['])
}

/// Whether the name says that a file holds a program's source.
pub fn is_source(path: &str) -> bool {
    const EXTENSIONS: &str = "c cc cpp cxx h hpp cs fs go rs java kt kts scala swift m mm py pyi pyx rb php pl pm lua r jl \
        js jsx mjs cjs ts tsx vue svelte dart ex exs erl hs ml clj scm zig sh bash zsh ps1 psm1 sql css scss html tf proto";
    extension(path).is_some_and(|extension| crate::listed(EXTENSIONS, &extension))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_resolve_without_the_disk() {
        for (folder, path, expected) in [
            ("/app", "./src//a/../b/", "/app/src/b"),
            ("/app", "../../..", "/"),
            ("/app", "~/../bob", "~/../bob"),
            (r"C:\app", r"..\other\*.cs", "C:/other/*.cs"),
            ("/app", r"D:\x", "D:/x"),
            (r"C:\app", r"..\..\x", "C:/x"),
            ("/", r"\\?\C:\app\x", "C:/app/x"),
            ("/", r"\\nas\team\app\", r"\\nas/team/app"),
            ("/", r"\\?\UNC\nas\team\app", r"\\nas/team/app"),
            (r"\\nas\team\app", r"..\..\..\x", r"\\nas/team/x"),
            (r"C:\app", "//nas/team/x", r"\\nas/team/x"),
            ("/", "etc/hosts", "/etc/hosts"),
        ] {
            assert_eq!([resolve(folder, path), resolve("/", expected)], [expected; 2]);
        }
        assert!(cfg!(windows) || resolve("/app", "//etc/hosts") == "/etc/hosts");
        assert_eq!((below("c:/APP/Src", "C:/app"), below("/APP/src", "/app")), (Some("Src"), None));
        assert!(same(r"\\NAS/Team/É", r"\\nas/team/é") && !same("C:/app/x", "C:/app"));
        assert_eq!((below("/app/src", "/app"), below("/apple", "/app")), (Some("src"), None));
    }
}
