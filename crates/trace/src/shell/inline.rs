//! File operations in code given to an interpreter, as by `python -c`. Only paths that are written out are followed.

use regex::Captures;

use super::{Command, Effect};
use crate::path::UNKNOWN;

const MAX_CALLS: usize = 32;
const ARGUMENT: &str = r#"\s*\(?\s*(?:os\.path\.expanduser\(|Path\()?r?(?:"(?<double>[^"\n]+)"|'(?<single>[^'\n]+)'|(?<variable>[A-Za-z_][A-Za-z0-9_]*)\s*[,)])"#;

crate::patterns! {
    /// A call that starts a statement or follows a dot, and so is not a word in a string or a comment.
    REMOVAL = format!(
        r"(?m)(?:^\s*|[;:.]\s*)(?:(?<tree>rmtree|rmSync|rmdirSync|removeSync|rm_rf|rm_r|remove_tree)|os\.remove|os\.unlink|unlinkSync|File\.delete){ARGUMENT}"
    );
    WRITE = format!(r#"(?:open{ARGUMENT}\s*,?\s*(?:mode=)?["'][wa]|write_text|write_bytes|writeFileSync)"#);
    BINDING = r#"(?m)^\s*(?:const |let )?([A-Za-z_][A-Za-z0-9_]*) *= *(?:Path\()?["']([^"'\n]+)["']\)?;?$"#;
}

pub(super) fn effects(command: &Command) -> Vec<Effect> {
    let Some(code) = command.value("-c -e -r --eval").or(command.input.as_deref()) else { return Vec::new() };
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

/// The path that `call` is given: in quotes, or in a variable that `code` sets to a text in quotes.
fn path_in<'c>(call: &Captures<'c>, code: &'c str) -> Option<&'c str> {
    if let Some(quoted) = call.name("double").or(call.name("single")) {
        return Some(quoted.as_str());
    }
    let variable = call.name("variable")?.as_str();
    let binding = BINDING.captures_iter(code).find(|binding| &binding[1] == variable)?;
    Some(binding.get(2)?.as_str())
}
