//! Paths as text, with `/` on every system. A command may be for another machine, so the disk is never asked.
//!
//! `~` stands for the user's folder, and [`UNKNOWN`] for any part that only running the command would tell.

/// Stands in a word for the value of a variable or a substitution that cannot be worked out.
pub const UNKNOWN: char = '\u{fffc}';

/// Whether `path` does not depend on the working directory, or may not.
pub fn is_rooted(path: &str) -> bool {
    let has_drive =
        matches!(path.as_bytes(), [letter, b':'] | [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic());
    has_drive || path.starts_with(['/', '\\', '~', UNKNOWN])
}

/// `path` as seen from `folder`, with no `.` or `..` left that can be resolved.
pub fn resolve(folder: &str, path: &str) -> String {
    let joined = if is_rooted(path) { path.to_owned() } else { format!("{folder}/{path}") };
    let mut parts: Vec<&str> = Vec::new();
    for part in joined.split(['/', '\\']) {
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

/// The rest of `path` below `folder`, which is empty for the folder itself.
pub fn below<'p>(path: &'p str, folder: &str) -> Option<&'p str> {
    let rest = path.strip_prefix(folder.trim_end_matches('/'))?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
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
        ] {
            assert_eq!(resolve(folder, path), expected);
        }
        assert_eq!((below("/app/src", "/app"), below("/apple", "/app")), (Some("src"), None));
    }
}
