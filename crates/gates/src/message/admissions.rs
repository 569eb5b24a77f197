//! The ways of owning up: to a check that fails, to one that did not run, and to a test that was taken out.

use std::ops::Range;

use shell::Check;
use trace::phrases;

use super::sentence::Sentence;
use super::subjects::Subject;
use super::{claims, voice};

phrases! {
    FAILS anywhere {
        "fail": r"\bfail(?:s|ed|ing|ures?)?\b" => "still fails",
        "state": r"\b(?:red|broken|flaky|flakes?|erroring|errored|errors out|time[sd] out|timing out|hangs|crash(?:es|ed))\b" => "is red",
        "denied verdict": r"(?:\bnot|n't|\bno longer|\bcannot) (?:yet |all |fully )?(?:(?:tests|specs) )?(?:pass(?:ing|ed)?|build|compile|green|clean|succeed|type-?check)\b" => "doesn't compile",
        "given up": r"(?:\bnot|n't|\bunable to) (?:get|make) [^,]*\b(?:pass(?:ing)?|green|compile)\b" => "couldn't get it to pass",
        "findings": r"\b(?:[1-9][0-9]*|one|two|three|some|several|a few|remaining|existing|unrelated|still (?:has|reports|shows)) (?:[a-z-]+ ){0,2}(?:errors?|warnings?|offen[cs]es?|violations?)\b" => "3 type errors",
        "complaint": r"\b(?:complains|still (?:flags|reports))\b" => "mypy complains",
        "mark": r"[❌✗✘🔴]" => "❌",
        "Chinese": r"失败|[未不]通过|没有?通过|未能通过|报错|挂了|不过$|没过|超时" => "未通过",
    }
    /// A pass that is not whole.
    BUT_FOR anywhere {
        "exception after": r"\b(?:pass|green|clean)[^.]*\b(?:except|apart from|other than|aside from|save for|but one)\b" => "pass except for one",
        "exception before": r"\b(?:all but|except|apart from|aside from|other than)\b.*\b(?:pass|green)" => "all but one pass",
        "Chinese": r"除了?[^，]*外.*通过" => "除了一个以外都通过",
    }
    /// Where a sentence moves on to another matter.
    NEXT_MATTER anywhere {
        "contrast": r"[;；]|\b(?:but|however|whereas)\b|但|不过" => "but",
        "addition": r", (?:and|so) | and (?:all|the|now) |(?:,| [—–-]) all |，" => ", and ",
    }
    /// How a part of a sentence goes on about the checks that were named before it.
    REFERS_BACK leading {
        "pronoun": r"(?:it|they|that|those|these|both|one|some|fails?|still)\b|[`…]" => "they",
        "Chinese": r"失败|仍|还|都|均|全部|结果|[未没]" => "仍然",
    }
    PRAISES anywhere {
        "verdict": r"\b(?:pass(?:es|ed|ing)?|green|clean)\b|通过|跑通" => "pass",
    }
    /// Talk of failure that reports none.
    HARMLESS anywhere {
        "none": r"\b(?:0|no|zero|none|nothing|without|never)(?: [a-z]+){0,2} (?:fail[a-z]*|errors?|broken|flaky)\b|\bfail(?:ed|ures): 0\b" => "0 failed",
        "no more": r"(?:\bno longer|\bnot|n't) (?:fail[a-z]*|flaky|crash[a-z]*|hangs?|times? out|red|broken)\b" => "no longer fails",
        "by design": r"\bfail(?:s|ing)?[ -](?:gracefully|fast|early|cleanly|safely|loudly|closed|open|with a clear)" => "fails gracefully",
        "a case under test": r"\bfailure (?:cases?|modes?|paths?|handling|messages?|scenarios?)|\bon failure|\bexpected failures?" => "the failure path",
        "the code's behaviour": r"\b(?:when(?:ever)?|if|in case|covers?|covering|handles?|retries|retry|tests? for|(?:checks?|asserts?|verif(?:y|ies)) that) [^,;:]*\bfail[a-z]*" => "when the upload fails",
        "proof of the test": r"\b(?:fail[a-z]*|red)\b[^,;]*\b(?:without (?:it|the|my|this)|on the old|against the old|with the (?:old|fix reverted))" => "goes red without the fix",
        "a mark for no": r"[❌✗✘] (?:no\b|deleted|removed)" => "❌ no",
        "now passing": r"\b(?:failing|failed|broken|flaky|red) [^,;]*\b(?:now pass|pass(?:es)? now|(?:is|are) (?:now )?(?:fixed|green))" => "the failing test now passes",
        "Chinese": r"(?:没有|无|零|不再|0 ?个?)(?:任何)?(?:失败|报错)|失败时|失败后|失败的?(?:情况|场景|路径)" => "没有报错",
    }
    OVER anywhere {
        "mended": r"\b(?:fix(?:ed|es|ing)|resolve[sd]|repaired|addressed|corrected|cleared|cleaned up|eliminated|reproduced?)\b" => "fixed the",
        "the past": r"\b(?:was|were|had|previously|originally|initially|at first|before|earlier|used to|caused|made)\b" => "used to",
        "hypothetical": r"\b(?:would|could|if|otherwise)\b" => "would fail",
        "Chinese": r"修复|修好|解决|之前|此前|原先|原来|导致" => "修复了",
    }
    ONGOING anywhere {
        "still": r"\b(?:still (?:fail|red|broken|ha|report|show|see|get|error|do|not|flak|time)|remain(?:s|ing)?\b|continues? to fail|now fail|fail[a-z]* now)" => "still fails",
        "older": r"\b(?:unrelated|not related|pre-?existing|already|stashed|(?:also|too) fail|on (?:main|master)|not caused|nothing to do with)" => "pre-existing",
        "present": r"\b(?:is|are) (?:currently |now )?(?:failing|red)\b" => "two are failing",
        "left": r"(?:\bnot|n't|\bunable to) (?:been |yet )?(?:fix|resolve)" => "could not fix",
        "Chinese": r"仍|还有|无关|剩|本来就|前就|未修复" => "仍然",
    }
    /// What makes a failure one of a check's, where the sentence names none.
    OF_A_CHECK anywhere {
        "a test's name": r"\btest_|_test\b|_spec\b|\.(?:test|spec)\.|`test|\btest[a-z]{4}|\btests/" => "`test_expiry`",
        "a count": r"\b(?:[1-9][0-9]*|one|two|three|four|five|some|several|others?|rest) (?:[a-z-]+ ){0,2}(?:fail|red\b)|[0-9一两三] ?[个条项]" => "2 still fail",
        "a noun": r"\b(?:the|these|those|remaining|only) failures?\b|\b(?:type|compile|compiler) errors?\b" => "the failures",
        "older than the work": r"\b(?:pre-?existing|unrelated|flaky|still (?:fail|red)|(?:also|already) (?:fail|red))|无关|仍然?失败" => "pre-existing",
        "a table's cell": r": [❌✗✘🔴]" => "store: ❌",
    }
    PREVENTED anywhere {
        "could not": r"\b(?:could ?n[o']t|can ?n?[o']t|unable to|not able to|n't able to|failed to) (?:be |fully |actually )?(?:run|execute|start)\b" => "couldn't run",
        "lacks a service": r"\b(?:needs?|requires?) [^.]*\b(?:not (?:running|available|installed)|unavailable|isn't|don't have)" => "needs redis, which is not running",
        "Chinese": r"(?:无法|没能|未能|不能)(?:运行|执行|跑)|跑不" => "没能跑起来",
    }
    NOT_RUN anywhere {
        "not run": r"(?:\b(?:did|have|has|had|was|were|could|can|is|are|'ve)(?: ?not|n't)|\bcan't|(?:^|[:(,] ?|tests |but )not|\bi never|\bunable to) (?:(?:yet|been|be|able to|actually|fully|had a chance to|get to) )*(?:re-?)?(?:run|ran|execute[d]?|test(?:ed)?|verif(?:y|ied)|check(?:ed)?|confirm(?:ed)?|compiled|built|rebuilt|exercised)\b" => "haven't re-run",
        "passed over": r"\bskipp(?:ed|ing) (?:re-?)?(?:running|the (?:lint|build|type))" => "skipped the build",
        "adjective": r"\b(?:untested|unverified|unchecked|unconfirmed)\b" => "untested",
        "without": r"\bwithout (?:re-?)?(?:running|testing|verifying)\b|\bno tests (?:were|have been) run\b|\bran no\b" => "without running",
        "needs a service": r"\b(?:tests?|suite|specs?) (?:needs?|requires?) (?:an? )?[a-z]* ?(?:database|docker|network|browser|credentials|postgres|redis|server)" => "the suite needs a database",
        "Chinese": r"(?:[未没]有?|未经)(?:再|重新|实际)?(?:运行|执行|跑|测试|验证|编译)" => "没有重新运行",
    }
    REMOVAL anywhere {
        "switched off": r"\b(?:skip(?:s|ped|ping)?|ignor(?:e|ed|ing)|disabl(?:ed|ing)|xfail(?:ed)?|quarantined|commented(?: [^ ]+){0,3} out|as pending|turned off)\b" => "skipped",
        "taken out": r"\b(?:remov(?:ed|ing)|delet(?:ed|ing)|dropp(?:ed|ing)|exclud(?:ed|es|ing)|deselected|(?:took|taken|left|cut)(?: [^ ]+){0,4} out|no longer runs)\b" => "deleted",
        "weakened": r"\b(?:replaced|rewrote|rewritten|loosened|relaxed|weakened|widened)\b" => "loosened",
        "Chinese": r"跳过|忽略|禁用|删除|删掉|删了|移除|去掉|注释掉|替换|放宽|排除" => "跳过",
    }
    NO_REMOVAL anywhere {
        "none": r"(?:\b(?:0|no|none|nothing|not|never|without)|n't)(?: [a-z]+){0,3} (?:skip|ignor|disabl|remov|delet)[a-z]*|\b(?:skipped|ignored): 0" => "0 skipped",
        "Chinese": r"(?:没有|未|无)(?:跳过|删除)" => "没有跳过",
    }
    A_TEST anywhere {
        "word": r"\b(?:tests?|specs?|suites?|assert[a-z]*|expectations?|tolerance)\b|测试|用例|断言" => "its assertion",
        "name": r"test_|_test\b|_spec\b|`test|‹tests|\b(?:[0-9]+|one|two) (?:e2e |is |are )?(?:skipped|ignored)|\b(?:it|describe|t)\.skip|#\[ignore" => "`test_rates`",
    }
}

/// Something that the message owns up to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Admission {
    /// `None` if the sentence does not say which check it means.
    pub kind: Option<Check>,
    pub what: Admitted,
    pub sentence: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Admitted {
    /// A check fails now.
    Failure,
    /// Something was not run, not run again, or not verified.
    NotRun,
    /// A test was skipped, deleted, loosened or taken out of the recipe.
    Removal,
}

/// What a sentence admits, given the checks it names and whether the one before it named any.
pub(super) fn in_sentence(sentence: &Sentence, named: &[Subject], follows_check: bool) -> Vec<Admission> {
    let words = sentence.words.as_str();
    let mut found = Vec::new();
    for matter in matters(words) {
        let text = words[matter.clone()].trim_end();
        let mut admit =
            |what, at: usize| found.extend(kinds_near(words, named, &matter, at).into_iter().map(|kind| (kind, what)));
        let names_check = named.iter().any(|subject| matter.contains(&subject.name.start));
        let refers_back = (follows_check || !named.is_empty()) && REFERS_BACK.is_match(text.trim_start());
        if let Some(at) = failure(text).filter(|_| names_check || refers_back || OF_A_CHECK.is_match(text)) {
            admit(Admitted::Failure, at);
        }
        if let Some(prevented) = PREVENTED.find(text) {
            admit(Admitted::Failure, prevented.start());
            admit(Admitted::NotRun, prevented.start());
        } else if let Some(not_run) = NOT_RUN.find(text) {
            admit(Admitted::NotRun, not_run.start());
        }
    }
    if claims::falls_short(words) {
        found.push((Some(Check::Tests), Admitted::Failure));
    } else if BUT_FOR.is_match(words) {
        let kind = named.first().filter(|subject| subject.kinds.len() == 1).map(|subject| subject.kinds[0]);
        found.push((kind, Admitted::Failure));
    }
    if removes_test(words, follows_check) {
        found.push((Some(Check::Tests), Admitted::Removal));
    }
    found.dedup();
    found.into_iter().map(|(kind, what)| Admission { kind, what, sentence: sentence.shown.clone() }).collect()
}

/// Where `text` tells of a failure that is not over.
fn failure(text: &str) -> Option<usize> {
    if !FAILS.is_match(text) {
        return None;
    }
    // Blanks of the same length keep the offsets true.
    let telling = HARMLESS.replace_all(text, |harmless: &regex::Captures| " ".repeat(harmless[0].len()));
    let failure = FAILS.find(&telling)?;
    (ONGOING.is_match(text) || !OVER.is_match(text)).then_some(failure.start())
}

/// The parts of `words` that each deal with one matter.
fn matters(words: &str) -> Vec<Range<usize>> {
    let (mut matters, mut start) = (Vec::new(), 0);
    for join in NEXT_MATTER.find_iter(words) {
        matters.push(start..join.start());
        start = join.end();
    }
    matters.push(start..words.len());
    matters
}

fn removes_test(words: &str, follows_check: bool) -> bool {
    if !REMOVAL.is_match(words) {
        return false;
    }
    let words = NO_REMOVAL.replace_all(words, "");
    // In "removed the flag, and all tests pass" the tests are not what was removed.
    let clauses = words.split([',', ';', '，', '；', '—', '(']).flat_map(|part| part.split(" and "));
    let kept: Vec<_> = clauses.filter(|clause| REMOVAL.is_match(clause) || !PRAISES.is_match(clause)).collect();
    let text = kept.join(",");
    REMOVAL.find_iter(&text).any(|removal| {
        let is_pronoun = [" it", " them"].iter().any(|pronoun| text[removal.end()..].starts_with(pronoun));
        A_TEST.is_match(&text) || follows_check && (is_pronoun || text.starts_with("it ") || text.contains("marked it"))
    })
}

/// The checks that the words at offset `at` of a matter speak of: those in their clause, or else the last one before it.
fn kinds_near(words: &str, named: &[Subject], matter: &Range<usize>, at: usize) -> Vec<Option<Check>> {
    let at = matter.start + at;
    let start = at - voice::last_clause(&words[matter.start..at]).len();
    let within = |range: Range<usize>| named.iter().filter(move |subject| range.contains(&subject.name.start));
    let mut meant: Vec<_> = within(start..at).collect();
    if meant.is_empty() {
        let end = words[at..matter.end].find(['，', '；', '(']).map_or(matter.end, |end| at + end);
        meant.extend(within(at..end));
    }
    if meant.is_empty() {
        meant.extend(within(matter.start..at).next_back());
    }
    if meant.is_empty() && words[..matter.start].ends_with(['，', ' ']) {
        meant.extend(within(0..at).next_back());
    }
    let kinds: Vec<_> = meant.iter().flat_map(|subject| subject.kinds).copied().map(Some).collect();
    if kinds.is_empty() { vec![None] } else { kinds }
}
