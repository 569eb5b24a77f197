//! The rules of DSH's skill loader, which drops a file that breaks one without a word to the user.

use std::path::Path;

use serde::Serialize;
use serde_json::{Map, Value};
use store::yaml;

use crate::skill::{MAX_FILE_BYTES, is_kebab_case};

const SHOWN_DESCRIPTION: usize = 500;
const RENAMED_KEYS: [(&str, &str); 3] = [
    ("disableModelInvocation", "disable-model-invocation"),
    ("modelInvocable", "disable-model-invocation"),
    ("userInvocable", "user-invocable"),
];

/// What is wrong with a SKILL.md.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Lint {
    /// Why DSH ignores it.
    pub errors: Vec<String>,
    /// What DSH does to it that its author may not expect.
    pub warnings: Vec<String>,
}

/// Checks the file at `path`.
pub fn lint(path: &Path) -> store::Result<Lint> {
    Ok(Lint::of(&store::read_bytes(path, MAX_FILE_BYTES)?))
}

impl Lint {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        let front = match front_matter(bytes) {
            Ok(front) => front,
            Err(error) => return Self { errors: vec![error], warnings: Vec::new() },
        };
        let mut lint = Self::default();
        let text = |key: &str| front.get(key).and_then(Value::as_str).filter(|text| !text.is_empty());
        for key in ["name", "description"].into_iter().filter(|key| text(key).is_none()) {
            lint.errors.push(format!("its front matter needs `{key}`, in lower case and with text as its value"));
        }
        if let Some(name) = text("name").filter(|name| !is_kebab_case(name)) {
            lint.errors.push(format!("the name {name:?} is not lower-case letters, digits and single hyphens"));
        }
        for (old, new) in RENAMED_KEYS.into_iter().filter(|(old, _)| front.contains_key(*old)) {
            lint.errors.push(format!("the key `{old}` is not supported; use `{new}`"));
        }
        for key in ["disable-model-invocation", "user-invocable"] {
            let spelt = front.get(key).map(|value| value.to_string().trim_matches('"').to_lowercase());
            if spelt.is_some_and(|word| !trace::listed("true false yes no on off 1 0", &word)) {
                lint.errors.push(format!("`{key}` must be true or false"));
            }
        }
        if text("description").is_some_and(|description| trace::text::length(description) > SHOWN_DESCRIPTION) {
            lint.warnings
                .push(format!("the model sees only the first {SHOWN_DESCRIPTION} characters of its description"));
        }
        lint
    }
}

fn front_matter(bytes: &[u8]) -> Result<Map<String, Value>, String> {
    if [&b"\xef\xbb\xbf"[..], b"\xff\xfe", b"\xfe\xff"].iter().any(|mark| bytes.starts_with(mark)) {
        return Err("it starts with a byte order mark; save it as UTF-8 without one".to_owned());
    }
    let text = String::from_utf8_lossy(bytes);
    let lines: Vec<_> = text.lines().collect();
    let ["---", rest @ ..] = &lines[..] else { return Err("its first line must be exactly `---`".to_owned()) };
    let end = rest.iter().position(|line| *line == "---").ok_or("no line of exactly `---` closes its front matter")?;
    // The leading line break makes the parser's line numbers those of the file.
    yaml::parse_map(&format!("\n{}\n", rest[..end].join("\n")))
        .map_err(|error| format!("its front matter is not valid YAML ({error}); a value that holds `: ` needs quotes"))
}

#[cfg(test)]
mod tests {
    use super::Lint;

    #[test]
    fn each_reason_to_be_ignored_is_named() {
        for (text, cause) in [
            ("\u{feff}---\nname: a\ndescription: b\n---", "byte order mark"),
            ("# Title\n---\nname: a\ndescription: b\n---", "first line"),
            ("---\nname: a\ndescription: b\n--- \n", "closes"),
            ("---\nname: a\ndescription: Use when: always\n---", "needs quotes"),
            ("---\nName: a\ndescription: b\n---", "needs `name`"),
            ("---\nname: My_Skill\ndescription: b\n---", "lower-case"),
            ("---\nname: a\ndescription: b\nuser-invocable: maybe\n---", "true or false"),
        ] {
            assert!(Lint::of(text.as_bytes()).errors.concat().contains(cause), "{text}");
        }
        assert!(Lint::of(b"---\r\nname: a\r\ndescription: b\r\n---\r\n").errors.is_empty());
    }
}
