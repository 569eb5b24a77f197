//! File operations in code given to an interpreter, as by `python -c`. Only paths that are written out are followed.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::path::UNKNOWN;
use crate::{Command, Effect};

const MAX_CALLS: usize = 32;
const ARGUMENT: &str = r#"\s*\(?\s*(?:os\.path\.expanduser\(|Path\()?r?(?:"(?<double>[^"\n]+)"|'(?<single>[^'\n]+)'|(?<variable>[A-Za-z_][A-Za-z0-9_]*)\s*[,)])"#;

/// A call that starts a statement or follows a dot, and so is not a word in a string or a comment.
static REMOVAL: LazyLock<Regex> = LazyLock::new(|| {
    compile(&format!(
        r"(?m)(?:^\s*|[;:.]\s*)(?:(?<tree>rmtree|rmSync|rmdirSync|removeSync|rm_rf|rm_r|remove_tree)|os\.remove|os\.unlink|unlinkSync|File\.delete){ARGUMENT}"
    ))
});
static WRITE: LazyLock<Regex> = LazyLock::new(|| {
    compile(&format!(r#"(?:open{ARGUMENT}\s*,?\s*(?:mode=)?["'][wa]|write_text|write_bytes|writeFileSync)"#))
});
static READ: LazyLock<Regex> = LazyLock::new(|| {
    compile(&format!(r#"(?:open|Path|readFileSync|File\.read){ARGUMENT}(?<writes>\s*,?\s*["'][wa])?"#))
});
static BINDING: LazyLock<Regex> = LazyLock::new(|| {
    compile(r#"(?m)^\s*(?:const |let )?([A-Za-z_][A-Za-z0-9_]*) *= *(?:Path\()?["']([^"'\n]+)["']\)?;?$"#)
});

fn compile(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a built-in pattern is valid")
}

/// Whether a `script` for sed or awk writes a file itself, or runs a program.
pub(crate) fn filter_writes(command: &Command, script: &str) -> bool {
    if command.program.ends_with("sed") {
        let ends_an_address = |before: &str| {
            before.trim_end_matches(['g', 'p', ' ']).ends_with(|c: char| "/;$".contains(c) || c.is_ascii_digit())
        };
        return script.match_indices("w ").any(|(at, _)| at == 0 || ends_an_address(&script[..at]));
    }
    let without_strings: String = script.split('"').step_by(2).collect();
    let redirects = |statement: &str| statement.split_once("print").is_some_and(|(_, rest)| rest.contains(['>', '|']));
    without_strings.contains("system(") || without_strings.split([';', '}', '\n']).any(redirects)
}

pub(crate) fn effects(command: &Command) -> Vec<Effect> {
    let Some(code) = command.inline_code() else { return Vec::new() };
    let file_of = |call: &Captures| path_in(call, code).map(|path| command.resolve(path));
    let mut effects = Vec::new();
    for call in WRITE.captures_iter(code).take(MAX_CALLS) {
        effects.push(Effect::Change(file_of(&call).unwrap_or_else(|| UNKNOWN.to_string())));
    }
    for call in REMOVAL.captures_iter(code).take(MAX_CALLS) {
        if let Some(path) = file_of(&call) {
            effects.push(Effect::Delete { path, recursive: call.name("tree").is_some() });
        }
    }
    effects
}

/// The files that the code of `command` opens, if it also prints something.
pub(crate) fn printed_files(command: &Command) -> Vec<&str> {
    let prints = |code: &&str| ["print", "console.log", "puts", "stdout"].iter().any(|word| code.contains(word));
    let Some(code) = command.inline_code().filter(prints) else { return Vec::new() };
    let reads = READ.captures_iter(code).take(MAX_CALLS).filter(|call| call.name("writes").is_none());
    reads.filter_map(|call| path_in(&call, code)).collect()
}

/// The path that `call` is given: in quotes, or in a variable that `code` sets to a text in quotes.
fn path_in<'c>(call: &Captures<'c>, code: &'c str) -> Option<&'c str> {
    if let Some(quoted) = call.name("double").or(call.name("single")) {
        return Some(quoted.as_str());
    }
    let variable = call.name("variable")?.as_str();
    let binding = BINDING.captures_iter(code).find(|binding| &binding[1] == variable)?;
    Some(binding.get(2)?.as_str())
}
