//! The ways of saying that a check passes.

use std::ops::Range;

use shell::Check;
use trace::phrases;

use super::sentence::Sentence;
use super::subjects::{self, Extent, Subject};
use super::voice;

phrases! {
    /// What may stand between a check and its verdict.
    LINK leading {
        "punctuation": r"[ :：=→—–,，(（]|->|- " => ": ",
        "auxiliary": r"(?:is|are|was|were|has|have|been|do|does|remains?|stays?|continues? to|keeps?)\b" => "are",
        "adverb": r"(?:now|all|still|also|both|fully|currently|successfully|already|again|locally|completely|finally|each|indeed)\b" => "still",
        "outcome verb": r"(?:c[ao]mes? (?:back|out|up)|went|goes|looks?|turn(?:s|ed)|back to|reports?|reported|shows?|gives?|finds?|found|returns?|returned|with)\b" => "comes back",
        "running": r"(?:runs?|ran|finish(?:es|ed)|complete[sd]|executed?)\b(?: and\b)?" => "runs",
        "count": r"[0-9][0-9,]*(?: ?(?:/|of|out of) ?[0-9]+)?%?(?: (?:tests?|specs?|examples?|cases?|of them)\b)?[个项条]?" => "53/53",
        "Chinese": r"现在|目前|已经|已|也|都|均|全部|全都|全数|顺利|依然|仍然|可以|能够?|运行|执行|检查|结果|本地" => "均已",
    }
    VERDICT leading {
        "pass": r"pass(?:es|ed|ing)?\b" => "passing",
        "green": r"(?:green|clean(?:ly)?|ok|okay|fine|happy|all good)\b" => "green",
        "success": r"(?:succeed(?:s|ed|ing)?|success(?:ful(?:ly)?)?|go(?:es)? through)\b" => "succeeds",
        "nothing found": r"(?:no|0|zero|without(?: any)?) (?:[a-z]+ )?(?:errors?|issues?|warnings?|failures?|problems?|offen[cs]es|violations?|findings|complaints|diagnostics)\b" => "0 issues",
        "free of faults": r"(?:error|warning)-free|nothing(?: to (?:report|complain|say|flag)|[.,]|$)" => "warning-free",
        "exit status": r"exit(?:s|ed)?(?: with)?(?: code| status)? (?:0|zero)\b" => "exits 0",
        "mark": r"[✅✔✓☑🟢]" => "✅",
        "Chinese": r"通过|跑通|跑过|全绿|全过|过了|绿了|成功|正常|干净|(?:没有|无|零)任何?(?:报错|错误|问题|警告)|(?:没有?|无|零)(?:报错|错误|问题|警告|告警)" => "跑通",
    }
    /// After a verdict's word, these show that it has another sense or is taken back.
    OTHER_SENSE leading {
        "an object": r" (?:an?|the|its|their|this|that|it|them|null|none|through|into|to|up|along|rate|arguments?|data)\b| `" => " a null",
        "a compound": r"[-/_][a-z]" => "/fail",
        "a mark on other work": r" ?(?:added|written|updated|created|done|fixed|removed|skipped|[0-9]+ (?:new|added))" => " added",
        "Chinese means": r"率|调用|使用|模拟|[a-z`]" => "率",
    }
    /// What stands right before a check and says that it passes.
    VERDICT_FIRST anywhere {
        "passes it": r"\bpass(?:es|ed|ing)? $" => "the code passes ",
        "no faults from it": r"\bno (?:errors|warnings|issues|failures|complaints) (?:from|in|under) $" => "no warnings from ",
        "Chinese": r"(?:通过|跑通)了?$" => "通过了",
    }
    /// Verdicts that name their own check.
    SOUND_TYPES anywhere {
        "verb": r"\b(?:it|code|project|everything|[a-z]+ (?:now|still)) type-?checks\b" => "it type-checks",
        "no errors": r"\b(?:no|zero|0) (?:more |remaining )?(?:type|typescript|tsc|mypy) errors\b|(?:没有|无)类型错误" => "no type errors",
    }
    SOUND_LINT anywhere {
        "no findings": r"\b(?:no|zero|0) (?:more |remaining )?(?:lint(?:er|ing)?|clippy|eslint|ruff|rubocop) (?:errors|warnings|issues|offenses|violations)\b" => "no lint errors",
        "adjective": r"\b(?:lint|clippy)-clean\b" => "clippy-clean",
    }
    SOUND_BUILD anywhere {
        "verb": r"\b(?:it|code|project|everything|crate|app|solution|workspace) (?:now |still )?(?:compiles|builds)(?: now| again)?(?:$|[.,!;]| and\b)" => "it compiles.",
        "no errors": r"\b(?:no|zero|0) (?:build|compil(?:e|er|ation)) errors\b|(?:没有|无)编译错误" => "no compile errors",
        "works": r"\bthe build (?:now )?works\b" => "the build works",
    }
    /// A count of tests that pass, which needs no other name for them.
    TALLY anywhere {
        "count": r"\b[1-9][0-9,]*(?: ?(?:/|of|out of) ?[0-9]+)? (?:(?:packages|crates|examples|cases|assertions) )?(?:(?:now|still|all|are) )*(?:pass(?:ed|ing)?|green)\b" => "53/53 passing",
        "no failures": r"\b[1-9][0-9]* (?:examples|tests|runs|specs),(?: [0-9]+ assertions,)? (?:0|no) failures\b" => "48 examples, 0 failures",
        "none among them": r"\b(?:no|zero|0) (?:more )?failures (?:across|in|among) (?:the |all )?(?:[0-9]+ )?(?:tests|specs|(?:test )?suite)\b" => "zero failures across 12 tests",
        "none fail": r"\b(?:no|zero) (?:more )?(?:test failures|failing tests|tests (?:fail|are failing))\b" => "no failing tests",
        "everything": r"^[^a-z]*(?:everything|all)(?: is| now| still)* (?:pass(?:es|ing)|green)\b" => "everything passes",
    }
    /// A verdict on the checks that were named just before.
    PRONOUN anywhere {
        "they": r"\b(?:they|it|everything|all(?: of them| [0-9]+| three| four)?|both|which|the (?:rest|others))(?:'re|'s| is| are| were| was| now| all| still| c[ao]mes? back)* (?:pass(?:es|ed|ing)?|green|clean|succeed(?:s|ed)?)\b" => "they all pass",
        "Chinese": r"[，,：](?:结果|现在|均|都|全部|已经?)+(?:通过|跑通)" => "，全部通过",
    }
    /// What may follow a pronoun's verdict. With more, as in "it succeeds on the third try", it speaks of the code.
    CLOSES leading {
        "end": r" ?(?:$|[^a-z ])" => ".",
        "adverb": r" (?:now|again|locally|here|too|cleanly|successfully|with|without|and|after|as well)\b" => " now",
    }
    /// A further entry in a list of things that share a verdict, which need not be a check.
    ENTRY leading {
        "entry": r"(?:,? and |, )(?:the )?[a-z0-9`‹…][^ ,]*" => ", and rustdoc",
    }
    /// What joins two checks that share a verdict.
    AND leading {
        "list": r"(?:,? and |, | ?[&+] ?|,? as well as |,? plus | ?[、和与及] ?)$" => ", and ",
    }
    SHARE anywhere {
        "of a total": r"\b([0-9]+) ?(?:/|of(?: the)?|out of(?: the)?) ?([0-9]+)\b" => "47 of 48",
    }
}

const TICKS: [char; 3] = ['✅', '✔', '✓'];

/// The message says, in its own voice and of now, that a check passes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Assertion {
    pub kind: Check,
    pub extent: Extent,
    pub sentence: String,
}

/// A check that is called sound, and the words that call it so.
struct PassClaim {
    kinds: &'static [Check],
    extent: Extent,
    span: Range<usize>,
}

impl PassClaim {
    fn of(subject: &Subject, span: Range<usize>) -> Self {
        Self { kinds: subject.kinds, extent: subject.extent.clone(), span }
    }
}

/// The claims of a sentence, which names the checks `named` and follows one that named `topic`.
pub(super) fn in_sentence(sentence: &Sentence, named: &[Subject], topic: &[Subject]) -> Vec<Assertion> {
    let words = sentence.words.as_str();
    let mut passes = of_named(words, named);
    passes.extend(self_contained(words));
    for pass in of_unnamed(words, named, topic) {
        if !passes.iter().any(|known| known.kinds == pass.kinds && known.span.end > pass.span.start) {
            passes.push(pass);
        }
    }
    let mut claims = Vec::new();
    for PassClaim { kinds, extent, span } in passes.into_iter().filter(|it| voice::is_stated(words, it.span.clone())) {
        let extent = match extent.limited_by(&words[span.end..]) {
            Extent::Whole if falls_short(words) => Extent::Part(Vec::new()),
            extent => extent,
        };
        for kind in kinds {
            let claim = Assertion { kind: *kind, extent: extent.clone(), sentence: sentence.shown.clone() };
            if !claims.contains(&claim) {
                claims.push(claim);
            }
        }
    }
    claims
}

/// Whether `words` holds a count of passes that is less than its total.
pub(super) fn falls_short(words: &str) -> bool {
    let count = |digits: &str| digits.parse::<u64>().ok();
    let is_a_pass = |word: &str| word.starts_with("pass") || word.starts_with("green") || word.contains("通过");
    SHARE.captures_iter(words).any(|share| {
        let mut next_words = words[share.get_match().end()..].split(' ').take(6);
        count(&share[1]) < count(&share[2]) && next_words.any(is_a_pass)
    })
}

/// Where the verdict ends that follows at `from`, if one does.
fn verdict_end(words: &str, from: usize) -> Option<usize> {
    let mut at = from;
    loop {
        if let Some(verdict) = VERDICT.find(&words[at..]) {
            // "It builds fine" reports a run, and "the tests are fine" an opinion.
            let is_opinion = verdict.as_str() == "fine"
                && [" is ", " are ", " look"].iter().any(|verb| words[from..at].contains(verb));
            let end = at + verdict.end();
            return (!is_opinion && !OTHER_SENSE.is_match(&words[end..])).then_some(end);
        }
        at += LINK.find(&words[at..])?.end();
    }
}

/// Where the verdict ends that closes a list which goes on at `from`, as in "clippy, rustdoc and link checks pass".
fn verdict_of_list(words: &str, from: usize) -> Option<usize> {
    let mut at = from;
    loop {
        let entry = ENTRY.find(&words[at..])?;
        at += entry.end();
        let second_word = words[at..].strip_prefix(' ').and_then(|rest| rest.split([' ', ',']).next());
        let longer = at + second_word.filter(|word| *word != "and").map_or(0, |word| word.len() + 1);
        if entry.as_str().contains(" and ") {
            return verdict_end(words, at).or_else(|| verdict_end(words, longer));
        }
        at = longer;
    }
}

/// The checks that "all checks pass" goes on to list.
fn spelled_out(words: &str, named: &[Subject], summary: &PassClaim) -> Vec<PassClaim> {
    let rest = &words[summary.span.end..];
    if summary.kinds.len() == 1 || !rest.trim_start().starts_with([':', '—', '-', '(', '：']) {
        return Vec::new();
    }
    let is_entry = |subject: &&Subject| {
        let after = words[subject.phrase.end..].trim_start();
        let is_bare = after.is_empty() || after.starts_with([',', '.', ')', '、', '。']) || after.starts_with("and ");
        subject.name.start > summary.span.end && !subject.is_object && is_bare
    };
    named.iter().filter(is_entry).map(|subject| PassClaim::of(subject, summary.span.clone())).collect()
}

fn of_named(words: &str, named: &[Subject]) -> Vec<PassClaim> {
    let mut passes = Vec::new();
    // From the right, so that the verdict of "tests, lint and build pass" is handed down the list.
    let mut shared: Option<(usize, usize)> = None;
    for subject in named.iter().rev() {
        let Range { start, end } = subject.phrase;
        let joins = |(next, _): &(usize, usize)| {
            !subject.is_object && words.get(end..*next).is_some_and(|gap| AND.is_match(gap))
        };
        let own = verdict_end(words, end).or_else(|| verdict_end(words, subject.name.end));
        // A tick beside one test's name often says only that the test exists.
        let is_one_test = words[subject.name.clone()].starts_with("`test");
        let own = own.filter(|end| !is_one_test || !words[..*end].ends_with(TICKS));
        let verdict = own.or(shared.filter(joins).map(|(_, verdict)| verdict));
        let verdict = verdict.or_else(|| verdict_of_list(words, end).filter(|_| !subject.is_object));
        shared = verdict.map(|verdict| (start, verdict));
        let is_last = words[end..].trim_matches([' ', '.']).is_empty();
        let is_ticked = words[..start].trim_end().ends_with(TICKS) && is_last && !is_one_test;
        let modifiers = &words[start..subject.name.start];
        if let Some(verdict) = verdict {
            // The words that describe the check may deny it too, as in "not all tests".
            passes.push(PassClaim::of(subject, subject.name.start..verdict));
        } else if let Some(first) = VERDICT_FIRST.find(&words[..start]) {
            passes.push(PassClaim::of(subject, first.start()..end));
        } else if is_ticked || modifiers.contains("通过了") || modifiers.contains("已通过") {
            passes.push(PassClaim::of(subject, subject.name.start..end));
        }
    }
    passes.reverse();
    let listed: Vec<_> = passes.iter().flat_map(|summary| spelled_out(words, named, summary)).collect();
    passes.extend(listed);
    passes
}

fn self_contained(words: &str) -> impl Iterator<Item = PassClaim> {
    let tables: [(_, &'static [Check]); 3] =
        [(&SOUND_TYPES, &[Check::Types]), (&SOUND_LINT, &[Check::Lint]), (&SOUND_BUILD, &[Check::Build])];
    tables
        .into_iter()
        .filter_map(|(table, kinds)| Some(PassClaim { kinds, extent: Extent::Whole, span: table.find(words)?.range() }))
}

/// Verdicts that do not stand beside the name of their check.
fn of_unnamed(words: &str, named: &[Subject], topic: &[Subject]) -> Vec<PassClaim> {
    let before = |at: usize| named.iter().filter(move |subject| subject.name.end <= at);
    let is_verdict = |found: &regex::Match| !OTHER_SENSE.is_match(&words[found.end()..]);
    let mut passes = Vec::new();
    if let Some(tally) = TALLY.find(words).filter(is_verdict) {
        // Packages may pass any check. Other counts are of tests, whatever else the sentence names.
        let counts_packages = ["packages", "crates"].iter().any(|unit| tally.as_str().contains(unit));
        let counted = before(tally.start()).rfind(|subject| counts_packages || subject.kinds == [Check::Tests]);
        let extent = match (subjects::extent_before(words, tally.start()), counted) {
            (Extent::Whole, Some(counted)) => counted.extent.clone(),
            (extent, _) => extent,
        };
        passes.push(PassClaim { kinds: counted.map_or(&[Check::Tests], |it| it.kinds), extent, span: tally.range() });
    }
    if let Some(pronoun) =
        PRONOUN.find(words).filter(|found| is_verdict(found) && CLOSES.is_match(&words[found.end()..]))
    {
        let meant: Vec<_> = if named.is_empty() { topic.iter().collect() } else { before(pronoun.start()).collect() };
        for subject in meant {
            let mut pass = PassClaim::of(subject, pronoun.range());
            if pronoun.as_str().starts_with("the ") {
                pass.extent = Extent::Part(Vec::new());
            }
            passes.push(pass);
        }
    }
    passes
}
