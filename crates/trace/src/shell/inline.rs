//! File operations in code given to an interpreter, as by `python -c`. Only paths that are written out are followed.

use super::{Command, Effect};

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
    let path = |found: &regex::Captures| {
        let bound = || {
            let variable = found.name("variable")?.as_str();
            Some(BINDING.captures_iter(code).find(|binding| &binding[1] == variable)?.get(2)?.as_str())
        };
        found
            .name("double")
            .or(found.name("single"))
            .map(|path| path.as_str())
            .or_else(bound)
            .map(|path| command.resolve(path))
    };
    let written = WRITE
        .captures_iter(code)
        .take(32)
        .map(|found| Effect::Change(path(&found).unwrap_or_else(|| crate::path::UNKNOWN.to_string())));
    let removed = REMOVAL
        .captures_iter(code)
        .take(32)
        .filter_map(|found| Some(Effect::Delete { path: path(&found)?, recursive: found.name("tree").is_some() }));
    written.chain(removed).collect()
}
