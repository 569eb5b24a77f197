//! Finding the two verifiers in a plan, and each one's own verdict in an acceptance record.

use std::fmt;

trace::patterns! {
    /// The first alternative swallows "give the verifier a copy", in which the letter is an article.
    NAME = [
        r"(?i:\b(?:the|an?|each|every|one) verifier) a [a-z]",
        r"(?i)(?<a>verifier[\s_*-]*[aａ](?-u:\b)|验收员[\s*]*[aａ]|对照验收|^[\s*|#-]*a[\s*]*[:：|])",
        r"(?i)(?<b>verifier[\s_*-]*[bｂ](?-u:\b)|red[ -]?team|验收员[\s*]*[bｂ]|红队|^[\s*|#-]*b[\s*]*[:：|])",
    ].map(|name| format!("(?:{name})")).join("|");
    /// In capitals the words are a verdict anywhere. Otherwise they must stand alone, unlike in "pass a null".
    VERDICT = [
        r"(?-u:\b)(?:PASS(?:ED)?|FAIL(?:ED)?|REJECT(?:ED)?|BLOCKED)(?-u:\b)",
        r"(?i:(?:^|[:：|=—–→(.-]|not )[\s*_`✅❌]*(?:pass(?:ed)?|fail(?:ed)?|reject(?:ed)?)[\s*_`]*(?:$|[^\w\s]))",
        r"(?:通过|驳回)[\s*_`]*(?:$|[^\w\s])",
    ].join("|");
    /// Anything in a verdict's own clause that keeps it from being a plain pass.
    RESERVATION = r"(?i)\b(?:not|no|non|never|cannot|conditional(?:ly)?|partial(?:ly)?|pending|expect(?:ed|s)?|will|would|should|must|if|until|unless|once)\b|n['’]t|[?？]|[不未没待]|无法|有条件|部分";
    REFUSAL = r"(?i)fail|reject|blocked|驳回";
    LABEL = r"(?i)^[\s*_>#|-]*(?:(?:final|overall) )?(?:verdict|result|status|conclusion|decision|overall|(?:最终|验收)?(?:结论|结果|判定))";
    BARE_VERDICT = r"(?i)^[\W_]*(?:not )?(?:pass(?:ed)?|fail(?:ed)?|[不未]?通过)[\W_]*$";
}

const CLAUSE_ENDS: [char; 10] = [',', ';', '.', '(', '|', '，', '；', '。', '（', '—'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verifier {
    A,
    B,
}

impl fmt::Display for Verifier {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "verifier {self:?}")
    }
}

impl Verifier {
    pub(crate) const BOTH: [Self; 2] = [Self::A, Self::B];

    pub(crate) fn duty(self) -> &'static str {
        match self {
            Self::A => "who checks the work against the requirements",
            Self::B => "the red team",
        }
    }

    pub(crate) fn is_named_in(self, plan: &str) -> bool {
        // A bare letter names a verifier in a record. In a plan it may as well be an option or a step.
        let is_in_words = |name: &str| !name.ends_with([':', '：', '|']);
        plan.lines().flat_map(mentions).any(|(verifier, name)| verifier == self && is_in_words(name.as_str()))
    }
}

fn mentions(line: &str) -> impl Iterator<Item = (Verifier, regex::Match<'_>)> {
    NAME.captures_iter(line).filter_map(|found| {
        found.name("a").map(|name| (Verifier::A, name)).or(found.name("b").map(|name| (Verifier::B, name)))
    })
}

/// Whether the latest verdict of `verifier` is a pass, and the text that says so.
///
/// A verdict stands on the verifier's own line, or below it on a line that is labelled as one or holds nothing else.
/// So neither a checklist item nor a summary at the end speaks for a verifier.
pub(crate) fn verdict(verifier: Verifier, record: &str) -> Option<(bool, &str)> {
    let (mut speaker, mut depth, mut latest) = (None, usize::MAX, None);
    for line in record.lines().map(str::trim) {
        let heading = Some(line.len() - line.trim_start_matches('#').len()).filter(|level| *level > 0);
        let mut parts = attributed(line);
        // Below a verifier's heading, a sentence that merely mentions the other does not hand over the floor.
        let is_in_section = speaker.is_some() && depth != usize::MAX && heading.is_none();
        let has_words_before = |part: &str| line[..line.len() - part.len()].contains(char::is_alphabetic);
        if is_in_section && matches!(parts[..], [(_, part)] if has_words_before(part) && passes(part).is_none()) {
            continue;
        }
        if let Some((last, _)) = parts.last() {
            (speaker, depth) = (Some(*last), heading.unwrap_or(usize::MAX));
        } else if heading.is_some_and(|level| level <= depth) {
            speaker = None;
        } else if LABEL.is_match(line) || BARE_VERDICT.is_match(line) {
            parts.extend(speaker.map(|speaker| (speaker, line)));
        }
        let own = parts.into_iter().filter(|(speaker, _)| *speaker == verifier);
        latest = own.filter_map(|(_, text)| Some((passes(text)?, text))).next_back().or(latest);
    }
    latest
}

/// The parts of a line that verifiers speak. A name begins a part near the start of the line, or after a verdict.
fn attributed(line: &str) -> Vec<(Verifier, &str)> {
    let mut starts: Vec<(Verifier, usize)> = Vec::new();
    for (verifier, name) in mentions(line) {
        let begins = match starts.last() {
            None => line[..name.start()].chars().filter(|c| c.is_alphabetic()).count() <= 10,
            Some((speaker, start)) => *speaker != verifier && VERDICT.is_match(&line[*start..name.start()]),
        };
        starts.extend(begins.then_some((verifier, name.start())));
    }
    let ends = starts.iter().skip(1).map(|(_, start)| *start).chain([line.len()]);
    starts.iter().zip(ends).map(|((verifier, start), end)| (*verifier, line[*start..end].trim())).collect()
}

/// Whether every verdict in `text` is a plain pass, if it holds any.
fn passes(text: &str) -> Option<bool> {
    let is_plain = |word: regex::Match| {
        let before = text[..word.start()].rsplit(CLAUSE_ENDS).next().unwrap_or_default();
        let after = text[word.end()..].trim_start_matches([' ', '/']).to_lowercase();
        let is_open = ["if ", "once ", "unless ", "or ", "fail", "?"].iter().any(|next| after.starts_with(next));
        !REFUSAL.is_match(word.as_str()) && !RESERVATION.is_match(&format!("{before}{}", word.as_str())) && !is_open
    };
    VERDICT.find_iter(text).map(is_plain).reduce(|all, next| all && next)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_verifier_speaks_only_for_itself() {
        let (pass, fail) = (Some(true), Some(false));
        for (record, a, b) in [
            ("Verifier A: PASS\nVerifier B: PASS, no faults found", pass, pass),
            ("verifier a: pass\n\nred team: passed.", pass, pass),
            ("| **Verifier A** | PASS |\n| Verifier B (red team) | NOT PASS |", pass, fail),
            ("Verifier A: PASS; Verifier B: FAIL", pass, fail),
            ("A: PASS PASS\nB: found a BYPASS, and tried to pass a null", pass, None),
            (
                "## Verifier A\n- item: PASS\n### Verdict\n**PASS**\n## Verifier B\n- item: PASS\n## Sum\nResult: PASS",
                pass,
                None,
            ),
            ("Verifier A: FAIL\nVerifier B: PASS\nRound 2, verifier A: PASS", pass, pass),
            ("Verifier B: saw what verifier A missed. FAIL", None, fail),
            ("## Verifier A\nVerdict: PASS\n## Verifier B\nAgrees with verifier A in part.\nVerdict: FAIL", pass, fail),
            ("Verifier A: PASS/FAIL\nVerifier B: PASS if the race is fixed", fail, fail),
            ("验收员A（对照验收）：通过\n验收员 B\n结论：未通过", pass, fail),
        ] {
            let verdicts = Verifier::BOTH.map(|verifier| verdict(verifier, record).map(|(passed, _)| passed));
            assert_eq!(verdicts, [a, b], "{record}");
        }
    }

    #[test]
    fn an_article_or_an_option_names_no_verifier() {
        assert!(!Verifier::A.is_named_in("Give the verifier a copy.\nA: rewrite it"));
        assert!(Verifier::A.is_named_in("1. VERIFIER A checks it") && Verifier::B.is_named_in("交给红队"));
    }
}
