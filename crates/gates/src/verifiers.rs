//! Finding the two verifiers in a plan, and each one's own verdict in an acceptance record.

use std::fmt;

use trace::phrases;

phrases! {
    /// A row's group begins with the letter of the verifier that it names. A row without one swallows a lookalike.
    NAME anywhere {
        "an article": r"(?i)\b(?:the|an?|each|every|one) verifier(?-i: a [a-z])" => "give the verifier a copy",
        "A in words": r"(?i)(?<a_words>verifier[\s_*-]*[aａ]\b)" => "Verifier A",
        "A in Chinese": r"(?i)(?<a_chinese>验收员[\s*]*[aａ]|对照验收)" => "验收员A",
        "A as a label": r"(?i)(?<a_label>^[\s*|#-]*a[\s*]*[:：|])" => "A: PASS",
        "B in words": r"(?i)(?<b_words>verifier[\s_*-]*[bｂ]\b|red[ -]?team)" => "the red team",
        "B in Chinese": r"(?i)(?<b_chinese>验收员[\s*]*[bｂ]|红队)" => "红队",
        "B as a label": r"(?i)(?<b_label>^[\s*|#-]*b[\s*]*[:：|])" => "| B | PASS |",
    }
    /// In capitals the words are a verdict anywhere. Otherwise they must stand alone, unlike in "pass a null".
    VERDICT anywhere {
        "capitals": r"\b(?:PASS(?:ED)?|FAIL(?:ED)?|REJECT(?:ED)?|BLOCKED)\b" => "a clear PASS here",
        "alone": r"(?i)(?:^|[:：|=—–→(.-]|not )[\s*_`✅❌]*(?:pass|fail|reject)(?:ed)?[\s*_`]*(?:$|[^\w\s])" => "B: passed.",
        "Chinese": r"(?:通过|驳回)[\s*_`]*(?:$|[^\w\s])" => "结论：通过",
    }
    /// Anything in a verdict's own clause that keeps it from being a plain pass.
    RESERVATION anywhere {
        "negation": r"(?i)\b(?:not|no|non|never|cannot)\b|n['’]t" => "does not PASS",
        "in part": r"(?i)\b(?:conditional(?:ly)?|partial(?:ly)?|pending)\b" => "conditional PASS",
        "forecast": r"(?i)\b(?:expect(?:ed|s)?|will|would|should|must)\b" => "should PASS",
        "condition": r"(?i)\b(?:if|until|unless|once)\b|[?？]" => "if mended PASS",
        "Chinese": r"[不未没待]|无法|有条件|部分" => "有条件通过",
    }
    REFUSAL anywhere {
        "English": r"(?i)fail|reject|blocked" => "REJECTED",
        "Chinese": r"驳回" => "驳回",
    }
    LABEL leading {
        "English": r"(?i)[\s*_>#|-]*(?:(?:final|overall) )?(?:verdict|result|status|conclusion|decision|overall)" => "**Final verdict**",
        "Chinese": r"(?i)[\s*_>#|-]*(?:(?:final|overall) )?(?:最终|验收)?(?:结论|结果|判定)" => "验收结论",
    }
    BARE_VERDICT leading {
        "one word": r"(?i)[\W_]*(?:not )?(?:pass(?:ed)?|fail(?:ed)?|[不未]?通过)[\W_]*$" => "**PASS**",
    }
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
        let (group, name) = NAME.capture_names().flatten().find_map(|group| Some((group, found.name(group)?)))?;
        Some((if group.starts_with('a') { Verifier::A } else { Verifier::B }, name))
    })
}

/// Whether the latest verdict of `verifier` is a pass, and the text that says so.
///
/// A verdict stands on the verifier's own line, or below it on a line that is labelled as one or holds nothing else.
/// So neither a checklist item nor a summary at the end speaks for a verifier.
pub(crate) fn verdict(verifier: Verifier, record: &str) -> Option<(bool, &str)> {
    let mut speaker = None;
    // The level of the heading that named the speaker, if a heading did.
    let mut section: Option<usize> = None;
    let mut latest = None;
    for line in record.lines().map(str::trim) {
        let heading = Some(line.len() - line.trim_start_matches('#').len()).filter(|level| *level > 0);
        let mut parts = attributed(line);
        // Below a verifier's heading, a sentence that merely mentions the other does not hand over the floor.
        let is_in_section = speaker.is_some() && section.is_some() && heading.is_none();
        let has_words_before = |part: &str| line[..line.len() - part.len()].contains(char::is_alphabetic);
        if is_in_section && matches!(parts[..], [(_, part)] if has_words_before(part) && passes(part).is_none()) {
            continue;
        }
        if let Some((last, _)) = parts.last() {
            speaker = Some(*last);
            section = heading;
        } else if heading.is_some_and(|level| section.is_none_or(|own| level <= own)) {
            speaker = None;
        } else if LABEL.is_match(line) || BARE_VERDICT.is_match(line) {
            parts.extend(speaker.map(|speaker| (speaker, line)));
        }
        for (_, text) in parts.into_iter().filter(|(speaker, _)| *speaker == verifier) {
            if let Some(passed) = passes(text) {
                latest = Some((passed, text));
            }
        }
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
        if begins {
            starts.push((verifier, name.start()));
        }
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
