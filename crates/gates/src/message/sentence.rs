//! One sentence of a message, as the user sees it and as the tables read it.

use regex::Captures;
use shell::{Check, Command, Dialect, Scope, Script};

trace::patterns! {
    CODE = r"`([^`]*)`";
    QUOTED = r#""[^"]*"|“[^”]*”|「[^」]*」|‘[^’]*’|(?:^|\s)'[^']*'"#;
    /// Code and quotations come first, so that a full stop in one ends nothing.
    END = r#"`[^`]*`|"[^"]*"|“[^”]*”|(?-u:\b)(?:e\.g|i\.e|vs)\.|(?<end>[.!?]+(?:\s|$)|[。！？])"#;
}

/// A longer sentence is cut, which bounds the work of looking back from each word in it.
const MAX_BYTES: usize = 1000;
const MAX_COMMAND_BYTES: usize = 300;

#[derive(Debug)]
pub(super) struct Sentence {
    /// As written, less the emphasis.
    pub shown: String,
    /// In lower case. A quotation is `…`, a command that checks is `‹kind part›`, and other code is one word in backticks.
    pub words: String,
    /// False in a heading, in a to-do, and in a list of what is planned, past or someone else's word.
    pub may_assert: bool,
}

impl Sentence {
    pub(super) fn new(shown: &str, may_assert: bool) -> Self {
        let shown = shown[..shown.floor_char_boundary(MAX_BYTES)].trim();
        let words = CODE.replace_all(shown, |code: &Captures| spoken(&code[1]));
        let words = QUOTED.replace_all(&words, " …").to_lowercase().replace('’', "'").replace('\u{fe0f}', "");
        Self { shown: shown.to_owned(), words: words.split_whitespace().collect::<Vec<_>>().join(" "), may_assert }
    }
}

/// The sentences of one line of prose.
pub(super) fn split(line: &str) -> Vec<&str> {
    let ends = END.captures_iter(line).filter_map(|found| Some(found.name("end")?.end()));
    let mut sentences = Vec::new();
    let mut start = 0;
    for end in ends.chain([line.len()]) {
        sentences.push(line[start..end].trim());
        start = end;
    }
    sentences.retain(|sentence| !sentence.is_empty());
    sentences
}

fn spoken(code: &str) -> String {
    let is_program = code == "make" || code.starts_with("./") && !code.ends_with('/');
    if !code.contains(' ') && !is_program {
        return format!("`{code}`");
    }
    // Output that is quoted as code still speaks: "`53 passed`".
    if code.starts_with(|first: char| first.is_ascii_digit()) {
        return code.to_owned();
    }
    let script = Script::parse(&code[..code.floor_char_boundary(MAX_COMMAND_BYTES)], Dialect::Bash, "/");
    let checks: Vec<_> = script.commands.iter().filter_map(spoken_check).collect();
    match checks[..] {
        [] if is_program => format!("`{code}`"),
        [] => "`…`".to_owned(),
        _ => checks.join(" and "),
    }
}

fn spoken_check(command: &Command) -> Option<String> {
    let kind = match command.check()? {
        Check::Tests => "tests",
        Check::Lint => "lint",
        Check::Types => "types",
        Check::Build => "build",
    };
    let Scope { suite, targets, filters, .. } = Scope::of(command, "/");
    let words: Vec<_> = [kind.to_owned()].into_iter().chain(suite).chain(targets).chain(filters).collect();
    Some(format!("‹{}›", words.join(" ")))
}
