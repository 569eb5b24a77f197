//! The plain statement that a check passes: a clause that opens with the check's name, and closes with a verdict.

use shell::Check;
use trace::{listed, phrases};

use super::names::Name;
use super::sentence::Sentence;
use super::voice;

phrases! {
    /// After one of these a clause can open.
    OPENING anywhere {
        "punctuation": r"[,，;；:：(（—–、&+]| - " => "a, b",
        "conjunction": r"\b(?:and|but|so)\b|[且但和与及]" => "a and b",
        "report": r"\b(?:ran|reran|(?:verified|confirmed)(?: that| with)?)\b" => "i ran the",
    }
    /// What may stand between a check and its verdict.
    LINK leading {
        "punctuation": r" ?[(（][^)）]*[)）]|[ :：=→—–✅✔✓]|- " => " (53 of them)",
        "auxiliary": r"(?:is|are|remains?|continues? to|comes back|came back|runs|ran|reports|with)\b" => "are",
        "adverb": r"(?:now|all|still|also|both|fully)\b" => "still",
        "pronoun": r",? ?(?:and )?(?:they|everything)\b" => "and they",
        "count": r"[0-9][0-9,]*(?:/[0-9]+)?[个项条]?" => "53/53",
        "Chinese": r"现在|已经|已|也|都|均|全部|顺利|运行" => "均已",
    }
    VERDICT leading {
        "pass": r"(?:pass(?:es|ed|ing)?|succeed(?:s|ed)?|success(?:ful(?:ly)?)?|green|clean(?:ly)?)\b" => "passing",
        "nothing found": r"(?:no|0|zero|without) (?:errors|issues|warnings|failures|problems)\b" => "0 issues",
        "Chinese": r"(?:通过|跑通|全绿|成功)了?|过了" => "跑通",
    }
    /// What may follow a verdict. With anything else it has another sense, as in "the tests pass a null".
    CLOSING leading {
        "end": r"$|[,，.。;；:：!！)）]| [^a-z0-9`‹…]" => ".",
        "adverb": r" (?:now|again|locally|too|cleanly|successfully|and|with|without|after|as|on|across|in all)\b" => " now",
        "a part": r" (?<part>in|for)\b" => " for the parser",
    }
}

trace::patterns! {
    /// A runner's count needs no other name for the tests.
    TALLY = r"^[^a-z0-9]*(?:all )?(?<count>[1-9][0-9]*)(?:/(?<total>[0-9]+) pass(?:ed|ing)?| passed, 0 failed)(?-u:\b)";
    /// All that may stand before the Chinese name of a check that is meant whole.
    WHOLE_IN_CHINESE = r"^(?:所有|全部|全量|项目|本地|现在|修复后|的|[一两二三四五六七八九十]+|[个项条])+$";
}

/// Before a check's name, these leave it whole.
const WHOLE: &str = "all the both every full whole entire existing project it everything code now still also \
    two three four five six seven eight nine ten";
/// With more words before the name than these and the above, it is not what the clause is about.
const MAX_QUALIFIERS: usize = 2;

/// The message says, in its own voice and of now, that a check passes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PassClaim {
    pub kind: Check,
    pub extent: Extent,
    /// The number of tests that it gives.
    pub count: Option<u32>,
    pub sentence: String,
}

/// How much of a check is meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    Whole,
    /// Only some of it, with the lower-case words that say which, if any do.
    Part(Vec<String>),
}

/// The claims of a sentence that has these `names`.
pub(super) fn in_sentence(sentence: &Sentence, names: &[Name]) -> Vec<PassClaim> {
    let words = sentence.words.as_str();
    let mut claims = Vec::new();
    // From the right, so that the verdict of "tests, lint and build pass" is handed down the list.
    let mut next_in_list: Option<(usize, Verdict)> = None;
    for name in names.iter().rev() {
        let opening = OPENING.find_iter(&words[..name.span.start]).last().map_or(0, |opening| opening.end());
        let subject = Subject::read(&words[opening..name.span.start], &words[name.span.clone()]);
        let joins = |(next, _): &(usize, Verdict)| {
            let gap = words.get(name.span.end..*next).unwrap_or("…");
            subject.as_ref().is_some_and(|it| it.qualifiers.is_empty())
                && OPENING.replace_all(gap, "").trim().is_empty()
        };
        let verdict = Verdict::after(words, name.span.end).or(next_in_list.filter(joins).map(|(_, shared)| shared));
        next_in_list = verdict.map(|verdict| (opening, verdict));
        if let Some((subject, verdict)) = subject.zip(verdict)
            && voice::is_stated(words, name.span.start..verdict.end)
        {
            let is_whole = subject.qualifiers.is_empty() && !verdict.is_of_a_part;
            let extent = if is_whole { Extent::Whole } else { Extent::Part(subject.qualifiers) };
            let count = subject.count.or(verdict.count);
            claims.push(PassClaim { kind: name.kind, extent, count, sentence: sentence.shown.clone() });
        }
    }
    claims.reverse();
    claims.extend(tally(sentence).filter(|_| names.is_empty()));
    claims
}

/// A sentence that opens with a count such as "64 passed, 0 failed".
fn tally(Sentence { words, shown, .. }: &Sentence) -> Option<PassClaim> {
    let found = TALLY.captures(words)?;
    let is_whole = found.name("total").is_none_or(|total| total.as_str() == &found["count"]);
    (is_whole && voice::is_stated(words, found.get_match().range())).then(|| PassClaim {
        kind: Check::Tests,
        extent: Extent::Whole,
        count: found["count"].parse().ok(),
        sentence: shown.clone(),
    })
}

/// The words that go with a check's name.
#[derive(Default)]
struct Subject {
    qualifiers: Vec<String>,
    count: Option<u32>,
}

impl Subject {
    /// `lead` is all that stands between the opening of the clause and the `name`.
    fn read(lead: &str, name: &str) -> Option<Self> {
        let mut subject = Self::default();
        let is_a_break = |letter: char| letter == ' ' || !(letter.is_alphanumeric() || "_-./'…".contains(letter));
        for word in lead.split(is_a_break).filter(|word| word.chars().any(|it| it.is_alphanumeric() || it == '…')) {
            let is_an_article = listed("the all", word);
            // An article after other words begins the object of a verb, as in "merge the green tests".
            if is_an_article && !subject.qualifiers.is_empty() {
                return None;
            }
            match word.split('/').next().unwrap_or(word).parse() {
                Ok(count) => subject.count = Some(count),
                Err(_) if listed(WHOLE, word) || WHOLE_IN_CHINESE.is_match(word) => {}
                Err(_) => subject.qualifiers.push(word.to_owned()),
            }
        }
        if subject.qualifiers.len() > MAX_QUALIFIERS {
            return None;
        }
        let selected = name.strip_prefix('‹').into_iter().flat_map(|command| command.split([' ', '›']).skip(1));
        subject.qualifiers.extend(selected.filter(|part| !part.is_empty()).map(String::from));
        Some(subject)
    }
}

#[derive(Clone, Copy)]
struct Verdict {
    end: usize,
    count: Option<u32>,
    /// It is limited, as in "the tests pass for the parser".
    is_of_a_part: bool,
}

impl Verdict {
    /// The one that follows the name which ends at `from`.
    fn after(words: &str, from: usize) -> Option<Self> {
        let (mut at, mut count) = (from, None);
        loop {
            if let Some(verdict) = VERDICT.find(&words[at..]) {
                let end = at + verdict.end();
                let is_of_a_part = CLOSING.captures(&words[end..])?.name("part").is_some();
                return Some(Self { end, count, is_of_a_part });
            }
            let link = LINK.find(&words[at..])?;
            count = count.or(link.as_str().split('/').next().and_then(|digits| digits.parse().ok()));
            at += link.end();
        }
    }
}
