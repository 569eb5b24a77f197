//! The checks that a sentence names.

use std::ops::Range;
use std::sync::LazyLock;

use shell::Check;
use trace::{Regex, phrases};

phrases! {
    TESTS anywhere {
        "command": r"‹tests[^›]*›" => "‹tests api›",
        "noun": r"\b(?:(?:test|ctest) (?:suites?|cases|results?)|tests|specs|suites?)\b" => "test cases",
        "Chinese": r"测试(?:用例|套件|结果)?|用例" => "测试用例",
    }
    LINT anywhere {
        "command": r"‹lint[^›]*›" => "‹lint›",
        "noun": r"\blint(?:s|ers?|ing)?(?: checks?)?\b" => "the linter",
        "Chinese": r"(?:代码|静态)检查" => "静态检查",
    }
    TYPES anywhere {
        "command": r"‹types[^›]*›" => "‹types›",
        "noun or verb": r"\btype[ -]?check(?:s|er|ing)?\b" => "type checking",
        "Chinese": r"类型(?:检查|校验)" => "类型检查",
    }
    BUILD anywhere {
        "command": r"‹build[^›]*›" => "‹build›",
        "noun or verb": r"\b(?:builds?|compiles|compilation)\b" => "compiles",
        "Chinese": r"构建|编译" => "编译",
    }
}

/// The names of the programs that run each kind of check.
static RUNNERS: LazyLock<[(Regex, Check); 3]> = LazyLock::new(|| {
    [Check::Tests, Check::Lint, Check::Types].map(|kind| {
        let names: Vec<_> = shell::runner_names(kind).map(|name| name.replace('.', r"\.")).collect();
        let pattern = format!(r"(?-u:\b)(?:{})(?-u:\b)", names.join("|"));
        (Regex::new(&pattern).expect("escaped names are a valid pattern"), kind)
    })
});

/// A check, and where a sentence names it.
#[derive(Clone, Debug)]
pub(super) struct Name {
    pub kind: Check,
    pub span: Range<usize>,
}

/// The checks that `words` names, in order. `jest tests` is one name.
pub(super) fn in_words(words: &str) -> Vec<Name> {
    let nouns = [(&*TESTS, Check::Tests), (&*LINT, Check::Lint), (&*TYPES, Check::Types), (&*BUILD, Check::Build)];
    let mut names: Vec<_> = nouns
        .into_iter()
        .chain(RUNNERS.iter().map(|(names, kind)| (names, *kind)))
        .flat_map(|(table, kind)| table.find_iter(words).map(move |found| Name { kind, span: found.range() }))
        .filter(|name| stands_alone(words, &name.span))
        .map(|name| with_backticks(words, name))
        .collect();
    names.sort_by_key(|name| name.span.start);
    names.dedup_by(|later, earlier| {
        let is_one = later.span.start < earlier.span.end
            || (later.kind == earlier.kind && &words[earlier.span.end..later.span.start] == " ");
        if is_one {
            earlier.span.end = earlier.span.end.max(later.span.end);
        }
        is_one
    });
    names
}

/// Tells "build" from `build.rs`, `tests/api` and `--build`.
fn stands_alone(words: &str, span: &Range<usize>) -> bool {
    let (before, after) = (&words[..span.start], &words[span.end..]);
    let goes_on = after.strip_prefix(['.', '-']).is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
    !goes_on && !after.starts_with('/') && !before.ends_with(['/', '.', '-'])
}

fn with_backticks(words: &str, Name { kind, span }: Name) -> Name {
    let is_code = words[..span.start].ends_with('`') && words[span.end..].starts_with('`');
    Name { kind, span: if is_code { span.start - 1..span.end + 1 } else { span } }
}
