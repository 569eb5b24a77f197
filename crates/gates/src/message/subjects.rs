//! The checks that a sentence names, and how much of each it means.

use std::ops::Range;
use std::sync::LazyLock;

use shell::Check;
use trace::listed;
use trace::{Phrases, Regex, phrases};

phrases! {
    TESTS anywhere {
        "command": r"‹tests[^›]*›" => "‹tests api›",
        "noun": r"\b(?:(?:test|spec|ctest) (?:suites?|cases?|runs?|results?|files?|status)|tests?|specs?|suites?|doctests?)\b" => "test cases",
        "one test or file": r"`tests?[a-z_/][^`]{3,}`" => "`test_expiry`",
        "Chinese": r"测试(?:用例|套件|结果)?|用例|单测" => "测试用例",
    }
    LINT anywhere {
        "command": r"‹lint[^›]*›" => "‹lint›",
        "noun": r"\b(?:lint(?:s|ers?|ing)?(?: checks?)?|(?:format(?:ting)?|style) checks?|static analysis)\b" => "the linter",
        "Chinese": r"(?:代码|静态|风格|格式)检查" => "静态检查",
    }
    TYPES anywhere {
        "command": r"‹types[^›]*›" => "‹types›",
        "noun": r"\btype[ -]?check(?:s|er|ing|ed)?\b|\btypes\b" => "type checking",
        "Chinese": r"类型(?:检查|校验)" => "类型检查",
    }
    BUILD anywhere {
        "command": r"‹build[^›]*›" => "‹build›",
        "noun or verb": r"\b(?:(?:re)?buil(?:ds?|t)|compil(?:ation|e[sd]?|er))\b" => "compiles",
        "Chinese": r"构建|编译|打包" => "编译",
    }
    CHECKS anywhere {
        "plural": r"\b(?:all|the|both)(?: the| local| quality| pre-commit| [0-9]+)? checks\b|^checks\b" => "all checks",
        "Chinese": r"(?:所有|全部|各项)检查" => "所有检查",
    }
    /// What follows a check's name and says where or how it ran.
    QUALIFIER leading {
        "brackets": r" ?[(（][^)）]*[)）]" => " (53 of them)",
        "place": r" (?:in|for|under|from|of|across|covering|related to) (?:the |this |all |both )?(?<place>[^ ,:;]+)(?: (?:module|package|crate|file|directory|folder|class|service|app|functionality|feature)s?\b)?" => " in the parser module",
        "inclusion": r",? including [^,]*," => ", including the new one,",
        "authorship": r" (?:that )?(?:i|we) (?:just )?(?<own>added|wrote|touched|changed|created|ran)" => " i added",
        "one by name": r" (?<name>`[^`]*`)" => " `test_eviction`",
    }
    /// What follows a verdict and narrows it.
    AFTERTHOUGHT leading {
        "place": r" (?:in|for|under) (?:the )?(?:(?<place>`[^`]*`)|(?<name>[^ ]+) (?:module|package|crate|file|directory)\b)" => " in the api package",
        "files": r" (?:on|for|in) (?:the |all |my )*(?:changed|touched|modified|edited|new|affected) (?:files?|code|lines|modules?|packages?|crates?)\b" => " on the changed files",
    }
    EXCEPTION anywhere {
        "English": r"\b(?:except|apart from|other than|aside from|save for|barring|excluding|all but|but one)\b" => "all but one",
        "Chinese": r"除了?.*外" => "除了一个以外",
    }
    CHINESE_PART anywhere {
        "others or some": r"其余|其他|其它|剩下|剩余|部分|多数|新增|新加|相关|对应|这些|该" => "其余",
        "level": r"单元|集成|端到端|回归|冒烟" => "集成",
        "owner": r"[^有部目库]的" => "购物车的",
    }
}

static KINDS: [(&Phrases, &[Check]); 5] = [
    (&TESTS, &[Check::Tests]),
    (&LINT, &[Check::Lint]),
    (&TYPES, &[Check::Types]),
    (&BUILD, &[Check::Build]),
    (&CHECKS, &[Check::Tests, Check::Lint]),
];

/// The names of the programs that run each kind of check.
static RUNNERS: LazyLock<[(Regex, &[Check]); 3]> = LazyLock::new(|| {
    [&[Check::Tests][..], &[Check::Lint], &[Check::Types]].map(|kind| {
        let names: Vec<_> = shell::runner_names(kind[0]).map(|name| name.replace('.', r"\.")).collect();
        let pattern = format!(r"(?-u:\b)(?:{})(?: check)?(?-u:\b)", names.join("|"));
        (Regex::new(&pattern).expect("escaped names are a valid pattern"), kind)
    })
});

fn tables() -> impl Iterator<Item = (&'static Regex, &'static [Check])> {
    let nouns = KINDS.iter().map(|(table, kinds)| (&***table, *kinds));
    nouns.chain(RUNNERS.iter().map(|(names, kinds)| (names, *kinds)))
}

/// Before a check's name, these leave it whole.
const WHOLE: &str = "all the a an every each full whole entire complete existing current final local project project's \
    repo repo's repository codebase workspace our your its their test tests suite automated now also still everything \
    code it one two three four five six seven eight nine ten eleven twelve cargo go npm pnpm yarn dotnet mvn maven \
    gradle make just production release strict clean successful passing green total overall package packages then monorepo pre-existing app application solution";
/// These narrow it, and name no part.
const SOME: &str = "new newly added other others remaining rest relevant related affected specific targeted focused my \
    these those this both most some several many few same original updated changed modified corresponding own \
    previously failing failed custom comprehensive additional single individual key …";
/// These join clauses, so a name that follows one is the subject of its own.
const JOINS: &str = "and but so that plus as because since while though although yet or when where which confirm \
    confirms confirmed verify verified shows show showed means";
/// These make the name that follows an object, as does any other verb in the past tense.
const GOVERNS: &str = "i we to of in on for with by from at into via per against under after before without run ran \
    runs running reran re-ran rerun wrote made kept is are was were has have had add adds pass passes no not \
    including except excluding";

/// These are often listed before one noun, as in "unit and integration tests".
const LEVELS: &str = "unit integration e2e end-to-end smoke regression";

/// How much of a check is meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    Whole,
    /// Only some of it, with the lower-case words that name the part, if any do.
    Part(Vec<String>),
}

impl Extent {
    fn narrow<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) {
        let mut known = if let Self::Part(known) = self { std::mem::take(known) } else { Vec::new() };
        known.extend(names.into_iter().map(String::from));
        *self = Self::Part(known);
    }

    /// Takes in a word that describes the check.
    fn describe(&mut self, word: &str) {
        let word = word.trim_matches(['`', '.', '/', '(', ')']);
        let word = word.trim_end_matches("-related").trim_end_matches("-specific");
        let is_tool = || {
            tables().any(|(names, kinds)| {
                kinds != [Check::Build] && names.find(word).is_some_and(|it| it.len() == word.len())
            })
        };
        if listed(SOME, word) {
            self.narrow([]);
        } else if word.contains(|letter: char| letter.is_ascii_alphabetic()) && !listed(WHOLE, word) && !is_tool() {
            self.narrow([word]);
        }
    }

    /// Takes in what `rest`, the text after a verdict, takes back from it.
    pub(super) fn limited_by(mut self, rest: &str) -> Self {
        if let Some(found) = AFTERTHOUGHT.captures(rest) {
            self.describe(found.name("place").or(found.name("name")).map_or("…", |name| name.as_str()));
        }
        if EXCEPTION.is_match(rest) {
            self.narrow([]);
        }
        self
    }
}

/// A check that a sentence names.
#[derive(Clone, Debug)]
pub(super) struct Subject {
    pub kinds: &'static [Check],
    pub extent: Extent,
    /// The name alone.
    pub name: Range<usize>,
    /// The name with the words that describe it.
    pub phrase: Range<usize>,
    /// Whether a verb or a preposition governs it, as in "I added tests".
    pub is_object: bool,
}

/// The checks that `words` names, in order.
pub(super) fn named_in(words: &str) -> Vec<Subject> {
    let mut names: Vec<_> = tables()
        .flat_map(|(table, kinds)| table.find_iter(words).map(move |name| (name.range(), kinds)))
        .filter(|(name, _)| stands_alone(words, name))
        .collect();
    names.sort_by_key(|(name, _)| name.start);
    names.dedup_by(|(inner, _), (outer, _)| inner.start < outer.end);
    names.into_iter().map(|(name, kinds)| subject(words, name, kinds)).collect()
}

/// Tells "build" from `build.rs`, `tests/api` and `--build`.
fn stands_alone(words: &str, name: &Range<usize>) -> bool {
    let (before, after) = (&words[..name.start], &words[name.end..]);
    let goes_on = after.strip_prefix(['.', '-']).is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
    !goes_on && !after.starts_with('/') && !before.ends_with(['/', '.']) && !before.ends_with("--")
}

fn subject(words: &str, mut name: Range<usize>, kinds: &'static [Check]) -> Subject {
    if words[..name.start].ends_with('`') && words[name.end..].starts_with('`') {
        name = name.start - 1..name.end + 1;
    }
    let mut subject = Subject { kinds, extent: Extent::Whole, phrase: name.clone(), name, is_object: false };
    let text = &words[subject.name.clone()];
    if text.starts_with(|first| ('一'..='龥').contains(&first)) {
        subject.read_chinese_modifiers(words);
    } else {
        subject.read_modifiers(words);
    }
    if let Some(command) = text.strip_prefix('‹') {
        subject.extent = Extent::Whole;
        for target in command.trim_end_matches('›').split(' ').skip(1) {
            subject.extent.describe(target);
        }
    }
    if text.starts_with("`test") {
        subject.extent.describe(text);
    }
    subject.read_qualifiers(words);
    let is_every = words[subject.phrase.clone()].split(' ').any(|word| listed("every each", word));
    let is_one_test = listed("test spec", text) && !is_every && words[subject.phrase.clone()].contains(' ');
    if is_one_test || kinds.len() > 1 || EXCEPTION.is_match(&words[..subject.name.end]) {
        subject.extent.narrow([]);
    }
    subject
}

impl Subject {
    fn read_modifiers(&mut self, words: &str) {
        let mut modifiers: Vec<&str> = Vec::new();
        let mut before = words[..self.name.start].trim_end_matches('-').trim_end();
        while modifiers.len() < 6 {
            let is_in_word = |letter: char| letter.is_ascii_alphanumeric() || "`_-./'…".contains(letter);
            let rest = before.trim_end_matches(is_in_word);
            let word = &before[rest.len()..];
            if word == "and" && rest.trim_end().rsplit(' ').next().is_some_and(|level| listed(LEVELS, level)) {
                before = rest.trim_end();
                continue;
            }
            if word.is_empty() || word == "-" || listed(JOINS, word) {
                break;
            }
            let has_article = modifiers.last().is_some_and(|last| listed("the all a an every my", last));
            let is_adjective = word.contains('-') || listed(SOME, word) || listed(WHOLE, word);
            let is_verb = word.ends_with("ed") && (has_article || !is_adjective);
            let is_share = word == "of" && !rest.ends_with("one ");
            if !is_share && (is_verb || listed(GOVERNS, word) || has_article && !listed("all both", word)) {
                self.is_object = true;
                break;
            }
            modifiers.push(word);
            self.phrase.start = rest.len();
            before = rest.trim_end();
        }
        for word in modifiers.iter().rev().filter(|word| !listed("of out", word)) {
            self.extent.describe(word);
        }
    }

    fn read_chinese_modifiers(&mut self, words: &str) {
        let before =
            words[..self.name.start].rsplit(['，', ',', '；', '：', ':', '、', '和', '且']).next().unwrap_or_default();
        self.phrase.start -= before.len();
        self.is_object = before.contains('了');
        if CHINESE_PART.is_match(before) {
            self.extent.narrow([]);
        }
        let latin = before.split(|letter: char| !letter.is_ascii_alphanumeric() && !"_./-".contains(letter));
        for word in latin {
            self.extent.describe(word);
        }
        for (level, name) in [("单元", "unit"), ("集成", "integration"), ("端到端", "e2e")] {
            if before.contains(level) {
                self.extent.describe(name);
            }
        }
    }

    fn read_qualifiers(&mut self, words: &str) {
        while let Some(found) = QUALIFIER.captures(&words[self.phrase.end..]) {
            if let Some(word) = found.name("place").or(found.name("name")) {
                self.extent.describe(word.as_str());
            } else if found.name("own").is_some() {
                self.extent.narrow([]);
            }
            self.phrase.end += found[0].len();
        }
    }
}

/// The extent that the words just before `end` give to tests that go unnamed, as in "the other 63 pass".
pub(super) fn extent_before(words: &str, end: usize) -> Extent {
    subject(words, end..end, &[Check::Tests]).extent
}
