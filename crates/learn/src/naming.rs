//! What a learnt lesson goes by: a key that tells it from every other, and a name that a person would type.

use trace::path;
use trace::text::{digest, length, slug};

trace::patterns! {
    /// The parts of a signature that differ when the same cause is met with another file, pattern or set of tests.
    INCIDENTAL = [
        r"^[^ :]+\.[a-z]{1,4}(?::#|\(#,#\)): ",
        r"^(?:zsh|\(eval\)):#: (?<kept>no matches found):.*",
        r" [0-9]+ failed(?: [0-9a-f]{8})?$",
        r"[^ :'`]+[._](?:test|spec)\.[a-z]{2,3}",
    ].join("|");
    /// The signature of a failure that has no message, and so goes by a hash of its command.
    UNSPOKEN = r": [0-9a-f]{8}$";
    /// What a signature has in place of a path, or in front of its message.
    FILLER = r"(?i)<path>|^(?:\W*(?:error|fatal|err|e|bash|zsh|sh|line)(?-u:\b))+";
    /// What sets the second lesson of a name apart from the first.
    ORDINAL = r"(?:-[0-9]{1,2})+$";
}

const NAME_WORDS: usize = 6;
const NAME_CHARS: usize = 40;
const NAMESAKES: u32 = 20;

/// How the keys of all lessons about one error begin, whichever file it is met with.
pub fn key_prefix(signature: &str) -> String {
    literal_key_prefix(&INCIDENTAL.replace_all(signature, "$kept"))
}

/// How they begin for lessons of format 1, which go by the whole signature.
pub fn literal_key_prefix(signature: &str) -> String {
    format!("{}-{}-", slug(signature, 32), digest(signature))
}

/// A lesson's key differs by error, folder and system, so that no package or machine overwrites another's fix. Stored
/// lessons are found by it, so it must never change.
pub fn key(signature: &str, folder: &str, system: &str) -> String {
    format!("{}{}", key_prefix(signature), &digest(format!("{folder}\n{system}"))[..4])
}

/// The name that a lesson asks for. One key always asks for the same, which is how a forgotten lesson is found again.
pub fn name(signature: &str, command: &str, folder: &str) -> String {
    let error = INCIDENTAL.replace_all(signature, "$kept");
    let subject = match error.split_once(": ") {
        Some(("missing command", program)) => format!("{}-not-found", words(program, 3)),
        Some(("missing module", module)) => format!("{}-not-installed", words(module, 3)),
        Some(("timed out", _)) if UNSPOKEN.is_match(&error) => format!("{}-times-out", words(command, 3)),
        _ if UNSPOKEN.is_match(&error) => format!("{}-fails", words(command, 3)),
        _ => words(&FILLER.replace_all(&error, " "), NAME_WORDS),
    };
    let subject = if subject.is_empty() { "command-fails" } else { subject.trim_start_matches('-') };
    let name = match words(path::name(folder), 2) {
        package if package.is_empty() => subject.to_owned(),
        package => format!("{subject}-in-{package}"),
    };
    ORDINAL.replace(&name, "").into_owned()
}

/// The names to try for a lesson that asks for `name`, or that was given it in another store.
pub fn names_like(name: &str) -> Vec<String> {
    let first = ORDINAL.replace(name, "");
    [first.to_string()].into_iter().chain((2..=NAMESAKES).map(|number| format!("{first}-{number}"))).collect()
}

/// The first words of `text`, as many as fit whole.
fn words(text: &str, most: usize) -> String {
    let slug = slug(text, 2 * NAME_CHARS);
    let mut words: Vec<_> = slug.split('-').take(most).collect();
    while words.len() > 1 && length(&words.join("-")) > NAME_CHARS {
        words.pop();
    }
    trace::text::head(&words.join("-"), NAME_CHARS).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_says_what_went_wrong_and_where() {
        for (signature, folder, expected) in [
            ("missing command: pytest", "", "pytest-not-found"),
            ("missing module: yaml", "services/api", "yaml-not-installed-in-api"),
            ("sh: line #: Error: no region is set (<path>)", "", "no-region-is-set"),
            ("timed out: 0a1b2c3d", "", "npm-run-build-times-out"),
            ("exit code 2: 0a1b2c3d", "", "npm-run-build-fails"),
            ("错误：端口被占用", "", "错误-端口被占用"),
            ("error: <path>", "", "command-fails"),
        ] {
            assert_eq!(name(signature, "npm run build -- --watch", folder), expected);
        }
    }
}
