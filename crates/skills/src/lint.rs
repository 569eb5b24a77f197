//! The rules of DSH's skill loader, which drops a file that breaks one without a word to the user.

use std::collections::HashMap;
use std::path::Path;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use store::yaml;

use crate::skill::{MAX_FILE_BYTES, is_kebab_case};

const SHOWN_DESCRIPTION: usize = 500;
/// How far DSH looks for a sign that a file is binary.
const SNIFFED_BYTES: usize = 8192;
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
        let text = |key: &str| front.get(key).and_then(Field::text).filter(|text| !text.is_empty());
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
            if front.get(key).is_some_and(|value| !value.is_true_or_false()) {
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

/// A value of the front matter, as far as the loader cares what it is.
#[derive(Deserialize)]
#[serde(untagged)]
enum Field {
    Text(String),
    Number(f64),
    Flag(#[expect(dead_code, reason = "either value is valid")] bool),
    Other(IgnoredAny),
}

impl Field {
    fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    fn is_true_or_false(&self) -> bool {
        match self {
            Self::Text(word) => trace::listed("true false yes no on off 1 0", &word.to_lowercase()),
            Self::Number(number) => [0.0, 1.0].contains(number),
            Self::Flag(_) => true,
            Self::Other(_) => false,
        }
    }
}

fn front_matter(bytes: &[u8]) -> Result<HashMap<String, Field>, String> {
    let text = str::from_utf8(bytes).map_err(|_| "it is not valid UTF-8; save it in that encoding")?;
    if bytes.iter().take(SNIFFED_BYTES).any(|byte| *byte == 0) {
        return Err("it holds a NUL character, so it is taken for a binary file".to_owned());
    }
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let lines: Vec<_> = text.split('\n').map(|line| line.strip_suffix('\r').unwrap_or(line)).collect();
    let ["---", rest @ ..] = &lines[..] else { return Err("its first line must be exactly `---`".to_owned()) };
    let end = rest.iter().position(|line| *line == "---").ok_or("no line of exactly `---` closes its front matter")?;
    // The leading line break makes the parser's line numbers those of the file.
    let front: Option<_> = yaml::parse_to_the_letter(&format!("\n{}\n", rest[..end].join("\n"))).map_err(|error| {
        format!("its front matter is not valid YAML ({error}); a value that holds `: ` needs quotes")
    })?;
    Ok(front.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::Lint;

    #[test]
    fn each_reason_to_be_ignored_is_named() {
        for (text, cause) in [
            ("---\nname: a\ndescription: b\n---\n\0", "binary"),
            ("# Title\n---\nname: a\ndescription: b\n---", "first line"),
            ("---\nname: a\ndescription: b\n--- \n", "closes"),
            ("---\nname: a\ndescription: Use when: always\n---", "needs quotes"),
            ("---\nName: a\ndescription: b\n---", "needs `name`"),
            ("---\nname: My_Skill\ndescription: b\n---", "lower-case"),
            ("---\nname: a\ndescription: b\nuser-invocable: maybe\n---", "true or false"),
        ] {
            assert!(Lint::of(text.as_bytes()).errors.concat().contains(cause), "{text}");
        }
        assert!(Lint::of(b"---\nname: a\ndescription: caf\xe9\n---").errors.concat().contains("UTF-8"));
        assert!(Lint::of(b"---\r\nname: a\r\ndescription: b\r\n---\r\n").errors.is_empty());
    }
}
